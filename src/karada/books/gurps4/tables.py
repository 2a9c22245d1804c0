"""This book's tables, for the reference."""

from collections.abc import Iterator
from fractions import Fraction

from karada.books.chapter import RuleTable
from karada.books.formula import exact
from karada.books.gurps4 import climbing, falling, ranges, throwing
from karada.books.page.climbing import SURFACES
from karada.books.units import ft_a_minute
from karada.feats import SURFACE
from karada.words.phrase import Figure, Phrase, Text

_PENALTIES_LISTED = 12


def _headed(*keys: str) -> list[Text]:
    return [Phrase(key) for key in keys]


def climb() -> Iterator[RuleTable]:
    rows = [
        [
            SURFACE.show(name),
            f"{SURFACES[name].modifier:+}" if name in SURFACES else "-",
            *((feet * ft_a_minute).text(None) for feet in speeds),
        ]
        for name, speeds in climbing.FEET_A_MINUTE.items()
    ]
    yield RuleTable(_headed("input.surface", "input.modifier", "input.speed", "input.hurry"), rows)


def fall() -> Iterator[RuleTable]:
    rows: list[list[Text]] = [
        [Figure(yards, "length"), str(velocity)] for velocity, yards in falling.VELOCITIES.items()
    ]
    yield RuleTable(_headed("table.height_up_to", "table.velocity"), rows)


def throw() -> Iterator[RuleTable]:
    yield RuleTable(
        _headed("table.ratio_up_to", "term.base_distance"),
        [[Figure(exact(ratio)), Figure(exact(each))] for ratio, each in sorted(throwing.DISTANCES.items())],
    )
    yield RuleTable(
        _headed("table.distance_up_to", "input.modifier"),
        [[Figure(ranges.reach_of(penalty), "length"), f"{-penalty}"] for penalty in range(_PENALTIES_LISTED)],
    )
    yield RuleTable(
        _headed("table.ratio_up_to", "table.added"),
        [
            [str(Fraction(ratio)), Phrase("table.for_dice", adds=adds, dice=dice)]
            for ratio, (adds, dice) in throwing.DAMAGE.items()
        ],
    )
