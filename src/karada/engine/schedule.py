"""What a feat is made of: beats, placed along its course before any die is thrown."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple, TypeVarTuple

from karada.engine.dice import Check, Damage, Grade
from karada.words.numbers import Exact

SUCCESS = "success"
STOPPED = "stopped"


class Body(NamedTuple):
    """The pools, and how much of them is gone."""

    fp: int
    hp: int
    fatigue: int
    damage: int


class End(NamedTuple):
    """A beat's word that the feat is over, `further` along the course, with a fall's dice to throw."""

    outcome: str
    fall: Damage | None = None
    further: Exact = 0


class Actor(ABC):
    """All that a beat may ask or do. The roller answers with dice; the solver tries every answer.

    Fatigue is read only through `spent`, so a beat does the same for everyone whose pool it does not empty.
    """

    __slots__ = ("_fatigue", "damage", "fp", "hp", "waited")

    def __init__(self, body: Body) -> None:
        self.fp, self.hp, self._fatigue, self.damage = body
        self.waited = 0

    @abstractmethod
    def passes(self, check: Check) -> bool:
        """Roll, where only success or failure matters."""

    @abstractmethod
    def tries(self, check: Check) -> Grade:
        """Roll, where a fumble matters too. A critical comes back as a success."""

    @abstractmethod
    def deal(self, dice: Damage | None) -> None:
        """Deal damage to something else, or with None, start again from none dealt."""

    def note(self, event: str | None, fatigue: int = 0, damage: int = 0) -> None:  # noqa: B027
        """Tell the log, if there is one. `event` is a catalogue key."""

    def tire(self, points: int, event: str | None = None) -> None:
        """Spend fatigue, as far as the pool allows."""
        if points > self.fp - self._fatigue:
            points = self.fp - self._fatigue
        self._fatigue += points
        self.note(event, points)

    def recover(self, points: int) -> None:
        points = min(points, self._fatigue)
        self._fatigue -= points
        self.note(None, -points)

    def hurt(self, points: int, event: str | None = None) -> None:
        self.damage += points
        self.note(event, 0, points)

    def wait(self, seconds: int) -> None:
        """Lose time that the schedule did not plan for."""
        self.waited += seconds

    def hold_out(self, seconds: int, event: str) -> None:
        """Wait at a point of fatigue a second, for as long as the pool allows."""
        seconds = min(seconds, self.fp - self._fatigue)
        self.wait(seconds)
        self.tire(seconds, event)

    @property
    def spent(self) -> bool:
        return self._fatigue >= self.fp


# A rule with its arguments. Equal beats share one calculation, so keep place and time out of them.
Beat = tuple[Callable[..., "Sequel"], tuple[Hashable, ...]]
# A rule ends the feat, or hands on to another beat at the same place, or lets the schedule go on.
# Write a loop as a beat that hands on to itself. Each turn of it must spend something finite.
Sequel = End | Beat | None
_Arguments = TypeVarTuple("_Arguments")


def beat(rule: Callable[[Actor, *_Arguments], Sequel], *arguments: *_Arguments) -> Beat:
    return rule, arguments


# A beat and how far along it comes, in the feat's own measure: metres for a run, seconds for a climb.
Tick = tuple[Exact, Beat]


class Place(NamedTuple):
    metres: Exact
    seconds: Exact | None  # None where the rules give no speed


def _on_the_spot(_at: Exact) -> Place:
    return Place(0, 0)


class Schedule(NamedTuple):
    """Lazy ticks, in order. Whoever lasts through them all reaches `length`, and succeeds."""

    ticks: Callable[[], Iterable[Tick]]
    length: Exact = 0
    place: Callable[[Exact], Place] = _on_the_spot


def at_once(*beats: Beat) -> Schedule:
    """A feat that takes no time and covers no ground."""
    return Schedule(lambda: [(0, each) for each in beats])
