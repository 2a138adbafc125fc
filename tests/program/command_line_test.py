"""The flags, JSON and exit statuses that scripts rely on."""
import csv
import json
import subprocess

from PIL import Image

from program import GLIDER, NO_VULKAN, ROOT, VKLIFE, ProgramTest, interrupt_once_busy, read_rle

CASES = ROOT / "tests" / "cases"


class Running(ProgramTest):
    def test_stored_cases_give_gollys_cells(self) -> None:
        for name, steps, population, _ in list(csv.reader((CASES / "index.tsv").read_text().splitlines(), delimiter="\t"))[1:]:
            engines = ["cell", "packed", "cpu"] if name.startswith(("torus-", "plane-", "b0-")) else ["auto"]
            for engine in engines:
                with self.subTest(name, engine=engine):
                    arguments = (CASES / name, "--steps", steps, "--engine", engine)
                    if population == "error":
                        self.assertIn(name, self.run_program(*arguments, status=2).stderr)
                    else:
                        expected = (CASES / "expected" / name).with_suffix(".rle")
                        self.assertEqual(self.result(*arguments), read_rle(expected.read_text()))

    def test_json_has_the_published_fate_of_the_r_pentomino(self) -> None:
        report = self.report(self.write("r.rle", "x = 3, y = 3\nb2o$2o$bo!"), "--steps", 1103, "--validate")
        self.assertEqual((report["generation"], report["population"]), (1103, 116))
        self.assertEqual(report["bounds"], {"x": -240, "y": -258, "width": 501, "height": 525})
        self.assertEqual((report["rule"], report["engine"]), ("B3/S23", "hashlife"))
        self.assertRegex(report["hash"], "^[0-9a-f]{16}$")
        self.assertGreater(report["seconds"], 0)
        self.assertGreater(report["cell_updates_per_second"], 0)

    def test_every_engine_gives_the_hash_that_this_seed_has_always_had(self) -> None:
        soup = ("--size", "131x77", "--random", 0.3, "--seed", 42, "--activate", "-65,-38", "--activate", "3,4", "--steps", 21)
        for engine, *options in (["cpu", "--engine", "cpu"], ["packed"], ["cell", "--variant", "divergent"], ["cell", "--workgroup", "7x3"]):
            report = self.report(*soup, *options, "--validate")
            # From the cpu engine. Seeds and hashes must mean the same in every release.
            self.assertEqual((report["engine"], report["hash"]), (engine, "680fa75fe6e37c1b"))

    def test_with_no_vulkan_loader_only_the_gpu_is_refused(self) -> None:
        self.write("libvulkan.so.1", "not a library")
        broken = {"LD_LIBRARY_PATH": str(self.folder)}
        self.run_program("--steps", 1, "--size", 8, "--engine", "cpu", environment=broken)
        self.assertIn("Vulkan driver", self.run_program("--steps", 1, "--engine", "packed", status=3, environment=broken).stderr)

    def test_with_no_input_it_is_a_tenth_alive_on_a_torus(self) -> None:
        report = self.report("--steps", 0)
        self.assertIn(":T", report["rule"])
        self.assertAlmostEqual(report["population"] / (report["bounds"]["width"] * report["bounds"]["height"]), 0.1, delta=0.005)

    def test_nothing_alive_has_no_bounds(self) -> None:
        self.assertIsNone(self.report("--random", 0, "--steps", 1)["bounds"])

    def test_activate_alone_starts_from_nothing(self) -> None:
        cells = self.result("--activate", "-5,-7", "--probability", 1, "--steps", 0).cells
        self.assertEqual(set(cells), {(x, y) for x in (-6, -5, -4) for y in (-8, -7, -6)} - {(-5, -7)})

    def test_options_choose_the_grid(self) -> None:
        glider = self.write("glider.rle", GLIDER)
        boxed = self.write("boxed.rle", GLIDER.replace("S23", "S23:P20,10"))
        for arguments, rule in (
                (["--size", 30], "B3/S23:T30,30"),
                (["--size", "30x9", "--topology", "plane", "--rule", "HighLife"], "B36/S23:P30,9"),
                (["--size", 30, "--topology", "unbounded"], "B3/S23"),
                (["--rule", "23/3:K12*,8"], "B3/S23:K12*,8"),
                (["--rule", "23/3:P12,8", "--size", 16], "B3/S23:P16,16"),
                ([glider, "--size", 30], "B3/S23:T30,30"),
                ([boxed, "--size", 30], "B3/S23:P30,30"),
                ([boxed, "--topology", "torus"], "B3/S23:T20,10"),
                ([boxed, "--topology", "unbounded"], "B3/S23"),
                ([boxed, "--rule", "B2/S"], "B2/S:P20,10")):
            with self.subTest(arguments):
                self.assertEqual(self.report(*arguments, "--engine", "cpu", "--steps", 0)["rule"], rule)

    def test_a_finite_engine_picks_a_grid_and_says_so(self) -> None:
        done = self.run_program("-", "--engine", "packed", "--steps", 400, "--out", "-", stdin=GLIDER)
        self.assertIn("torus", done.stderr)
        self.assertEqual(set(read_rle(done.stdout).cells), {(x + 100, y + 100) for x, y in read_rle(GLIDER).cells})

    def test_a_click_moves_with_a_far_pattern(self) -> None:
        far = self.write("far.rle", "#CXRLE Pos=1000000,0\nx = 1, y = 1\no!")
        cells = self.result(far, "--engine", "packed", "--activate", "1000000,0", "--probability", 1, "--steps", 0).cells
        self.assertEqual(set(cells), {(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)})

    def test_a_run_goes_on_from_its_own_file(self) -> None:
        soup = ("--size", 50, "--topology", "unbounded", "--random", 0.4, "--rule", "B013/S2")
        for name in ("half.rle", "half.mc.gz"):
            self.run_program(*soup, "--steps", 7, "--out", name)
            self.assertEqual(self.result(name, "--steps", 8), self.result(*soup, "--steps", 15, "--engine", "cpu"))

    def test_a_screenshot_shows_the_cells(self) -> None:
        self.run_program(self.write("glider.rle", GLIDER), "--steps", 4, "--screenshot", "glider.png", "--validate")
        with Image.open(self.folder / "glider.png") as picture:
            lit = sum(picture.convert("L").histogram()[200:])
        # Five cells of 32 pixels, less the grid lines.
        self.assertEqual(lit, 5 * 31 * 31)

    def test_ctrl_c_reports_and_writes_the_generation_reached(self) -> None:
        command = [VKLIFE, "--size", "64", "--engine", "cpu", "--steps", str(10**15), "--json", "--out", "reached.rle"]
        with subprocess.Popen(command, cwd=self.folder, env=self.environment, stdout=subprocess.PIPE, text=True) as process:
            try:
                interrupt_once_busy(process)
                generation = json.loads(process.communicate(timeout=60)[0])["generation"]
            finally:
                process.kill()
        self.assertEqual(process.returncode, 130)
        self.assertGreater(generation, 0)
        self.assertEqual(read_rle((self.folder / "reached.rle").read_text()), self.result("--size", 64, "--steps", generation))

    def test_dev_stdout_is_standard_output(self) -> None:
        log = self.write("log.txt", "earlier\n")
        with log.open("a") as appended:
            subprocess.run([VKLIFE, self.write("glider.rle", GLIDER), "--steps", "1", "--engine", "cpu", "--csv", "/dev/stdout"],
                           env=self.environment, stdout=appended, stderr=subprocess.DEVNULL, check=True)
        self.assertEqual(log.read_text(), "earlier\ngeneration,population\n0,5\n1,5\n")

    def test_a_format_that_may_not_hold_the_result_is_warned_of(self) -> None:
        done = self.run_program("--rule", "/2/3", "--random", 0, "--steps", 1, "--out", "a.cells")
        self.assertIn("cannot hold dying cells", done.stderr)

    def test_an_edited_shader_counts_however_its_include_is_spaced(self) -> None:
        kernel = (ROOT / "shaders" / "game_of_life.comp").read_text()
        self.write("game_of_life.comp", kernel.replace('#include "cell/setup.glsl"', '# include  <cell/setup.glsl>'))
        (self.folder / "cell").mkdir()
        self.write("cell/setup.glsl", "#error mine was read\n")
        self.assertIn("mine was read", self.run_program("--steps", 1, "--shader-dir", ".", status=2).stderr)

    def test_an_edited_kernel_is_refused_if_it_declares_what_nothing_binds(self) -> None:
        for name in ("game_of_life.comp", "activate_random_neighbors.comp"):
            kernel = (ROOT / "shaders" / name).read_text()
            for extra in ("layout(binding = 3) buffer More { uint more; };", "layout(binding = 2, r8ui) uniform uimage2D more;", ""):
                with self.subTest(name=name, extra=extra):
                    self.write(name, f"{kernel}// An edit.\n{extra}\n")
                    done = self.run_program("--size", 32, "--steps", 1, "--shader-dir", ".", status=2 if extra else 0)
                    self.assertEqual(f"{name}: error: this kernel may declare only" in done.stderr, bool(extra))


class Refusals(ProgramTest):
    def test_bad_input_is_named_and_nothing_is_written(self) -> None:
        for option, value in (
                ("--size", "0"), ("--size", "12x"), ("--size", "-4"), ("--size", "2000000000"), ("--steps", "-1"),
                ("--steps", "1.5"), ("--steps", "1e10001"), ("--random", "1.1"), ("--random", "nan"), ("--seed", "x"),
                ("--rule", "B9/S23"), ("--rule", "B3/S23:Q5"), ("--topology", "donut"), ("--engine", "warp"),
                ("--variant", "fast"), ("--workgroup", "0x4"), ("--workgroup", "999x999"), ("--activate", "5"),
                ("--device", "no such card"), ("--screenshot", "a.jpg"), ("--out", "a.docx"), ("--shader-dir", "missing"),
                ("--radius", "65"), ("--no-such-option", "1")):
            with self.subTest(option=option, value=value):
                done = self.run_program("--steps", 1, "--out", "out.rle", option, value, status=2)
                self.assertIn(option, done.stderr)
                self.assertEqual((done.stdout, list(self.folder.iterdir())), ("", []))

    def test_options_that_disagree_are_refused(self) -> None:
        glider = self.write("glider.rle", GLIDER)
        for arguments, cause in (
                (["missing.rle", "--steps", 1], "missing.rle"),
                ([glider, "--random", 0.5, "--steps", 1], "--random"),
                ([glider, "--rule", "B3/S23:T2000000000,2000000000", "--steps", 1], "--rule: "),
                (["--json"], "--steps"),
                (["--steps", 1, "--json", "--out", "-"], "standard output"),
                (["--steps", 1, "--rule", "B3/S23:S9", "--engine", "sparse"], "unbounded"),
                (["--steps", 1, "--size", 9, "--engine", "sparse"], "unbounded"),
                (["--steps", 1, "--size", 9, "--topology", "plane", "--activate", "9,0"], "outside"),
                (["--size", 9, "bench"], "--size")):
            with self.subTest(arguments):
                self.assertIn(cause, self.run_program(*arguments, status=2).stderr)

    def test_a_result_that_cannot_be_written_is_status_1(self) -> None:
        self.assertIn("missing", self.run_program("--steps", 1, "--out", "missing/out.rle", status=1).stderr)

    def test_a_grid_larger_than_the_memory_is_status_3(self) -> None:
        self.assertIn("memory", self.run_program("--size", 2_000_000, "--steps", 1, status=3).stderr)

    def test_with_no_driver_it_says_what_to_install(self) -> None:
        explicit = (["--engine", "packed"], ["--variant", "uniform"], ["--device", 0], ["--validate"], ["--screenshot", "a.png"])
        too_large_for_the_cpu = ["--size", 100_000]
        for arguments in (*(["--steps", 1, *more] for more in (*explicit, too_large_for_the_cpu)), ["devices"], ["bench"]):
            self.assertIn("mesa-vulkan-drivers", self.run_program(*arguments, status=3, environment=NO_VULKAN).stderr)
        self.run_program("--steps", 1, "--engine", "cpu", environment=NO_VULKAN)

    def test_with_no_driver_a_finite_grid_runs_on_the_cpu_and_says_so(self) -> None:
        for topology in ("torus", "plane"):
            soup = ("--size", "40x30", "--topology", topology, "--random", 0.3, "--steps", 20)
            done = self.run_program(*soup, "--json", environment=NO_VULKAN)
            report = json.loads(done.stdout)
            self.assertEqual((report["engine"], report["hash"]), ("cpu", self.report(*soup, "--engine", "packed")["hash"]))
            self.assertRegex(done.stderr, "^vklife: No Vulkan device can be used, so this runs on the CPU.*mesa-vulkan-drivers")

    def test_with_no_display_it_says_what_to_do(self) -> None:
        self.assertIn("--steps", self.run_program(status=3).stderr)


class Subcommands(ProgramTest):
    def test_help_and_version(self) -> None:
        self.assertIn("--workgroup", self.run_program("--help").stdout)
        self.assertRegex(self.run_program("--version").stdout, r"^vklife \d+\.\d+\.\d+\n$")

    def test_a_listed_device_can_be_chosen_by_index_or_name(self) -> None:
        device = self.report("devices")["devices"][0]
        for choice in (device["index"], device["name"][:6].upper()):
            self.assertEqual(self.report("--size", 8, "--steps", 1, "--device", choice)["device"], device["name"])

    def test_the_speed_suite_verifies_its_rows(self) -> None:
        results = self.report("bench", "--size", "300x200")["results"]
        self.assertEqual({(row["engine"], row["size"], row["verified"]) for row in results},
                         {("packed", "300x200", True), ("cell", "300x200", True)})

    def test_the_lab_suite_writes_the_same_rows_as_json_and_csv(self) -> None:
        results = self.report("bench", "--suite", "lab", "--size", 48, "--csv", "lab.csv")["results"]
        self.assertTrue(all(row["verified"] and row["cell_updates_per_second"] > 0 for row in results))
        self.assertEqual({row["engine"] for row in results}, {"cpu", "cell", "packed"})
        self.assertEqual({row["variant"] for row in results if row["divergent_subgroups"]}, {"divergent"})
        rows = csv.DictReader((self.folder / "lab.csv").read_text().splitlines())
        self.assertEqual([row["workgroup"] for row in rows], [row["workgroup"] or "" for row in results])

    def test_the_ladder_has_eight_right_rungs_and_counts_their_bytes(self) -> None:
        results = self.report("bench", "--suite", "ladder", "--size", 128)["results"]
        self.assertEqual([(row["rung"], row["engine"], row["verified"]) for row in results],
                         [*((rung, "ladder", True) for rung in range(1, 8)), (8, "packed", True)])
        for row, bytes_per_update in zip(results, (2, 2, 2, 2, 1 / 4, 1 / 4, 1 / 16)):
            self.assertAlmostEqual(row["bytes_per_second"] / row["cell_updates_per_second"], bytes_per_update)
            self.assertGreater(row["copy_bytes_per_second"], 0)
        self.assertIn("multiple of 64", self.run_program("bench", "--suite", "ladder", "--size", 100, status=2).stderr)

    def test_the_frames_suite_draws_while_it_runs(self) -> None:
        row, = self.report("bench", "--suite", "frames", "--size", 256, "--validate")["results"]
        self.assertTrue(row["verified"])
        self.assertTrue(0 < row["fresh_frames"] <= row["frames"])
        self.assertGreater(row["cell_updates_per_second"], 0)


class Tuning(ProgramTest):
    def shape(self) -> str:
        return self.report("bench", "--size", 200, "--rule", "Life")["results"][0]["shape"]

    def test_the_winner_is_remembered_and_used(self) -> None:
        results = self.report("bench", "--tune", "--size", 200, "--rule", "Life")["results"]
        self.assertTrue(len(results) > 5 and all(row["verified"] for row in results))
        stored = self.folder / "config" / "vklife" / "tuning.txt"
        header, line = stored.read_text().splitlines()
        self.assertEqual(header, "vklife tuning 1")
        work = line.split(maxsplit=5)[5]
        stored.write_text(f"{header}\n6 64 3 0 1 {work}\n")
        self.assertEqual(self.shape(), "6 deep, 3 x 64 lanes a unit")
        # A shape that cannot run is passed over.
        stored.write_text(f"{header}\n7 0 0 99 3 {work}\n")
        self.assertEqual(self.shape(), results[0]["shape"])

    def test_a_damaged_file_is_set_aside(self) -> None:
        (self.folder / "config" / "vklife").mkdir(parents=True)
        stored = self.write("config/vklife/tuning.txt", "vklife tuning 1\n8 25")
        self.assertIn("tuning.txt", self.run_program("--size", 8, "--steps", 1).stderr)
        self.assertEqual([path.name for path in stored.parent.iterdir()], ["tuning.txt.damaged"])
