"""The kernel editor, in the real window."""
from program import wait_for
from window_case import WindowCase

LINE_2 = (300, 202)


class Lab(WindowCase):
    def red_pixels(self) -> int:
        grid = self.desktop.screenshot().crop((460, 135, 740, 520))
        return sum(red > 200 and green < 80 and blue < 80 for red, green, blue in grid.getdata())

    def test_an_edit_is_compiled_marked_kept_and_repaired(self) -> None:
        def type_and_run(text: str, *keys_before: str) -> None:
            """Many keys arrive within one frame, and must all count, in their order."""
            keys = ("key", "--delay", 0, *keys_before) if keys_before else ()
            self.desktop.xdotool(*keys, "type", "--delay", 0, "--args", 1, text, "key", "ctrl+Return")

        self.start("--palette", "plain", "--size", 192, "--random", 0.3)
        self.keys("k")
        self.let_frames_pass()
        self.click(*LINE_2)
        type_and_run("#define uvec4(v) uvec4(", "Home", "Return", "Up")
        self.told("The old kernel goes on")
        self.assertEqual(self.red_pixels(), 0)
        # The box still has the keyboard. Now every cell dies.
        type_and_run("0)")
        self.told("to show the wrong cells")
        wait_for("red cells", lambda: self.red_pixels() > 100)
        type_and_run("//", "x", "BackSpace", "Home")
        wait_for("the red cells to go", lambda: self.red_pixels() == 0)
        self.keys("Escape")
        self.let_frames_pass()
        self.quit()
        kept = self.settings().with_name("shaders") / "game_of_life.comp"
        self.assertEqual(kept.read_text().splitlines()[1], "//#define uvec4(v) uvec4(0)")
