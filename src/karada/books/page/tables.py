"""The page's tables, for the reference."""

from collections.abc import Iterator

from karada.books.chapter import RuleTable
from karada.books.formula import exact
from karada.books.page import climbing, throwing
from karada.feats import SURFACE
from karada.words.phrase import Figure, Phrase


def climb() -> Iterator[RuleTable]:
    header = ["input.surface", "input.modifier", "input.speed", "table.long_pace"]
    rows = [
        [SURFACE.show(name), f"{modifier:+}", speed.text(None), long_speed.text(None)]
        for name, (modifier, speed, long_speed) in climbing.SURFACES.items()
    ]
    yield RuleTable([Phrase(key) for key in header], rows)


def throw() -> Iterator[RuleTable]:
    yield RuleTable(
        [Phrase("input.weight"), Phrase("term.base_distance")],
        [
            [Figure(exact(kg), "weight"), Figure(exact(base))]
            for kg, base in sorted(throwing.BASE_DISTANCES.items())
        ],
    )
    light, medium, heavy = throwing.DAMAGE_COLUMNS
    columns = [("table.up_to", light), ("table.up_to", medium), ("table.under", heavy), ("table.from", heavy)]
    yield RuleTable(
        [Phrase("input.st"), *(Phrase(key, weight=weight) for key, weight in columns)],
        [[f"{low}-{high}", *cells] for (low, high), cells in throwing.DAMAGE.items()],
    )
