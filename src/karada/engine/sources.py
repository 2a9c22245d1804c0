"""Where a roller's totals come from: a seed, a list, or a person."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from itertools import product
from math import floor
from random import Random, SystemRandom
from typing import TYPE_CHECKING, NamedTuple

from karada.engine.dice import Check, Damage
from karada.words.errors import KaradaError
from karada.words.phrase import Phrase

if TYPE_CHECKING:
    from karada.engine.roller import Roller

Throw = tuple[int, tuple[int, ...]]  # the total, and the faces where they are known
_THREE_DICE: list[Throw] = [(sum(faces), faces) for faces in product(range(1, 7), repeat=3)]
_NEW_SEEDS = 10**9
# Keeps the longest log that one question can make to about a second of rolling.
MOST_EVENTS = 150_000


class Stop(Exception):
    """The player stops before this roll."""

    def __init__(self, roll: Check | Damage) -> None:
        self.roll = roll


class Wanted(NamedTuple):
    """A roll that someone at the table has to make."""

    dice: int
    roll: Check | Damage
    roller: "Roller"

    def describe(self) -> Phrase:
        if isinstance(self.roll, Check):
            return Phrase("dice.wanted.check", name=self.roll.name, target=self.roll.target)
        return Phrase("dice.wanted.damage", count=self.dice)

    def accept(self, total: int) -> int:
        low, high = self.dice, 6 * self.dice
        if not low <= total <= high:
            raise KaradaError(
                "dice.cannot_make", total=total, roll=self.describe(), low=low, high=high
            ).about("dice")
        return total


class Source(ABC):
    """The dice of one question, shared in turn by everyone in it."""

    seed: int | None = None
    events_left = MOST_EVENTS

    @abstractmethod
    def throw(self, dice: int, roll: Check | Damage, roller: "Roller") -> Throw: ...

    def spare(self) -> list[int]:
        """Totals that were given and not needed."""
        return []


class Seeded(Source):
    def __init__(self, seed: int | None = None) -> None:
        self.seed = SystemRandom().randrange(_NEW_SEEDS) if seed is None else seed
        # Only random() is promised to give the same numbers in every version of Python.
        self._random = Random(self.seed).random

    def die(self, sides: int) -> int:
        return int(self._random() * sides) + 1

    def throw(self, dice: int, roll: Check | Damage, roller: "Roller") -> Throw:
        if dice == 3:
            return _THREE_DICE[floor(self._random() * 216)]
        faces = tuple(self.die(6) for _ in range(dice))
        return sum(faces), faces


class TooFewDice(KaradaError):
    def __init__(self, wanted: Wanted, given: int) -> None:
        super().__init__("dice.too_few", number=given + 1, roll=wanted.describe())
        self.place = wanted.roller.name or None
        self.wanted = wanted
        self.field = "dice"


class Given(Source):
    """The players' own totals, in order. None stops the character whose roll it is."""

    def __init__(self, totals: Iterable[int | None]) -> None:
        self._totals = list(totals)
        self._used = 0

    def throw(self, dice: int, roll: Check | Damage, roller: "Roller") -> Throw:
        wanted = Wanted(dice, roll, roller)
        if self._used == len(self._totals):
            raise TooFewDice(wanted, self._used)
        total = self._totals[self._used]
        self._used += 1
        if total is None:
            raise Stop(roll)
        try:
            return wanted.accept(total), ()
        except KaradaError as error:
            raise error.about("dice", Phrase("dice.number", number=self._used)) from None

    def spare(self) -> list[int]:
        return [total for total in self._totals[self._used :] if total is not None]


class Asked(Source):
    """Asks for each total when it is needed. An answer of None stops."""

    def __init__(self, ask: Callable[[Wanted], int | None]) -> None:
        self._ask = ask

    def throw(self, dice: int, roll: Check | Damage, roller: "Roller") -> Throw:
        total = self._ask(Wanted(dice, roll, roller))
        if total is None:
            raise Stop(roll)
        return total, ()
