"""A character. It holds only what was given, and its derived attributes are the page's figures."""

from collections.abc import Mapping
from fractions import Fraction
from math import inf
from typing import Any, Self

from karada.books.book import Book
from karada.books.page import PAGE
from karada.books.scope import Scope
from karada.books.shelf import BOOKS
from karada.books.stats import FIELDS, Stats
from karada.books.terms import BASIC_MOVE
from karada.books.typed_units import value_in
from karada.inputs.quantities import Bare
from karada.records import replace

LISTS = ("traits", "other_skills")  # what is given for these adds to a sheet's
WEIGHTS = ("load", "body_weight")


class Character(Stats):
    """Pools, Move and skills left as None follow from the attributes. `move` is unloaded."""

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in WEIGHTS:
            if isinstance(
                weight := getattr(self, name), Bare
            ):  # a sheet's is in kilograms, whatever the book
                vars(self)[name] = Fraction(weight)
        if self.fatigue:
            _check_fatigue(self, largest_pool(self, self.fatigue))

    def but(self, **changes: Any) -> Self:
        """A changed copy. A weight replaces a load level and the reverse; fatigue shrinks with its pool."""
        if "load" in changes or "encumbrance" in changes:
            changes = {"load": None, "encumbrance": None} | changes
        if "fatigue" in changes or not self.fatigue:
            return replace(self, **changes)
        rested = replace(self, **changes, fatigue=0)
        return replace(rested, fatigue=min(self.fatigue, largest_pool(rested, self.fatigue)))

    @property
    def members(self) -> tuple["Character", ...]:
        return (self,)

    @property
    def max_fp(self) -> int:
        return Scope(PAGE, self).body.fp

    @property
    def max_hp(self) -> int:
        return Scope(PAGE, self).body.hp

    @property
    def unloaded_move(self) -> int:
        return Scope(PAGE, self).whole(BASIC_MOVE)

    @property
    def load_level(self) -> int:
        return Scope(PAGE, self).load_level


def largest_pool(who: Character, enough: float = inf) -> int:
    """A character may be played by any book. The others are not loaded if the page's pool is `enough`."""
    usual = who.max_fp
    return usual if usual >= enough else max(Scope(book, who).body.fp for book in BOOKS.values())


def _check_fatigue(who: Character, pool: int) -> None:
    if who.fatigue > pool:
        raise FIELDS["fatigue"].error("character.past_pool", fatigue=who.fatigue, pool=pool)


def changed(book: Book, who: Character, changes: Mapping[str, Any]) -> Character:
    """As `Character.but`, held to this book's pool."""
    for name in LISTS:
        if changes.get(name) is not None:
            changes = {**changes, name: [getattr(who, name), changes[name]]}
    for name in WEIGHTS:
        if changes.get(name) is not None:
            changes = {**changes, name: value_in(book, FIELDS[name], changes[name])}
    after = who.but(**changes)
    if "fatigue" in changes:
        _check_fatigue(after, Scope(book, after).body.fp)
    return after_cost(book, after) if after.fatigue else after


def after_cost(book: Book, who: Character, fatigue: int = 0, damage: int = 0) -> Character:
    """With points lost, or regained where negative, as far as the pools allow."""
    pool = Scope(book, who).body.fp
    return who.but(
        fatigue=max(0, min(pool, min(pool, who.fatigue) + fatigue)), damage=max(0, who.damage + damage)
    )
