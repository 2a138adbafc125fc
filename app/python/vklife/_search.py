"""Searches of soups, of the user's own patterns and of collisions."""
from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, SupportsIndex

from . import _core
from ._arguments import FilePath, arguments_of, spelled, states_of
from ._errors import InputError
from ._life import Life, Pattern

# A search of patterns or of listed collisions ends at the last one.
_EVERY_NUMBER = 10**18


@dataclass(frozen=True)
class Find:
    """How often a search found an object. `samples` has the lowest numbers of the soups that gave it, ten at most.

    After collide, `recipe` is the RLE of the collision that left the fewest other objects, and `leftovers` counts those.
    """

    apgcode: str
    name: str | None
    count: int
    samples: list[int]
    recipe: str | None = None
    leftovers: int | None = None


class Haul:
    """The census of some of apgsearch's soups, which a root and a number decide. It starts with none.

    With no root, it takes a random one. In the hauls of search_patterns and collide, a soup is a pattern or a collision.
    Any thread may use a haul, whose calls then run one at a time.
    """

    def __init__(self, root: str | None = None, *, rule: str = "B3/S23", symmetry: str = "C1") -> None:
        self._core = _core.new_haul(root, rule, symmetry)

    @staticmethod
    def load(path: FilePath) -> Haul:
        """Reads what save or `vklife search --out` wrote."""
        return _haul_of(_core.load_haul(path))

    def search(self, soups: SupportsIndex | str, first: SupportsIndex | str = 0, *, device: int | str | None = None,
               threads: int | None = None) -> Haul:
        """Adds those of the soups first to first + soups - 1 that it lacks, and returns the haul.

        After Ctrl+C it holds the soups that were finished, so the same call goes on from there. With no `device`, the CPU
        does all the work if there is no GPU that is faster.
        """
        self._core.search(spelled(soups), spelled(first), arguments_of(device=device, threads=threads))
        return self

    def merge(self, other: Haul) -> Haul:
        """Adds a haul of other soups of the same root, rule and symmetry. Returns this haul."""
        self._core.merge(other._core)
        return self

    def save(self, path: FilePath) -> None:
        """Writes the JSON file of `vklife search --out`. A failure leaves the old file intact."""
        self._core.save(path)

    def soup(self, number: SupportsIndex, *, engine: str | None = None, device: int | str | None = None) -> Life:
        """Returns that soup at generation 0, whether or not it has been searched."""
        arguments = arguments_of(engine=engine, device=device)
        return Life(self._core.soup(spelled(number), arguments), arguments)

    def to_dict(self) -> dict[str, Any]:
        """Returns what save would write, which also has the "ranges", the "objects" and the "seconds"."""
        return dict(json.loads(self._core.json()))

    @property
    def root(self) -> str:
        """The text that decides the soups. It is empty if they are not random."""
        return str(self.to_dict().get("root") or "")

    @property
    def soups(self) -> int:
        """The number of soups that have been searched."""
        return sum(int(end - first) for first, end in self.to_dict()["ranges"])

    @property
    def census(self) -> list[Find]:
        """A row for each kind of object, commonest first."""
        return [Find(row["apgcode"], row["name"], row["count"], row["samples"], row.get("recipe"), row.get("leftovers"))
                for row in self.to_dict()["census"]]

    @property
    def results(self) -> dict[int, dict[str, int]]:
        """After search_patterns, this maps each pattern's index to the apgcodes that it left, and their counts."""
        if (results := self.to_dict().get("results")) is None:
            raise InputError("Only a search of your own patterns keeps the result of each.")
        return {result["pattern"]: result["objects"] for result in results}

    def __getstate__(self) -> str:
        return self._core.json()

    def __setstate__(self, state: str) -> None:
        self._core = _core.parse_haul(state)

    def __repr__(self) -> str:
        haul = self.to_dict()
        source = ("{root!r}, {rule} in {symmetry}, {soups} soups" if "symmetry" in haul
                  else "{gliders} gliders, {rule}, {trials} collisions" if "gliders" in haul else "{rule}, {soups} patterns")
        return f"<vklife.Haul of {source}, {{objects}} objects>".format_map(haul)


def _haul_of(core: _core.Haul) -> Haul:
    haul = Haul.__new__(Haul)
    haul._core = core
    return haul


def _small(pattern: Pattern) -> _core._SmallPattern:
    if isinstance(pattern, Life):
        return pattern.to_text()
    return pattern if isinstance(pattern, str) else states_of(pattern)


def search(root: str, soups: SupportsIndex | str, first: SupportsIndex | str = 0, *, rule: str = "B3/S23",
           symmetry: str = "C1", device: int | str | None = None, threads: int | None = None) -> Haul:
    """Makes a Haul, and searches with it. To keep what a search has found at Ctrl+C, make the Haul yourself."""
    return Haul(root, rule=rule, symmetry=symmetry).search(soups, first, device=device, threads=threads)


def search_patterns(patterns: Iterable[Pattern], *, rule: str | None = None, device: int | str | None = None,
                    threads: int | None = None) -> Haul:
    """Runs each pattern until it settles, as a search does its soups. The haul's `results` say which gave what.

    A pattern is a Life, a text that parse could read, or an array. `rule` replaces the patterns' own.
    """
    if isinstance(patterns, str):
        raise TypeError("patterns is a list of patterns, and not one text.")
    # Python runs between the items of a generator, so Ctrl+C works while a long list is read.
    core = _core.new_pattern_haul((_small(pattern) for pattern in patterns), arguments_of(rule=rule))
    return _haul_of(core).search(_EVERY_NUMBER, device=device, threads=threads)


def collide(gliders: SupportsIndex, target: Pattern | None = None, *, trials: SupportsIndex | str | None = None,
            root: str | None = None, rule: str | None = None, glider: str | None = None, device: int | str | None = None,
            threads: int | None = None) -> Haul:
    """Crashes gliders together, or into a target, which may be given by name. The finds go into your recipe book.

    With no `trials`, it runs every distinct collision, and raises InputError if those are too many.
    """
    arguments = arguments_of(gliders=gliders, trials=trials, root=root, rule=rule, glider=glider)
    core = _core.new_collision_haul(None if target is None else _small(target), arguments)
    return _haul_of(core).search(_EVERY_NUMBER if trials is None else trials, device=device, threads=threads)


def synthesize(pattern: Pattern, *, seconds: float = 10, rule: str | None = None, device: int | str | None = None,
               threads: int | None = None) -> Life | None:
    """Returns gliders that leave only this object, which may be given by name.

    If the recipe book has none, it searches for up to `seconds`. If that fails too, it returns None, and a Notice says
    what was tried.
    """
    core = _core.synthesize(_small(pattern), str(float(seconds)), arguments_of(rule=rule),
                            arguments_of(device=device, threads=threads))
    return None if core is None else Life(core, [])
