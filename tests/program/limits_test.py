"""Files that ask for too much, and files whose words try to be more than text."""
import csv
import gzip
import json
import os
import resource
import subprocess

from program import GLIDER, VKLIFE, ProgramTest

# An escape code that sets the title, one in 8 bits and in UTF-8, a mark that reverses text, and the punctuation of
# JSON, CSV and printf.
HOSTILE = b'\x1b]0;x\x07 \x9b2J \xc2\x9b2J \xe2\x80\xae "a",b\\ %n{}'
CONTROLS = "[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]"


class Refusals(ProgramTest):
    def refusal(self, *pieces: bytes, cap: int = resource.RLIM_INFINITY, status: int = 2) -> str:
        """The message, once it is known that little memory went into it. `cap` limits the address space."""
        with (self.folder / "big").open("wb") as file:
            file.writelines(pieces)
        with subprocess.Popen([VKLIFE, "big", "--steps", "0"], cwd=self.folder, env=self.environment,
                              stderr=subprocess.PIPE, text=True,
                              preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (cap, cap))) as process:
            assert process.stderr
            message = process.stderr.read()
            _, ending, usage = os.wait4(process.pid, 0)
        self.assertEqual(os.waitstatus_to_exitcode(ending), status, message)
        self.assertLess(usage.ru_maxrss * 1024, 10**9)
        return message

    def test_a_run_of_10_to_the_15(self) -> None:
        self.assertIn("big:1: the pattern is past the limit of 8388608 tiles", self.refusal(b"1000000000000000o!"))

    def test_a_gzip_bomb(self) -> None:
        self.assertIn("the gzip stream grows more than 250 times", self.refusal(*[gzip.compress(b"o" * 2**24)] * 200))

    def test_a_grid_of_2_billion_squared(self) -> None:
        self.assertIn("cannot run this 2000000000 x 2000000000 torus",
                      self.refusal(b"x = 1, y = 1, rule = B3/S23:T2000000000,2000000000\no!"))

    def test_a_cell_in_each_of_9_million_tiles(self) -> None:
        self.assertIn("past the limit of 8388608 tiles", self.refusal(*[b"o63b".ljust(16) * 100_000] * 90))

    def test_a_legal_file_under_a_cap_on_memory(self) -> None:
        self.assertIn("memory", self.refusal(b"o63b" * 1_000_000, cap=400 * 10**6, status=3))


class Words(ProgramTest):
    def output(self, *arguments: object, status: int = 0) -> str:
        """Standard output. Neither stream may hold anything but UTF-8 without control characters."""
        done = subprocess.run([VKLIFE, "--steps", "0", "--engine", "cpu", *map(str, arguments)], capture_output=True,
                              cwd=self.folder, env=self.environment, timeout=300)
        self.assertEqual(done.returncode, status, done.stderr)
        self.assertNotRegex((done.stdout + done.stderr).decode(), CONTROLS)
        return done.stdout.decode()

    def test_names_and_comments_stay_text(self) -> None:
        name = os.fsdecode(HOSTILE + b".rle")
        (self.folder / name).write_bytes(b"".join(tag + HOSTILE + b"\n" for tag in (b"#N ", b"#O ", b"#C ")) + GLIDER.encode() + HOSTILE)
        self.assertEqual(self.output(name, "--out", "-").count('"a",b\\ %n{}'), 4)
        self.assertEqual(json.loads(self.output(name, "--json"))["population"], 5)
        self.assertEqual(list(csv.reader(self.output(name, "--csv", "-").splitlines())), [["generation", "population"], ["0", "5"]])
        self.assertIn("population  5", self.output(name))

    def test_messages_quote_a_file_as_text(self) -> None:
        name = os.fsdecode(HOSTILE)
        self.output(name, status=2)
        for start in (b"", b"x = 1, y = 1, rule = ", b"x = 1, y = 1\no", b"#CXRLE Gen=", b"[M2]\n", b"#Life 1.06\n", b"!\n.",
                      b"#MCell\n#GAME ", b"xs4_"):
            with self.subTest(start):
                (self.folder / name).write_bytes(start + HOSTILE + b"\no!")
                self.output(name, status=2)

    def test_messages_quote_an_output_path_as_text(self) -> None:
        for option in ("--out", "--screenshot", "--record"):
            with self.subTest(option):
                self.output("--size", 8, option, os.fsdecode(HOSTILE) + ".txt", status=2)
