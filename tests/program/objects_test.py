"""The objects that --identify names and --census counts. The figures are those that LifeWiki and Catagolue publish."""
import json
from typing import Any

from program import GLIDER, PATTERNS, BackgroundTest, ProgramTest, interrupt_once_busy

GUN = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"
FACTS = ("apgcode", "name", "heat", "bounding_box", "growth")


class Identifying(ProgramTest):
    def identity(self, pattern: str, *options: object) -> dict[str, Any]:
        return self.report(PATTERNS / f"{pattern}.rle", "--steps", 200, "--identify", "--engine", "cpu", *options)["identity"]

    def test_periodic_objects_have_a_code_a_name_a_heat_and_a_box(self) -> None:
        for name, apgcode, heat, side in (("block", "xs4_33", 0, 2), ("blinker", "xp2_7", 4, 3), ("glider", "xq4_153", 4, 3),
                                          ("pulsar", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", 128 / 3, 15)):
            with self.subTest(name):
                identity = self.identity(name)
                self.assertEqual((identity["apgcode"], identity["name"], identity["growth"]), (apgcode, name, None))
                self.assertAlmostEqual(identity["heat"], heat)
                self.assertEqual(identity["bounding_box"], {"width": side, "height": side})

    def test_the_librarys_famous_objects_have_their_names(self) -> None:
        for pattern, name in (("loafer", "loafer"), ("koks-galaxy", "Kok's galaxy"), ("sir-robin", "Sir Robin")):
            with self.subTest(pattern):
                self.assertEqual(self.identity(pattern)["name"], name)

    def test_an_object_keeps_its_name_only_where_it_runs_as_in_life(self) -> None:
        identity = self.identity("glider", "--rule", "B36/S23")
        self.assertEqual((identity["apgcode"], identity["name"]), ("xq4_153", "glider"))
        # In Seeds, a blinker's cells explode.
        self.assertIsNone(self.identity("blinker", "--rule", "B2/S")["name"])

    def test_active_objects_and_famous_guns_have_their_names(self) -> None:
        for pattern, names in (("herschel", (None, "Herschel")), ("diehard", (None, "diehard")), ("glider", ("glider", None))):
            identity = self.identity(pattern)
            self.assertEqual((identity["name"], identity["start_name"]), names)
        identity = self.identity("tlife-t", "--rule", "B3/S23")
        self.assertEqual((identity["name"], identity["start_name"]), ("traffic light", "T-tetromino"))
        self.assertEqual(self.identity("gosper-glider-gun")["growth"]["name"], "Gosper glider gun")

    def test_an_installed_lexicon_names_more_objects(self) -> None:
        page = self.folder / "share/golly/Help/Lexicon/lex_p.htm"
        page.parent.mkdir(parents=True)
        rows = "".join(f"{row}\n" for row in (".O", "O.O", ".O.O", "..O.O", "...O.O", "....O.O", ".....O"))
        page.write_text(f'<p><a name=punt>:</a><b>punt</b> (p1)\n<pre><a href="lexpatt:">\n{rows}</a></pre>')
        self.environment["XDG_DATA_DIRS"] = str(self.folder / "share")
        run = self.report(self.write("punt.cells", rows), "--steps", 2, "--identify", "--census", "--engine", "cpu")
        self.assertEqual((run["identity"]["name"], run["census"][0]["name"]), ("punt", "punt"))

    def test_guns_and_puffers_stay_unknown_and_gain_their_growth(self) -> None:
        for pattern, growth in (("gosper-glider-gun", ("gun", 30, 5)), ("space-rake", ("puffer", 20, 5))):
            with self.subTest(pattern):
                identity = self.identity(pattern)
                self.assertEqual((identity["kind"], identity["period"], identity["apgcode"]), ("unknown", None, None))
                self.assertEqual(tuple(identity["growth"][key] for key in ("kind", "period", "cells")), growth)

    def test_a_methuselah_has_its_lifespan_and_final_census(self) -> None:
        for rule in ("B3/S23", "LifeHistory"):
            acorn = self.identity("acorn", "--rule", rule)
            self.assertEqual([acorn[key] for key in ("kind", "lifespan", "final_population", "growth")], ["unknown", 5206, 633, None])
            self.assertIn({"apgcode": "xq4_153", "name": "glider", "count": 13}, acorn["final_census"])
        self.assertEqual([self.identity("diehard")[key] for key in ("kind", "lifespan", "final_census")], ["empty", 130, []])
        self.assertIsNone(self.identity("glider")["lifespan"])
        self.assertIn("lifespan    1103\n", self.run_program(PATTERNS / "r-pentomino.rle", "--steps", 0, "--identify").stdout)

    def test_a_gun_says_what_it_emits(self) -> None:
        glider = {"apgcode": "xq4_153", "name": "glider", "count": 1, "period": 4, "dx": 1, "dy": 1, "stream_period": 30}
        for rule in ("B3/S23", "LifeSuper"):
            self.assertEqual(self.identity("gosper-glider-gun", "--rule", rule)["emission"], {"dx": 0, "dy": 0, "outputs": [glider]})

    def test_a_gun_is_known_after_a_long_run(self) -> None:
        # With these blocks the start is under the limit of 100,000 cells, and the end is over it.
        row = "2ob" * 156 + "2o$"
        blocks = (2 * row + "$") * 158
        start = self.write("gun.rle", f"x = 0, y = 0\n{blocks}9${GUN}")
        run = self.report(start, "--steps", 6600, "--identify", "--engine", "hashlife")
        self.assertGreater(run["population"], 100_000)
        self.assertEqual([run["identity"]["growth"][key] for key in ("kind", "period", "cells")], ["gun", 30, 5])

    def test_identify_and_the_census_agree_on_growth(self) -> None:
        run = self.report(PATTERNS / "puffer-train.rle", "--steps", 0, "--identify", "--census", "--engine", "hashlife")
        self.assertEqual([run["identity"]["growth"][key] for key in ("kind", "period")], ["puffer", 140])
        self.assertEqual(run["census"], [{"apgcode": run["identity"]["growth"]["apgcode"], "name": None, "count": 1}])

    def test_an_object_across_an_edge_has_its_code(self) -> None:
        beacon = self.write("beacon.rle", "#CXRLE Pos=-10,-2\nx=20,y=4,rule=B3/S23:T20,20\n18b2o$18b2o$2o$2o!")
        identity = self.report(beacon, "--steps", 100, "--identify", "--engine", "cpu")["identity"]
        self.assertEqual([identity[key] for key in ("period", "apgcode", "heat", "why_no_apgcode")], [2, "xp2_318c", 2, None])
        # One empty row parts this pond from its own other side.
        pond = self.write("pond.rle", "x = 4, y = 5, rule = B3/S23:T9,5\nb2o2$b2o$o2bo$o2bo!")
        self.assertEqual(self.report(pond, "--steps", 0, "--census", "--engine", "cpu")["census"],
                         [{"apgcode": "xs8_6996", "name": "pond", "count": 1}])

    def test_a_cycle_with_no_code_has_the_reason(self) -> None:
        stripes = self.write("stripes.rle", "x = 8, y = 3, rule = B3/S23:T8,4\n8o2$8o!")
        arguments = (stripes, "--steps", 9, "--identify", "--census", "--engine", "cpu")
        run = self.report(*arguments)
        self.assertEqual(run["census"], [{"apgcode": "NEEDS_EDGES", "name": None, "count": 1}])
        self.assertIsNone(run["identity"]["apgcode"])
        self.assertIn("edges", run["identity"]["why_no_apgcode"])
        self.assertIn("no apgcode (this cycle needs the edges", self.run_program(*arguments).stdout)
        self.assertIn("two-state", self.identity("brians-brain-ship")["why_no_apgcode"])

    def test_a_glider_is_known_wherever_it_has_flown(self) -> None:
        self.run_program("-", "--steps", "2^64", "--engine", "hashlife", "--out", "far.mc", stdin=GLIDER)
        run = self.report("far.mc", "--steps", 100, "--identify", "--census")
        self.assertEqual([run["identity"][key] for key in ("name", "dx", "dy", "since")], ["glider", 1, 1, 2**64])
        self.assertEqual((run["generation"], run["census"]), (2**64 + 4, [{"apgcode": "xq4_153", "name": "glider", "count": 1}]))

    def test_what_is_no_object_has_null_facts(self) -> None:
        for pattern, kind in (("diehard", "empty"), ("r-pentomino", "unknown"), ("brians-brain-ship", "spaceship")):
            with self.subTest(pattern):
                identity = self.identity(pattern)
                self.assertEqual([identity[key] for key in ("kind", *FACTS)], [kind] + [None] * len(FACTS))

    def test_a_cycle_has_its_figures_or_the_reasons(self) -> None:
        keys = ("mod", "rotor", "stator", "volatility", "strict_volatility", "temperature", "cell_periods")
        beacon = [2, 2, 6, 0.25, 0.25, 0.25, [{"period": 1, "cells": 6}, {"period": 2, "cells": 2}]]
        for cells in ("rule=B3/S23\n2o$2o$2b2o$2b2o!", "rule=LifeHistory\n2AB$2C$2.2A$D.2A!"):
            identity = self.report(self.write("beacon.rle", f"x=4,y=4,{cells}"), "--steps", 9, "--identify", "--engine", "cpu")["identity"]
            self.assertEqual([identity[key] for key in keys], beacon)
        glider = self.identity("glider")
        self.assertEqual([glider[key] for key in (*keys, "min_rule")], [2] + [None] * 6 + ["B3aijn/S2ae3jnr"])
        self.assertIn("\nmod         2\nmin rule    B3aijn/S2ae3jnr\n", self.run_program("-", "--steps", 4, "--identify", stdin=GLIDER).stdout)
        # An electron goes round this ring of six cells.
        ring = self.write("ring.rle", "x = 4, y = 3, rule = WireWorld\n.BA$C2.C$.2C!")
        identity = self.report(ring, "--steps", 9, "--identify", "--engine", "cpu")["identity"]
        self.assertEqual([identity[key] for key in ("period", "rotor", "stator", "temperature", "min_rule")], [6, 6, 0, 0.5, None])
        self.assertIn("Life-like", identity["why_no_rule_range"])

    def test_people_are_told_too(self) -> None:
        self.assertIn("glider (xq4_153), heat 4, bounding box 3 x 3", self.run_program("-", "--steps", 4, "--identify", stdin=GLIDER).stdout)
        self.assertIn("Gun: period 30, gaining 5 cells", self.run_program(PATTERNS / "gosper-glider-gun.rle", "--steps", 60, "--identify").stdout)


class Counting(BackgroundTest):
    def test_the_r_pentomino_leaves_its_published_ash(self) -> None:
        arguments = (PATTERNS / "r-pentomino.rle", "--steps", 1103, "--census", "--engine", "hashlife")
        census = self.report(*arguments)["census"]
        self.assertEqual(census[0], {"apgcode": "xs4_33", "name": "block", "count": 8})
        self.assertEqual([row["count"] for row in census], [8, 6, 4, 4, 1, 1, 1])
        self.assertEqual({row["name"]: row["count"] for row in census},
                         {"block": 8, "glider": 6, "beehive": 4, "blinker": 4, "boat": 1, "loaf": 1, "ship": 1})
        self.assertRegex(self.run_program(*arguments).stdout, r"(?s)25 objects of 7 kinds.*\n +6  xq4_153 +glider \(c/4 diagonal\)\n")

    def test_an_empty_universe_has_an_empty_census(self) -> None:
        self.assertEqual(self.report(PATTERNS / "diehard.rle", "--steps", 130, "--census", "--engine", "cpu")["census"], [])

    def test_a_rule_without_objects_is_refused_before_the_run(self) -> None:
        done = self.run_program("--rule", "/2/3", "--steps", "1e15", "--census", "--out", "a.rle", status=2)
        self.assertIn("--census", done.stderr)
        self.assertFalse((self.folder / "a.rle").exists())

    def test_too_many_cells_cost_only_the_census(self) -> None:
        done = self.run_program(PATTERNS / "spacefiller.rle", "--steps", 20000, "--engine", "hashlife", "--census", "--json",
                                "--out", "a.mc", status=2)
        self.assertEqual([json.loads(done.stdout)[key] for key in ("generation", "census")], [20000, None])
        self.assertTrue((self.folder / "a.mc").exists())

    def test_an_interrupted_run_has_no_census(self) -> None:
        process = self.start("--size", 64, "--engine", "cpu", "--steps", "1e15", "--census", "--json")
        interrupt_once_busy(process)
        self.assertIsNone(json.loads(process.communicate()[0])["census"])
        self.assertEqual(process.returncode, 130)
