"""The odds of a scene, from its start or from a pause."""

from contextlib import nullcontext
from fractions import Fraction
from math import prod
from typing import TYPE_CHECKING

from karada.characters.character import Character
from karada.engine.budget import reducing
from karada.engine.outcomes import Outcome
from karada.engine.survey import Solver
from karada.lazy import cached_property
from karada.records import record
from karada.scenes.moves import Change
from karada.scenes.phases import phases_of
from karada.scenes.playthrough import Playthrough
from karada.scenes.scene import PASSENGER, Scene
from karada.scenes.solved import Odds, solve, solve_the_rest
from karada.scenes.turns import Landing
from karada.tuples import NamedTuple
from karada.words.errors import KaradaError

if TYPE_CHECKING:
    from karada.scenes.chase_solved import ChaseOdds
    from karada.scenes.solving.cast import CastOdds, CharacterOdds

_MOST_FOR_FAILURE_COUNTS = 20  # the exact count takes time in proportion to the cube of the party


@record()
class SceneOdds:
    """`members` has the odds of each character or team that is still to play. A chase has a `verdict`."""

    scene: Scene
    members: list[Odds]
    verdict: "ChaseOdds | None" = None
    # Everyone's figures. A written scene has only these, and a question has them if it has a passenger.
    cast: "CastOdds | None" = None

    @property
    def one_is_enough(self) -> bool:
        return self.scene.steps[0].for_all and not self.scene.is_written

    @property
    def success(self) -> Fraction:
        """That everyone gets through, by their own try or by one that is made for all."""
        if self.cast:
            return self.cast.all_succeed
        if self.one_is_enough:
            able = (each for each in self.members if each.attempt.plans[0].hit_points.left > 0)
            return 1 - prod((1 - member.success for member in able), start=Fraction(1))
        return self.all_succeed

    @property
    def passengers(self) -> "list[CharacterOdds]":
        places = self.scene.named_in(self.scene.first_way.subject, PASSENGER)
        return [self.cast.characters[place] for place in places] if self.cast else []

    @property
    def needed(self) -> list[Fraction]:
        """For each member, the chance that it comes to their try."""
        found, left = [], Fraction(1)
        for member in self.members:
            found.append(left)
            if self.one_is_enough and member.attempt.plans[0].hit_points.left > 0:
                left *= 1 - member.success
        return found

    @cached_property
    def all_succeed(self) -> Fraction:
        if self.cast:
            return self.cast.all_succeed
        return prod((member.success for member in self.members), start=Fraction(1))

    @cached_property
    def mean_failures(self) -> Fraction:
        return sum((1 - member.success for member in self.members), Fraction(0))

    @cached_property
    def failures(self) -> dict[int, Fraction] | None:
        """The chance that exactly so many fail. None for a party of more than 20."""
        if len(self.members) > _MOST_FOR_FAILURE_COUNTS:
            return None
        ways, denominator = [1], 1
        for member in self.members:
            good, out_of = member.success.as_integer_ratio()
            ways = [
                same * good + one_fewer * (out_of - good)
                for same, one_fewer in zip([*ways, 0], [0, *ways], strict=True)
            ]
            denominator *= out_of
        return {count: Fraction(weight, denominator) for count, weight in enumerate(ways) if weight}

    @cached_property
    def weakest(self) -> list[Character]:
        """Those least likely to succeed. Empty if everyone's chance is the same."""
        least = min(member.success for member in self.members)
        weakest = [member.character for member in self.members if member.success == least]
        return weakest if len(weakest) < len(self.members) else []


class Mishap(NamedTuple):
    """With no `step`, it is judged at the end: late, or collapsed."""

    step: int | None
    place: int
    outcome: Outcome
    chance: Fraction


def mishaps(cast: "CastOdds") -> list[Mishap]:
    """Every way in which anyone may not succeed, the likeliest first."""
    found = []
    for place, each in enumerate(cast.characters):
        left = dict(each.outcomes)
        for (step, outcome), chance in each.out_at.items():
            found.append(Mishap(step, place, outcome, chance))
            left[outcome] -= chance
        found += [
            Mishap(None, place, last, left[last])
            for last in (Outcome.LATE, Outcome.COLLAPSED)
            if left.get(last)
        ]
    return sorted(found, key=lambda each: -each.chance)


def scene_odds(
    play: Playthrough,
    solver: Solver,
    paused: int | None = None,
    change: Change | None = None,
    must_be_exact: bool = False,
) -> SceneOdds:
    """From the start, or for what is left of the part that is `paused` at a place, after any `change`."""
    scene = play.scene
    if paused is None and not (scene.pursuit or scene.is_written or scene.has_passengers):
        return _of_tries(scene, _from_the_start(scene, solver), solver)
    # A change is only supposed, so the scheduler that has made it is of no further use.
    with nullcontext(play.replayed()) if change else play.scheduler() as scheduler:
        if paused is not None and not scheduler.waiting(scene.part_of(paused)):
            raise KaradaError("pause.is_over")
        if change:
            scheduler.make(change, go_on=False)
        if scheduler.race:
            from karada.scenes.chase_solved import solve_chase  # only a chase should wait for this to load

            return SceneOdds(scene, [], solve_chase(scheduler.race, solver, must_be_exact))
        cast = None
        if scene.is_written or scene.has_passengers:
            from karada.scenes.solving.cast import cast_odds

            cast = cast_odds(scheduler, must_be_exact, at_a_pause=paused is not None)
        if scene.is_written:
            return SceneOdds(scene, [], cast=cast)
        if paused is None:
            return _of_tries(scene, _from_the_start(scene, solver), solver, cast)
        left = scheduler.still_to_play(scene.part_of(paused))
        return _of_tries(scene, [solve_the_rest(each.live, solver) for each in left], solver, cast)


def _from_the_start(scene: Scene, solver: Solver) -> list[Odds]:
    phase, (*cast, party) = phases_of(scene)[0], scene.at_the_start
    standings = [*(phase.begin(place, now, party) for place, now in enumerate(cast)), party]
    turns = [turn for turn in phase.turns if not isinstance(turn, Landing)]
    return solver.budget.for_each(
        turns, lambda turn: solve(turn.attempt(turn.seen(standings, regardless=True)), solver), _combining
    )


def _combining(members: list[Odds]) -> float:
    products = 4 * len(members) if len(members) <= _MOST_FOR_FAILURE_COUNTS else 1
    return reducing(products, sum(member.bits for member in members)) if members[1:] else 0


def _of_tries(scene: Scene, members: list[Odds], solver: Solver, cast: "CastOdds | None" = None) -> SceneOdds:
    if members[1:]:
        solver.budget.charge(_combining(members))
    return SceneOdds(scene, members, cast=cast)
