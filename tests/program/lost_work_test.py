"""Ways in which the real window could lose what the user made, or typed."""
import os
import signal
import subprocess
from pathlib import Path

from program import GLIDER, ROOT, VKLIFE, Universe, read_rle, wait_for
from window_case import WindowCase

# One cell lies outside the grid.
CROPPED = "#CXRLE Pos=0,0\nx = 9, y = 1, rule = B3/S23:T8,8\n3o5bo!\n"
# Two cells that die at once.
DOOMED = "x = 3, y = 2, rule = B3/S23\no$2bo!\n"
FLIPPED = Universe(0, {(2, 0): 1, (0, 1): 1})
FLIP = ("ctrl+a", "x", "Escape")


class LostWork(WindowCase):
    def open(self, text: str) -> Path:
        path = self.write("w.rle", text)
        self.start(path)
        self.lit_box()
        return path

    def autosaved(self) -> list[Universe]:
        return [read_rle(copy.read_text()) for copy in self.autosaves()]

    def run_until_dead(self) -> None:
        self.keys("Return")
        wait_for("the cells to die", lambda: not self.lit_pixels())

    def test_recovery_brings_back_the_cells_as_last_edited(self) -> None:
        path = self.open(DOOMED)
        self.keys(*FLIP)
        self.run_until_dead()
        wait_for("the autosave", self.autosaves)
        self.crash_and_recover()
        self.desktop.focused_window("*w.rle - vklife")
        self.assertEqual(self.overwritten(path), FLIPPED)

    def test_a_step_back_straight_after_an_edit_still_autosaves_it(self) -> None:
        self.open(GLIDER)
        self.keys("space", "space", "space", "space", *FLIP, "BackSpace")
        flipped = Universe(4, {(3 - x, y + 1): 1 for x, y in read_rle(GLIDER).cells})
        wait_for("the autosave", lambda: self.autosaved() == [flipped])

    def test_saving_on_quitting_keeps_the_cells_as_last_edited(self) -> None:
        path = self.open(DOOMED)
        self.keys(*FLIP)
        self.run_until_dead()
        self.dialog("ctrl+q")
        self.answer()
        self.assertEqual(self.process.wait(timeout=60), 0, self.log.read_text())
        self.assertEqual(read_rle(path.read_text()), FLIPPED)

    def test_saving_after_a_run_asks_for_the_drawing_or_the_present_generation(self) -> None:
        path = self.open(DOOMED)
        self.keys(*FLIP, "space", "space")
        self.dialog("ctrl+s")
        self.answered(key="Escape")
        self.assertEqual(path.read_text(), DOOMED)
        self.dialog("ctrl+s")
        self.answered(key="n")
        self.told("Saved w.rle at generation 2")
        self.assertEqual(read_rle(path.read_text()), Universe(2, {}))

        # The drawing is still in no file.
        self.dialog("ctrl+shift+s")
        self.answer()
        self.let_frames_pass(12)
        self.answered("drawing")
        self.told("Saved drawing.rle at generation 0")
        self.assertEqual(read_rle((self.folder / "drawing.rle").read_text()), FLIPPED)
        self.quit()

    def test_a_file_that_has_changed_is_overwritten_only_when_the_user_agrees(self) -> None:
        path = self.open(DOOMED)
        path.write_text(GLIDER)
        self.dialog(*FLIP, "ctrl+s")
        self.answered(key="Escape")
        self.assertEqual(path.read_text(), GLIDER)
        self.assertEqual(self.overwritten(path), FLIPPED)
        # Its own save is no change.
        self.assertEqual(self.saved(path), FLIPPED)

    def test_a_file_that_was_read_with_a_loss_is_not_overwritten_unasked(self) -> None:
        path = self.open(CROPPED)
        self.dialog("ctrl+s")
        self.answer()
        self.let_frames_pass(12)
        self.answered("plain.rle")
        self.told("Saved plain.rle")
        self.assertEqual(path.read_text(), CROPPED)

        self.copy(CROPPED)
        for notices, key in enumerate(("ctrl+v", "ctrl+shift+o"), start=2):
            self.keys(key, "Escape")
            wait_for(f"the notice of {key}", lambda: self.log.read_text().count("Dropped 1 cell") == notices)

    def test_a_signal_or_a_lost_display_writes_a_last_autosave(self) -> None:
        path = self.write("w.rle", DOOMED)
        self.start(path)
        for ending, status in ((signal.SIGTERM, 143), (signal.SIGHUP, 129), (None, 3)):
            with self.subTest(ending):
                # The first edit's autosave holds back the second's for two seconds.
                self.keys("ctrl+a", "ctrl+5")
                wait_for("the first autosave", self.autosaves)
                self.keys("Escape", "ctrl+z", *FLIP)
                self.let_frames_pass(12)
                if ending:
                    self.process.send_signal(ending)
                else:
                    self.desktop.disconnect(self.window)
                self.assertEqual(self.process.wait(timeout=60), status, self.log.read_text())
                self.assertEqual(self.autosaved(), [FLIPPED])
                self.autosaves()[0].unlink()
                self.launch(path)

    def test_the_window_outlives_the_reader_of_its_messages(self) -> None:
        path = self.open(DOOMED)
        self.quit()
        reading, writing = os.pipe()
        os.close(reading)
        self.process = subprocess.Popen([VKLIFE, path], stderr=writing, env={**self.environment, "DISPLAY": self.desktop.name})
        self.addCleanup(self.process.kill)
        os.close(writing)
        self.window = self.desktop.focused_window("w.rle")
        self.keys(*FLIP)
        self.assertEqual(self.saved(path), FLIPPED)
        self.quit()

    def test_what_is_typed_straight_after_a_shortcut_reaches_its_dialog(self) -> None:
        self.open(GLIDER)
        # While the window is stopped, all the keys gather in one frame.
        self.process.send_signal(signal.SIGSTOP)
        self.keys("ctrl+g", "1", "2", "4", "Return", "ctrl+shift+s", *"far", "Return")
        self.process.send_signal(signal.SIGCONT)
        self.told("Saved far.rle at generation 124")

    def test_at_one_pixel_per_cell_the_cells_lie_on_pixels(self) -> None:
        self.start(ROOT / "tests" / "cases" / "one-pixel-lattice.rle")
        for size in ((1000, 640), (1001, 641)):
            self.desktop.xdotool("windowsize", self.window, *size)
            self.let_frames_pass()
            self.keys("f")
            self.lit_box(7 * 32)
            self.keys("1")
            self.lit_box(7)
            self.assertEqual(self.lit_pixels(), 16)
