"""How far, how high or how heavy, for a given chance."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import ceil, floor, prod
from typing import NamedTuple

from karada.characters.character import Character
from karada.engine.budget import LIMIT, Budget, TooMuchWork, reducing
from karada.engine.survey import Solver
from karada.feats import PACE, Climb, Feat, Run
from karada.inputs.declare import inputs_of
from karada.inputs.kinds import Measure
from karada.scenes.attempt import Attempt, Terms, check_size
from karada.scenes.solved import Odds, solve
from karada.words.errors import KaradaError

_ALL_SEARCHES = 3  # budgets. A search does its work as it goes, and the charges run well above the real time
_SHORT = 100  # metres; past this, the gait may change
_CHART_STEPS = 24
_MOST_IN_A_CHART = 8


class Reach(NamedTuple):
    """The greatest whole size, in metres or kilograms, with its own chance. None if there is none."""

    size: Fraction | None
    chance: Fraction | None
    at_limit: bool = False
    least: Fraction | None = None  # if some smaller size lacks the chance: the least from which all have it
    pace: str | None = None  # of a run, in a book that has paces


class Scale:
    """One feat at every size, counted in whole units."""

    def __init__(self, feat: Feat) -> None:
        assert feat.size
        self.feat = feat
        self.input, self.unit = feat.size
        measure = inputs_of(type(feat))[self.input].kind
        assert isinstance(measure, Measure)
        self.measure = measure
        self.most = int(measure.most / self.unit)

    def at(self, units: int) -> Feat:
        return self.feat.but(**{self.input: units * self.unit})


class Curve:
    """One character's chance of success against size."""

    def __init__(self, scale: Scale, who: Character, terms: Terms, solver: Solver) -> None:
        self._scale = scale
        self._who = who
        self._terms = terms
        self._solver = solver
        self._solved: dict[int, Odds] = {}
        self.has_dips = isinstance(scale.feat, Climb) and scale.feat.retries > 0
        if self.has_dips and scale.feat.within:  # the chance then rises and falls with the height
            raise KaradaError("reach.retries_and_deadline").about("chance")
        # A deadline is judged only at the end.
        self.is_one_pass = scale.feat.travels and not (self.has_dips or scale.feat.within)

    def _solve(self, units: int) -> Odds:
        if units not in self._solved:
            self._solved[units] = solve(Attempt(self._scale.at(units), self._who, self._terms), self._solver)
        return self._solved[units]

    def chance(self, units: int) -> Fraction:
        if not self.is_one_pass:
            return self._solve(units).success
        # A shorter course is the start of a longer one, so one pass answers for every length up to it.
        horizon = _SHORT
        while horizon < units:
            horizon = min(2 * horizon, self._scale.most)
        return self._solve(horizon).lasts(units * self._scale.unit)

    def best_from(self, units: int) -> Fraction:
        """The greatest chance at this size or beyond, which never rises with size.

        A rope catches only a fall that is longer than it, so with retries the top of a stretch is the safest.
        """
        if self.has_dips and (stretch := self._solve(units).attempt.plans[0].metres_a_roll):
            return self.chance(min(floor(ceil(units / Fraction(stretch)) * stretch), self._scale.most))
        return self.chance(units)

    def stretch_start(self, units: int) -> int:
        """The least size with as many rolls. From there to this size, the chance never falls."""
        if self.has_dips and (stretch := self._solve(units).attempt.plans[0].metres_a_roll):
            return floor((ceil(units / Fraction(stretch)) - 1) * stretch) + 1
        return 1


def success_by_size(
    feat: Feat, party: Sequence[Character], terms: Terms, solver: Solver
) -> list[tuple[Fraction, float]]:
    """For a chart: the chance that all succeed at sizes around the feat's own. Empty if that is slow."""
    size = getattr(feat, feat.size.input) if feat.size else None
    if size is None or len(party) > _MOST_IN_A_CHART:
        return []
    scale = Scale(feat)
    low, high = (0, 2) if feat.travels else (Fraction(3, 4), Fraction(5, 4))
    around = (
        size / scale.unit * (low + (high - low) * Fraction(n, _CHART_STEPS)) for n in range(_CHART_STEPS + 1)
    )
    sizes = sorted({min(max(1, round(units)), scale.most) for units in around})
    solver.budget.allow_only(LIMIT / 20)
    curves = [Curve(scale, who, terms, solver) for who in party]
    try:
        return [(units * scale.unit, prod(float(curve.chance(units)) for curve in curves)) for units in sizes]
    except TooMuchWork:
        return []


class PartyReach:
    """Each member's own reach, and `together` the size at which all succeed."""

    def __init__(
        self, scale: Scale, party: Sequence[Character], chance: Fraction, terms: Terms, budget: Budget
    ) -> None:
        check_size(len(party))
        self.scale, self.party, self.chance = scale, party, chance
        self._one_search = budget.limit - budget.charged
        self._budget, solver = budget, Solver(budget, in_full=False)
        self._curves = [Curve(scale, who, terms, solver) for who in party]
        self._past, self._last_chance = 0, Fraction(1)  # the greatest size that a search has got past
        try:
            self.members = self._search_each()
            self.together = self.members[0] if len(party) == 1 else self._search(self._curves)
        except TooMuchWork:
            # One who is asked for more than the last chance needs no course that was not solved.
            percent = floor(100 * self._last_chance) + 1
            is_sure = self._curves[0].is_one_pass and percent < 100
            if party[1:] or not self._past:
                raise TooMuchWork("work.search_too_long") from None
            least = scale.measure.show(self._past * scale.unit)
            raise TooMuchWork("work.search_past", least=least, percent=percent if is_sure else None) from None
        budget.limit = budget.charged + self._one_search

    def _search_each(self) -> list[Reach]:
        """The cost is not known in advance, so the hardiest go first and the rest are judged by them."""
        reaches = {}
        hardiest_first = sorted(enumerate(self.party), key=lambda member: -member[1].max_fp)
        for done, (index, _) in enumerate(hardiest_first, 1):
            reaches[index] = self._search([self._curves[index]])
            so_far = self._budget.charged / self._one_search
            if so_far > 1 / 2 and so_far * len(self.party) / done > _ALL_SEARCHES:
                raise TooMuchWork("work.too_much")
        return [reaches[index] for index in range(len(self.party))]

    def _all_succeed(self, units: int) -> Fraction:
        size = units * self.scale.unit
        if any(member.size is None or member.size < size for member in self.members):
            return Fraction(0)  # too low, and that is all the search needs to know
        product = Fraction(1)
        for curve in self._curves:
            chance = curve.best_from(units)
            self._budget.charge(
                reducing(1, (product.denominator.bit_length() * chance.denominator.bit_length()) ** 0.5)
            )
            product *= chance
            if product < self.chance:
                break
        return product

    def _search(self, curves: Sequence[Curve]) -> Reach:
        found = self._greatest(self._all_succeed if curves[1:] else curves[0].best_from)
        if found.size and curves[0].has_dips:
            found = found._replace(least=self._least(curves, int(found.size)))
        return found._replace(pace=getattr(self.scale.feat, "pace", None))

    def _least(self, curves: Sequence[Curve], metres: int) -> Fraction | None:
        """Looks down a climb, stretch by stretch, for the last dip."""

        def has_the_chance(height: int) -> bool:
            return prod(curve.chance(height) for curve in curves) >= self.chance

        while metres:
            start = max(curve.stretch_start(metres) for curve in curves)
            if not has_the_chance(start):
                return Fraction(start + bisect_left(range(start, metres + 1), True, key=has_the_chance))
            metres = start - 1
        return None

    def _greatest(self, chance_at: Callable[[int], Fraction]) -> Reach:
        """At one gait, chances never rise with size: double until one is too low, then halve the gap."""
        self._budget.limit = self._budget.charged + self._one_search
        most = self.scale.most
        good, bad = 0, _SHORT
        while (chance := chance_at(bad)) >= self.chance:
            if bad == most:
                return Reach(most * self.scale.unit, chance, at_limit=True)
            self._past, self._last_chance = bad, chance
            good, bad = bad, min(2 * bad, most)
        good += bisect_left(range(good + 1, bad), True, key=lambda units: chance_at(units) < self.chance)
        return Reach(good * self.scale.unit, chance_at(good)) if good else Reach(None, None)


def farthest(
    scale: Scale, party: Sequence[Character], chance: Fraction, terms: Terms, budget: Budget
) -> PartyReach:
    """A run keeps to one pace, whichever goes further, so that every shorter one has the chance too."""
    scales = [scale]
    if isinstance(run := scale.feat, Run) and not run.pace and "pace" not in terms.book.lacks:
        scales = [Scale(run.but(pace=pace)) for pace in reversed(list(PACE.keys))]
    found = [PartyReach(each, party, chance, terms, budget) for each in scales]
    return max(found, key=lambda each: each.together.size or 0)
