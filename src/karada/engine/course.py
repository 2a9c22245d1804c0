"""What a feat is made of: ground or time to get through, and cues that fall due on the way."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from heapq import merge
from itertools import chain, repeat
from math import lcm

from karada.engine.actor import Actor, Beat, Carried, Condition
from karada.engine.dice import SuccessRoll
from karada.tuples import NamedTuple
from karada.words.numbers import Exact, ratio, simplest
from karada.words.phrase import Phrase

_FEW = 500  # ticks of one cue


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
    runs_on: bool = False  # whether it counts from the start of the feat, where that has several stretches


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
    behind: Exact | None = None  # if it goes on with the feat of the leg before, the metres of that so far
    goes_on: bool = False  # whether the next leg does so, and this one's end is no finish
    whole: "dict[Exact, Stretch] | None" = None  # to keep the stretch from its start in, at each speed
    # The same leg for someone who has shed gear or been given a hand, from the next cue on.
    instead: "Callable[[Carried], Course] | None" = None

    def for_one(self, carried: Carried) -> "Course":
        return self.instead(carried) if self.instead else self

    def rhythm(self) -> "Rhythm | None":
        """None if the whole of its clock may be read."""
        cues = [cue for cue in self.cues if cue]
        if not self.metres or self.goes_on or self.instead or any(callable(cue.beat) for cue in cues):
            return None
        timers = [cue for cue in cues if cue.timed]
        periods = [period for cue in timers for period in (cue.every, cue.but_not_every) if period]
        parts = lcm(*[period.denominator for period in periods])
        return Rhythm(
            max((cue.first or 0 for cue in timers), default=0),
            ratio(lcm(*[int(period * parts) for period in periods]), parts) if periods else 0,
        )

    def stretch(self, origin: Place, cue: int, speed: Exact, earlier: Exact = 0) -> "Stretch":
        """`earlier` is the clock of the legs that this one goes on from."""
        if cue or earlier or self.whole is None or any(origin):
            return Stretch(self, origin, cue, speed, earlier)
        return self.whole.get(speed) or self.whole.setdefault(speed, Stretch(self, origin, cue, speed))


class Rhythm(NamedTuple):
    """Once a course's clock is past `settled`, its timers come round every `period`, or never again."""

    settled: Exact
    period: Exact

    def wound_back(self, place: Place) -> Place:
        """With an early clock that no cue can tell from its own."""
        if (past := place.seconds - self.settled) <= 0:
            return place
        return Place(place.metres, self.settled + (past % self.period or self.period if self.period else 1))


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

    __slots__ = ("_before", "_cue", "_few", "_goes_on", "_joins", "_marks", "end", "ruler")

    def __init__(self, course: Course, origin: Place, cue: int, speed: Exact, earlier: Exact = 0) -> None:
        metres, seconds = origin
        end = course.metres - metres if speed else course.seconds - seconds
        before = self._before = Place(course.behind or 0, earlier)
        marks = []
        ticks = end.denominator
        for index, each in enumerate(course.cues):
            if each:
                scale = speed if speed and each.timed and (each.first or each.every or seconds) else 1
                passed = origin[each.timed] + (before[each.timed] if each.runs_on else 0)
                first = end if each.first is None else (each.first - passed) * scale
                every = each.every * scale
                ticks = lcm(ticks, first.denominator, every.denominator)
                marks.append((index, each, first, every))
        self.ruler = Ruler(origin, speed, ticks)
        self.end = end.numerator * ticks // end.denominator
        self._cue = cue
        self._goes_on = course.goes_on
        self._joins = course.behind is not None and not any(origin)  # what was due here has been played
        self._marks = marks
        self._few: list[Tick] = []

    def ticks(self) -> Iterator[Tick]:
        """Lazy, since a course can be far longer than anyone lasts. A few are kept for the next to go."""
        if self._few:
            return iter(self._few)
        by_cue = [self._ticks_of(*mark) for mark in self._marks]
        room = _FEW * self.ruler.ticks
        if not any(self.ruler.origin) and all(
            not callable(cue.beat) and self.end <= room * every for _, cue, _, every in self._marks if every
        ):
            self._few = sorted(chain(*by_cue))
            return iter(self._few)
        return merge(*by_cue)

    def _ticks_of(self, index: int, cue: Cue, first: Exact, every: Exact) -> Iterator[Tick]:
        ticks, end = self.ruler.ticks, self.end
        start, step = (
            first.numerator * ticks // first.denominator,
            every.numerator * ticks // every.denominator,
        )
        earliest = int(index < self._cue or (cue.runs_on and self._joins))
        if start < earliest:
            if not step:
                return
            start = earliest + (start - earliest) % step
        # What is played just once, short of the finish, is still played where there is no ground at all.
        at_the_end = cue.at_finish or cue.first is None or (cue.runs_on and self._goes_on)
        last = end if at_the_end or not (step or end or cue.first) else end - 1
        due = range(start, (last if step else min(start, last)) + 1, step or 1)
        arrives = cue.at_finish and not self._goes_on and end in due
        if isinstance(cue.beat, tuple) and not cue.but_not_every:
            yield from zip(due[:-1] if arrives else due, repeat(index), repeat(cue.beat))
            due = due[-1:] if arrives else due[:0]
        for at in due:
            place = self.ruler.place(at) if cue.but_not_every or callable(cue.beat) else Place()
            if not cue.but_not_every or (self._before[cue.timed] + place[cue.timed]) % cue.but_not_every:
                played = cue.beat(place) if callable(cue.beat) else cue.beat
                yield at, index, (_arrive, played) if arrives and at == end else played

    def further(self, at: int, metres: Exact) -> Place:
        here, there = self.ruler.place(at), simplest(metres)
        return Place(here.metres + there, here.seconds + ratio(there, self.ruler.speed)) if there else here


def _arrive(actor: Actor, rule: Callable[..., object], arguments: tuple[object, ...]) -> None:
    """Arrival wins: what is paid at the finish spoils nothing."""
    rule(actor, *arguments)
