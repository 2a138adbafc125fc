"""Scripts that import golly, run with no window. The scripts' own assertions hold values from Golly's manual."""
import json
import os
import signal
import sys
import textwrap
import unittest
from pathlib import Path
from typing import Mapping, Optional

from program import GLIDER, PATIENCE_SECONDS, BackgroundTest, read_rle, wait_for

PREAMBLE = '''\
import golly as g
def same(found, expected): assert found == expected, f"{found!r} is not {expected!r}"
def everything(): return g.getcells(g.getrect())
def refused(words, function, *arguments):
    try: function(*arguments)
    except RuntimeError as error: assert words in str(error), error
    else: raise AssertionError("that was accepted")
glider = [1, 0, 2, 1, 0, 2, 1, 2, 2, 2]
'''

# Random calls, against a dictionary of cells and a plain implementation of Life.
RANDOM_CALLS = '''
import collections, random
random = random.Random(33)
def listed(cells, states):
    numbers = [n for y, x in sorted((y, x) for x, y in cells) if cells[x, y] for n in (x, y, cells[x, y])[:2 + states]]
    return numbers + [0] * (states and len(numbers) > 0 and len(numbers) % 2 == 0)
def place(): return random.randrange(-70, -58), random.randrange(58, 70)
for rule, states in ("B3/S23", 2), ("23/3/5", 5), ("B3/S23:T200,200", 2):
    g.new(""); g.setrule(rule)
    cells = collections.defaultdict(int)
    for _ in range(1500):
        choice = random.random()
        if choice < 0.35:
            cell = place()
            cells[cell] = random.randrange(states)
            g.setcell(*cell, cells[cell])
        elif choice < 0.8:
            cell = place()
            same(g.getcell(*cell), cells[cell])
        elif choice < 0.9:
            mode, has_states = random.choice(["and", "copy", "not", "or", "xor"]), random.random() < 0.5
            items = [(*place(), random.randrange(states) if has_states else 1) for _ in range(random.choice([1, 4, 150]))]
            numbers = [n for x, y, state in items for n in (y - 3, 5 - x, state)[:2 + has_states]]
            g.putcells(numbers + [0] * (has_states and len(numbers) % 2 == 0), 5, 3, 0, -1, 1, 0, mode)
            for x, y, state in items:
                old = cells[x, y]
                cells[x, y] = {"and": old * (old == state), "copy": state, "not": (states - 1 - state) * has_states,
                               "or": state or old, "xor": old ^ state if old ^ state < states else old}[mode]
        elif choice < 0.93 and states == 2:
            counts = collections.Counter((x + i, y + j) for (x, y), state in cells.items() if state
                                         for i in (-1, 0, 1) for j in (-1, 0, 1))
            before = listed(cells, False)
            cells = collections.defaultdict(int, {cell: 1 for cell, n in counts.items() if n == 3 or n == 4 and cells[cell]})
            g.run(1)
            same(g.evolve(before, 1), listed(cells, False))
        elif choice < 0.96:
            same(int(g.getpop()), sum(map(bool, cells.values())))
        else:
            same(everything(), listed(cells, states > 2))

# So many tiles are read that the script's side fetches them all at once.
g.new(""); g.setrule("B3/S23")
g.putcells([n for i in range(0, 300, 2) for n in (64 * i, -i)])
same([g.getcell(64 * i, -i) for i in range(300)], [1, 0] * 150)
g.run(1)
same(sum(g.getcell(64 * i, -i) for i in range(300)), 0)
'''


class ScriptsTest(BackgroundTest):
    def script(self, text: str) -> Path:
        return self.write("my.py", PREAMBLE + textwrap.dedent(text) + '\nprint("reached the end")\n')

    def check(self, text: str, *arguments: object, stdin: str = "", environment: Optional[Mapping[str, str]] = None) -> str:
        done = self.run_program("--script", self.script(text), "--steps", 0, *arguments, stdin=stdin, environment=environment)
        self.assertIn("reached the end\n", done.stdout)
        return done.stderr

    def test_reads_follow_writes_in_any_order(self) -> None:
        self.check(RANDOM_CALLS)

    def test_many_rules_in_turn(self) -> None:
        # On a bounded grid, evolve() uses the reference engine.
        self.check('''
            import base64, random
            random.seed(33)
            soup = [n for y in range(-20, 20) for x in range(-20, 20) if random.random() < 0.4 for n in (x, y)]
            tables = [base64.b64encode(random.randbytes(64)).decode()[:86] for _ in range(12)]
            g.putcells(soup); g.select([1, 2, 3, 4])
            for rule, generations in [*(("MAP" + table, 21) for table in tables), ("B2/S34H", 40)]:
                g.setrule(rule + ":P128,128"); expected = g.evolve(soup, generations)
                g.setrule("B3/S23"); g.setrule(rule)
                same(g.evolve(soup, generations), expected)
                g.run(generations); same(everything(), expected)
                g.select([]); g.reset(); same((everything(), g.getselrect()), (soup, [1, 2, 3, 4]))
        ''', "--engine", "hashlife")

    def test_a_change_between_tables_that_need_different_kernels(self) -> None:
        # Both have four states, but only WireWorld is a Life-like rule underneath.
        self.write("Drift.rule", "@RULE Drift\n@TABLE\nn_states:4\nneighborhood:oneDimensional\nsymmetries:none\n"
                                 "var a={0,1,2,3}\nvar b={a}\nvar c={a}\na,b,c,b\n")
        self.check('''
            g.setrule("WireWorld:T40,8")
            g.putcells([0, 0, 1, 1, 0, 3, 2, 0, 3, 3, 0, 3, 0]); g.run(1)
            g.setrule("Drift:T40,8"); g.run(5)
            g.setrule("WireWorld:T40,8"); g.run(1)
            same(everything(), [5, 0, 3, 6, 0, 2, 7, 0, 1, 8, 0, 3, 0])
        ''', "--rule-dir", ".")

    def test_a_long_run_after_a_change_of_rule(self) -> None:
        # HashLife starts a changed rule on its table, and moves to its circuit early in a run of this size.
        run = ("--engine", "hashlife", "--threads", 2, "--size", 640, "--random", 0.4, "--steps", 200)
        changed = self.report(*run, "--script", self.script('g.setrule("B34-a/S34")'))
        self.assertEqual(changed["hash"], self.report(*run, "--rule", "B34-a/S34")["hash"])
        self.assertGreater(changed["population"], 0)

    def test_cell_lists(self) -> None:
        self.check(r'''
            same(g.parse("bo$2bo$3o!"), glider)
            same(g.parse("\n.*\n..*\n***\n"), glider)
            same(g.parse("2o!", 5, 6, 0, -1, 1, 0), [5, 6, 5, 7])
            same(g.parse("A.pB2$yO!"), [0, 0, 1, 2, 0, 26, 0, 2, 255])
            same(g.parse("2B!"), [0, 0, 2, 1, 0, 2, 0])
            same(g.join([1, 2], [3, 4]), [1, 2, 3, 4])
            same(g.join([1, 2], [3, 4, 5]), [1, 2, 1, 3, 4, 5, 0])
            same(g.join([1, 2], [0]), [1, 2, 1])
            same(g.join([], [0]), [])
            same(g.transform([1, 2, 3], 10, 20, 1, 2, 3, 4), [15, 31, 3])
            same(g.evolve(glider, 4000), g.transform(glider, 1000, 1000))
            class Indexed(list):
                def __getitem__(self, generation): raise AssertionError("glife gives [] another meaning")
            same(g.evolve(Indexed(glider), 0), g.join(Indexed(glider), []))
            g.putcells(Indexed(glider)); g.putcells(glider, 100, 7); g.putcells(glider, 200, 0, 0, 1, 1, 0)
            same(g.hash([0, 0, 3, 3]), g.hash([100, 7, 3, 3]))
            assert g.hash([0, 0, 3, 3]) != g.hash([200, 0, 3, 3])
            same((g.getcells([]), g.getcells([0.0, 0.0, 3.0, 3.0]), g.evolve([1.0, 2.0], 0)), ([], glider, [1, 2]))
        ''')

    def test_errors_come_at_their_call_and_change_nothing(self) -> None:
        self.check('''
            g.setrule("B3/S23:P10,6")
            same((g.getwidth(), g.getheight(), g.getrule()), (10, 6, "B3/S23:P10,6"))
            refused("outside the grid", g.setcell, 5, 0, 1)
            refused("outside the grid", g.getcell, 0, -4)
            refused("no state 2", g.setcell, 0, 0, 2)
            refused("outside the grid", g.putcells, [0, 0, 9, 9])
            refused("no state 7", g.putcells, [0, 0, 1, 1, 1, 7, 0])
            refused("2^60", g.putcells, [2 ** 62, 0, 1], 0, 0, 2 ** 60)
            refused("mode", g.putcells, [0, 0], 0, 0, 1, 0, 0, 1, "nand")
            refused("width", g.getcells, [0, 0, 0, 5])
            refused("Select", g.flip, 0)
            refused("Nonesuch", g.setrule, "Nonesuch")
            refused("missing.rle", g.open, "missing.rle")
            refused("overlay()", g.overlay, "create 10 10")
            same((g.empty(), g.getrule()), (True, "B3/S23:P10,6"))
            g.setrule("b3s23")
            same(g.getwidth(), 0)
        ''')

    def test_selection_and_clipboard(self) -> None:
        self.check(r'''
            g.putcells([0, 0, 1, 0, 2, 0, 0, 1]); g.select([0, 0, 3, 2])
            g.flip(0); same(everything(), [0, 0, 1, 0, 2, 0, 2, 1])
            g.flip(1); same(everything(), [2, 0, 0, 1, 1, 1, 2, 1])
            g.rotate(0); same((g.getselrect(), everything()), ([1, -1, 2, 3], [1, -1, 1, 0, 1, 1, 2, 1]))
            g.rotate(1); same((g.getselrect(), everything()), ([0, 0, 3, 2], [2, 0, 0, 1, 1, 1, 2, 1]))

            g.new(""); same(g.getselrect(), [])
            g.putcells(glider); g.select([-1, -2, 6, 7]); g.cut()
            assert g.empty()
            same(g.getclipstr(), "x = 6, y = 7, rule = B3/S23\n2$2bo$3bo$b3o!\n")
            same(g.getclip(), [6, 7, *g.transform(glider, 1, 2)])
            for mode, expected in (("and", [1, 0, 9, 9]), ("copy", glider + [9, 9]), ("or", [0, 0, *glider, 9, 9]),
                                   ("xor", [0, 0, *glider[2:], 9, 9])):
                g.new(""); g.putcells([0, 0, 1, 0, 9, 9]); g.paste(-1, -2, mode)
                same(everything(), expected)
            g.setclipstr("!Name: blinker\n.OOO\n"); same(g.getclip(), [3, 1, 0, 0, 1, 0, 2, 0])

            g.new(""); g.putcells([0, 0, 1, 0, 2, 0, 20, 0, 21, 0, 22, 0]); g.select([-5, -5, 12, 12])
            g.advance(0, 1); same(everything(), [1, -1, 1, 0, 20, 0, 21, 0, 22, 0, 1, 1])
            g.advance(1, 3); same((everything(), g.getgen()), ([1, -1, 21, -1, 1, 0, 21, 0, 1, 1, 21, 1], "0"))
            g.shrink(); same(g.getselrect(), [1, -1, 1, 3])
            g.clear(1); same(g.getpop(), "3")
            g.clear(0); g.shrink(); same(g.getselrect(), [1, -1, 1, 3])
            g.shrink(True); same(g.getselrect(), [])

            g.setrule("23/3/256"); g.select([0, 0, 100, 100]); g.randfill(100); same(g.getpop(","), "10,000")
            for x in range(100): g.setcell(x, 1, 255 - 2 * x)
            g.copy(); same(g.getclip()[2:], everything())
            assert max(map(len, g.getclipstr().splitlines())) <= 70
        ''')

    def test_running_rules_and_view(self) -> None:
        self.check('''
            g.putcells(glider); g.setbase(2); g.setstep(100); g.step()
            same((g.getgen(), g.getrect()), (str(2 ** 100), [2 ** 98, 2 ** 98, 3, 3]))
            g.fit(); same((g.getpos(), g.getmag()), ((str(2 ** 98 + 1),) * 2, 5))
            assert g.visrect(g.getrect()) and not g.visrect([0, 0, 1, 1])
            g.setrule("B36/S23"); g.reset(); same((g.getgen(), g.getrule(), everything()), ("0", "B3/S23", glider))
            g.setgen("1,000"); g.setgen("-1"); g.run(4); same(g.getgen(","), "1,003")
            g.setalgo("HashLife"); same((g.getalgo(), g.getstep()), ("HashLife", 0))
            g.new(""); g.setrule("LifeHistory"); same((g.numstates(), g.getalgo()), (7, "Super"))
            g.putcells([0, 0, 2, 1, 0, 5, 0]); g.setrule("Life"); same(everything(), [0, 0, 1, 0])
            g.setrule("23/3/4"); g.setcolors([0, 0, 200, 100, 0, 0]); same(g.getcolors(2), [2, 50, 0, 100])
            g.setcolors([-1, 1, 2, 3]); same(g.getcolors()[4:], [1, 1, 2, 3, 2, 1, 2, 3, 3, 1, 2, 3])
            g.setcolor("deadcells", 4, 5, 6); same((g.getcolors(0), g.getcolor("livecells0")), ([0, 4, 5, 6], (1, 2, 3)))
            same((g.setoption("drawingstate", 9), g.getoption("drawingstate")), (1, 3))
            g.setcursor("Move"); same(g.setcursor("Pick"), "Move")
            g.setpos("-1,000", "5"); g.setmag(-3); same((g.getpos(" "), g.getmag()), (("-1 000", "5"), -3))
        ''')

    def test_layers_and_the_report_is_of_the_current_one(self) -> None:
        script = self.script('''
            g.setrule("B36/S23"); g.setname("first"); g.putcells(glider)
            same((g.addlayer(), g.empty(), g.getrule(), g.getname()), (1, True, "B36/S23", "untitled"))
            g.setcell(7, 7, 1); g.setlayer(0); same(g.getcell(7, 7), 0)
            same((g.duplicate(), everything()), (1, glider))
            g.setname("copy"); g.run(4); g.setmag(2)
            same(g.clone(), 2); g.setmag(-1); g.run(4); g.setlayer(1); same((g.getgen(), g.getmag()), ("8", 2))
            g.dellayer(); same((g.getlayer(), g.numlayers(), g.getgen()), (0, 3, "0"))
            g.movelayer(1, 2); same([g.getname(i) for i in range(3)], ["first", "untitled", "copy"])
            g.setlayer(0); g.dellayer(); same(everything(), [7, 7])
            g.dellayer(); refused("only layer", g.dellayer)
        ''')
        generation, cells = self.result("--script", script, "--steps", 4)
        self.assertEqual((generation, set(cells)), (12, {(4, 3), (5, 4), (3, 5), (4, 5), (5, 5)}))

    def test_files_and_folders(self) -> None:
        self.write("given.rle", "#CXRLE Pos=5,6 Gen=9\n#C a comment\n" + GLIDER)
        self.write("beside.py", "answer = 42")
        self.write("nested.py", "import golly\ngolly.setcell(0, 0, 1)")
        glife = self.folder / "share" / "golly" / "Scripts" / "Python" / "glife"
        glife.mkdir(parents=True)
        (glife / "__init__.py").write_text("installed = True")
        self.check(r'''
            import beside, glife, os
            same((beside.answer, glife.installed, __name__, os.getcwd()), (42, True, "builtins", os.path.dirname(__file__)))
            same((g.getname(), g.getrect(), g.getgen(), g.getinfo()), ("given.rle", [5, 6, 3, 3], "9", "#C a comment\n"))
            same(g.load("given.rle"), glider)
            g.save("é.data", "mc.gz"); g.store([3, 4], "stored.rle"); g.new("other"); same(g.getpath(), "")
            g.open("é.data"); same((g.getgen(), g.getpop(), g.getpath()), ("9", "5", os.path.abspath("é.data")))
            g.open("stored.rle"); g.open("nested.py"); same(everything(), [0, 0, 3, 4])
            for after in 0, 2:
                with open(g.getdir("rules") + "Made.rule", "w") as file:
                    file.write(f"@RULE Made\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,{after}\n")
                g.setrule("Made"); same(g.evolve([0, 0], 1), [0, 0, 2] if after else [])
            print(g.getdir("temp"), file=open("temp.txt", "w"))
        ''', "given.rle", environment={"XDG_DATA_DIRS": str(self.folder / "share"), "HOME": str(self.folder)})
        self.assertFalse(Path((self.folder / "temp.txt").read_text().strip()).exists())
        self.assertEqual(list(self.folder.rglob("__pycache__")), [])

    def test_dialogs_read_standard_input_and_then_take_their_defaults(self) -> None:
        messages = self.check('''
            import os
            g.note("Take note.")
            same([g.getstring("How many?", "7") for _ in range(2)], ["12", "7"])
            same(g.query("Again?", ""), "No")
            same(g.opendialog(), os.path.abspath("a.rle"))
            same((g.getstring("More?", "x"), g.query("Again?", ""), g.savedialog(), g.getevent()), ("x", "Yes", "", ""))
            for i in range(1000): g.show(f"status {i}")
        ''', stdin="12\n\nno\na.rle\n")
        for text in ("Take note.", "How many?", "status 0\n", "status 999\n"):
            self.assertIn(text, messages)

    def test_output_leaves_json_alone(self) -> None:
        script = self.script('''
            import os, subprocess
            print("printed é"); os.write(1, b"written\\n"); subprocess.run(["echo", "echoed"])
            g.putcells(glider)
            g.exit("enough")
        ''')
        done = self.run_program("--script", script, "--steps", 4, "--json")
        self.assertEqual((json.loads(done.stdout)["population"], json.loads(done.stdout)["generation"]), (5, 4))
        for text in ("printed é\n", "written\n", "echoed\n", "enough\n"):
            self.assertIn(text, done.stderr)
        self.assertNotIn("reached the end", done.stderr)

    def test_options_choose_the_starting_grid(self) -> None:
        self.check("same((g.empty(), g.getrule()), (True, 'B36/S23'))", "--rule", "HighLife")
        self.check("same((g.getpop(), g.getrule()), ('64', 'B3/S23:T8,8'))", "--size", 8, "--random", 1, "--engine", "cpu")

    def test_failures_say_where_and_write_nothing(self) -> None:
        out = self.write("out.rle", GLIDER)
        for text, cause in (("import golly\ndef f():\n  golly.setcell(0, 0, 9)\nf()", "my.py, line 3: RuntimeError: The rule has no state 9"),
                            ("\nprint 'old'", "my.py, line 2: SyntaxError"),
                            ("import sys\nsys.exit(4)", "my.py exited with: 4"),
                            ("import os\nos._exit(0)", "Python crashed")):
            done = self.run_program("--script", self.write("my.py", text), "--steps", 1, "--out", out, status=1)
            self.assertIn(cause, done.stderr)
            self.assertNotIn(".vklife-", done.stderr)
            self.assertEqual((done.stdout, len(read_rle(out.read_text()).cells)), ("", 5))
        self.assertIn("cannot read the script", self.run_program("--script", "none.py", "--steps", 1, status=2).stderr)

    def test_a_python_that_does_not_work_is_passed_over(self) -> None:
        self.write("python3", "#!/bin/sh\necho 'See the store.'").chmod(0o755)
        path = {"PATH": str(self.folder)}
        done = self.run_program("--script", self.script(""), "--steps", 0, status=2, environment=path)
        self.assertIn("Scripts need Python 3.8 or later", done.stderr)
        self.write("python", f'#!/bin/sh\necho "A banner."\nexec {sys.executable} "$@"').chmod(0o755)
        self.check("", environment=path)

    def test_ctrl_c_stops_any_script(self) -> None:
        # The first two make calls, so they can tidy up.
        for loop, tidies in (("while True: g.getevent()", True),
                             ("g.run(10 ** 15)", True),
                             ("while True: pass", False),
                             ("while True:\n        try: g.update()\n        except BaseException: pass", False)):
            script = self.write("my.py", f"""\
import golly as g, os
g.setrule("B34/S34"); g.select([0, 0, 30, 30]); g.randfill(50)
try:
    print(os.getpid())
    {loop}
finally:
    g.setclipstr("tidied"); print(g.getclipstr())
""")
            process = self.start("--script", script, "--steps", 0, "--engine", "hashlife")
            python = int(process.stdout.readline())
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(PATIENCE_SECONDS), 130)
            self.assertRaises(ProcessLookupError, os.kill, python, 0)
            if tidies:
                self.assertEqual(process.stdout.read(), "tidied\n")

    def test_python_does_not_outlive_the_program(self) -> None:
        self.environment["TMPDIR"] = str(self.folder)
        process = self.start("--script", self.script("import os\nprint(os.getpid())\nwhile True: pass"), "--steps", 0)
        status = Path(f"/proc/{int(process.stdout.readline())}/status")
        process.kill()

        def has_ended() -> bool:
            try:
                return "zombie" in status.read_text()
            except OSError:
                return True
        wait_for("Python to end", has_ended)


if __name__ == "__main__":
    unittest.main()
