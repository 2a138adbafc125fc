"""Runs the built program, and reads what it writes."""
import json
import os
import re
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path
from typing import Any, Callable, Mapping, NamedTuple, Optional, TypeVar

ROOT = Path(__file__).resolve().parents[2]
VKLIFE = os.environ.get("VKLIFE", str(ROOT / "build" / "vklife"))
PATTERNS = ROOT / "assets" / "patterns"
# With this environment, the Vulkan loader finds no driver.
NO_VULKAN = {"VK_DRIVER_FILES": "/nonexistent", "VK_ICD_FILENAMES": "/nonexistent"}
GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
Cell = tuple[int, int]
Found = TypeVar("Found")
PATIENCE_SECONDS = int(os.environ.get("VKLIFE_TEST_PATIENCE", "120"))


def wait_for(what: str, look: Callable[[], Optional[Found]]) -> Found:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        if found := look():
            return found
        time.sleep(0.01)
    raise AssertionError(f"gave up waiting for {what}")


def interrupt_once_busy(process: "subprocess.Popen[str]") -> None:
    """Ctrl+C, once the program is ready for it and has then run for a while."""
    def catches_it() -> bool:
        caught = Path(f"/proc/{process.pid}/status").read_text().split("SigCgt:")[1].split()[0]
        return bool(int(caught, 16) >> (signal.SIGINT - 1) & 1)

    def ticks() -> int:
        return sum(map(int, Path(f"/proc/{process.pid}/stat").read_text().rsplit(")", 1)[1].split()[11:13]))
    wait_for("the run to begin", catches_it)
    begun = ticks()
    wait_for("some generations", lambda: ticks() > begun + 20)
    process.send_signal(signal.SIGINT)


class Universe(NamedTuple):
    generation: int
    cells: dict[Cell, int]


def read_rle(text: str) -> Universe:
    """Well-formed RLE, at its #CXRLE position and generation."""
    position = re.search(r"Pos=(-?\d+),(-?\d+)", text)
    generation = re.search(r"Gen=(\d+)", text)
    left, y = (int(position[1]), int(position[2])) if position else (0, 0)
    x = left
    cells: dict[Cell, int] = {}
    body = "".join(line for line in text.splitlines() if line[:1] not in "#x" or re.match(r"x[A-X]", line))
    for item in re.finditer(r"(\d*)([p-y]?)([A-Xbo.$])", body):
        count, high, tag = int(item[1] or 1), item[2], item[3]
        if tag == "$":
            x, y = left, y + count
            continue
        if tag not in "b.":
            state = 1 if tag == "o" else 1 + ord(tag) - ord("A") + (24 * (1 + ord(high) - ord("p")) if high else 0)
            cells.update({(x + i, y): state for i in range(count)})
        x += count
    return Universe(int(generation[1]) if generation else 0, cells)


def from_corner(cells: dict[Cell, int]) -> dict[Cell, int]:
    """bgolly writes no position, so shapes are compared. The stored cases cover positions."""
    left, top = min(x for x, _ in cells), min(y for _, y in cells)
    return {(x - left, y - top): state for (x, y), state in cells.items()}


class ProgramTest(unittest.TestCase):
    """Each test has an empty folder to run in, and no display."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
        self.environment["XDG_CONFIG_HOME"] = str(self.folder / "config")
        self.environment["XDG_STATE_HOME"] = str(self.folder / "state")

    def write(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(text)
        return self.folder / name

    def run_program(self, *arguments: object, status: int = 0, stdin: str = "",
                    environment: Optional[Mapping[str, str]] = None) -> "subprocess.CompletedProcess[str]":
        done = subprocess.run([VKLIFE, *map(str, arguments)], input=stdin, capture_output=True, text=True, timeout=300,
                              cwd=self.folder, env={**self.environment, **(environment or {})})
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def report(self, *arguments: object) -> dict[str, Any]:
        return json.loads(self.run_program(*arguments, "--json").stdout)

    def result(self, *arguments: object) -> Universe:
        return read_rle(self.run_program(*arguments, "--out", "-").stdout)

    def bgolly(self, path: Path, generation: int, algorithm: str = "QuickLife",
               rules: Path = Path("/usr/share/golly/Rules"), step: int = 1) -> dict[Cell, int]:
        out = self.folder / "golly.rle"
        subprocess.run(["bgolly", "-a", algorithm, "-s", f"{rules}/", "-q", "-q", "-m", str(generation), "-i", str(step), "-o", out, path],
                       check=True, capture_output=True, timeout=120)
        return from_corner(read_rle(out.read_text()).cells)


class BackgroundTest(ProgramTest):
    """These tests also act while the program runs."""

    def start(self, *arguments: object) -> "subprocess.Popen[str]":
        process = subprocess.Popen([VKLIFE, *map(str, arguments)], cwd=self.folder, env=self.environment, text=True,
                                   stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def wait_until(self, process: "subprocess.Popen[str]", happened: Callable[[], bool]) -> None:
        wait_for("the run to get there", lambda: process.poll() is not None or happened())
        self.assertIsNone(process.poll())
