"""Chances as whole numbers over a denominator that is never reduced, since reducing is the slow part."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from itertools import groupby
from math import lcm
from operator import itemgetter
from typing import Any, Generic, TypeVar

_Key = TypeVar("_Key", bound=Hashable)
_Other = TypeVar("_Other", bound=Hashable)

WHOLE = Fraction(1)
# A weight, its denominator, and the long factor that has been taken out of it and of its neighbours.
Part = tuple[Any, int, Fraction]


class Tally:
    """A running sum. It is quick where each denominator is near the last."""

    __slots__ = ("denominator", "total")

    def __init__(self) -> None:
        self.total: Any = 0
        self.denominator = 1

    @classmethod
    def of(cls, parts: Iterable[Part]) -> "Tally":
        """Each run of parts with one factor is summed in short numbers, and multiplied once."""
        total = cls()
        for factor, alike in groupby(parts, itemgetter(2)):
            short = total if factor is WHOLE else cls()
            for weight, denominator, _ in alike:
                short.add(weight, denominator)
            if short is not total:
                total.add(short.total * factor.numerator, short.denominator * factor.denominator)
        return total

    def add(self, weight: Any, denominator: int) -> None:
        if denominator != self.denominator:
            times, left = divmod(denominator, self.denominator)
            if left:
                common = lcm(denominator, self.denominator)
                weight, denominator, times = (
                    weight * (common // denominator),
                    common,
                    common // self.denominator,
                )
            self.total *= times
            self.denominator = denominator
        self.total += weight

    @property
    def value(self) -> Fraction:
        return Fraction(self.total, self.denominator)


class Weights(Generic[_Key]):
    """A weight for each key, over one denominator."""

    __slots__ = ("by_key", "denominator")

    def __init__(self, by_key: dict[_Key, int], denominator: int) -> None:
        self.by_key = by_key
        self.denominator = denominator

    @classmethod
    def of(cls, parts: Iterable[tuple[Mapping[_Key, int], int]]) -> "Weights[_Key]":
        """The sum of several sets of weights, each with its own denominator."""
        parts = list(parts)
        common = lcm(*{denominator for _, denominator in parts})
        by_key: dict[_Key, int] = defaultdict(int)
        for weights, denominator in parts:
            times = common // denominator
            for key, weight in weights.items():
                by_key[key] += weight * times
        return cls(by_key, common)

    def gathered(self, key: Callable[[_Key], _Other]) -> "Weights[_Other]":
        by_key: dict[_Other, int] = defaultdict(int)
        for old, weight in self.by_key.items():
            by_key[key(old)] += weight
        return Weights(by_key, self.denominator)

    def chances(self) -> dict[_Key, Fraction]:
        return {key: Fraction(weight, self.denominator) for key, weight in self.by_key.items()}
