"""Where pursuers draw level with a quarry, over every way that each of them can go.

The quarry's tree is walked once. A pursuer's stride that draws level with it is struck out, with all that
follows from that stride, until the walk backs up again. The work thus goes by the meetings, and not by the
pairs of trails. Given the quarry's trail the pursuers are independent, so what is left of each multiplies.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import prod
from typing import NamedTuple

from karada.engine.budget import LOOKING_ALONG_A_LANE, MEETING, Budget
from karada.engine.paths import Stride


class Pack(NamedTuple):
    """So many pursuers who are alike."""

    root: Stride
    size: int


class _Lane(NamedTuple):
    """The pursuers' strides over the same ground at the same pace, the earliest first."""

    start: int
    end: int
    pace: int
    offsets: list[int]
    numbers: list[int]


class _Field:
    """Every pursuer's strides, numbered so that those which follow from one come straight after it."""

    def __init__(self, packs: Sequence[Pack]) -> None:
        self.strides: list[Stride] = []
        self.pack: list[int] = []
        self.roots: list[int] = []
        for index, (root, _) in enumerate(packs):
            self.roots.append(len(self.strides))
            pending = [root]
            while pending:
                self.strides.append(stride := pending.pop())
                pending += stride.onward
            self.pack += [index] * (len(self.strides) - len(self.pack))
        self.past = [0] * len(self.strides)  # the first number that does not follow from each
        alike: dict[tuple[int, int, int], list[tuple[int, int]]] = defaultdict(list)
        for number, stride in reversed(list(enumerate(self.strides))):
            past = number + 1
            for _ in stride.onward:
                past = self.past[past]
            self.past[number] = past
            alike[stride.start, stride.end, stride.pace].append((stride.offset, number))
        self.lanes = [
            _Lane(*ground, *map(list, zip(*sorted(its), strict=True))) for ground, its in alike.items()
        ]


class _Reaching(dict[int, int]):
    """For each stride, how much of its weight ever gets to one place."""

    def __init__(self, field: _Field, place: int, budget: Budget) -> None:
        self._field, self._place, self._budget = field, place, budget

    def __missing__(self, first: int) -> int:
        strides, past = self._field.strides, self._field.past
        number, weight, looked = first, 0, 0
        while number < past[first]:
            looked += 1
            if strides[number].end >= self._place:
                number, weight = past[number], weight + strides[number].weight
            else:
                number += 1
        self._budget.charge(2 + looked / 2)
        self[first] = weight
        return weight


class Meetings:
    """`caught` is by place. It, `escaped` and `stalemate` are weights out of `out_of`."""

    def __init__(self, quarry: Stride, packs: Sequence[Pack], budget: Budget) -> None:
        self._budget = budget
        self._field = field = _Field(packs)
        self._sizes = [size for _, size in packs]
        self._left = [root.weight for root, _ in packs]  # of each pack's weight, what has not drawn level
        self._struck: list[list[int]] = [[] for _ in packs]
        self._is_struck = bytearray(len(field.strides))
        self._uncaught = self._none_of(self._left)
        self._gaining: dict[tuple[int, int, int, bool], list[tuple[_Lane, int, int]]] = {}
        self._passing: dict[int, list[_Lane]] = {}
        self._reaching: dict[int, _Reaching] = {}
        # A place is a fraction over a difference of paces. Two that differ do so within this many bits.
        self._bits = 2 * max(stride.pace for stride in _all_of(quarry)).bit_length()
        self._places: dict[int, tuple[int, int]] = {}
        self._caught: dict[int, int] = defaultdict(int)
        self.escaped = self.stalemate = 0
        self.out_of = quarry.weight * self._uncaught
        walk = [self._follow(quarry)]  # a long run is too deep for recursion
        while walk:
            if stride := next(walk[-1], None):
                walk.append(self._follow(stride))
            else:
                walk.pop()

    @property
    def caught(self) -> list[tuple[Fraction, int]]:
        return [(Fraction(*self._places[key]), ways) for key, ways in sorted(self._caught.items()) if ways]

    def _none_of(self, left: Sequence[int]) -> int:
        return prod(map(pow, left, self._sizes))

    def _follow(self, stride: Stride) -> Iterator[Stride]:
        """Gives each stride that comes next, with all that meets the quarry before it struck out."""
        left, uncaught, counts = self._left[:], self._uncaught, list(map(len, self._struck))
        seen = self._move(stride)
        if stride.stopping and self._uncaught:
            self._stop(stride)
        waiting = stride.weight - stride.stopping
        for time, weight in sorted(stride.finishing):
            seen = self._stand(stride.end, seen, time - 1, waiting)  # a tie at the finish is the quarry's
            self.escaped += weight * self._uncaught
            waiting -= weight
        for onward in sorted(stride.onward, key=_departure):
            seen = self._stand(stride.end, seen, _departure(onward), waiting)
            if self._uncaught:
                yield onward
            waiting -= onward.weight
        if uncaught != self._uncaught:
            past = self._field.past
            for struck, count in zip(self._struck, counts, strict=True):
                for number in struck[count:]:
                    self._is_struck[number : past[number]] = bytes(past[number] - number)
                del struck[count:]
            self._left, self._uncaught = left, uncaught

    def _move(self, stride: Stride) -> int:
        """Gives the time up to which those who reach its end have been seen to."""
        offset, pace, is_struck, bits = stride.offset, stride.pace, self._is_struck, self._bits
        lanes, met, looked = self._lanes_gaining_on(stride), [], 0
        for (_, _, its_pace, offsets, numbers), least, most in lanes:
            first, past = bisect_right(offsets, offset + least), bisect_right(offsets, offset + most)
            if first < past:
                gaining, looked = pace - its_pace, looked + past - first
                met += [
                    (((its - offset) << bits) // gaining, number, its - offset, gaining)
                    for its, number in zip(offsets[first:past], numbers[first:past], strict=True)
                    if not is_struck[number]
                ]
        self._budget.charge(LOOKING_ALONG_A_LANE * (5 + len(lanes) + looked / 10) + MEETING * len(met))
        met.sort()
        for key, number, late, gaining in met:
            if self._strike(number):
                self._places[key] = late, gaining
                self._count(key, stride.weight)
        return offset + pace * stride.end - bool(stride.finishing)

    def _lanes_gaining_on(self, stride: Stride) -> list[tuple[_Lane, int, int]]:
        """Each with how much later than its own an offset meets it: over one figure, and up to another."""
        start, end, pace, finishes = key = stride.start, stride.end, stride.pace, bool(stride.finishing)
        if key not in self._gaining:
            self._budget.charge(len(self._field.lanes) / 2)
            self._gaining[key] = [
                (
                    lane,
                    (pace - lane.pace) * max(start, lane.start),
                    (pace - lane.pace) * min(end, lane.end) - (finishes and end <= lane.end),
                )
                for lane in self._field.lanes
                if lane.start < end and start < lane.end and lane.pace < pace
            ]
        return self._gaining[key]

    def _stand(self, place: int, since: int, until: int, weight: int) -> int:
        if until <= since or not self._uncaught:
            return since
        if place not in self._passing:
            self._budget.charge(len(self._field.lanes) / 2)
            self._passing[place] = [lane for lane in self._field.lanes if lane.start < place <= lane.end]
        arriving: list[int] = []
        for _, _, pace, offsets, numbers in (lanes := self._passing[place]):
            arriving += numbers[
                bisect_right(offsets, since - pace * place) : bisect_right(offsets, until - pace * place)
            ]
        met = [self._strike(number) for number in arriving if not self._is_struck[number]]
        self._budget.charge(
            LOOKING_ALONG_A_LANE * (2 + len(lanes) + len(arriving) / 10) + MEETING / 2 * len(met)
        )
        if met:
            self._count(self._key_of(place), weight)
        return until

    def _stop(self, stride: Stride) -> None:
        """Whoever gets this far makes the catch."""
        if stride.end not in self._reaching:
            self._reaching[stride.end] = _Reaching(self._field, stride.end, self._budget)
        reaching = self._reaching[stride.end].__getitem__
        self._budget.charge(LOOKING_ALONG_A_LANE * (2 * len(self._left) + sum(map(len, self._struck)) / 5))
        never = self._none_of(
            [
                left - reaching(root) + sum(map(reaching, struck))
                for left, root, struck in zip(self._left, self._field.roots, self._struck, strict=True)
            ]
        )
        self._caught[self._key_of(stride.end)] += stride.stopping * (self._uncaught - never)
        self.stalemate += stride.stopping * never

    def _strike(self, number: int) -> bool:
        """False if it follows from one that is struck out already."""
        if self._is_struck[number]:
            return False
        field = self._field
        past, pack = field.past[number], field.pack[number]
        self._is_struck[number:past] = b"\1" * (past - number)
        self._struck[pack].append(number)
        self._left[pack] -= field.strides[number].weight
        return True

    def _count(self, key: int, weight: int) -> None:
        """What has just been struck out makes its catch here, on this much of the quarry's weight."""
        before, self._uncaught = self._uncaught, self._none_of(self._left)
        self._caught[key] += weight * (before - self._uncaught)

    def _key_of(self, place: int) -> int:
        self._places[key := place << self._bits] = place, 1
        return key


def _departure(stride: Stride) -> int:
    return stride.offset + stride.pace * stride.start


def _all_of(root: Stride) -> Iterator[Stride]:
    pending = [root]
    while pending:
        yield (stride := pending.pop())
        pending += stride.onward
