"""Names in scripts that the built-in fonts lack, drawn with whatever fonts the system has."""
import re
import signal
import struct
from pathlib import Path

from program import wait_for
from window_case import WindowCase

CHINESE_FONT = Path("/usr/share/fonts/truetype/wqy/wqy-microhei.ttc")
# The Chinese for "one" is a level bar, so a run of them can be told from question marks wherever it is drawn.
BARS = "一" * 12
DRAWN_BARS = re.compile(rb"(?:\xff{10,16}\x00{1,5}){12}")


def with_ruined_outlines(collection: bytes) -> bytes:
    """The fonts still list all their characters."""
    entry = collection.index(b"glyf")
    start, length = struct.unpack_from(">II", collection, entry + 8)
    return collection[:start] + b"\x7f" * length + collection[start + length:]


class Fonts(WindowCase):
    def install_only(self, *fonts: bytes) -> None:
        folder = self.folder / "fonts"
        folder.mkdir()
        for index, font in enumerate(fonts):
            (folder / f"{index}.ttc").write_bytes(font)
        settings = f"<fontconfig><dir>{folder}</dir><cachedir>{folder}</cachedir></fontconfig>"
        self.environment["FONTCONFIG_FILE"] = str(self.write("fonts.conf", settings))

    def shows_bars(self) -> bool:
        lit = self.desktop.screenshot().convert("L").point(lambda value: 255 * (value > 120))
        return DRAWN_BARS.search(lit.tobytes()) is not None

    def open_save_dialog(self) -> None:
        self.start("--size", 8, "--random", 0)
        self.dialog("ctrl+s")

    def paste_a_name(self) -> None:
        self.open_save_dialog()
        self.copy(BARS)
        # A quick hand lets go of Ctrl in the frame in which it presses V.
        self.desktop.xdotool("keydown", "ctrl")
        self.let_frames_pass()
        self.process.send_signal(signal.SIGSTOP)
        self.desktop.xdotool("keydown", "v", "keyup", "ctrl", "keyup", "v")
        self.process.send_signal(signal.SIGCONT)
        self.let_frames_pass()

    def finish_the_name(self) -> None:
        """The dialog is still open, and its text box still has the keyboard."""
        self.keys("2")
        self.let_frames_pass()
        self.keys("Return")
        self.desktop.focused_window(f"{BARS}2.rle")
        self.quit()

    def test_a_pasted_name_is_drawn_by_the_one_font_that_is_whole(self) -> None:
        font = CHINESE_FONT.read_bytes()
        self.install_only(with_ruined_outlines(font), font[:len(font) // 2], font, with_ruined_outlines(font))
        self.paste_a_name()
        wait_for("the name", self.shows_bars)
        self.finish_the_name()

    def test_a_listed_name_is_drawn(self) -> None:
        self.install_only(CHINESE_FONT.read_bytes())
        self.write(f"{BARS}.rle", "o!")
        self.open_save_dialog()
        wait_for("the name", self.shows_bars)

    def test_with_only_a_damaged_font_the_name_still_works(self) -> None:
        self.install_only(with_ruined_outlines(CHINESE_FONT.read_bytes()))
        self.paste_a_name()
        self.assertFalse(self.shows_bars())
        self.finish_the_name()

    def test_with_no_fonts_the_name_still_works(self) -> None:
        self.install_only()
        self.paste_a_name()
        self.assertFalse(self.shows_bars())
        self.finish_the_name()
