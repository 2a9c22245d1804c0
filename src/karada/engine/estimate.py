"""The running estimate of what solving a route will cost."""

from karada.engine.budget import Budget, reducing, stepping
from karada.engine.chain import Chain, Step

_BATCH = 200  # rows between bookings; to book every step would slow a small question by a tenth
_ROWS_IN_AN_ENDING = 4  # adding it to a sum over another denominator
_DAMAGE_TOTALS_A_DIE = 5


class Estimate:
    """`passes` is how many sets of weights are pushed. With `places`, each place of ending is read too."""

    def __init__(self, chain: Chain, budget: Budget, passes: int, places: bool) -> None:
        self._chain = chain
        self._budget = budget
        self._passes = passes
        self._with_places = places
        self._ended: set[int] = set()
        self._counted: set[int] = set()
        self._steps = self._rows = self._places = self._factor_bits = self._damage_totals = (
            self._most_bits
        ) = 0
        self._survivors: set[int] = set()
        self.bits = 0  # of the denominator of the stretch that is being surveyed
        self.work = 0.0
        self.places = 0.0  # the cost of reading the chance of ending at each place
        self.closing = 0.0  # the cost of reading the other figures, were the route to end here

    def add(self, step: Step, live: int, survivors: set[int], moving: bool) -> None:
        _, scale, passing_through, endings, waits = step
        factor_bits = (scale - 1).bit_length()
        self.bits += factor_bits
        self._steps += 1
        self._rows += (2 * live if waits else live) + len(passing_through)
        if endings:
            self._ended |= endings
            self._rows += _ROWS_IN_AN_ENDING * len(endings)
            self._places += moving
        if factor_bits > self._factor_bits:
            self._factor_bits = factor_bits
        self._survivors = survivors
        if self._rows + self._steps > _BATCH:
            self.book()

    def book(self) -> None:
        """Charge for the steps added since the last booking, as if each were the hardest of them."""
        work = stepping(self._steps, self._passes * self._rows, self.bits, self._factor_bits)
        places = reducing(self._places, self.bits)
        self._steps = self._rows = self._places = self._factor_bits = 0
        self.work += work
        self.places += places
        self._most_bits = max(self._most_bits, self.bits)
        for number in self._ended - self._counted:
            if landing := self._chain.ends[number].landing:
                self._damage_totals = max(self._damage_totals, len(self._chain.landing(landing)))
        self._counted |= self._ended
        dealt = self._survivors and self._chain.state(next(iter(self._survivors))).dealt
        dice = dealt.dice if dealt else 0
        figures = len(self._survivors) + len(self._ended) + self._damage_totals + _DAMAGE_TOTALS_A_DIE * dice
        self.closing = reducing(figures, self._most_bits + 2.6 * dice)
        self._budget.charge(work + places * self._with_places, reserve=self.closing)
