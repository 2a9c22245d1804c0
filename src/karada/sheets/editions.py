"""Which book a typed sheet was written for, and what its Move then means."""

import re
from bisect import bisect_left, bisect_right

from karada.books.scope import Scope
from karada.books.stats import OVERLOADED
from karada.books.terms import BASIC_MOVE, MOVE
from karada.characters.character import Character
from karada.inputs.kinds import SCORE
from karada.words.names import squash

IN_POUNDS, IN_KILOGRAMS = "gurps4", "gurps4-metric"
# Figures that only 4th edition has.
_KNOWN_BY = {
    IN_POUNDS: re.compile(r"(?:per|perception|bl|basiclift)(?:\(lbs?\))?"),
    IN_KILOGRAMS: re.compile("知覚力?|基本荷重.*"),
}


def book_known_by(heading: str) -> str | None:
    word = squash(heading[:40])
    return next((book for book, headings in _KNOWN_BY.items() if headings.fullmatch(word)), None)


def unloaded_move(scope: Scope, loaded: int, level: int) -> int | None:
    """Of the Basic Moves that this load level turns into `loaded`, the nearest to the attributes' own.

    None where the sheet tells nothing: it is at the floor of 1, as the attributes would have it too.
    """
    if level == OVERLOADED:
        return None
    if not level:
        return loaded

    def under_the_load(move: int) -> int:
        return Scope(scope.book, Character(move=move, encumbrance=level)).whole(MOVE)

    moves, derived = range(SCORE.most + 1), scope.whole(BASIC_MOVE)
    if loaded == 1 == under_the_load(derived):
        return None
    least = bisect_left(moves, max(1, loaded), key=under_the_load)
    most = bisect_right(moves, max(1, loaded), key=under_the_load) - 1
    return SCORE.read(max(least, min(most, derived)))
