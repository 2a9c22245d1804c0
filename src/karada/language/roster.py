"""Finds a party's names in a folded line."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate, takewhile
from typing import NamedTuple

from karada.language.name_parts import called_by, means_something, parts_of
from karada.language.tokens import PUNCTUATION, UNIT
from karada.words.names import fold, hiragana, squash

_BETWEEN = rf"[{PUNCTUATION}_]"
# "Guard 2" is not the name in "Guard 20" or "Guard 2 km", and "Guard" is not the name in "Guard-3".
_AFTER_A_DIGIT = rf"(?![0-9]|[.,][0-9]|\s*{hiragana(UNIT)}(?![^\W\d]))"
_NO_NUMBER = rf"(?![-_]?[0-9]++(?![.,][0-9]|{hiragana(UNIT)}))"


class Found(NamedTuple):
    name: str
    end: int


class PartyNames:
    def __init__(self, names: Iterable[str] = ()) -> None:
        self.names = list(names)
        self._whole = set(self.names)
        self._by_letters, self._starts = _index(tuple(self.names))

    def at(self, line: str, position: int) -> Found | None:
        """The longest name or part of one. If several fit, the line's own text stands for them."""
        rest = hiragana(line[position:]) if self.names else ""
        begun = takewhile(self._starts.__contains__, accumulate(_letters(rest), initial=""))
        candidates = [name for letters in begun for name in self._by_letters.get(letters, ())]
        lengths = {
            name: found.end()
            for name in candidates
            if (found := _written(name, rest)) and (name in self._whole or not means_something(name))
        }
        if not lengths:
            return None
        longest = max(lengths.values())
        typed = line[position : position + longest]
        alike = [name for name, length in lengths.items() if length == longest and name in self._whole]
        exact = [name for name in alike if fold(name) == typed] or alike or called_by(typed, self.names)
        return Found(exact[0] if len(exact) == 1 else typed, position + longest)

    def has_start(self, text: str) -> bool:
        start = squash(text)
        return bool(start) and any(squash(name).startswith(start) for name in self.names)


@lru_cache(maxsize=4)  # a scene's party is the same for each of its lines
def _index(names: tuple[str, ...]) -> tuple[dict[str, list[str]], set[str]]:
    """Names and their parts by their letters alone, and every start of those letters."""
    found: dict[str, list[str]] = {}
    for name in dict.fromkeys([*names, *(part for each in names for part in parts_of(each))]):
        if bare := _bare(name):
            found.setdefault(_letters(bare), []).append(name)
    return found, {start for letters in found for start in accumulate(letters, initial="")}


def _letters(text: str) -> str:
    return re.sub(rf"{_BETWEEN}|-", "", text)


def _bare(name: str) -> str:
    return re.sub(rf"^{_BETWEEN}+|{_BETWEEN}+$", "", hiragana(fold(name)))


def _written(name: str, text: str) -> re.Match[str] | None:
    bare = _bare(name)
    first, *others = re.split(rf"(?:{_BETWEEN}|(?<=.)-)+", bare)
    if not text.startswith(first):
        return None
    # After a space, a hyphen before a number is a modifier's sign.
    pattern = re.escape(first) + "".join(
        (rf"(?:-|{_BETWEEN}*)" if part[:1].isdigit() else rf"(?:-|{_BETWEEN})*") + re.escape(part)
        for part in others
    )
    ending = _AFTER_A_DIGIT if bare[-1].isdigit() else _NO_NUMBER
    found = re.match(pattern + ("(?![a-z])" if bare[-1].isascii() else ""), text)
    return found if found and re.compile(ending).match(text, found.end()) else None
