"""Each character's own figures, and the chance that all succeed."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from functools import partial
from typing import TypeVar

from karada.books.terms import DYING_AT
from karada.characters.character import Character
from karada.engine.budget import LIMIT, Budget, TooMuchWork
from karada.engine.outcomes import Outcome
from karada.engine.survey import Solver
from karada.records import record
from karada.scenes.sample_size import margin
from karada.scenes.scene import Scene
from karada.scenes.scheduler import Scheduler
from karada.scenes.solving.exact import Factored
from karada.scenes.solving.reading import Reading
from karada.scenes.solving.sampled import Sampled
from karada.scenes.solving.tries import TryOdds
from karada.scenes.standing import Standing
from karada.words.numbers import Exact
from karada.words.phrase import Phrase

_Key = TypeVar("_Key", bound=Hashable)
# A small scene is worth waiting for. A larger one that is not solved soon will not be solved at all.
_SMALL_CAST, _FEW_STEPS = 3, 4
_WORK_IF_SMALL, _WORK = 5 * LIMIT, LIMIT / 5


@record()
class CharacterOdds:
    """`fatigue` and `damage` are what is still to come. No mapping has a zero entry."""

    character: Character
    outcomes: dict[str, Fraction]
    fatigue: dict[int, Fraction]
    damage: dict[int, Fraction]
    down: Fraction
    dying: Fraction
    out_at: dict[tuple[int, Outcome], Fraction]  # by the step at which they leave the scene, and how
    # The same by step and way, less the times when a step for all fails for everyone.
    out_alone: dict[tuple[int, int, Outcome], Fraction]

    @property
    def success(self) -> Fraction:
        return self.outcomes.get(Outcome.SUCCESS, Fraction(0))


@record()
class CastOdds:
    """`plays` is how many an estimate was made from, and None for exact odds."""

    characters: list[CharacterOdds]
    all_succeed: Fraction
    all_still_in: list[Fraction]  # after each step
    plays: int | None
    fails_for_all: dict[int, Fraction]  # by step
    # By step, way and place, the chance that it comes to a fall, a hit or a rescue.
    fallbacks: dict[tuple[int, int, int], Fraction]

    @property
    def margin(self) -> float:
        """Of any chance, 95 times in 100."""
        return margin(self.plays)


def cast_odds(scheduler: Scheduler, must_be_exact: bool, at_a_pause: bool) -> CastOdds:
    """From where the scheduler stands. Exact, unless that is too much work."""
    scene = scheduler.scene
    costs = (
        _costs_so_far(scheduler) if at_a_pause else [(now.fatigue, now.damage) for now in scene.at_the_start]
    )
    is_small = len(scene.cast) <= _SMALL_CAST and len(scene.steps) <= _FEW_STEPS
    try:
        return _exactly(scheduler, costs, Budget(limit=_WORK_IF_SMALL if is_small else _WORK))
    except TooMuchWork:
        if must_be_exact:
            raise TooMuchWork("scene.not_exact") from None
    sampled = Sampled(scheduler)
    try:
        sampled.read(with_mishaps=True)
    except TooMuchWork:
        if sampled.step and not at_a_pause:
            raise TooMuchWork("work.would_fit", offer=Phrase("fits.steps", most=sampled.step)) from None
        raise
    return _gathered(scene, costs, sampled, sampled, sampled.plays)


def _costs_so_far(scheduler: Scheduler) -> list[tuple[int, int]]:
    costs = [(now.fatigue, now.damage) for now in scheduler.standings]
    for place, running in scheduler.running.items():
        result = running.live.result()
        costs[place] = costs[place][0] + result.fatigue, costs[place][1] + result.damage
    return costs


def _exactly(scheduler: Scheduler, costs: list[tuple[int, int]], budget: Budget) -> CastOdds:
    """A deadline stops nobody, so only who is late needs the clock, and that needs little else."""
    solver = Solver(budget, in_full=False)
    untimed = timed = Factored(scheduler, TryOdds(lambda: solver, timed=False), budget)
    untimed.forget_the_time()
    untimed.read(with_mishaps=True)
    if scheduler.scene.within:
        (timed := Factored(scheduler, TryOdds(lambda: solver, timed=True), budget)).read()
    return _gathered(scheduler.scene, costs, untimed, timed, None)


def _gathered(
    scene: Scene, costs: list[tuple[int, int]], whole: Reading, timed: Reading, plays: int | None
) -> CastOdds:
    def ends_in(outcome: Outcome, place: int, last: Standing, began: Exact) -> bool:
        return scene.outcome(place, last, began) is outcome

    def is_still_in(step: int, _place: int, last: Standing, _began: Exact) -> bool:
        return not last.out or last.step > step

    def none_left(step: int) -> Fraction:
        return whole.chance(lambda *each: not is_still_in(step, *each), scene.everyone)

    def out_alone(
        place: int, standings: Mapping[Standing, Fraction]
    ) -> dict[tuple[int, int, Outcome], Fraction]:
        def with_all(how: tuple[int, int, Outcome], at: int, last: Standing, began: Exact) -> bool:
            return _how_out(last) == how if at == place else not is_still_in(how[0], at, last, began)

        found = {}
        for (step, way, out), chance in _by(standings, _how_out).items():
            if out and step in fails_for_all:
                is_shared = out is Outcome.STRANDED
                chance -= (
                    chance if is_shared else whole.chance(partial(with_all, (step, way, out)), scene.everyone)
                )
            if out and chance:
                found[step, way, out] = chance
        return found

    all_succeed = timed.chance(partial(ends_in, Outcome.SUCCESS), scene.everyone)
    lates = [scene.within and timed.chance(partial(ends_in, Outcome.LATE), (at,)) for at in scene.everyone]
    if plays:  # which leaves far fewer cases
        whole.forget_the_time()
    # Whoever gets through for all is still in after it, so such a step has failed if it leaves nobody.
    fails_for_all = {
        number: chance
        for number, step in enumerate(scene.steps)
        if step.is_all_or_none and (chance := none_left(number) - (none_left(number - 1) if number else 0))
    }

    def character(place: int) -> CharacterOdds:
        standings, who, hp = whole.standings(place), scene.cast[place], scene.bodies[place].hp
        outcomes = _by(standings, lambda last: scene.outcome(place, last._replace(clock=0)))
        if late := lates[place]:
            outcomes |= {Outcome.SUCCESS: outcomes[Outcome.SUCCESS] - late, Outcome.LATE: late}
        fatigue, damage = costs[place]
        dying_at = hp + scene.terms.scope(who).whole(DYING_AT)
        return CharacterOdds(
            who,
            {
                name: outcomes[name]
                for name in sorted(outcomes, key=lambda name: (name != "success", name))
                if outcomes[name]
            },
            dict(sorted(_by(standings, lambda last: last.fatigue - fatigue).items())),
            dict(sorted(_by(standings, lambda last: last.damage - damage).items())),
            _by(standings, lambda last: last.damage >= hp).get(True, Fraction(0)),
            _by(standings, lambda last: last.damage >= dying_at).get(True, Fraction(0)),
            {
                (step, out): chance
                for (step, out), chance in _by(standings, lambda last: (last.step, last.out)).items()
                if out
            },
            out_alone(place, standings),
        )

    return CastOdds(
        list(map(character, scene.everyone)),
        all_succeed,
        [whole.chance(partial(is_still_in, step), scene.everyone) for step in range(len(scene.steps))],
        plays,
        fails_for_all,
        {key: chance for key, chance in whole.mishaps.items() if chance},
    )


def _how_out(last: Standing) -> tuple[int, int, Outcome | None]:
    return last.step, last.way, last.out


def _by(standings: Mapping[Standing, Fraction], key: Callable[[Standing], _Key]) -> dict[_Key, Fraction]:
    found: dict[_Key, Fraction] = defaultdict(Fraction)
    for last, chance in standings.items():
        found[key(last)] += chance
    return dict(found)
