"""Seeded random keys, clicks, drags, resizes, loads and engine switches in the real window.

MONKEY_SECONDS and MONKEY_SEED choose the run; scripts/sanitize runs it with the sanitizers and heap_meter.cpp in
MONKEY_PRELOAD, and only then is its memory measured.
"""
import os
import random
import re
import signal
import struct
import subprocess
import time
import unittest
from typing import NamedTuple

from program import GLIDER, PATIENCE_SECONDS
from window_case import WindowCase

SECONDS = float(os.environ.get("MONKEY_SECONDS", 30))
SEED = int(os.environ.get("MONKEY_SEED", 1))
PRELOAD = os.environ.get("MONKEY_PRELOAD", "")
KEYS = """Return space space Tab BackSpace plus minus ctrl+r ctrl+z ctrl+z ctrl+shift+z ctrl+a ctrl+a ctrl+c ctrl+x ctrl+v ctrl+v
    Delete shift+Delete ctrl+Delete ctrl+5 greater less x y m s i t f l p w k F1 F2 F3 F4 F4 F5 F6 F7 F9 period comma bracketleft
    bracketright 1 4 3 Left Up shift+Right shift+Down ctrl+1 ctrl+2 ctrl+3 ctrl+4 ctrl+b ctrl+g ctrl+i ctrl+n ctrl+o ctrl+shift+o
    ctrl+s ctrl+e ctrl+p Escape d ctrl+w ctrl+w ctrl+Tab ctrl+space shift+space shift+f ctrl+shift+i ctrl+t F10 g h exclam
    ctrl+d o ctrl+shift+a ctrl+Return ctrl+shift+Return""".split()
# Each brings the engine that suits it.
FILES = {"torus.rle": GLIDER.replace("S23", "S23:T90,70"), "klein.rle": GLIDER.replace("S23", "S23:K60*,50"), "plane.rle": GLIDER,
         "tube.rle": GLIDER.replace("S23", "S23:T0,40"), "generations.rle": "x = 3, y = 2, rule = 345/2/4:P80,80\n2AB$C2A!",
         "far.rle": "#CXRLE Pos=1000000000000,-7\n#N %s%n ## \x1b[31m\n" + GLIDER, "page.rle": "<html>"}
# The second has what the panel of creatures needs, and turns to NaN. The others do not compile, and never end.
AUTOMATA = {"spread.glsl": "#pragma channels 2\n#pragma size 48 32\n#pragma parameter rate 0.2 0 1\n#pragma preset Slow rate=0.01\n"
                           "vec4 next(ivec2 at) { return mix(cell(0, 0), cell(1, -1), rate); }",
            "creatures.glsl": "".join(f"#pragma parameter {name} 1 0 100\n" for name in "RTms")
                              + "vec4 next(ivec2 at) { return sqrt(cell(0, 0) - m * 0.3); }",
            "faulty.glsl": "vec4 next(ivec2 at) { return %s; }",
            "endless.glsl": "#pragma size 8\nvec4 next(ivec2 at) { vec4 v = vec4(0); while (v.x >= 0) v = abs(sin(v + cell(0, 0))); return v; }"}
# In the Simulation tab of a window of this size.
SIZE, ENGINE_BUTTON, ENGINE_BOX, ENGINE_ROWS = (1100, 660), (1010, 532), (600, 318), (348, 370, 392, 414)
COUNTS = struct.Struct("4q")
# For what is made on first use, and kept.
ALLOWED_GROWTH_MIB = 3
# A device keeps its 48 latest kernels, so this fills slowly, to a ceiling.
DRIVER_CEILING_MIB = 96


class Heap(NamedTuple):
    """MiB that are allocated, in heap_meter.cpp's order."""
    # Not judged: layer 1.3.239 keeps more of each swapchain than of the last, in vkcube too.
    validation: float
    # Mostly the kernels that a device keeps.
    driver: float
    # Buffers and images.
    device: float
    # With its other libraries.
    program: float


class Monkey(WindowCase):
    def point(self) -> tuple[object, ...]:
        """Anywhere but the File menu, which can quit."""
        while True:
            x, y = self.random.randrange(self.size[0]), self.random.randrange(self.size[1])
            if x > 60 or y > 30:
                return ("mousemove", "--window", self.window, x, y, "sleep", 0.05)

    def resize(self, width: int, height: int) -> None:
        self.size = (width, height)
        self.desktop.xdotool("windowsize", self.window, width, height, "windowmove", self.window, 0, 0, "sleep", 0.2)

    def press_a_key(self) -> None:
        self.keys(self.random.choice(KEYS))

    def click_somewhere(self) -> None:
        self.desktop.xdotool(*self.point(), "mousedown", 1, "sleep", 0.1, "mouseup", 1)

    def drag_somewhere(self) -> None:
        button = self.random.choice((1, 1, 1, 3))
        self.desktop.xdotool(*self.point(), "mousedown", button, *self.point(), *self.point(), "mouseup", button)

    def turn_the_wheel(self) -> None:
        self.desktop.xdotool(*self.point(), "click", "--repeat", self.random.randint(1, 6), "--delay", 10, self.random.choice((4, 5)))

    def resize_at_random(self) -> None:
        self.resize(self.random.randint(480, SIZE[0]), self.random.randint(320, SIZE[1]))

    def load(self, files: dict[str, str] = FILES) -> None:
        name = self.random.choice(list(files))
        self.desktop.drop(self.write(name, files[name]), self.window)
        self.desktop.xdotool("sleep", 0.4, "key", "d")

    def load_an_automaton(self) -> None:
        self.load(AUTOMATA)

    def switch_engine(self) -> None:
        self.resize(*SIZE)
        self.keys("Escape", "ctrl+1")
        for point in (ENGINE_BUTTON, ENGINE_BOX, (ENGINE_BOX[0], self.random.choice(ENGINE_ROWS))):
            self.desktop.xdotool("mousemove", "--window", self.window, *point, "sleep", 0.2,
                                 "mousedown", 1, "sleep", 0.15, "mouseup", 1, "sleep", 0.15)
        self.keys("Escape")

    def play(self, seconds: float) -> int:
        moves = {self.press_a_key: 50, self.click_somewhere: 20, self.drag_somewhere: 15, self.turn_the_wheel: 5, self.resize_at_random: 2,
                 self.load: 3, self.load_an_automaton: 3, self.switch_engine: 3}
        count = 0
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            # Too few to lead a file dialog to anybody's files.
            for move in self.random.choices(list(moves), list(moves.values()), k=5):
                move()
                count += 1
            self.keys("Escape")
            self.assertIsNone(self.process.poll(), "the program ended")
        return count

    def heap_at_rest(self, name: str) -> Heap:
        """With only a new, small universe, which has no history."""
        self.resize(*SIZE)
        self.keys("Escape", "Escape", "Escape")
        # D answers the question about unsaved edits, whenever that comes. A window has 24 tabs at most.
        for _ in range(24):
            self.keys("ctrl+w")
            self.let_frames_pass(3)
            self.keys("d")
        first = self.heap_after_opening(name)
        # Otherwise D starts or stops a soup search, so chance decides whether one is running. It is in only one of these readings.
        for key in ("d", "ctrl+w", "ctrl+w"):
            self.keys(key)
            self.let_frames_pass(3)
        return min(first, self.heap_after_opening(name), key=lambda heap: heap.program)

    def heap_after_opening(self, name: str) -> Heap:
        self.desktop.drop(self.write(name, FILES["torus.rle"]), self.window)
        self.desktop.focused_window(name)
        time.sleep(1)
        return Heap(*(count / 2**20 for count in COUNTS.unpack(self.counts.read_bytes())))

    def play_rounds(self) -> list[Heap]:
        rounds = max(2, round(SECONDS / 60))
        heaps = []
        for number in range(rounds):
            moves = self.play(SECONDS / rounds)
            heaps.append(self.heap_at_rest(f"rest{number}.rle"))
            sizes = ", ".join(f"{owner} {mib:.2f}" for owner, mib in heaps[-1]._asdict().items())
            print(f"round {number + 1}: {moves} moves, then MiB at rest: {sizes}", flush=True)
        return heaps

    def last_words(self) -> str:
        """The end of the log. A program that hangs is aborted first, which makes ASan write where it stood."""
        status = self.process.poll()
        self.process.send_signal(signal.SIGABRT)
        self.process.wait(timeout=PATIENCE_SECONDS)
        fate = "was still running" if status is None else f"had ended with status {status}"
        return f"The program {fate}. Its log ends:\n{self.log.read_text(errors='replace')[-20_000:]}"

    def quit_with_a_clean_log(self) -> None:
        self.quit()
        self.assertEqual(re.findall(r".*(?:validation|Sanitizer|runtime error).*", self.log.read_text()), [])

    def setUp(self) -> None:
        super().setUp()
        self.environment["HOME"] = str(self.folder)
        self.counts = self.folder / "heap"
        self.counts.write_bytes(bytes(COUNTS.size))
        self.environment.update(LD_PRELOAD=PRELOAD, HEAP_METER_FILE=str(self.counts), ASAN_OPTIONS="handle_abort=1")
        self.start("--seed", SEED)

    @unittest.skipUnless(PRELOAD, "it needs the heap meter")
    def test_a_long_line_of_text_leaves_little_behind(self) -> None:
        """Random input seldom gets there."""
        self.copy("bo$" * 40_000)
        before = self.heap_at_rest("before.rle")
        for key in ("ctrl+i", "ctrl+v", "Return"):
            self.keys(key)
            self.let_frames_pass()
        self.saved(self.folder / "before.rle")
        self.assertIn("bo$" * 1000, (self.folder / "before.rle").read_text())
        self.assertLess(self.heap_at_rest("after.rle").program - before.program, ALLOWED_GROWTH_MIB)

    def test_every_key_and_panel_is_safe_in_an_automaton(self) -> None:
        """Random input soon leaves an automaton's tab, so this comes back to one whenever it has."""
        panels = ["ctrl+2", "ctrl+4", "ctrl+d", "ctrl+3", "ctrl+1"]
        keys = [key for key in dict.fromkeys(KEYS) if key not in panels]
        self.random = random.Random(SEED)
        self.random.shuffle(keys)
        self.copy(GLIDER)
        self.resize(*SIZE)
        try:
            for index, (name, code) in enumerate(AUTOMATA.items()):
                for number, key in enumerate(panels + keys[index::len(AUTOMATA)]):
                    if number == 0 or name not in self.title():
                        self.desktop.drop(self.write(name, code), self.window)
                        self.desktop.focused_window(name)
                    self.keys(key)
                    self.let_frames_pass(2)
                    if number % 4 == 0:
                        self.random.choice((self.click_somewhere, self.drag_somewhere))()
                    self.keys("Escape")
                    self.let_frames_pass(2)
            self.heap_at_rest("rest.rle")
        except (AssertionError, subprocess.SubprocessError) as failure:
            raise AssertionError(self.last_words()) from failure
        self.quit_with_a_clean_log()

    def test_it_holds(self) -> None:
        self.random = random.Random(SEED)
        self.copy(GLIDER)
        self.resize(*SIZE)
        # The gallery's pictures are kept from their first use, which must not fall in whichever round chance picks.
        self.keys("g")
        self.let_frames_pass()
        self.keys("Escape")
        try:
            heaps = self.play_rounds()
        except (AssertionError, subprocess.SubprocessError) as failure:
            raise AssertionError(self.last_words()) from failure
        self.quit_with_a_clean_log()
        if not PRELOAD:
            return
        middle, last = heaps[(len(heaps) - 1) // 2], heaps[-1]
        self.assertGreater(min(last), 0, "the meter missed an owner")
        self.assertLess(last.program - middle.program, ALLOWED_GROWTH_MIB, "the program's memory grew")
        self.assertLess(last.device - middle.device, ALLOWED_GROWTH_MIB, "buffers or images piled up")
        self.assertLess(last.driver, DRIVER_CEILING_MIB, "the driver's objects piled up")
