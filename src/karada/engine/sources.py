"""Where a roller's totals come from: a seed, or the players' own dice."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from itertools import product
from math import floor
from random import Random, SystemRandom

from karada.engine.dice import Dice, SuccessRoll
from karada.words.errors import KaradaError
from karada.words.phrase import Phrase

Throw = tuple[int, tuple[int, ...]]  # the total, and the faces where they are known
_THREE_DICE: list[Throw] = [(sum(faces), faces) for faces in product(range(1, 7), repeat=3)]
_NEW_SEEDS = 10**9
# Keeps the longest log that one question can make to about a second of rolling.
MOST_EVENTS = 150_000


class TooManyRolls(KaradaError):
    """So many `members` of a party would have been got through."""

    def __init__(
        self,
        key: str = "work.too_many_rolls",
        most: int = MOST_EVENTS,
        advice: Phrase | None = None,
        members: int = 0,
    ) -> None:
        super().__init__(key, most=most, advice=advice or Phrase("fits.unknown"))
        self.most, self.members = most, members


class Stop(Exception):
    """The feat waits before this roll."""

    def __init__(self, roll: Dice) -> None:
        self.roll = roll


def describe(roll: Dice) -> Phrase:
    if isinstance(roll, SuccessRoll):
        return Phrase("dice.wanted.check", name=roll.name, target=roll.target)
    return Phrase("dice.wanted.damage", count=roll.dice)


def accept(roll: Dice, total: int) -> int:
    low, high = roll.dice, 6 * roll.dice
    if not low <= total <= high:
        raise KaradaError("dice.cannot_make", total=total, roll=describe(roll), low=low, high=high).about(
            "dice"
        )
    return total


class Source(ABC):
    """The dice of one question, shared in turn by everyone in it."""

    seed: int | None = None
    events_left = MOST_EVENTS

    @abstractmethod
    def throw(self, roll: Dice) -> Throw:
        """May raise `Stop`."""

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

    def throw(self, roll: Dice) -> Throw:
        if roll.dice == 3:
            return _THREE_DICE[floor(self._random() * 216)]
        faces = tuple(self.die(6) for _ in range(roll.dice))
        return sum(faces), faces


class TooFewDice(KaradaError):
    def __init__(self, roll: Dice, given: int) -> None:
        super().__init__("dice.too_few", number=given + 1, roll=describe(roll))
        self.roll = roll
        self.field = "dice"


class Given(Source):
    """The players' own totals, in order. None stops the character whose roll it is."""

    def __init__(self, totals: Iterable[int | None]) -> None:
        self._totals = list(totals)
        self._used = 0

    def throw(self, roll: Dice) -> Throw:
        if self._used == len(self._totals):
            raise TooFewDice(roll, self._used)
        total = self._totals[self._used]
        self._used += 1
        if total is None:
            raise Stop(roll)
        try:
            return accept(roll, total), ()
        except KaradaError as error:
            raise error.about("dice", Phrase("dice.number", number=self._used)) from None

    def spare(self) -> list[int]:
        return [total for total in self._totals[self._used :] if total is not None]


class Scripted(Source):
    """Throws that are known already, and then a stop."""

    def __init__(self, throws: Iterable[Throw] = ()) -> None:
        self._throws = list(throws)[::-1]

    def throw(self, roll: Dice) -> Throw:
        if not self._throws:
            raise Stop(roll)
        total, faces = self._throws.pop()
        return accept(roll, total), faces

    def spare(self) -> list[int]:
        return [total for total, _ in reversed(self._throws)]
