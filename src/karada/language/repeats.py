"""BCDice's way to ask for a line several times: x3, rep3 or repeat3 before it."""

import re
from typing import NamedTuple

from karada.language.lines import folded
from karada.words.errors import KaradaError

WORDS = ("x", "rep", "repeat")
MOST_REPEATS = 100
_PREFIX = re.compile(rf"(s)?(?:{'|'.join(WORDS)})([0-9]+)[\s,]+")


class BadRepeat(KaradaError):
    """The line cannot be repeated as it asks."""


class Repeat(NamedTuple):
    times: int
    secret: bool


def without_repeat(typed: str) -> str:
    line = folded(typed)
    if not _PREFIX.match(line):
        return typed
    while found := _PREFIX.match(line):
        line = line[found.end() :]
    return line


def read_repeat(typed: str) -> Repeat | None:
    found = _PREFIX.match(folded(typed))
    if not found:
        return None
    if not 1 <= int(found[2]) <= MOST_REPEATS or _PREFIX.match(found.string, found.end()):
        raise BadRepeat("chat.repeat.count", most=MOST_REPEATS)
    return Repeat(int(found[2]), bool(found[1]))
