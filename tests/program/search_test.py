"""vklife search: its soups and report, going on from a file, and merging."""
import hashlib
import json
import signal
import subprocess
from typing import Any

from program import NO_VULKAN, BackgroundTest, from_corner, read_rle

SEARCH = ("search", "--root", "test_", "--threads", 2)
Haul = dict[str, Any]
# vklife 0.2.0 wrote this. The soup really leaves 14 blocks and no gliders.
STOPPED_EARLY = """\
{"version":1,"rule":"B3/S23","symmetry":"D2_+1","root":"st_","ranges":[[94,95]],"soups":1,"objects":32,"seconds":0.001094404,\
"soups_per_second":913.7393503678715,"census":[
{"apgcode":"xs4_33","name":"block","count":12,"samples":[94]},
{"apgcode":"xs6_696","name":"beehive","count":6,"samples":[94]},
{"apgcode":"xs7_2596","name":"loaf","count":6,"samples":[94]},
{"apgcode":"xs6_356","name":"ship","count":4,"samples":[94]},
{"apgcode":"xq4_153","name":"glider","count":2,"samples":[94]},
{"apgcode":"xs5_253","name":"boat","count":2,"samples":[94]}
]}
"""
# vklife 0.2.0 wrote this too. Its first two rows are both the domino.
HEXAGONAL = """\
{"version":1,"rule":"B2/S34H","symmetry":"C1","root":"a_","ranges":[[0,30]],"soups":30,"objects":143,"seconds":0.033680518,\
"soups_per_second":890.7226426861962,"census":[
{"apgcode":"xp2_3","name":null,"count":76,"samples":[1,2,3,4,5,6,8,9,10,11]},
{"apgcode":"xp2_12","name":null,"count":38,"samples":[0,2,3,5,7,8,11,12,13,14]},
{"apgcode":"xp2_142","name":null,"count":13,"samples":[2,4,10,12,13,15,19,21]},
{"apgcode":"xp4_29","name":null,"count":7,"samples":[0,1,9,14,17,20,26]},
{"apgcode":"xp2_13","name":null,"count":3,"samples":[22]},
{"apgcode":"xp2_145","name":null,"count":2,"samples":[2,3]},
{"apgcode":"xp4_14g","name":null,"count":2,"samples":[20]},
{"apgcode":"xp4_1c6g","name":null,"count":1,"samples":[6]},
{"apgcode":"xp4_252","name":null,"count":1,"samples":[22]}
]}
"""


def untimed(haul: Haul) -> Haul:
    return {key: value for key, value in haul.items() if key not in ("seconds", "soups_per_second")}


class SearchTest(BackgroundTest):
    def search(self, *options: object) -> Haul:
        return untimed(self.report(*SEARCH, *options))

    def stored(self, name: str = "haul.json") -> Haul:
        return untimed(json.loads((self.folder / name).read_text()))

    def assert_refused(self, arguments: tuple[object, ...], *words: str) -> None:
        before = {path: path.read_bytes() for path in self.folder.iterdir() if path.is_file()}
        done = self.run_program(*arguments, status=2)
        for word in words:
            self.assertIn(word, done.stderr)
        self.assertEqual(done.stdout, "")
        self.assertEqual({path: path.read_bytes() for path in self.folder.iterdir() if path.is_file()}, before)

    def start_until_saved(self, *arguments: object) -> "subprocess.Popen[str]":
        def saved() -> int:
            return self.stored()["soups"] if (self.folder / "haul.json").exists() else 0
        before = saved()
        process = self.start(*arguments, "--out", "haul.json", "--checkpoint-every", 0.05, "--json")
        self.wait_until(process, lambda: saved() > before)
        return process


class Searching(SearchTest):
    def test_a_soup_is_the_hash_of_its_root_and_number(self) -> None:
        digest = hashlib.sha256('é "a" 1000000000'.encode()).digest()
        cells = {(bit % 16, bit // 16): 1 for bit in range(256) if digest[bit // 8] >> (7 - bit % 8) & 1}
        shown = self.run_program("search", "--root", 'é "a" ', "--show-soup", "1e9", "--rule", "HighLife").stdout
        self.assertEqual(from_corner(read_rle(shown).cells), from_corner(cells))
        self.assertIn("rule = B36/S23", shown)

    def test_a_soups_objects_have_as_many_cells_as_golly_is_left_with(self) -> None:
        for symmetry in ("C1", "D2_+1"):
            with self.subTest(symmetry):
                haul = self.search("--first", 3, "--soups", 1, "--symmetry", symmetry)
                self.assertEqual((haul["version"], haul["rule"], haul["symmetry"], haul["root"], haul["ranges"], haul["soups"]),
                                 (1, "B3/S23", symmetry, "test_", [[3, 4]], 1))
                self.assertEqual({tuple(row["samples"]) for row in haul["census"]}, {(3,)})
                self.assertEqual(haul["objects"], sum(row["count"] for row in haul["census"]))
                self.run_program(*SEARCH, "--symmetry", symmetry, "--show-soup", 3, "--out", "soup.rle")
                cells = sum(row["count"] * ({"xp2_7": 3, "xq4_153": 5}.get(row["apgcode"]) or int(row["apgcode"][2:].split("_")[0]))
                            for row in haul["census"])
                self.assertEqual(cells, len(self.bgolly(self.folder / "soup.rle", 10000)))

    def test_the_census_is_the_same_with_no_driver_and_on_a_device(self) -> None:
        alone = self.run_program(*SEARCH, "--soups", 20, "--threads", 1, "--json", environment=NO_VULKAN)
        self.assertIn("on the CPU", alone.stderr)
        self.assertEqual(self.search("--soups", 20, "--device", 0, "--validate"), untimed(json.loads(alone.stdout)))
        self.run_program(*SEARCH, "--device", 0, status=3, environment=NO_VULKAN)

    def test_people_get_a_table_and_scripts_what_the_file_holds(self) -> None:
        table = self.run_program(*SEARCH, "--soups", "2e2", "--out", "haul.json").stdout
        block = next(row for row in self.stored()["census"] if row["name"] == "block")
        self.assertRegex(table, rf"\n *{block['count']:,} +{block['samples'][0]}  xs4_33 +block\n")
        self.assertIn("soups       200, numbered 0 to 199\n", table)
        printed = self.run_program(*SEARCH, "--soups", "2e2", "--out", "haul.json", "--json").stdout
        self.assertEqual(printed, (self.folder / "haul.json").read_text())

    def test_bad_options_are_named(self) -> None:
        for options in (("--soups", 0), ("--soups", "1e19"), ("--first", "1e17", "--soups", "1e18"), ("--shard", "0/2"),
                        ("--shard", "2/2", "--soups", 9), ("--shard", "1", "--soups", 9), ("--symmetry", "C3"), ("--root", ""),
                        ("--root", "a\nb"), ("--rule", "B03/S23"), ("--rule", "/2/3"), ("--rule", "B3/S23:T9,9"), ("--out", "-"),
                        ("--merge", "a.json"), ("--device", "no such card")):
            with self.subTest(options):
                self.assert_refused((*SEARCH, *options), str(options[0]))
        self.assertIn("cannot write", self.run_program(*SEARCH, "--out", "no/haul.json", status=1).stderr)

    def test_a_rule_that_explodes_is_reported(self) -> None:
        self.assertIn("explode", self.run_program(*SEARCH, "--rule", "B2/S", status=2).stderr)


class GoingOn(SearchTest):
    def test_nothing_is_lost_or_counted_twice_after_signals(self) -> None:
        for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL):
            process = self.start_until_saved(*SEARCH)
            process.send_signal(ending)
            printed = process.communicate()[0]
            if ending != signal.SIGKILL:
                self.assertEqual((process.returncode, untimed(json.loads(printed))), (128 + ending, self.stored()))
        soups = self.stored()["ranges"][-1][1] + 10
        self.assertEqual(self.search("--soups", soups, "--out", "haul.json"), self.search("--soups", soups))
        self.assertEqual([path.name for path in self.folder.glob("*haul*")], ["haul.json"])

    def test_a_random_root_is_printed_and_kept(self) -> None:
        self.write("haul.json", "")
        first = self.run_program("search", "--soups", 5, "--out", "haul.json")
        root = self.stored()["root"]
        self.assertIn(root, first.stderr)
        self.assertEqual(untimed(self.report("search", "--soups", 9, "--out", "haul.json")), self.search("--root", root, "--soups", 9))
        self.assertNotEqual(self.report("search", "--soups", 1)["root"], root)

    def test_without_a_root_the_file_supplies_its_rule_and_symmetry(self) -> None:
        soups = ("--rule", "B36/S125", "--symmetry", "D2_x")
        self.search(*soups, "--soups", 2, "--out", "haul.json")
        self.assert_refused(("search", "--symmetry", "C1", "--out", "haul.json"), "haul.json", "D2_x")
        self.assertEqual(untimed(self.report("search", "--soups", 4, "--out", "haul.json")), self.search(*soups, "--soups", 4))

    def test_another_searchs_file_is_left_alone(self) -> None:
        self.search("--soups", 5, "--out", "haul.json")
        for option, value in (("root", "other"), ("rule", "B38/S23"), ("symmetry", "D8_1")):
            with self.subTest(option):
                self.assert_refused((*SEARCH, "--soups", 9, "--out", "haul.json", f"--{option}", value), "haul.json", option, value)

    def test_a_damaged_or_foreign_file_is_left_alone(self) -> None:
        good = self.report(*SEARCH, "--soups", 5)
        row, *rest = good["census"]
        changes: list[Haul] = [{"version": 2}, {"soups": 6}, {"objects": 1}, {"root": 7}, {"rule": "nonsense"}, {"seconds": -1},
                               {"ranges": [[0, 3], [2, 5]]}, {"ranges": [[5, 0]]}, {"ranges": [[0, 5.5]]}, {"census": [7]},
                               {"census": [row, row, *rest]}, {"census": [{**row, "samples": [5]}, *rest]},
                               {"census": [{**row, "count": -1}, *rest]}, {"early_stop_ranges": [[0, 6]]},
                               {"objects": 2**64 - 1, "census": [{**row, "count": 2**64 - 1}]},
                               {"objects": 10, "census": [{**row, "count": 2**64 - 1}, {**rest[0], "count": 11}]}]
        for text in ("my notes", "[1]", '{"version": 1}', json.dumps(good)[:-9], *(json.dumps(good | change) for change in changes)):
            with self.subTest(text[:200]):
                self.write("haul.json", text)
                self.assert_refused((*SEARCH, "--soups", 9, "--out", "haul.json"), "cannot read haul.json")

    def test_a_file_of_version_0_2_goes_on_and_says_which_soups_it_counted(self) -> None:
        self.write("haul.json", STOPPED_EARLY)
        done = self.run_program("search", "--first", 94, "--soups", 3, "--out", "haul.json")
        self.assertIn("vklife 0.2.0 counted 1 of these soups", done.stderr)
        soups = ("--root", "st_", "--symmetry", "D2_+1")
        self.search(*soups, "--soups", 2, "--out", "new.json")
        merged = self.report("search", "--merge", "new.json", "haul.json")
        self.assertEqual((merged["ranges"], merged["early_stop_ranges"]), ([[0, 2], [94, 97]], [[94, 95]]))
        self.assertEqual(self.stored()["objects"], 32 + self.search(*soups, "--first", 95, "--soups", 2)["objects"])
        self.assertEqual(self.stored("new.json")["early_stop_ranges"], [])

    def test_a_hexagonal_file_of_version_0_2_goes_on_with_one_row_for_each_object(self) -> None:
        self.write("haul.json", HEXAGONAL)
        opened = self.report("search", "--merge", "haul.json")
        self.assertEqual(opened["objects"], 143)
        self.assertEqual(opened["census"][0], {"apgcode": "xp2_3", "name": None, "count": 76 + 38, "samples": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]})
        self.run_program("search", "--soups", 40, "--out", "haul.json")
        self.assertEqual(self.stored()["census"], self.search("--root", "a_", "--rule", "B2/S34H", "--soups", 40)["census"])

    def test_two_searches_cannot_share_a_file_under_any_name(self) -> None:
        self.start_until_saved(*SEARCH, "--threads", 1)
        (self.folder / "link.json").symlink_to("haul.json")
        self.assertIn("another search is using link.json", self.run_program(*SEARCH, "--soups", 9, "--out", "link.json", status=2).stderr)

    def test_with_no_locks_shards_that_share_a_file_add_up(self) -> None:
        (self.folder / ".haul.json.lock").mkdir()
        shards = [self.start(*SEARCH, "--soups", 900, "--shard", f"{part}/3", "--out", "haul.json", "--checkpoint-every", 0.05)
                  for part in range(3)]
        for shard in shards:
            errors = shard.communicate()[1]
            self.assertEqual(shard.returncode, 0, errors)
        self.assertEqual(self.stored(), self.search("--soups", 900))

    def test_a_search_whose_file_is_replaced_keeps_its_census_beside_it(self) -> None:
        self.search("--root", "other", "--soups", 5, "--out", "other.json")
        other = (self.folder / "other.json").read_text()
        process = self.start_until_saved(*SEARCH, "--threads", 1)
        # A save that is under way may overwrite this, so it is written until the search has noticed.
        self.wait_until(process, lambda: self.write("new.json", other).replace(self.folder / "haul.json").with_name("haul-2.json").exists())
        process.terminate()
        printed, errors = process.communicate()
        self.assertEqual(process.returncode, 1)
        self.assertIn("this census is kept in haul-2.json", errors)
        self.assertEqual((self.folder / "haul.json").read_text(), other)
        self.assertEqual(untimed(json.loads(printed)), self.stored("haul-2.json"))

    def test_the_census_is_printed_if_its_folder_has_gone(self) -> None:
        (self.folder / "a").mkdir()
        process = self.start(*SEARCH, "--out", "a/haul.json", "--checkpoint-every", 0.05, "--json")
        file = self.folder / "a/haul.json"
        self.wait_until(process, lambda: file.exists() and json.loads(file.read_text())["soups"] > 0)
        (self.folder / "a").rename(self.folder / "b")
        process.terminate()
        printed, errors = process.communicate()
        self.assertEqual(process.returncode, 1)
        self.assertIn("cannot write a/haul.json", errors)
        self.assertGreaterEqual(json.loads(printed)["soups"], self.stored("b/haul.json")["soups"])


class Merging(SearchTest):
    def shards(self, parts: int, *options: object) -> list[str]:
        for part in range(parts):
            self.search(*options, "--shard", f"{part}/{parts}", "--out", f"{part}.json")
        return [f"{part}.json" for part in range(parts)]

    def test_shards_add_up_to_one_run_in_any_order(self) -> None:
        for options in (("--first", 7, "--soups", 200), ("--soups", 2)):
            with self.subTest(options):
                files = self.shards(3, *options)
                merged = untimed(self.report("search", "--merge", *reversed(files), "--out", "all.json"))
                self.assertEqual(merged, self.search(*options))
                self.assertEqual(merged, self.stored("all.json"))
                for name in (*files, "all.json"):
                    (self.folder / name).unlink()

    def test_a_gap_is_told_of_and_can_be_searched(self) -> None:
        first, _, last = self.shards(3, "--soups", 30)
        self.assertIn("10 to 19", self.run_program("search", "--merge", first, last, "--out", "haul.json").stderr)
        self.assertEqual(self.stored()["ranges"], [[0, 10], [20, 30]])
        self.assertEqual(self.search("--soups", 30, "--out", "haul.json"), self.search("--soups", 30))

    def test_files_that_disagree_are_named(self) -> None:
        files = self.shards(3, "--soups", 30)
        for cause, other, options in (("soups", "1.json", ("--first", 19)), ("root", "2.json", ("--first", 30, "--root", "other")),
                                      ("rule", "2.json", ("--first", 30, "--rule", "B38/S23")),
                                      ("symmetr", "2.json", ("--first", 30, "--symmetry", "C2_1"))):
            with self.subTest(cause):
                self.search("--soups", 2, "--out", "odd.json", *options)
                self.assert_refused(("search", "--merge", *files, "odd.json", "--out", "all.json"), f"{other} and odd.json", cause)
                (self.folder / "odd.json").unlink()
        self.assert_refused(("search", "--merge", "0.json", "missing.json"), "cannot read missing.json")
        self.assert_refused(("search", "--merge", "."), "cannot read .")

    def test_a_merge_replaces_only_soups_that_it_has(self) -> None:
        files = self.shards(3, "--soups", 30)
        self.assert_refused(("search", "--merge", *files[:2], "--out", files[2]), "would be lost: 20 to 29")
        self.run_program("search", "--merge", *files, "--out", files[2])
        self.assertEqual(self.stored(files[2])["ranges"], [[0, 30]])
