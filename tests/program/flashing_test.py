"""Counts the flashes of recordings and of the real window, pixel by pixel, as WCAG 2.3.1 defines them."""
import math
import subprocess
import time
from collections.abc import Iterable
from pathlib import Path

import numpy
from numpy.typing import NDArray
from PIL import Image, ImageSequence
from Xlib import X

from desktop import Desktop
from program import PATTERNS, ProgramTest, wait_for
from window_case import WindowCase

Frames = list[tuple[float, Image.Image]]
FIELD_WIDTH, FIELD_HEIGHT = 341, 256
BLACK, WHITE = "0 0 0", "255 255 255"
LINEAR = numpy.array([level / 12.92 if level <= 0.04045 else ((level + 0.055) / 1.055) ** 2.4 for level in numpy.arange(256) / 255], numpy.float32)
# These have the same mean in both phases.
STRIPES = "x = 32, y = 32, rule = B6/S:T32,32\n" + "32o2$" * 16 + "!"


def write_cycle(test: ProgramTest, *colors: str) -> Path:
    """Writes a torus whose cells all go through these colours together, and its rule."""
    states = range(1, len(colors) + 1)
    test.write("Cycle.rule", f"@RULE Cycle\n@TABLE\nn_states:{len(colors) + 1}\nneighborhood:vonNeumann\nsymmetries:none\n"
               + "".join(f"{f'{state},' * 5}{state % len(colors) + 1}\n" for state in states)
               + "@COLORS\n" + "".join(f"{state} {color}\n" for state, color in zip(states, colors)))
    return test.write("cycle.rle", "x = 64, y = 64, rule = Cycle:T64,64\n" + "64A$" * 63 + "64A!")


def share_of_fields(values: NDArray[numpy.generic]) -> NDArray[numpy.float64]:
    """The mean of each field of view, at steps of 16 pixels."""
    sums = numpy.pad(values.cumsum(0, float).cumsum(1), ((1, 0), (1, 0)))
    height, width = min(FIELD_HEIGHT, values.shape[0]), min(FIELD_WIDTH, values.shape[1])
    whole = sums[height:, width:] - sums[:-height, width:] - sums[height:, :-width] + sums[:-height, :-width]
    return whole[::16, ::16] / (FIELD_WIDTH * FIELD_HEIGHT)


def turns(values: Iterable[NDArray[numpy.floating]], least: float) -> Iterable[NDArray[numpy.int_]]:
    """For each step, 1 or -1 wherever a value has just come `least` from its last trough or peak."""
    low = high = way = None
    for value in values:
        if low is None:
            low, high, way = value, value, numpy.zeros(value.shape, int)
        turn = numpy.where((way != 1) & (value - low >= least), 1, numpy.where((way != -1) & (high - value >= least), -1, 0))
        low, high = numpy.where(turn, value, numpy.minimum(low, value)), numpy.where(turn, value, numpy.maximum(high, value))
        way = numpy.where(turn, turn, way)
        yield turn


def most_flashes(frames: Frames) -> float:
    """In any second and any field: of luminance or saturated red over a quarter of it, or of its mean luminance."""
    luminances, reds = [], []
    for _, picture in frames:
        red, green, blue = LINEAR[numpy.asarray(picture.convert("RGB")).transpose(2, 0, 1)]
        luminances.append(0.2126 * red + 0.7152 * green + 0.0722 * blue)
        reds.append(numpy.where(red >= 0.8 * (red + green + blue), (red - green - blue) * 320, 0))
    counts = [numpy.array([turn != 0 for turn in turns(map(share_of_fields, luminances), 0.1)])]
    for values, least in ((luminances, 0.1), (reds, 20)):
        way, transitions = 0, []
        for turn in turns(values, least):
            rises = (share_of_fields(turn > 0) >= 0.25) & (way != 1)
            falls = (share_of_fields(turn < 0) >= 0.25) & (way != -1)
            way = numpy.where(rises, 1, numpy.where(falls, -1, way))
            transitions.append(rises | falls)
        counts.append(numpy.array(transitions))
    times = numpy.array([seconds for seconds, _ in frames])
    return max(count[(times >= start) & (times <= start + 1)].sum(0).max() for count in counts for start in times) / 2


class Recordings(ProgramTest):
    def record(self, name: str, *arguments: object) -> tuple[Frames, bool]:
        """Returns the frames, with a GIF's repeats, and whether the program said that it had limited flashing."""
        said = "would flash" in self.run_program(*arguments, "--record", name).stderr
        if not name.endswith(".gif"):
            subprocess.run(["ffmpeg", "-v", "error", "-i", name, name + "%03d.bmp"], cwd=self.folder, check=True)
            return [(index / 25, Image.open(path).convert("RGB")) for index, path in enumerate(sorted(self.folder.glob(name + "*.bmp")))], said
        with Image.open(self.folder / name) as animation:
            once = [(frame.info["duration"] / 1000, frame.convert("RGB")) for frame in ImageSequence.Iterator(animation)]
        length = sum(delay for delay, _ in once)
        starts = numpy.cumsum([0] + [delay for delay, _ in once])
        return [(repeat * length + start, picture) for repeat in range(1 + math.ceil(1 / length))
                for start, (_, picture) in zip(starts, once) if repeat * length + start < length + 1], said

    def assert_limited(self, suffix: str, *arguments: object) -> None:
        frames, said = self.record("limited" + suffix, *arguments, "--picture-size", "352x264")
        self.assertLessEqual(most_flashes(frames), 3)
        self.assertTrue(said)
        frames, said = self.record("whole" + suffix, *arguments, "--picture-size", "352x264", "--allow-flashing")
        self.assertGreater(most_flashes(frames), 3)
        self.assertFalse(said)

    def test_no_kind_of_strobe_is_recorded(self) -> None:
        with self.subTest("B0"):
            self.assert_limited(".gif", "--rule", "B03/S23", "--size", "352x264", "--random", 0.05, "--steps", 32)
        with self.subTest("stripes"):
            self.assert_limited(".gif", self.write("a.rle", STRIPES), "--steps", 32)
        # No single step of the greys is a tenth of full luminance, and nor is the red.
        for colors in ((BLACK, "70 70 70", "100 100 100", "70 70 70"), (BLACK, "130 0 0")):
            with self.subTest(colors):
                self.assert_limited(".gif", write_cycle(self, *colors), "--steps", 32)

    def test_video_is_limited_too(self) -> None:
        for suffix in (".mp4", ".webm"):
            self.assert_limited(suffix, write_cycle(self, BLACK, WHITE), "--steps", 30)

    def test_a_short_gif_does_not_flash_by_repeating(self) -> None:
        self.assert_limited(".gif", write_cycle(self, BLACK, WHITE), "--steps", 1)
        self.assert_limited(".gif", write_cycle(self, BLACK, WHITE), "--steps", 3, "--loop")

    def test_ordinary_life_is_recorded_whole(self) -> None:
        for arguments in (["--size", 480, "--random", 0.5], ["--size", 160, "--random", 0.5], ["--size", 90, "--random", 0.35],
                          [PATTERNS / "gosper-glider-gun.rle", "--loop"], [PATTERNS / "r-pentomino.rle"]):
            with self.subTest(arguments):
                self.assertNotIn("flash", self.run_program(*arguments, "--steps", 40, "--record", "a.gif").stderr)


class Window(WindowCase):
    """The window is small and bare, so that a software driver draws it fast enough to strobe."""

    def setUp(self) -> None:
        super().setUp()
        self.desktop = Desktop(500, 420)
        self.addCleanup(self.desktop.close)
        self.settings().parent.mkdir(parents=True)
        self.settings().write_text("vklife settings 1\nhint-seen 1\nwidth 480\nheight 380\ngrid-lines 0\n")
        self.path = write_cycle(self, BLACK, WHITE)

    def open_bare(self, *arguments: object) -> None:
        self.launch(self.path, *arguments)
        # A pattern of period 2 opens at 10 generations per second, and this raises that to 60.
        self.keys("h", "f", "plus", "plus", "plus")
        self.let_frames_pass(12)

    def frame(self) -> Image.Image:
        area = self.desktop.root.get_image(74, 40, 352, 264, X.ZPixmap, 0xffffffff)
        return Image.frombytes("RGB", (352, 264), area.data, "raw", "BGRX")

    def shows_white(self) -> bool:
        return self.frame().getpixel((176, 100)) == (255, 255, 255)

    def film(self, seconds: float) -> Frames:
        frames = [(time.monotonic(), self.frame())]
        while time.monotonic() < frames[0][0] + seconds:
            if (frame := self.frame()) != frames[-1][1]:
                frames.append((time.monotonic(), frame))
            time.sleep(0.01)
        return frames

    def test_each_step_by_hand_shows_and_a_run_is_limited(self) -> None:
        self.open_bare()
        for generation in range(1, 5):
            self.keys("space")
            wait_for("the step to show", lambda white=generation % 2 == 1: self.shows_white() == white)
            time.sleep(0.2)
        self.assertNotIn("would flash", self.log.read_text())
        self.keys("Return")
        frames = self.film(2)
        self.told("would flash")
        self.assertLessEqual(most_flashes(frames + self.film(2)), 3)
        self.keys("Return")
        # This window is too dark for a dialog to be seen dimming it.
        self.keys("ctrl+s")
        wait_for("the save", lambda: self.answer(key="n") or "Saved" in self.log.read_text())
        white = "64B" in self.path.read_text()
        wait_for("the paused generation to show", lambda: self.shows_white() == white)
        self.quit()

    def test_the_option_allows_a_strobe_for_one_run(self) -> None:
        self.open_bare("--allow-flashing")
        self.keys("Return")
        wait_for("the window to strobe", lambda: most_flashes(self.film(1.5)) > 3)
        self.quit()
        self.assertNotIn("limit-flashing 0", self.settings().read_text())
