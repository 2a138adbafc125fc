"""The example automata and Lenia's built-in creatures stay alive, and are safe to watch."""
import json
import math
import re

import numpy as np
from numpy.typing import NDArray

from program import ROOT, ProgramTest

EXAMPLES = ROOT / "assets" / "automata"


class Gallery(ProgramTest):
    def cells(self, *arguments: object) -> NDArray[np.float32]:
        self.run_program(*arguments, "--out", "out.npy")
        return np.load(self.folder / "out.npy")

    def test_every_example_keeps_moving_without_flashing(self) -> None:
        frames_per_second = 25
        paths = sorted(set(EXAMPLES.glob("*.glsl")) - {EXAMPLES / "template.glsl"})
        self.assertGreaterEqual(len(paths), 8)
        for path in paths:
            with self.subTest(path.stem):
                speed = int(re.findall(r"#pragma speed (\d+)", path.read_text())[0])
                done = self.run_program("--scene", path.stem, "--steps", 8 * speed, "--every", math.ceil(speed / frames_per_second),
                                        "--picture-size", "240x150", "--record", "run.gif", "--out", "run.npz")
                self.assertNotIn("flash", done.stderr)
                before, after = (self.cells("run.npz", "--steps", steps)[..., 0] for steps in (0, speed))
                self.assertGreater((np.abs(after - before) > 0.05).mean(), 0.01)

    def test_every_creature_keeps_its_mass_and_moves(self) -> None:
        names = [entry["name"] for entry in json.loads((EXAMPLES / "creatures.json").read_text()) if "cells" in entry]
        self.assertGreaterEqual(len(names), 6)
        for name in names:
            with self.subTest(name):
                start = ("--scene", "lenia", "--animal", name, "--size", 80)
                young = self.cells(*start, "--steps", 0)
                self.run_program(*start, "--steps", 300, "--out", "old.npz")
                old, older = (self.cells("old.npz", "--steps", steps) for steps in (0, 5))
                # Circium's pulse changes its mass by a quarter.
                self.assertAlmostEqual(old.sum() / young.sum(), 1, delta=0.3)
                self.assertGreater(np.abs(older - old).max(), 0.2)

    def test_lenia_starts_with_orbia_at_any_scale(self) -> None:
        orbium = self.cells("--scene", "lenia", "--animal", "Orbium", "--steps", 0).sum() / 13**2
        for radius in (13, 18, 26):
            with self.subTest(radius=radius):
                cells = self.cells("--scene", "lenia", "--set", f"R={radius}", "--size", f"{8 * radius}x{4 * radius}", "--steps", 200)
                self.assertAlmostEqual(cells.sum() / radius**2 / orbium, 2, delta=0.1)
