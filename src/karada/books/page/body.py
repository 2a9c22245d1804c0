"""What follows from a sheet: pools, load levels, Move and untrained skills."""

from karada.books.chapter import Chapter
from karada.books.figures import When, at_least, at_most, better_of, given_or, highest, lowest, rounded_down
from karada.books.formula import Formula
from karada.books.stats import OVERLOADED
from karada.books.terms import (
    BASIC_MOVE,
    DX,
    FATIGUE_POINTS,
    HIT_POINTS,
    HT,
    LOAD_LEVEL,
    LOAD_LIMITS,
    MOVE,
    RUNNING,
    ST,
    ST_ROLL,
    STRENGTH,
    TIME_TO_REST_A_POINT,
    UNTRAINED_ACROBATICS,
    UNTRAINED_CLIMBING,
    UNTRAINED_SWIMMING,
)
from karada.books.units import kg, minutes

USUAL_MOVE = rounded_down((DX + HT) / 4 + RUNNING / 8)
LOADED_MOVE = at_least(1, lowest(BASIC_MOVE) - LOAD_LEVEL)
OVERLOADED_MOVE = 1
LIMITS = [STRENGTH * times * kg for times in (1, 2, 3, 6, 10)]  # none, light, medium, heavy, extra-heavy
REST = 10 * minutes

MOST_FOR_UNTRAINED = 20


def _untrained(st: Formula, dx: Formula) -> dict[Formula, Formula]:
    return {
        UNTRAINED_SWIMMING: better_of(dx - 4, st - 5),
        UNTRAINED_CLIMBING: better_of(dx - 5, st - 5),
        UNTRAINED_ACROBATICS: dx - 6,
    }


FORMULAS: dict[Formula, Formula] = {
    FATIGUE_POINTS: given_or("fp", ST),
    HIT_POINTS: given_or("hp", HT),
    TIME_TO_REST_A_POINT: REST,
    ST_ROLL: highest(ST),
    BASIC_MOVE: given_or("move", USUAL_MOVE),
    MOVE: When(lambda scope: scope.load_level == OVERLOADED, OVERLOADED_MOVE, LOADED_MOVE),
    **dict(zip(LOAD_LIMITS, LIMITS, strict=True)),
    **_untrained(at_most(MOST_FOR_UNTRAINED, ST), at_most(MOST_FOR_UNTRAINED, DX)),
}

RULES = Chapter("chapter.characters")
RULES.ruling("rule.general.attributes")
RULES.borrowed("rule.general.pools", rest=REST)
RULES.borrowed("rule.general.load", limits=LIMITS)
RULES.borrowed("rule.general.move", basic=USUAL_MOVE, loaded=LOADED_MOVE, overloaded=OVERLOADED_MOVE)
RULES.borrowed(
    "rule.general.untrained",
    **dict(zip(("swimming", "climbing", "acrobatics"), _untrained(ST, DX).values(), strict=True)),
    most=MOST_FOR_UNTRAINED,
)
RULES.borrowed("rule.general.units")
