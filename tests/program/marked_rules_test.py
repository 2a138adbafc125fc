"""--identify and --census under History, Super and Investigator, on each engine."""
from typing import Any

from program import PATTERNS, ProgramTest

MARKED_RULES = ("LifeHistory", "LifeSuper", "LifeInvestigator")
ENGINES_AND_GRIDS = (("cpu", ""), ("hashlife", ""), ("sparse", ""), ("cpu", ":T128,128"), ("packed", ":T128,128"), ("cell", ":P128,128"))


class MarkedRules(ProgramTest):
    def findings(self, pattern: object, steps: int, *options: object) -> tuple[dict[str, Any], list[dict[str, Any]]]:
        run = self.report(pattern, "--steps", steps, "--identify", "--census", *options)
        return run["identity"], run["census"]

    def test_every_engine_gives_the_answers_of_the_plain_rule(self) -> None:
        for number, (engine, grid) in enumerate(ENGINES_AND_GRIDS):
            with self.subTest(engine=engine, grid=grid):
                pattern = PATTERNS / "pulsar.rle" if "P" in grid else PATTERNS / "glider.rle"
                marked = self.findings(pattern, 20, "--rule", MARKED_RULES[number % 3] + grid, "--engine", engine)
                self.assertEqual(marked, self.findings(pattern, 20, "--rule", "B3/S23" + grid, "--engine", "cpu"))
                self.assertEqual(marked[0]["name"], pattern.stem)

    def test_any_base_rule_can_be_marked(self) -> None:
        for rule, cells, apgcode in (("B36/S23History", ".A$2.C$3E!", "xq4_153"), ("B2/S34HSuper", "I$.M2D!", "xp2_3")):
            with self.subTest(rule):
                identity, census = self.findings(self.write("a.rle", f"x = 0, y = 0, rule = {rule}\n{cells}"), 9, "--engine", "cpu")
                self.assertEqual((identity["apgcode"], [row["apgcode"] for row in census]), (apgcode, [apgcode]))

    def test_a_glider_that_meets_a_boundary_is_no_spaceship(self) -> None:
        path = self.write("a.rle", "x = 0, y = 0, rule = LifeHistory\n.A$2.A$3A48$50.F!")
        identity, _ = self.findings(path, 100, "--engine", "cpu")
        self.assertEqual((identity["kind"], identity["min_rule"]), ("unknown", None))
        self.assertIn("markers", identity["why_no_apgcode"])
        self.assertIn("markers may change", self.run_program(path, "--steps", 9, "--identify", "--engine", "cpu").stdout)
        identity, census = self.findings(path, 400, "--engine", "cpu")
        self.assertEqual((identity["kind"], census), ("empty", []))
        for generation, is_alive in ((identity["since"] - 1, True), (identity["since"], False)):
            self.assertEqual(any(state % 2 for state in self.bgolly(path, generation, "RuleLoader").values()), is_alive)

    def test_a_cycle_that_needs_its_markers_has_only_its_period(self) -> None:
        # This is a block, with one of its cells in a state that is always on.
        identity, census = self.findings(self.write("a.rle", "x = 0, y = 0, rule = LifeInvestigator\n2A$AD!"), 9, "--engine", "cpu")
        self.assertEqual([identity[key] for key in ("kind", "period", "apgcode", "min_rule")], ["still life", 1, None, None])
        self.assertIn("markers", identity["why_no_apgcode"])
        self.assertEqual(census, [{"apgcode": "DISTURBED", "name": None, "count": 1}])

    def test_markers_that_count_as_alive_leave_the_rule_range_unknown(self) -> None:
        # The block's greatest rule has B2c, in which these two markers would give birth.
        identity, _ = self.findings(self.write("a.rle", "x = 0, y = 0, rule = LifeInvestigator\n2A9.D.D$2A!"), 9, "--engine", "cpu")
        self.assertEqual((identity["name"], identity["max_rule"]), ("block", None))
        self.assertIn("markers", identity["why_no_rule_range"])

    def test_a_search_uses_the_plain_rule(self) -> None:
        marked, plain = (self.report("search", "--rule", rule, "--root", "a", "--soups", 2)
                         for rule in ("LifeHistory", "B3/S23"))
        self.assertEqual((marked["rule"], marked["census"]), ("B3/S23", plain["census"]))
