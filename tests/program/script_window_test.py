"""Scripts in the real window: their keys, events and dialogs, stopping them, and undoing them."""
import json
import zipfile
from pathlib import Path
from typing import Any

from program import GLIDER, ROOT, Cell, ProgramTest, from_corner, read_rle, wait_for
from window_case import WindowCase

SCRIPTS_MENU, EXAMPLES, FIRST_EXAMPLE, GIVE_KEYS = (368, 32), (400, 136), (665, 136), (400, 234)
REPORT = """
front, layers = g.getlayer(), []
for number in range(g.numlayers()):
    g.setlayer(number)
    cells = g.getcells(g.getrect())
    layers.append([g.getrule(), int(g.getgen()), sorted(zip(cells[::2], cells[1::2]))])
g.setlayer(front)
g.show("Report: " + json.dumps([front, layers]))
"""
GLIDER_CELLS = [[0, 2], [1, 0], [1, 2], [2, 1], [2, 2]]
MIRRORED_GLIDER_CELLS = [[0, 1], [0, 2], [1, 0], [1, 2], [2, 2]]


class ScriptWindow(WindowCase):
    def script(self, name: str, body: str) -> Path:
        return self.write(name, "import json, os, time\nimport golly as g\n" + body)

    def start_with_keys(self, *arguments: object, scripts: dict[str, Path]) -> None:
        self.settings().parent.mkdir(parents=True, exist_ok=True)
        scripts = {"Ctrl+9": self.script("report.py", REPORT), **scripts}
        self.settings().write_text("vklife settings 1\nhint-seen 1\n" + "".join(f"script-key {key} {path}\n" for key, path in scripts.items()))
        self.start(*arguments, first_time=True)

    def glider(self) -> Path:
        return self.write("glider.rle", "#CXRLE Pos=0,0\n" + GLIDER)

    def press_until_told(self, key: str, words: str) -> str:
        """Presses the key once, and returns the rest of the new message that has these words."""
        before = self.log.read_text().count(words)
        self.keys(key)
        wait_for(f"a message with {words}", lambda: (log := self.log.read_text()).count(words) > before and log.endswith("\n"))
        return self.log.read_text().rpartition(words)[2].splitlines()[0]

    def tabs(self) -> list[Any]:
        """Returns the index of the tab in front, and the rule, generation and cells of each tab."""
        return json.loads(self.press_until_told("ctrl+9", "Report: "))

    def test_one_undo_takes_back_a_crashed_script_in_every_tab(self) -> None:
        wreck = self.script("wreck.py", """
g.setlayer(1)
g.dellayer()
g.new("wrecked")
g.setrule("B36/S23")
g.putcells(g.parse("3o!"))
g.run(5)
g.addlayer()
g.setcell(7, 7, 1)
g.setlayer(0)
g.setcell(9, 9, 1)
g.setlayer(1)
g.getpop()
1 / 0
""")
        close = self.script("close.py", "g.setlayer(0)\ng.dellayer()\ng.show('Closed.')\n")
        replace = self.script("replace.py", "g.new('')\ng.setcell(5, 5, 1)\ng.show('Replaced.')\n")
        self.start_with_keys(self.glider(), scripts={"Ctrl+6": replace, "Ctrl+7": wreck, "Ctrl+8": close})
        self.keys("ctrl+a", "x", "ctrl+n")
        before = [1, [["B3/S23", 0, MIRRORED_GLIDER_CELLS], ["B3/S23", 0, []]]]
        after = [1, [["B36/S23", 5, [[1, -1], [1, 0], [1, 1], [9, 9]]], ["B36/S23", 0, [[7, 7]]]]]
        self.desktop.focused_window("Untitled")
        self.assertEqual(self.tabs(), before)
        self.press_until_told("ctrl+7", "wreck.py, line 16: ZeroDivisionError")
        self.assertEqual(self.tabs(), after)
        for key, words, expected in (("ctrl+z", "Undid", before), ("ctrl+y", "Redid", after), ("ctrl+z", "Undid", before)):
            self.press_until_told(key, f"{words} the script wreck.py.")
            wait_for("the other tabs to follow", lambda: self.tabs() == expected)

        self.press_until_told("ctrl+8", "did not close glider.rle")
        self.told("Closed.")
        self.keys("ctrl+Tab")
        self.desktop.focused_window("*glider.rle")
        self.press_until_told("ctrl+z", "Undid")
        self.assertEqual(self.tabs(), [0, [["B3/S23", 0, GLIDER_CELLS], ["B3/S23", 0, []]]])

        # The file holds the user's pattern, so a save of the script's asks first.
        self.press_until_told("ctrl+6", "Replaced.")
        self.assertEqual(self.overwritten(self.folder / "glider.rle").cells, {(5, 5): 1})
        self.quit()

    def test_dialogs_and_events_reach_the_script_and_escape_stops_it(self) -> None:
        talk = self.script("talk.py", """
notes = open("notes.txt", "w", buffering=1)
print(g.empty(), g.getwidth(), g.getstring("Name?", "nobody"), g.query("Well?", "", "Aye", "Nay"), file=notes)
g.setpos("1000", "0")
g.setmag(5)
g.getevent()
print("listening", file=notes)
try:
    while True:
        if event := g.getevent():
            print(event, file=notes)
            g.doevent(event)
        time.sleep(0.01)
finally:
    g.setcell(3, 4, 1)
""")
        endless = self.script("endless.py", "open('spinning', 'w').write(str(os.getpid()))\nwhile True:\n    pass\n")
        self.start_with_keys("--script", talk, scripts={"Ctrl+7": endless})
        self.dialog()
        self.answer("Ada")
        self.dialog()
        self.answered()
        notes = self.folder / "notes.txt"
        wait_for("the script to listen", lambda: "listening" in notes.read_text())
        self.click(375, 378)
        self.keys("shift+q")
        self.press_until_told("Return", "A script is running.")
        self.press_until_told("Escape", "Stopped talk.py.")
        self.assertEqual(notes.read_text().splitlines(), ["True 0 Ada Aye", "listening", "click 1000 0 left none", "mup left",
                                                          "key q shift", "kup q", "key return none", "kup return"])
        self.assertEqual(self.tabs(), [0, [["B3/S23", 0, [[3, 4]]]]])
        self.press_until_told("ctrl+z", "Undid the script talk.py.")

        def spin() -> Path:
            spinning = self.folder / "spinning"
            spinning.write_text("")
            self.keys("ctrl+7")
            return Path("/proc", wait_for("the endless script", spinning.read_text))
        python = spin()
        self.press_until_told("Escape", "Stopped endless.py.")
        self.assertFalse(python.exists())
        python = spin()
        self.quit()
        self.assertFalse(python.exists())

    def test_saving_asks_before_a_scripts_pattern_overwrites_the_tabs_file(self) -> None:
        file = self.glider()
        original = file.read_text()
        self.start_with_keys(file, scripts={"Ctrl+7": self.script("new.py", 'g.new("")\ng.setcell(0, 0, 1)\ng.show("Replaced it")\n')})
        self.press_until_told("ctrl+7", "Replaced it")
        self.dialog("ctrl+s")
        self.assertEqual(file.read_text(), original)

    def test_a_kill_during_a_script_keeps_the_work_that_it_had_replaced(self) -> None:
        replace = self.script("replace.py", "g.new('')\ng.putcells(g.parse('7o!'))\nwhile True:\n    g.update()\n    time.sleep(0.05)\n")
        self.start_with_keys(self.glider(), scripts={"Ctrl+7": replace})
        self.keys("ctrl+a", "x", "ctrl+7")

        def autosaved() -> list[list[list[int]]]:
            return sorted(sorted(map(list, from_corner(cells))) for path in self.autosaves() if (cells := read_rle(path.read_text()).cells))
        both = [[[x, 0] for x in range(7)], MIRRORED_GLIDER_CELLS]
        wait_for("both autosaves", lambda: autosaved() == both)
        self.crash_and_recover()
        wait_for("the recovered work", lambda: self.title().startswith("*"))
        self.assertIn(["B3/S23", 0, MIRRORED_GLIDER_CELLS], self.tabs()[1])

    def test_only_the_user_starts_a_script_and_its_key_is_kept(self) -> None:
        ran = self.folder / "ran"
        own = self.folder / "config" / "vklife" / "scripts"
        own.mkdir(parents=True)
        mark = self.script("config/vklife/scripts/mark.py", f"open({str(ran)!r}, 'w').close()\ng.show('Marked.')\n")
        with zipfile.ZipFile(self.folder / "bundle.zip", "w") as archive:
            archive.write(mark, "mark.py")
            archive.writestr("glider.rle", GLIDER)
        self.run_program(mark, "--steps", 0, status=2)
        self.start_with_keys(self.folder / "bundle.zip", scripts={})
        self.desktop.drop(mark, self.window)
        self.told("mark.py is a script, and was not run.")
        self.desktop.drop(self.folder / "bundle.zip", self.window)
        self.copy(mark.read_text())
        self.keys("ctrl+v", "Escape")
        wait_for("the second tab", lambda: len(self.tabs()[1]) == 2)
        self.assertFalse(ran.exists())

        self.click(*SCRIPTS_MENU)
        self.click(*GIVE_KEYS)
        self.dialog()
        # The window has a use for the second key.
        self.keys("ctrl+8", "ctrl+s")
        self.answered()
        self.press_until_told("ctrl+8", "Marked.")
        self.assertTrue(ran.exists())
        wait_for("the settings", lambda: f"script-key Ctrl+8 {mark}\n" in self.settings().read_text())

        # Filmstrip puts the glider's first two generations side by side, in a new tab.
        for point in (SCRIPTS_MENU, EXAMPLES, FIRST_EXAMPLE):
            self.click(*point)
        self.dialog()
        self.answered("2")
        self.told("2 generations")
        front, layers = self.tabs()
        self.assertEqual(len(layers[front][2]), 2 * len(GLIDER_CELLS))
        self.press_until_told("ctrl+z", "Undid the script Filmstrip.")
        wait_for("its tab to go", lambda: len(self.tabs()[1]) == 2)
        self.quit()


class Examples(ProgramTest):
    def test_flying_text_keeps_its_formation(self) -> None:
        def after(generations: int) -> dict[Cell, int]:
            return read_rle(self.run_program("--script", ROOT / "assets" / "scripts" / "flying_text.py", "--steps", generations,
                                             "--out", "-", stdin="B8, I!\n").stdout).cells
        start = after(0)
        self.assertTrue(start)
        # A lightweight spaceship moves two cells in four generations.
        self.assertEqual(after(400), {(x - 200, y): 1 for x, y in start})
