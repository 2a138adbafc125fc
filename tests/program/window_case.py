"""Starts the real window under Xvfb and validation, and drives it."""
import subprocess
from pathlib import Path
from typing import Optional

from PIL import Image, ImageChops

from desktop import Desktop
from program import VKLIFE, Cell, ProgramTest, Universe, read_rle, wait_for

Box = tuple[int, int, int, int]


class WindowCase(ProgramTest):
    def start(self, *arguments: object, scale: int = 1, first_time: bool = False) -> None:
        self.desktop = Desktop(1100 * scale, 700 * scale, scale)
        self.addCleanup(self.desktop.close)
        if not first_time:
            self.settings().parent.mkdir(parents=True, exist_ok=True)
            self.settings().write_text("vklife settings 1\nhint-seen 1\n")
        # Clear of the bars, the tool's options, the panel and the notices.
        self.grid: Box = (0, 135 * scale, 720 * scale, 520 * scale)
        self.launch(*arguments)

    def settings(self) -> Path:
        return self.folder / "config" / "vklife" / "settings.txt"

    def launch(self, *arguments: object) -> None:
        self.log = self.folder / "log.txt"
        with self.log.open("w") as log:
            self.process = subprocess.Popen([VKLIFE, *map(str, arguments), "--validate"], cwd=self.folder, stderr=log,
                                            env={**self.environment, "DISPLAY": self.desktop.name})
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.kill)
        self.window = self.desktop.focused_window("vklife")
        self.let_frames_pass()

    def let_frames_pass(self, count: int = 6) -> None:
        """Six see any key or click through, though ImGui takes three to give a text box the keyboard."""
        self.desktop.let_frames_pass(self.window, count)

    def quit(self) -> None:
        self.keys("ctrl+q")
        self.assertEqual(self.process.wait(timeout=60), 0, self.log.read_text())

    def crash_and_recover(self) -> None:
        self.process.kill()
        self.process.wait()
        self.launch()
        self.dialog()
        self.answered()

    def keys(self, *names: str) -> None:
        self.desktop.press(*names)

    def title(self) -> str:
        return self.desktop.xdotool("getwindowname", self.window)

    def told(self, words: str) -> None:
        """The window's messages go to standard error too."""
        wait_for(f"a message with {words}", lambda: words in self.log.read_text())

    def dialog(self, *keys: str) -> None:
        """Presses the keys, and waits for a dialog to dim the window."""
        if keys:
            self.keys(*keys)
        wait_for("a dialog", self.dimmed)
        self.let_frames_pass()

    def dimmed(self) -> bool:
        """By the empty end of the menu bar."""
        screen = self.desktop.screenshot()
        return screen.getpixel((screen.width - 6, screen.height // 18))[2] < 20

    def answer(self, text: str = "", key: str = "Return") -> None:
        if text:
            self.desktop.xdotool("type", "--delay", 40, "--", text)
        self.let_frames_pass()
        self.keys(key)

    def answered(self, text: str = "", key: str = "Return") -> None:
        self.answer(text, key)
        wait_for("the dialog to close", lambda: not self.dimmed())

    def mouse(self, *command: object) -> None:
        """Slowly enough for ImGui, which looks once a frame."""
        self.desktop.xdotool(*command)
        self.let_frames_pass(2)

    def drag(self, *path: Cell) -> None:
        self.mouse("mousemove", *path[0])
        self.mouse("mousedown", 1)
        for point in path[1:]:
            self.mouse("mousemove", *point)
        self.desktop.xdotool("mouseup", 1)
        self.let_frames_pass()

    def click(self, x: int, y: int) -> None:
        self.drag((x, y))

    def copy(self, text: str) -> None:
        subprocess.run(["xclip", "-selection", "clipboard"], input=text.encode(), env=self.desktop.environment, check=True,
                       stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        # xclip returns before it owns the clipboard.
        wait_for("the clipboard", lambda: subprocess.run(["xclip", "-selection", "clipboard", "-out"], capture_output=True,
                                                         env=self.desktop.environment).stdout == text.encode())

    def picture(self) -> Image.Image:
        return self.desktop.screenshot().crop(self.grid)

    def lit_pixels(self) -> int:
        return sum(self.picture().convert("L").histogram()[200:])

    def soup_changes(self) -> None:
        before = self.picture()
        wait_for("the soup to change", lambda: ImageChops.difference(before, self.picture()).getbbox())

    def shows_a_trail(self) -> bool:
        return any(red > 2 * green + 40 for red, green, _ in self.picture().getdata())

    def lit_box(self, side: Optional[int] = None) -> Box:
        """Where the live cells are on the screen, once the picture has settled (at this width, if given)."""
        def settled() -> Optional[Box]:
            before = self.picture()
            self.let_frames_pass(8)
            box = before.convert("L").point(lambda value: 255 * (value > 200)).getbbox()
            if not box or (side and abs(box[2] - box[0] - side) > 2) or ImageChops.difference(before, self.picture()).getbbox():
                return None
            return (box[0], box[1] + self.grid[1], box[2], box[3] + self.grid[1])
        return wait_for("live cells on the screen", settled)

    def saved(self, path: Path) -> Universe:
        """Saves the present generation, and answers the question that this brings after a run."""
        before = path.stat().st_ino
        self.keys("ctrl+s")
        wait_for("the save or its question", lambda: path.stat().st_ino != before or self.dimmed())
        if path.stat().st_ino == before:
            self.answered(key="n")
        wait_for("the save", lambda: path.stat().st_ino != before)
        return read_rle(path.read_text())

    def overwritten(self, path: Path) -> Universe:
        """The same for a file that vklife asks about first."""
        before = path.stat().st_ino
        self.dialog("ctrl+s")
        self.answered(key="o")
        wait_for("the save", lambda: path.stat().st_ino != before)
        return read_rle(path.read_text())

    def autosaves(self) -> list[Path]:
        return list(Path(self.environment["XDG_STATE_HOME"]).glob("vklife/autosave/*.rle"))
