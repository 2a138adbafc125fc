"""What the module's tests share."""
import os
import subprocess
import sys
import tempfile
import textwrap
import unittest
import warnings
from pathlib import Path

import numpy
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parents[2]
PATTERNS = ROOT / "assets" / "patterns"
VKLIFE = os.environ.get("VKLIFE", str(ROOT / "build" / "vklife"))
Cells = NDArray[numpy.uint8]
# It moves down and to the right.
GLIDER = numpy.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]], numpy.uint8)


def noise(height: int, width: int, states: int = 2) -> Cells:
    return numpy.random.default_rng(height * width).integers(0, states, (height, width), numpy.uint8)


def next_on_torus(cells: Cells) -> Cells:
    """A generation of Life, in NumPy alone."""
    around = sum(numpy.roll(cells, (dy, dx), (0, 1)) for dy in (-1, 0, 1) for dx in (-1, 0, 1)) - cells
    return ((around == 3) | (around == 2) & (cells == 1)).astype(numpy.uint8)


class ModuleTest(unittest.TestCase):
    """Each test has an empty folder, and fails on a notice that it does not expect."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(warnings.catch_warnings())
        warnings.simplefilter("error")
        warnings.filterwarnings("ignore", "No GPU was found")

    def assert_cells(self, cells: Cells, expected: Cells) -> None:
        self.assertEqual((cells.dtype, cells.shape), (numpy.uint8, expected.shape))
        numpy.testing.assert_array_equal(cells, expected)

    def command_line(self, *arguments: object) -> "subprocess.CompletedProcess[str]":
        return subprocess.run([VKLIFE, *map(str, arguments)], capture_output=True, text=True, timeout=300)

    def script(self, source: str, **environment: str) -> "subprocess.CompletedProcess[str]":
        """Runs it in another interpreter, with no display, which must end well."""
        inherited = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
        done = subprocess.run([sys.executable, "-B", "-c", textwrap.dedent(source)], capture_output=True, text=True,
                              cwd=self.folder, env={**inherited, **environment}, timeout=300)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done
