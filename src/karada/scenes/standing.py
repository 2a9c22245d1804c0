"""How one of a cast stands between tries, and what a try does to that."""

from fractions import Fraction
from functools import lru_cache
from typing import Any

from karada.engine.actor import Body
from karada.engine.outcomes import Outcome
from karada.feats import Fall
from karada.tuples import NamedTuple
from karada.words.numbers import Exact

PARTY = -1  # the last standing is the whole party's, for which a step for all is played
Burden = tuple[Fraction | None, int | None]  # a load, or else its level


class _Time(Fraction):
    """Remembers its hash. A fraction's is slow, and the solver asks for each of them thousands of times."""

    __slots__ = ("hashed",)
    hashed: int

    def __hash__(self) -> int:  # type: ignore[override]  # typeshed has none on `Rational`
        return self.hashed


@lru_cache(maxsize=1 << 16)
def time_of(seconds: Exact) -> Exact:
    """Equal times are the same object, which a tuple compares at once."""
    if seconds.denominator == 1:
        return int(seconds)
    time = _Time(seconds)
    time.hashed = hash(Fraction(seconds))
    return time


@lru_cache(maxsize=1 << 16)
def time_after(clock: Exact, seconds: Exact, latest: Exact) -> Exact:
    """Clocks stop at the `latest` time that has to be told apart."""
    return time_of(min(clock + seconds, latest))


class Standing(NamedTuple):
    fatigue: int = 0
    damage: int = 0
    burden: Burden | None = None  # once it is no longer the sheet's
    luck_used: int = 0
    drowned: bool = False
    out: Outcome | None = None  # with which they left the scene
    # While they have yet to get through this step: how their last try ended, and at which step that was.
    pending: Outcome | None = None
    step: int = 0
    has_led: bool = False  # whether they got through the step before, and so are none of the "others"
    clock: Exact = 0  # since this step began. The party's counts from the start of the scene
    as_helper: Any = None  # their `Standing` at the start of the step, if they were able then
    falls: tuple[Fall, ...] = ()  # to take, as a passenger
    way: int = 0  # of the `step`, by which their last try ended so

    def is_able(self, body: Body) -> bool:
        return not (self.out or self.drowned) and self.damage < body.hp

    def roughly(self, body: Body) -> "Standing":
        """With the least fatigue and damage that leave them just as tired, wounded, spent or down."""
        return tuple.__new__(Standing, _marks_passed(self.fatigue, self.damage, body) + self[2:])


@lru_cache(maxsize=1 << 14)
def _marks_passed(fatigue: int, damage: int, body: Body) -> tuple[int, int]:
    return (
        int(max(mark for mark in (0, body.tired_at, body.fp) if mark <= fatigue)),
        int(max(mark for mark in (0, body.wounded_at, body.hp) if mark <= damage)),
    )


class TryEnd(NamedTuple):
    """All that a scene needs to know of a try that is over."""

    outcome: Outcome
    leg: int
    fatigue: int
    damage: int
    seconds: Exact
    luck_used: int
    load: Fraction | None  # after shedding
    falls: tuple[tuple[str, Fall], ...]  # by passenger


class Effect(NamedTuple):
    """What a try does to one of those in it."""

    fatigue: int = 0
    damage: int = 0
    seconds: Exact = 0
    luck_used: int = 0
    burden: Burden | None = None
    falls: tuple[Fall, ...] | None = None
    drowned: bool | None = None
    is_through: bool = False
    has_led: bool = False
    failure: Outcome | None = None
    is_their_own: bool = True  # a failure on another's behalf counts only if it leaves them unable
    step: int = 0
    way: int = 0

    def on(self, was: Standing, body: Body, latest: Exact) -> Standing:
        now = Standing(
            max(0, min(body.fp, was.fatigue + self.fatigue)),
            max(0, was.damage + self.damage),
            self.burden or was.burden,
            was.luck_used + self.luck_used,
            was.drowned if self.drowned is None else self.drowned,
            was.out,
            None if self.is_through else was.pending,
            0 if self.is_through else was.step,
            was.has_led or self.has_led,
            time_after(was.clock, self.seconds, latest) if self.seconds else was.clock,
            was.as_helper,
            was.falls if self.falls is None else self.falls,
            0 if self.is_through else was.way,
        )
        if self.failure and self.is_their_own:
            return now._replace(pending=self.failure, step=self.step, way=self.way)
        if self.failure and not now.is_able(body):
            return now._replace(out=self.failure, step=self.step, way=self.way)
        return now
