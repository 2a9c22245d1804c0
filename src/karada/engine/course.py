"""What a feat is made of: ground or time to get through, and cues that fall due on the way."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from heapq import merge
from itertools import repeat
from math import lcm
from typing import NamedTuple

from karada.engine.actor import Actor, Beat, Condition
from karada.engine.dice import SuccessRoll
from karada.words.numbers import Exact, ratio, simplest
from karada.words.phrase import Phrase

_FEW = 100  # ticks of one cue


class Place(NamedTuple):
    """How far along a leg, and its clock. Time that is lost waiting is not on the clock."""

    metres: Exact = 0
    seconds: Exact = 0


class Cue(NamedTuple):
    """A beat that falls due at `first` and then `every` so many metres or seconds."""

    beat: Beat | Callable[[Place], Beat]
    first: Exact | None = 0  # None is the finish
    every: Exact = 0  # 0 is just once
    timed: bool = False
    at_finish: bool = False  # whether it is played there too, where it can no longer end the feat
    but_not_every: Exact = 0


class Course(NamedTuple):
    """Whoever lasts through its `metres`, or with none its `seconds`, succeeds.

    Cues that fall due together are played in order. A pause tells them apart by that order, so one
    that a heavier load would bring in keeps its place as None.
    """

    cues: tuple[Cue | None, ...] = ()
    metres: Exact = 0
    speed: Exact | Callable[[Condition], Exact] = 0
    seconds: Exact = 0
    has_a_time: bool = True  # not where the rules give no speed
    tells_speed: bool = True  # whether a log says when it changes
    checks: Mapping[Phrase, SuccessRoll] = {}  # by purpose
    whole: "dict[Exact, Stretch] | None" = None  # to keep the stretch from its start in, at each speed

    def stretch(self, origin: Place, cue: int, speed: Exact) -> "Stretch":
        if cue or self.whole is None or any(origin):
            return Stretch(self, origin, cue, speed)
        return self.whole.get(speed) or self.whole.setdefault(speed, Stretch(self, origin, cue, speed))


class Ruler(NamedTuple):
    """Counts a stretch at one speed in whole ticks, since fractions are slow."""

    origin: Place
    speed: Exact = 0
    ticks: int = 1  # to a metre or, with no speed, to a second

    def place(self, at: int) -> Place:
        metres, seconds = self.origin
        further = ratio(at, self.ticks)
        if self.speed:
            return Place(metres + further, seconds + ratio(further, self.speed))
        return Place(metres, seconds + further)

    @property
    def seconds_a_tick(self) -> Fraction:
        return Fraction(1, self.ticks * (self.speed or 1))


Tick = tuple[int, int, Beat]  # where on the ruler, which cue, and its beat


class Stretch:
    """The rest of a course at one speed. At `origin` itself, the cues before `cue` have been played."""

    __slots__ = ("_cue", "_few", "_marks", "end", "ruler")

    def __init__(self, course: Course, origin: Place, cue: int, speed: Exact) -> None:
        metres, seconds = origin
        end = course.metres - metres if speed else course.seconds - seconds
        marks = []
        ticks = end.denominator
        for index, each in enumerate(course.cues):
            if each:
                scale = speed if speed and each.timed and (each.first or each.every or seconds) else 1
                first = (
                    end if each.first is None else (each.first - (seconds if each.timed else metres)) * scale
                )
                every = each.every * scale
                ticks = lcm(ticks, first.denominator, every.denominator)
                marks.append((index, each, first, every))
        self.ruler = Ruler(origin, speed, ticks)
        self.end = int(end * ticks)
        self._cue = cue
        self._marks = marks
        self._few: list[Tick] = []

    def ticks(self) -> Iterator[Tick]:
        """Lazy, since a course can be far longer than anyone lasts. A few are kept for the next to go."""
        if self._few:
            return iter(self._few)
        ticks = merge(*[self._ticks_of(*mark) for mark in self._marks])
        room = _FEW * self.ruler.ticks
        if all(
            not callable(cue.beat) and self.end <= room * every for _, cue, _, every in self._marks if every
        ):
            self._few = list(ticks)
            return iter(self._few)
        return ticks

    def _ticks_of(self, index: int, cue: Cue, first: Exact, every: Exact) -> Iterator[Tick]:
        start, step, end = int(first * self.ruler.ticks), int(every * self.ruler.ticks), self.end
        earliest = int(index < self._cue)
        if start < earliest:
            if not step:
                return
            start = earliest + (start - earliest) % step
        # What is played just once, short of the finish, is still played where there is no ground at all.
        last = end if cue.at_finish or not (step or end or cue.first) else end - 1
        due = range(start, (last if step else min(start, last)) + 1, step or 1)
        if isinstance(cue.beat, tuple) and not cue.but_not_every:
            arrives = cue.at_finish and end in due
            yield from zip(due[:-1] if arrives else due, repeat(index), repeat(cue.beat))
            due = due[-1:] if arrives else due[:0]
        for at in due:
            place = self.ruler.place(at) if cue.but_not_every or callable(cue.beat) else Place()
            if not (cue.but_not_every and place[cue.timed] % cue.but_not_every == 0):
                played = cue.beat(place) if callable(cue.beat) else cue.beat
                yield at, index, (_arrive, played) if cue.at_finish and at == end else played

    def further(self, at: int, metres: Exact) -> Place:
        here, there = self.ruler.place(at), simplest(metres)
        return Place(here.metres + there, here.seconds + ratio(there, self.ruler.speed)) if there else here


def _arrive(actor: Actor, rule: Callable[..., object], arguments: tuple[object, ...]) -> None:
    """Arrival wins: what is paid at the finish spoils nothing."""
    rule(actor, *arguments)
