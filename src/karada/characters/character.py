"""A character. It holds only what was given, and its derived attributes are the page's figures."""

from dataclasses import replace
from typing import Any, Self

from karada.books.book import Book
from karada.books.page import PAGE
from karada.books.scope import Scope
from karada.books.stats import FIELDS, Stats
from karada.books.terms import BASIC_MOVE


class Character(Stats):
    """Pools, Move and skills left as None follow from the attributes. `move` is unloaded."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.fatigue and self.fatigue > self.max_fp:
            raise FIELDS["fatigue"].error("character.past_pool", fatigue=self.fatigue, pool=self.max_fp)

    def but(self, **changes: Any) -> Self:
        """A changed copy. A weight replaces a load level and the reverse; fatigue shrinks with its pool."""
        if "load" in changes or "encumbrance" in changes:
            changes = {"load": None, "encumbrance": None} | changes
        if "fatigue" in changes or not self.fatigue:
            return replace(self, **changes)
        rested = replace(self, **changes, fatigue=0)
        return replace(rested, fatigue=min(self.fatigue, rested.max_fp))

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


def after_cost(book: Book, who: Character, fatigue: int = 0, damage: int = 0) -> Character:
    """With points lost, or regained where negative, as far as the pools allow."""
    pool = Scope(book, who).body.fp
    return who.but(fatigue=max(0, min(pool, who.fatigue + fatigue)), damage=max(0, who.damage + damage))
