"""Patterns from Golly's installed collection, and seeded random rules, against bgolly."""
import base64
import random
from pathlib import Path
from typing import Callable

from program import ProgramTest, from_corner

COLLECTION = Path("/usr/share/golly/Patterns")
STEPS = 100
# Hensel's letters for each count of neighbours.
LETTERS = ("", "ce", "ceaikn", "ceaiknjqry", "ceaiknjqrytwz", "ceaiknjqry", "ceaikn", "ce", "")


def counts(chance: random.Random, least: int, most: int) -> str:
    return "".join(str(count) for count in range(least, most + 1) if chance.random() < 0.4)


def lettered(chance: random.Random, least: int) -> str:
    return "".join(count + chance.choice(("", "-")) + "".join(chance.sample(letters, chance.randint(1, len(letters) - 1)))
                   if (letters := LETTERS[int(count)]) else count for count in counts(chance, least, 8))


def table(chance: random.Random, entries: int) -> str:
    """The first bit is clear, so that empty space stays empty."""
    return "MAP" + base64.b64encode(chance.getrandbits(entries - 1).to_bytes(entries // 8, "big")).decode().rstrip("=")


# Each family gives a random rule. Those with dying states need another of bgolly's algorithms.
TWO_STATE_FAMILIES: dict[str, Callable[[random.Random], str]] = {
    "totalistic": lambda c: f"B2{counts(c, 3, 8)}/S{counts(c, 0, 8)}",
    "B0": lambda c: f"B0{counts(c, 1, 8)}/S{counts(c, 0, 7)}",
    "B0 with S8": lambda c: f"B0{counts(c, 1, 8)}/S{counts(c, 0, 7)}8",
    "von Neumann": lambda c: f"B1{counts(c, 2, 4)}/S{counts(c, 0, 4)}V",
    "hexagonal": lambda c: f"B2{counts(c, 3, 6)}/S{counts(c, 0, 6)}H",
    "isotropic": lambda c: f"B2a{lettered(c, 3)}/S{lettered(c, 0)}",
    "MAP": lambda c: table(c, 512),
    "hexagonal MAP": lambda c: table(c, 128),
    "von Neumann MAP": lambda c: table(c, 32),
}
GENERATIONS_FAMILIES: dict[str, Callable[[random.Random], str]] = {
    "Generations": lambda c: f"{counts(c, 0, 8)}/2{counts(c, 3, 8)}/{c.randint(3, 24)}",
    "von Neumann Generations": lambda c: f"{counts(c, 0, 4)}/1{counts(c, 2, 4)}/{c.randint(3, 9)}V",
    "hexagonal Generations": lambda c: f"{counts(c, 0, 6)}/2{counts(c, 3, 6)}/{c.randint(3, 9)}H",
    "isotropic Generations": lambda c: f"{lettered(c, 0)}/2a{lettered(c, 3)}/{c.randint(3, 9)}",
    "MAP Generations": lambda c: f"{table(c, 512)}/{c.randint(3, 9)}",
}


class Golly(ProgramTest):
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

    def test_random_rules_of_every_family(self) -> None:
        chance = random.Random(1)
        for algorithm, families in (("QuickLife", TWO_STATE_FAMILIES), ("Generations", GENERATIONS_FAMILIES)):
            for family, rule_from in families.items():
                for engine, grid in (("sparse", ""), ("hashlife", ""), ("packed", ":T40,30"), ("cell", ":P33,28")):
                    rule = rule_from(chance) + grid
                    rows = "$\n".join("".join(chance.choices("bo", k=20)) for _ in range(20))
                    start = self.write("start.rle", f"x = 20, y = 20, rule = {rule}\n{rows}!\n")
                    steps = chance.randint(8, 19)
                    with self.subTest(family, rule=rule, steps=steps):
                        self.assertEqual(from_corner(self.result(start, "--steps", steps, "--engine", engine).cells),
                                         self.bgolly(start, steps, algorithm))
