"""Patterns and generations of any size, from the command line and in the window."""
import json
import os
import re
import subprocess

from program import GLIDER, NO_VULKAN, PATTERNS, VKLIFE, ProgramTest, interrupt_once_busy, wait_for
from window_case import WindowCase


def golly_population(test: ProgramTest, path: object, steps: int) -> int:
    """Jumps a power of two in bgolly, which abbreviates nothing that it prints."""
    done = subprocess.run(["bgolly", "-a", "HashLife", "-i", str(max(steps, 1)), "-m", str(steps), str(path)], cwd=test.folder,
                          check=True, capture_output=True, text=True, timeout=120)
    return int(re.findall(r"^[\d,]+: ([\d,]+)$", done.stdout, re.MULTILINE)[-1].replace(",", ""))


class CommandLine(ProgramTest):
    def test_every_spelling_of_steps_gives_exact_integers(self) -> None:
        glider = self.write("glider.rle", GLIDER)
        for spelling, steps in (("1e9", 10**9), ("10^9", 10**9), ("2^64", 2**64), ("10^400", 10**400)):
            report = self.report(glider, "--steps", spelling)
            self.assertEqual((report["generation"], report["population"], report["engine"]), (steps, 5, "hashlife"))
            self.assertEqual(report["bounds"], {"x": steps // 4, "y": steps // 4, "width": 3, "height": 3})
            self.assertEqual(report["hash"] is None, steps > 2**62)

    def test_it_agrees_with_golly_far_out_and_golly_opens_the_result(self) -> None:
        for name in ("spacefiller.rle", "puffer-train.rle", "tlife-t.rle"):
            report = self.report(PATTERNS / name, "--steps", "2^30", "--out", "far.mc", "--threads", 3, "--memory", "64M")
            self.assertEqual(report["population"], golly_population(self, PATTERNS / name, 2**30))
            self.assertEqual(report["population"], golly_population(self, "far.mc", 0))

    def test_the_hash_is_that_of_the_other_engines(self) -> None:
        hashes = {self.report(PATTERNS / "spacefiller.rle", "--steps", 500, "--engine", engine)["hash"] for engine in ("hashlife", "sparse")}
        self.assertEqual(len(hashes), 1)

    def test_it_needs_no_vulkan(self) -> None:
        for options in (["--engine", "hashlife"], []):
            done = self.run_program(PATTERNS / "acorn.rle", "--steps", 5206, "--json", *options, environment=NO_VULKAN)
            self.assertEqual(json.loads(done.stdout)["population"], 633)
            self.assertEqual(done.stderr, "")

    def test_a_vast_macrocell_takes_little_memory_and_is_not_expanded(self) -> None:
        branches = "".join(f"{level} {level - 3} {level - 3} {level - 3} {level - 3}\n" for level in range(4, 101))
        self.write("blocks.mc", "[M2]\n**$**$\n" + branches)
        with subprocess.Popen([VKLIFE, "blocks.mc", "--engine", "hashlife", "--steps", "2^200", "--json", "--out", "a.rle"],
                              cwd=self.folder, env=self.environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
            assert process.stdout and process.stderr
            report, message = json.loads(process.stdout.read()), process.stderr.read()
            _, ending, usage = os.wait4(process.pid, 0)
        self.assertEqual((os.waitstatus_to_exitcode(ending), report["population"]), (2, 4**98))
        self.assertIn("macrocell (.mc)", message)
        self.assertFalse((self.folder / "a.rle").exists())
        self.assertLess(usage.ru_maxrss * 1024, 10**8)
        self.assertIn("too large to expand", self.run_program("blocks.mc", "--engine", "cpu", "--steps", 1, status=2).stderr)

    def test_out_of_memory_or_interrupted_it_saves_a_whole_generation(self) -> None:
        soup = ("--engine", "hashlife", "--rule", "B2/S", "--size", 20, "--random", 0.3)
        done = self.run_program(*soup, "--steps", "1e9", "--memory", "1M", "--out", "a.mc", "--json", status=3)
        self.assertIn("--memory", done.stderr)
        process = subprocess.Popen([VKLIFE, *map(str, soup), "--steps", "1e9", "--out", "b.mc", "--json"], cwd=self.folder,
                                   env=self.environment, stdout=subprocess.PIPE, text=True)
        self.addCleanup(process.kill)
        interrupt_once_busy(process)
        interrupted = json.loads(process.communicate(timeout=60)[0])
        self.assertEqual(process.returncode, 130)
        for name, report in (("a.mc", json.loads(done.stdout)), ("b.mc", interrupted)):
            self.assertGreater(report["generation"], 0)
            again = self.report(*soup, "--steps", report["generation"])
            self.assertEqual(self.report(name, "--steps", 0)["hash"], again["hash"])

    def test_a_long_step_that_thrashes_names_the_memory_limit_while_it_runs(self) -> None:
        # The tree of each level fits in this memory, but the answers of all the levels together do not.
        log = self.folder / "log.txt"
        with log.open("w") as errors:
            process = subprocess.Popen([VKLIFE, PATTERNS / "puffer-train.rle", "--engine", "hashlife", "--threads", "1", "--memory", "4M",
                                        "--steps", "10^1000"], cwd=self.folder, env=self.environment, stderr=errors)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        wait_for("the notice", lambda: "--memory above 4.0 MiB" in log.read_text())

    def test_rows_and_pictures_past_64_bits(self) -> None:
        gun = PATTERNS / "gosper-glider-gun.rle"
        rows = self.run_program(gun, "--steps", "6e30", "--every", "3e30", "--csv", "-", "--screenshot", "a.png").stdout.split()
        self.assertEqual(rows[1:], [f"{30 * periods},{36 + 5 * periods}" for periods in (0, 10**29, 2 * 10**29)])

    def test_bad_values_name_their_option(self) -> None:
        for option, value in (("--steps", "10^10001"), ("--steps", "1.5"), ("--threads", 0), ("--memory", "4X"), ("--memory", "5K")):
            self.assertIn(option, self.run_program("--steps", 1, option, value, status=2).stderr)


class InTheWindow(WindowCase):
    def test_a_spacefiller_goes_to_a_trillion_and_is_edited_and_saved(self) -> None:
        path = self.folder / "filler.mc"
        self.run_program(PATTERNS / "spacefiller.rle", "--steps", 0, "--out", path)
        self.start(path)
        self.dialog("ctrl+g")
        self.answered("1e12")
        self.dialog("ctrl+s")
        self.answered(key="n")
        self.told("at generation 1000000000000")
        before = golly_population(self, path, 0)
        self.assertGreater(before, 10**23)

        self.keys("f")
        wait_for("the whole pattern", lambda: self.picture().getpixel((360, 200)) != self.picture().getpixel((5, 5)))
        # Its middle is stripes, so half of the cells live.
        self.keys("6")
        wait_for("single cells", lambda: 0.3 < self.lit_pixels() / (720 * 385) < 0.55)
        self.keys("F2")
        self.click(360, 330)
        self.keys("ctrl+s")
        wait_for("the edit", lambda: abs(golly_population(self, path, 0) - before) == 1)
        self.quit()
