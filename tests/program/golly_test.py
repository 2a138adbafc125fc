"""Patterns from Golly's installed collection, against bgolly."""
import subprocess
from pathlib import Path

from program import Cell, ProgramTest, read_rle

COLLECTION = Path("/usr/share/golly/Patterns")
STEPS = 100


def from_corner(cells: dict[Cell, int]) -> dict[Cell, int]:
    """bgolly writes no position, so shapes are compared. The stored cases cover positions."""
    left, top = min(x for x, _ in cells), min(y for _, y in cells)
    return {(x - left, y - top): state for (x, y), state in cells.items()}


class Golly(ProgramTest):
    def bgolly(self, path: Path, generation: int, algorithm: str = "QuickLife") -> dict[Cell, int]:
        out = self.folder / "golly.rle"
        subprocess.run(["bgolly", "-a", algorithm, "-q", "-q", "-m", str(generation), "-i", "1", "-o", out, path],
                       check=True, capture_output=True, timeout=120)
        return from_corner(read_rle(out.read_text()).cells)

    def test_agars_on_both_finite_engines(self) -> None:
        for name in ("agar-p3.rle", "herringbone-agar-p14.rle", "lightspeed-bubble.rle"):
            path = next(COLLECTION.rglob(name))
            for engine in ("cell", "packed"):
                with self.subTest(name, engine=engine):
                    self.assertEqual(from_corner(self.result(path, "--steps", STEPS, "--engine", engine).cells), self.bgolly(path, STEPS))

    def test_every_kind_of_grid(self) -> None:
        for grid in ("T31+7,20", "T31,20-3", "K30*+1,21", "K31,20*", "C31,20", "S25", "T0,20", "P31,0"):
            with self.subTest(grid):
                self.run_program("--rule", f"B34/S34:{grid}", "--random", 0.4, "--steps", 0, "--out", "start.rle")
                start = self.folder / "start.rle"
                self.assertEqual(from_corner(self.result(start, "--steps", STEPS).cells), self.bgolly(start, STEPS))

    def test_bgolly_goes_on_from_what_is_written(self) -> None:
        breeder = next(COLLECTION.rglob("breeder.lif"))
        expected = self.bgolly(breeder, 2 * STEPS)
        for name, algorithm in (("half.rle", "QuickLife"), ("half.rle.gz", "QuickLife"), ("half.mc", "HashLife")):
            with self.subTest(name):
                self.run_program(breeder, "--steps", STEPS, "--out", name)
                self.assertEqual(self.bgolly(self.folder / name, 2 * STEPS, algorithm), expected)
