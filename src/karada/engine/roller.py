"""Reads a schedule with real dice, and keeps a log."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from karada.engine.dice import PASSING, Check, Damage, Grade, Roll
from karada.engine.schedule import STOPPED, SUCCESS, Actor, Body, End, Place, Schedule, Sequel, Tick
from karada.engine.sources import MOST_EVENTS, Source, Stop
from karada.words.errors import KaradaError
from karada.words.numbers import Exact


class Thrown(NamedTuple):
    at: Exact
    waited: int
    roll: Check | Damage
    total: int
    faces: tuple[int, ...]


class Noted(NamedTuple):
    at: Exact
    waited: int
    event: str | None
    fatigue: int
    damage: int


Event = Thrown | Noted
_THROWN = Check, Damage
_EVENTS_IN_A_PLAN = 10  # planning and explaining a leg takes as long as this many rolls


class Roller(Actor):
    """One character's way through one schedule."""

    __slots__ = ("_log", "at", "dealt", "name", "outcome", "schedule", "source", "start", "unthrown")

    def __init__(self, schedule: Schedule, body: Body, source: Source, name: str = "") -> None:
        super().__init__(body)
        self.schedule = schedule
        self.start = body
        self.source = source
        self.name = name
        self.at: Exact = 0
        self.dealt = 0
        self._log: list[tuple[Any, ...]] = []  # events as plain tuples, which are far quicker to make
        self.outcome: str | None = None
        self.unthrown: Check | Damage | None = None  # the roll that the player stopped before

    def play(self) -> None:
        self.source.events_left -= _EVENTS_IN_A_PLAN
        self.play_ticks(self.schedule.ticks())
        if self.outcome is None:
            self.at, self.outcome = self.schedule.length, SUCCESS

    def play_ticks(self, ticks: Iterable[Tick]) -> None:
        """Play on, until the ticks run out or one of them sets `outcome`."""
        log = self._log
        longest = len(log) + self.source.events_left
        try:
            for self.at, (rule, arguments) in ticks:
                if (sequel := rule(self, *arguments)) and self._follow(sequel, longest):
                    break
        except Stop as stop:
            self.outcome, self.unthrown = STOPPED, stop.roll
        self.source.events_left = longest - len(log)
        self._check_length(longest)

    def _follow(self, sequel: Sequel, longest: int) -> bool:
        """Play what a beat handed on to. True if the feat is over."""
        while sequel and not isinstance(sequel, End):
            self._check_length(longest)
            rule, arguments = sequel
            sequel = rule(self, *arguments)
        if sequel:
            self.at += sequel.further
            if sequel.fall:
                self.hurt(self._throw_damage(sequel.fall))
            self.outcome = sequel.outcome
        return bool(sequel)

    def _check_length(self, longest: int) -> None:
        if len(self._log) > longest:
            raise KaradaError("work.too_many_rolls", most=MOST_EVENTS)

    @property
    def logged(self) -> int:
        return len(self._log)

    def log(self, start: int = 0) -> list[Event]:
        return [
            Thrown(*event) if isinstance(event[2], _THROWN) else Noted(*event) for event in self._log[start:]
        ]

    @property
    def rolls(self) -> list[Roll]:
        return [roll.rolls[total] for _, _, roll, total, _ in self._log if type(roll) is Check]

    @property
    def totals(self) -> list[int]:
        return [total for _, _, roll, total, _ in self._log if isinstance(roll, _THROWN)]

    @property
    def fatigue(self) -> int:
        return self._fatigue

    @property
    def fatigue_left(self) -> int:
        return self.fp - self._fatigue

    @property
    def body(self) -> Body:
        return Body(self.fp, self.hp, self.fatigue, self.damage)

    @property
    def place(self) -> Place:
        metres, seconds = self.schedule.place(self.at)
        return Place(metres, None if seconds is None else seconds + self.waited)

    def passes(self, check: Check) -> bool:
        total, faces = self.source.throw(3, check, self)  # `_throw`, without the call: this is most rolls
        self._log.append((self.at, self.waited, check, total, faces))
        return total <= check.highest_pass

    def tries(self, check: Check) -> Grade:
        grade = check.grades[self._throw(3, check)]
        return Grade.SUCCESS if grade in PASSING else grade

    def deal(self, dice: Damage | None) -> None:
        self.dealt = self._throw_damage(dice) if dice else 0

    def note(self, event: str | None, fatigue: int = 0, damage: int = 0) -> None:
        self._log.append((self.at, self.waited, event, fatigue, damage))

    def _throw_damage(self, damage: Damage) -> int:
        return damage.of(self._throw(damage.dice, damage))

    def _throw(self, dice: int, roll: Check | Damage) -> int:
        total, faces = self.source.throw(dice, roll, self)
        self._log.append((self.at, self.waited, roll, total, faces))
        return total
