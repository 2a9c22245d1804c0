"""The running estimate of what solving a route will cost."""

from fractions import Fraction
from math import ceil, lcm

from karada.engine.actor import Carried
from karada.engine.budget import SHORT_BITS, Budget, reducing, stepping
from karada.engine.chain import Chain
from karada.engine.rows import BeatRows

_BATCH = 1000  # rows between bookings; to book every step would slow a small question by a tenth
_ROWS_IN_AN_ENDING = 4  # adding it to a sum over another denominator
_DAMAGE_TOTALS_A_DIE = 5
_COUNTING_BITS = 12  # for the number of steps at which one may have sunk


class Estimate:
    """`passes` is how many sets of weights are pushed. With `places`, each place of ending is read too."""

    def __init__(self, chain: Chain, budget: Budget, passes: int, places: bool) -> None:
        self._chain = chain
        self._budget = budget
        self._passes = passes
        self._with_places = places
        self._ended: set[int] = set()
        self._counted: set[int] = set()
        self._steps = self._rows = self._places = self._factor_bits = 0  # since the last booking
        self._damage_totals = self._most_bits = 0
        self._bits_at_the_start = self._aside = self._longest_factor = 0  # on this stretch
        # By the id of a step, and of its rows, which the survey keeps alive.
        self._long_run: dict[int, tuple[int, int]] = {}
        self._free: dict[tuple[int, int], list[Fraction] | None] = {}
        self._survivors: set[int] = set()
        self.bits = 0  # of the denominator of the stretch that is being surveyed
        self.work = 0.0
        self.places = 0.0  # the cost of reading the chance of ending at each place
        self.closing = 0.0  # the cost of reading the other figures, were the route to end here

    def set_off(self, bits: int) -> None:
        """On a stretch, with weights of this size."""
        self.bits = self._bits_at_the_start = bits
        self._aside = self._longest_factor = 0

    def add(self, step: BeatRows, live: set[int], survivors: set[int], moving: bool) -> None:
        factor_bits = (step.scale - 1).bit_length()
        self.bits += factor_bits if self.bits < SHORT_BITS else self._growth(step, live, factor_bits)
        self._steps += 1
        self._rows += (2 * len(live) if step.waits else len(live)) + len(step.passing_through)
        if endings := step.endings:
            self._ended |= endings
            self._rows += _ROWS_IN_AN_ENDING * len(endings)
            self._places += moving
        if factor_bits > self._factor_bits:
            self._factor_bits = factor_bits
        self._survivors = survivors
        if self._rows + self._steps > _BATCH:
            self.book()

    def _growth(self, step: BeatRows, live: set[int], factor_bits: int) -> int:
        """A path has only so many costly moves, so in the long run only the free ones add digits."""
        self._longest_factor = max(self._longest_factor, factor_bits)
        costly_moves = min(len(step.rows), self._chain.body.fp + self._chain.body.hp)
        costly = costly_moves * (self._longest_factor + _COUNTING_BITS)
        if self.bits < 2 * self._bits_at_the_start + SHORT_BITS + costly or self._chain.follows_clock:
            return factor_bits
        if id(step) not in self._long_run:
            self._long_run[id(step)] = self._in_the_long_run(step, live) or (factor_bits, 0)
        bits, aside = self._long_run[id(step)]
        self._aside += aside
        return bits

    def _in_the_long_run(self, step: BeatRows, live: set[int]) -> tuple[int, int] | None:
        """The bits that a step adds, and those that the solver sets aside because all share them."""
        chances: list[Fraction] = []
        for number in live:
            if (key := (id(step.rows), number)) not in self._free:
                self._free[key] = self._chain.free_chances(step.rows[number], number)
            if (free := self._free[key]) is None:
                return None
            chances += (chance for chance in free if chance.denominator > 1)
        bits = (lcm(*{chance.denominator for chance in chances}) - 1).bit_length()
        if len({chance.as_integer_ratio() for chance in chances}) > 1:
            return bits, 0
        bits = ceil(bits * len(chances) / len(live))  # with a tally, each meets the roll only now and then
        return bits, bits

    def book(self) -> None:
        """Charge for the steps added since the last booking, as if each were the hardest of them."""
        work = stepping(self._steps, self._passes * self._rows, self.bits - self._aside, self._factor_bits)
        work += stepping(
            0, _ROWS_IN_AN_ENDING * self._steps * bool(self._aside), self._aside, self._factor_bits
        )
        places = reducing(self._places, self.bits)
        self._steps = self._rows = self._places = self._factor_bits = 0
        self.work += work
        self.places += places
        self._most_bits = max(self._most_bits, self.bits)
        for number in self._ended - self._counted:
            if landing := self._chain.ends[number].landing:
                self._damage_totals = max(self._damage_totals, len(self._chain.landing(landing, Carried())))
        self._counted |= self._ended
        dealt = self._survivors and self._chain.state(next(iter(self._survivors))).dealt
        dice = dealt.dice if dealt else 0
        figures = len(self._survivors) + len(self._ended) + self._damage_totals + _DAMAGE_TOTALS_A_DIE * dice
        self.closing = reducing(figures, self._most_bits + 2.6 * dice)
        self._budget.charge(work + places * self._with_places, reserve=self.closing)
