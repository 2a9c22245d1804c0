"""How much exact arithmetic one question may ask for.

Work is counted, never timed, so a question is refused on every machine or on none. One unit is at
most a microsecond on the machine in docs/performance.md. Work that has to be done in order to
estimate the rest is charged about five times over, so a refusal comes in a fifth of the budget's time.
"""

from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from math import ceil
from typing import TypeVar

from karada.words.errors import KaradaError
from karada.words.numbers import Exact

_Member = TypeVar("_Member")
_Found = TypeVar("_Found")

LIMIT = 6_000_000
PLANNING = 500  # for each leg, before its first tick
SETTING_OFF = 150  # for each stretch at one speed
MIDWAY = 300  # more, for one that starts where places and times are fractions
REGROUPING = 15  # for each state that goes on to another stretch
WALKING_A_PATH = 30
# In a scene:
HANDLING_A_TERM = 8
READING_A_STANDING = 6
WEIGHING_A_STANDING = 0.6
# In a chase:
SORTING_A_WAY = 8  # for each state that a runner can be in, on each way on from it
TAKING_A_STRIDE = 40
CARRYING_A_WEIGHT = 2
LOOKING_AT_A_LANE = 3
ADDING = 0.125  # one stride's weight
COMPARING = 0.4  # where two trails meet, with the memory that it takes
PAIRING = 1.5  # one lag, on one way on for two runners who are followed together
COPYING = 0.0002  # one stride's mark
SHORT_BITS = 1000  # weights grow by this much before their common factor is looked for
SHALLOW_BITS = 100  # in the denominator of a loop of some seven retries
_REAL_SHARE = 1 / 3  # of the charge for surveying, the most that it takes
_FOR_A_PARTY = 1.2  # of the limit, so that a rough forecast refuses none that is within it
_LEEWAY = 1.5  # for a party whose later members cost more than its first
_TELLING_WORK, _TELLING_ITEMS = LIMIT / 20, 10  # enough to judge the rest by
_CHEAPER_LATER, _SECOND_OPINIONS = 2, 4
_DIGIT_BITS = 30  # CPython's integers are arrays of 30-bit digits

# Called between steps of the work. A server's may wait while others are answered, or raise to end the work.
between_steps: ContextVar[Callable[[], None]] = ContextVar("between_steps", default=lambda: None)
# Told of all work that any budget allows, for a caller with many questions. It too may raise.
on_charge: ContextVar[Callable[[float], None]] = ContextVar("on_charge", default=lambda work: None)


class TooMuchWork(KaradaError):
    """An exact answer would take too long."""


def stepping(steps: int, rows: int, bits: int, factor_bits: int) -> float:
    """Pushing weights of `bits` along so many rows, whose factors have `factor_bits`."""
    return 25 * steps + rows * (0.8 + 0.0028 * (bits / _DIGIT_BITS) * (2 + factor_bits / _DIGIT_BITS))


def handing_on(moves: int, bits: int) -> float:
    """Besides its walk, for a row deep in a loop of retries, whose denominator has `bits`."""
    return moves * min(3 * WALKING_A_PATH, (bits - SHALLOW_BITS) / 2)


def reducing(fractions: int, bits: float) -> float:
    """Putting chances in lowest terms, and printing them."""
    digits = bits / _DIGIT_BITS
    return fractions * (8 + 0.5 * digits + 0.005 * digits**2)


def meeting(bits: int, pursuers: int) -> float:
    """Striking out a pursuer's stride, and multiplying what is left of them all."""
    return 2.2 + 0.1 * pursuers + 0.0007 * (bits / _DIGIT_BITS) ** 2


def rounded_short(size: Exact) -> int:
    """To two figures, and a little short, so that asking for this much is sure to fit."""
    whole = max(1, size * 9 // 10)
    unit: int = 10 ** max(0, len(str(whole)) - 2)
    return whole // unit * unit


class Budget:
    def __init__(self, on_progress: Callable[[float], None] | None = None, limit: float = LIMIT) -> None:
        self.limit = limit
        self.charged = 0.0
        self._surveyed = 0.0  # of that, what was charged several times over
        self._done = 0.0
        self._share = 0.0  # of a party, those whose work is all booked
        self.fitting = 0  # how many of them could be asked about by themselves
        self._has_promised = False
        self._on_progress = on_progress

    def charge(self, work: float, reserve: float = 0) -> None:
        """Book work before doing it, leaving room for `reserve` more."""
        between_steps.get()()
        self.charged += work
        if self.charged + reserve > self.limit and not self._will_be_in_time(reserve):
            raise TooMuchWork("work.too_much")
        on_charge.get()(work)

    def survey(self, work: float) -> None:
        """Charge for work that is done in order to estimate the rest."""
        self._surveyed += work
        self.charge(work)

    def for_each(
        self,
        party: Sequence[_Member],
        survey: Callable[[_Member], _Found],
        closing: Callable[[list[_Found]], float] = lambda _: 0,
    ) -> list[_Found]:
        """`closing` is the work of putting those so far together.

        It refuses as soon as the latest members show that the rest cannot fit, and a few of the rest agree.
        """
        found: list[_Found] = []
        ahead: dict[int, _Found] = {}
        since, before = 0, self._real
        for done, member in enumerate(party, 1):
            found.append(ahead.pop(done - 1) if done - 1 in ahead else survey(member))
            self._share = (done + len(ahead)) / len(party)
            if self.charged + closing(found) <= self.limit:
                self.fitting = done
            if self._real - before < _TELLING_WORK or done - since < _TELLING_ITEMS:
                continue
            rest = [place for place in range(done, len(party)) if place not in ahead]
            if rest and self._is_hopeless((self._real - before) / (done - since) * len(rest)):
                before, spread = self._real, rest[:: -ceil(len(rest) / _SECOND_OPINIONS)]
                ahead |= {place: survey(party[place]) for place in spread}
                if self._is_hopeless((self._real - before) / len(spread) * (len(rest) - len(spread))):
                    raise TooMuchWork("work.too_much")
            since, before = done, self._real
        return found

    def _is_hopeless(self, to_come: float) -> bool:
        """It is lenient at first, while caches fill."""
        lenience = max(1, _CHEAPER_LATER * (1 - self.charged / self.limit))
        return not self._has_promised and self._real + to_come > self.limit * _FOR_A_PARTY * lenience

    def foreseeing(self, items: Sequence[_Member]) -> Iterator[_Member]:
        """Each in turn, refusing as soon as the latest show that the rest cannot fit."""
        since, before = 0, self.charged
        for done, item in enumerate(items, 1):
            yield item
            if self.charged - before > _TELLING_WORK and done - since >= _TELLING_ITEMS:
                if since:  # the very first fill the caches
                    each = (self.charged - before) / (done - since)
                    self.charge(0, reserve=each * (len(items) - done) / _CHEAPER_LATER)
                since, before = done, self.charged

    def _will_be_in_time(self, reserve: float) -> bool:
        """A party's first members tell what the rest will cost. If that fits, there is nothing to refuse."""
        real = self._real + reserve
        self._has_promised |= self.limit >= LIMIT and real <= self.limit * _FOR_A_PARTY * self._share
        return self._has_promised and real <= self.limit * _LEEWAY

    @property
    def _real(self) -> float:
        return self.charged - self._surveyed * (1 - _REAL_SHARE)

    def allow_only(self, more: float) -> None:
        self.limit, self._share, self._has_promised = min(self.limit, self.charged + more), 0, False

    def apart(self) -> "Budget":
        """For a last part of the work, whose cost is known only once the rest has been done."""
        return Budget(self._on_progress, self.limit)

    def done(self, work: float) -> None:
        between_steps.get()()
        if self._on_progress:
            self._done += work
            self._on_progress(min(1, self._done / self.charged))
