"""LifeViewer's commands and forum posts, in the real window."""
import subprocess

from program import wait_for
from window_case import WindowCase

RLE = """#N Block
#C [[ ZOOM 16 COLOR LABEL Lime LABEL 0.5 -4 16 "100%s ##block" ]]
x = 2, y = 2, rule = B3/S23
2o$2o!
"""


class ViewerTest(WindowCase):
    def label_box(self) -> tuple[int, int, int, int] | None:
        picture = self.picture().convert("RGB")
        green = picture.copy().convert("L")
        green.putdata([255 * (g > 180 and r < 90 and b < 90) for r, g, b in picture.getdata()])
        return green.getbbox()

    def assert_label_is_above_block(self) -> None:
        wait_for("the label", self.label_box)
        block = self.lit_box(side=32)
        left, top, right, bottom = wait_for("the label", self.label_box)
        self.assertAlmostEqual((left + right) / 2, (block[0] + block[2]) / 2, delta=3)
        self.assertAlmostEqual(self.grid[1] + (top + bottom) / 2, block[1] - 3.5 * 16, delta=4)
        # ImGui would have hidden the text from ## on.
        self.assertGreater(right - left, 80)

    def test_a_post_opens_with_its_label_and_is_copied_without_its_prose(self) -> None:
        self.write("post.rle", f"Look at this!\n[code]\n{RLE}[/code]\nNice, no?\n")
        self.start("post.rle")
        self.assert_label_is_above_block()

        self.keys("shift+l")
        wait_for("the label to go", lambda: not self.label_box())

        self.keys("ctrl+shift+c")
        self.told("Copied the pattern for a forum")
        copied = subprocess.run(["xclip", "-selection", "clipboard", "-out"], capture_output=True, text=True,
                                env=self.desktop.environment, check=True)
        self.assertEqual(copied.stdout, f"[code]\n{RLE}[/code]\n")

    def test_a_pasted_post_is_recovered_with_its_label_in_place(self) -> None:
        self.start(self.write("empty.rle", "x = 0, y = 0\n!"))
        self.copy(f"Look at this!\nCode: Select all\n{RLE}Nice, no?")
        self.keys("ctrl+n")
        self.desktop.focused_window("Untitled")
        self.mouse("mousemove", 200, 250)
        self.keys("ctrl+v")
        self.let_frames_pass()
        self.click(200, 250)
        self.assert_label_is_above_block()
        wait_for("the autosave", lambda: any("LABEL" in copy.read_text() for copy in self.autosaves()))
        self.crash_and_recover()
        self.assert_label_is_above_block()
