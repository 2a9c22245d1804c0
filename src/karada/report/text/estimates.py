"""Chances that come from so many plays. Exact odds have none."""

from fractions import Fraction
from math import ceil

from karada.scenes.sample_size import margin
from karada.words.phrase import Figure, Phrase, Text


def _points(plays: int) -> int:
    return ceil(round(100 * margin(plays), 6))


def figure(plays: int | None, chance: Fraction) -> Text:
    """An estimate is in whole points, and is never closer to certain than its margin."""
    if not plays:
        return Figure(chance, "percent")
    points = _points(plays)
    if 100 * chance < points:
        return Phrase("estimate.under", percent=points + round(100 * chance))
    if 100 * (1 - chance) < points:
        return Phrase("estimate.over", percent=round(100 * chance) - points)
    return Phrase("estimate.about", percent=round(100 * chance))


def within(plays: int | None) -> Text | None:
    return Phrase("estimate.margin", points=_points(plays)) if plays else None


def note(plays: int) -> Text:
    return Phrase("estimate.note", plays=plays, points=_points(plays))
