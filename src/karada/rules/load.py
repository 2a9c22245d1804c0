"""Load levels."""

from fractions import Fraction

from karada.inputs.kinds import Level

LOAD_LEVEL = Level("load", ["none", "light", "medium", "heavy", "extra-heavy", "overloaded"])
KG_PER_ST = (1, 2, 3, 6, 10)
OVERLOADED = len(KG_PER_ST)


def most_at(level: int, st: int) -> int:
    """The heaviest load, in kilograms, that is still this level."""
    return st * KG_PER_ST[level]


def level_of(kilograms: Fraction | int, st: int) -> int:
    for level in range(OVERLOADED):
        if kilograms <= most_at(level, st):
            return level
    return OVERLOADED


def move_at(level: int, unloaded: int) -> int:
    return 1 if level == OVERLOADED else max(1, unloaded - level)
