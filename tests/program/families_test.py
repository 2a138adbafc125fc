"""Rule tables, markers, Larger than Life, von Neumann's and Wolfram's rules, against Golly.

Debian's Golly is too old for HROT and Super, so golly5_answers.txt has what Golly 5.1 makes of those trials. With
GOLLY5 set to the path of its bgolly, this test writes that file anew, and has Golly 5 open what vklife saves.
"""
import hashlib
import os
import random
import subprocess
from pathlib import Path

from program import Cell, ProgramTest, from_corner, read_rle
from random_rules import SHAPES, TABLE_NEIGHBORHOODS, Trial, marked_trial, range_trial, soup, table_trial, von_neumann_trial

GOLLY = Path("/usr/share/golly")
ANSWERS = Path(__file__).with_name("golly5_answers.txt")


def digest_of(cells: dict[Cell, int]) -> str:
    return f"{len(cells)} {hashlib.sha256(repr(sorted(cells.items())).encode()).hexdigest()[:16]}"


def shape_of(rle: str) -> dict[Cell, int]:
    cells = read_rle(rle.partition("!")[0]).cells
    return from_corner(cells) if cells else {}


class Families(ProgramTest):
    def golly_result(self, program: str, algorithm: str, name: str, generation: int) -> dict[Cell, int]:
        subprocess.run([program, "-a", algorithm, "-s", f"{self.folder}/", "-q", "-q", "-m", str(generation), "-i", "1",
                        "-o", "golly.rle", name], cwd=self.folder, check=True, capture_output=True, timeout=120)
        return shape_of((self.folder / "golly.rle").read_text())

    def own_result(self, trial: Trial, engine: str = "cpu") -> dict[Cell, int]:
        self.write("start.rle", trial.rle())
        if trial.rule_file:
            self.write("Random.rule", trial.rule_file)
        self.run_program("start.rle", "--steps", trial.steps, "--engine", engine, "--out", "saved.rle")
        return shape_of((self.folder / "saved.rle").read_text())

    def compare(self, trial: Trial, program: str = "bgolly") -> dict[Cell, int]:
        """Golly gets the same cells, and reads them back from what vklife saves."""
        own = self.own_result(trial)
        expected = self.golly_result(program, trial.algorithm, "start.rle", trial.steps)
        self.assertEqual(digest_of(own), digest_of(expected), trial.rule_file or trial.rule)
        self.assertEqual(self.golly_result(program, trial.algorithm, "saved.rle", trial.steps), expected, trial.rule)
        return expected

    def test_random_tables_in_every_neighborhood_and_symmetry(self) -> None:
        chance = random.Random(1)
        for name, (_, symmetries) in TABLE_NEIGHBORHOODS.items():
            for symmetry in symmetries:
                self.compare(table_trial(chance, name, symmetry))

    def test_von_neumanns_rules_on_every_kind_of_cell(self) -> None:
        chance = random.Random(2)
        for rule in ("JvN29", "Nobili32", "Hutton32"):
            self.compare(von_neumann_trial(chance, rule))

    def test_wolframs_rules(self) -> None:
        chance = random.Random(3)
        for number in (30, 110, *chance.sample(range(2, 256, 2), 4)):
            self.compare(Trial(f"W{number}", "QuickLife", soup(chance, [1], 0.1), 30))

    def test_larger_than_life_in_mcells_notation(self) -> None:
        chance = random.Random(4)
        for shape in "MNC" * 4:
            self.compare(range_trial(chance, shape, hrot=False))

    def test_hrot_and_markers_give_golly_5s_answers(self) -> None:
        chance = random.Random(5)
        trials = [range_trial(chance, shape, hrot) for shape in SHAPES + "WW@L" for hrot in (False, True)]
        trials += [range_trial(chance, shape, hrot=True, birth_at_zero=True) for shape in "MNH#"]
        trials += [marked_trial(chance, word) for word in ("History", "Super", "Super", "Investigator") * 4]
        if golly5 := os.environ.get("GOLLY5"):
            ANSWERS.write_text("".join(f"{digest_of(self.compare(trial, golly5))} {trial.rule}\n" for trial in trials))
        self.assertEqual([f"{digest_of(self.own_result(trial))} {trial.rule}" for trial in trials], ANSWERS.read_text().splitlines())

    def test_the_built_in_tables_run_as_gollys_do(self) -> None:
        chance = random.Random(6)
        for rule, states in (("WireWorld", 4), ("Langtons-Ant", 10), ("Langtons-Loops", 8)):
            trial = Trial(rule, "RuleLoader", soup(chance, list(range(1, states)), 0.8, 400), 1)
            own = self.own_result(trial)
            self.assertEqual(digest_of(own), digest_of(self.bgolly(self.folder / "start.rle", 1, "RuleLoader")), rule)

    def test_golly_opens_a_macrocell_of_each_family_that_has_them(self) -> None:
        for rule, algorithm, states in (("Banks-III", "RuleLoader", 2), ("Codd", "RuleLoader", 8), ("LifeHistory", "RuleLoader", 7),
                                        ("Nobili32", "JvN", 32), ("W22", "HashLife", 2)):
            trial = Trial(rule, algorithm, soup(random.Random(7), list(range(1, states)), 0.5), 0)
            self.run_program(self.write("start.rle", trial.rle()), "--steps", 0, "--engine", "cpu", "--out", "saved.mc")
            self.assertEqual(self.bgolly(self.folder / "saved.mc", 0, algorithm), trial.cells, rule)

    def test_gollys_collection_runs_with_the_rules_that_it_installs(self) -> None:
        for name, algorithm in (("Loops/Evoloop.rle", "RuleLoader"), ("Loops/Perrier-Loop.rle", "RuleLoader"),
                                ("WireWorld/clocks.mcl", "RuleLoader"), ("Margolus/Sand-Test.rle", "RuleLoader"),
                                ("Self-Rep/JvN/golly-constructor.rle", "JvN"), ("Larger-than-Life/Bosco.mcl", "Larger than Life")):
            path = GOLLY / "Patterns" / name
            own = shape_of(self.run_program(path, "--steps", 100, "--out", "-").stdout)
            self.assertEqual(own, self.bgolly(path, 100, algorithm), name)
