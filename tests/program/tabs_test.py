"""The gallery, and building across tabs, in the real window."""

import re

from program import GLIDER, PATTERNS, ROOT, Cell, from_corner, read_rle, wait_for
from window_case import WindowCase

GALLERY_BUTTON, FIRST_SCENE = (50, 60), (150, 250)
PREVIOUS_SCENE, NEXT_SCENE = (24, 92), (62, 92)
FIRST_TAB, SECOND_TAB = (500, 32), (680, 32)
GUN = PATTERNS / "gosper-glider-gun.rle"


def moved(cells: dict[Cell, int], dx: int, dy: int) -> dict[Cell, int]:
    return {(x + dx, y + dy): state for (x, y), state in cells.items()}


class Tabs(WindowCase):
    def test_every_scene_opens_running_and_poking_it_brings_no_question(self) -> None:
        scenes = len(list((ROOT / "assets" / "gallery").glob("*.png")))
        self.start()
        self.click(300, 300)
        self.click(*GALLERY_BUTTON)
        self.click(*FIRST_SCENE)
        self.desktop.focused_window("Glider gun - vklife")
        self.keys("g", "Right", "Escape")
        titles = {self.title()}
        for _ in range(scenes):
            self.let_frames_pass()
            self.soup_changes()
            if len(titles) == scenes:
                break
            self.keys("g", "Right", "Return")
            titles.add(wait_for("the next scene", lambda: (title := self.title()) not in titles | {"Untitled - vklife"} and title))
        self.click(300, 300)
        self.quit()
        self.assertNotIn("error", self.log.read_text())

    def test_previous_and_next_work_by_mouse_and_by_key_with_the_interface_hidden(self) -> None:
        self.start("--scene", "gun")
        for button, title in ((NEXT_SCENE, "Breeder"), (PREVIOUS_SCENE, "Glider gun"), (PREVIOUS_SCENE, "Life in GLSL")):
            self.click(*button)
            self.desktop.focused_window(title)
        self.keys("h", "Next")
        self.desktop.focused_window("Glider gun")
        self.keys("Prior", "Prior")
        self.desktop.focused_window("Forest fire")
        self.quit()

    def test_the_gun_is_not_hidden_by_its_trail(self) -> None:
        self.start("--scene", "gun")
        for _ in range(5):
            self.soup_changes()
        shades = self.picture().convert("L").histogram()
        # Live cells are nearly white, and a fresh trail would be half as bright.
        self.assertLess(sum(shades[70:140]), sum(shades[200:]) / 4)
        self.quit()

    def test_a_surprise_keeps_the_colorblind_palette(self) -> None:
        self.start("--scene", "gun", "--palette", "colorblind")
        self.keys("exclam")
        self.desktop.focused_window("Untitled")
        self.soup_changes()
        self.assertIn((255, 255, 255), self.picture().getdata())
        self.quit()

    def test_the_breeder_pauses_at_its_goal_and_the_interface_hides(self) -> None:
        self.start("--scene", "breeder")
        self.keys(*["plus"] * 6)
        self.told("Paused at generation 4,000.")
        self.keys("h")
        wait_for("the grid in the panel's place", lambda: self.desktop.screenshot().getpixel((1090, 30)) == (10, 5, 4))
        self.keys("Escape")
        self.dialog("ctrl+p")
        self.answered()
        self.told("breeder.png")
        self.quit()

    def test_two_guns_collide_after_a_copy_between_tabs_and_an_advance(self) -> None:
        self.start(self.write("gun.rle", GUN.read_text()))
        self.keys("ctrl+a", "ctrl+c", "ctrl+n")
        self.desktop.focused_window("Untitled")
        self.keys("4")
        self.let_frames_pass(30)
        self.keys("ctrl+v")
        self.click(250, 300)
        left, top, _, _ = self.lit_box(36 * 4)
        self.click(*FIRST_TAB)
        self.keys("x", "ctrl+c", "ctrl+z")
        self.click(*SECOND_TAB)
        self.keys("ctrl+v", "shift+Right")
        self.click(250 + 4 * 60, 300)
        # The selection leaves a margin for the gun's sparks and its first glider.
        self.keys("F4")
        self.drag((left + 4 * 52, top - 4 * 8), (left + 4 * 104, top + 4 * 24))
        self.keys(*["ctrl+space"] * 7, "ctrl+s")
        self.dialog()
        self.answered("collision")
        self.desktop.focused_window("collision.rle - vklife")

        first = from_corner(read_rle(GUN.read_text()).cells)
        later = self.result(GUN, "--engine", "cpu", "--steps", 7).cells
        self.assertEqual(from_corner(later), self.bgolly(GUN, 7))
        second = {(35 - x, y): state for (x, y), state in later.items()}
        path = self.folder / "collision.rle"
        built = read_rle(path.read_text())
        self.assertEqual((built.generation, from_corner(built.cells)), (0, from_corner({**first, **moved(second, 61, 0)})))
        collided = self.bgolly(path, 600)
        self.assertEqual(collided, from_corner(self.result(path, "--steps", 600).cells))
        self.assertNotEqual(len(collided), len(self.bgolly(GUN, 600)) + len(self.bgolly(GUN, 607)), "the streams never met")
        self.quit()

    def test_three_edited_tabs_come_back_after_a_kill(self) -> None:
        self.start(self.write("glider.rle", GLIDER))
        self.keys("ctrl+a", "x")
        for length in (7, 9):
            self.copy(f"{length}o!")
            self.keys("ctrl+n", "ctrl+v")
            self.click(300, 300)
        wait_for("the autosaves", lambda: len(self.autosaves()) == 3)
        self.crash_and_recover()
        wait_for("the recovered work", lambda: self.title().startswith("*"))
        shapes = []
        for number in range(3):
            self.dialog("ctrl+shift+s")
            self.answered(f"back{number}")
            self.desktop.focused_window(f"back{number}.rle - vklife")
            shapes.append(re.sub(r"#.*\n|x.*\n", "", (self.folder / f"back{number}.rle").read_text()).strip())
            self.keys("ctrl+w")
        # The last tab is in front.
        self.assertEqual(shapes, ["9o!", "7o!", "bo$o$3o!"])
        self.quit()
        self.assertEqual(self.autosaves(), [])
