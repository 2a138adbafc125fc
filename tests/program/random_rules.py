"""Seeded random rules of the families beyond Life-like ones, each with a soup to run it on."""
import random
from typing import NamedTuple

from program import Cell

SHAPES = "MNC2BD+X*#HA3LG@W"
# Each neighbourhood of a rule table has this many cells around the centre, and these symmetries.
TABLE_NEIGHBORHOODS = {
    "Moore": (8, ("none", "rotate4", "rotate8", "rotate4reflect", "rotate8reflect", "reflect_horizontal", "permute")),
    "vonNeumann": (4, ("none", "rotate4", "rotate4reflect", "reflect_horizontal", "permute")),
    "hexagonal": (6, ("none", "rotate2", "rotate3", "rotate6", "rotate6reflect", "permute")),
    "oneDimensional": (2, ("none", "reflect", "permute")),
}


class Trial(NamedTuple):
    rule: str
    # This is the one of Golly's algorithms that runs it.
    algorithm: str
    cells: dict[Cell, int]
    steps: int
    rule_file: str = ""

    def rle(self) -> str:
        def letters(state: int) -> str:
            return "." if state == 0 else ("" if state <= 24 else chr(ord("o") + (state - 1) // 24)) + chr(ord("A") + (state - 1) % 24)
        width, height = (1 + max(cell[axis] for cell in self.cells) for axis in (0, 1))
        rows = ("".join(letters(self.cells.get((x, y), 0)) for x in range(width)) for y in range(height))
        return f"x = {width}, y = {height}, rule = {self.rule}\n" + "$\n".join(rows) + "!\n"


def soup(chance: random.Random, states: list[int], density: float, side: int = 24) -> dict[Cell, int]:
    return {(x, y): chance.choice(states) for y in range(side) for x in range(side) if chance.random() < density or x == y}


def neighborhood(chance: random.Random, shape: str, reach: int, states: int) -> tuple[str, int]:
    """Returns what follows the N, and about the sum that a half-full soup gives."""
    cells = (2 * reach + 1) ** 2
    lattice = chance.choice(("", "H", "L"))
    if shape == "@":
        return "@" + "".join(chance.choice("3569ac") for _ in range(cells // 4)) + lattice, cells // 4
    if shape == "W":
        digits = chance.choice((("1", "2", "3", "9"), ("01", "02", "04", "82")))
        weights = "," + "0" + "".join(chance.choice("12") for _ in range(states - 1)) if chance.random() < 0.5 else ""
        return "W" + "".join(chance.choice(digits) for _ in range(cells)) + weights + lattice, cells // 2
    lines = {"+": 4, "X": 4, "*": 8, "#": 8, "A": 6, "3": 3}
    size = lines[shape] * reach if shape in lines else (reach + 1) ** 4 if shape == "G" else cells // 2 if shape in "NBD2" else cells * 2 // 3
    return shape, size // 2


def range_trial(chance: random.Random, shape: str, hrot: bool, birth_at_zero: bool = False) -> Trial:
    reach = chance.randint(2, 4) if shape in "G@W" else chance.choice((2, 3, 5, 9))
    states = 2 if birth_at_zero else chance.choice((2, 2, 3, 7))
    letters, usual = neighborhood(chance, shape, reach, states)

    def span(dots: str) -> str:
        first = chance.randint(max(usual // 2, 1), usual)
        return f"{first}{dots}{chance.randint(usual, usual * 3 // 2)}"
    lists = (f"S{chance.randint(0, 2)},{span('-')},B{'0,' if birth_at_zero else ''}{span('-')}" if hrot
             else f"M{chance.randint(0, 1)},S{span('..')},B{span('..')}")
    grid = chance.choice(("", "", f":T{chance.randint(40, 70)},{chance.randint(40, 70)}", f":P{chance.randint(40, 70)},45"))
    return Trial(f"R{reach},C{states},{lists},N{letters}{grid}", "Larger than Life", soup(chance, [1] * 9 + [states - 1], 0.5), 5)


def marked_trial(chance: random.Random, word: str) -> Trial:
    states = {"History": 7, "Super": 26, "Investigator": 21}[word]
    plain = chance.choice(("Life", "B36/S23", "B2-a3/S12e", "B2/S34H", "B13/S012V", "B0123478/S01234678", "B2/S1", "B34/S34"))
    # A few states at a time meet each other far more often than all of them would.
    cells = {(x + 16 * patch, y): state for patch in range(12)
             for (x, y), state in soup(chance, [*chance.sample(range(1, states), 3), *chance.sample(range(1, states, 2), 2)], 0.4, 14).items()}
    return Trial(plain + word, "Super", cells, 3)


def von_neumann_trial(chance: random.Random, rule: str) -> Trial:
    return Trial(rule, "JvN", soup(chance, list(range(1, 29 if rule == "JvN29" else 32)), 0.85, 200), 2)


def table_trial(chance: random.Random, name: str, symmetry: str) -> Trial:
    neighbors, states = TABLE_NEIGHBORHOODS[name][0], chance.choice((2, 3, 5, 30))
    used = [0, *chance.sample(range(1, states), min(states - 1, 3))]
    lines = ["@RULE Random", "@TABLE", f"n_states:{states}", f"neighborhood:{name}", f"symmetries:{symmetry}"]
    lines += [f"var {bound}={{{','.join(map(str, chance.sample(used, 2)))}}}" for bound in "ba"]
    lines += [f"var any{place}={{{','.join(map(str, range(states)))}}}" for place in range(neighbors + 1)]
    lines.append(",".join("0" * (neighbors + 2)))
    for _ in range(6):
        inputs = [f"any{place}" for place in range(neighbors + 1)]
        for place in chance.sample(range(neighbors + 1), 3):
            inputs[place] = chance.choice([*map(str, used), "a", "a", "b"])
        lines.append(",".join([*inputs, chance.choice([*map(str, used), *(bound for bound in "ab" if bound in inputs)])]))
    grid = chance.choice(("", "", ":T33,30", ":K30*,41", ":P70,26"))
    return Trial("Random" + grid, "RuleLoader", soup(chance, used[1:], 0.6), 6, "\n".join(lines) + "\n")
