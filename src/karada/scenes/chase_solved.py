"""The odds of a chase. The runners roll independently, so each is solved alone for their trails."""

from collections import Counter
from collections.abc import Hashable, Sequence
from fractions import Fraction

from karada.engine.budget import LIMIT, TooMuchWork, reducing
from karada.engine.forks import FINISH, Fork, after, most_trails
from karada.engine.outcomes import ChaseOutcome, Outcome
from karada.engine.paths import Grid, tree_of
from karada.engine.survey import Solver
from karada.records import record
from karada.scenes.attempt import Attempt
from karada.scenes.chase import Pursuit
from karada.scenes.chase_meetings import Meetings, Pack
from karada.scenes.chase_pair import Pair
from karada.scenes.chase_party import PartyMeetings
from karada.scenes.chase_sampled import SampledMeetings
from karada.scenes.live_attempt import LiveAttempt
from karada.scenes.race import Race
from karada.scenes.solved import solution_of_the_rest

_MOST_TRAILS = 1_000_000
_WITH_A_SECOND_TRY = 1.2


@record()
class ChaseOdds:
    """`caught_at_m` is the chance of the first catch at each point, in metres from the quarry's start."""

    pursuit: Pursuit
    outcomes: dict[str, Fraction]
    caught_at_m: dict[Fraction, Fraction]
    attempts: tuple[Attempt, ...]  # with any changes that were made at a pause
    each_caught: tuple[Fraction, ...]  # each quarry's own chance of being caught
    plays: int | None = None  # that an estimate was made from


def solve_chase(race: Race, solver: Solver, must_be_exact: bool) -> ChaseOdds:
    """From wherever its runners stand. Exact, unless their meetings are too much work."""
    pursuit, runners = race.pursuit, race.runners
    budget, count = solver.budget, pursuit.quarries
    quarries, pursuers = _models(race, runners[:count]), _models(race, runners[count:])
    forks = {runner: _forks(race, runner, solver) for runner in dict.fromkeys((*quarries, *pursuers))}
    scale = Grid((fork for each in forks.values() for fork in each), pursuit.lead)
    lead = scale.place(pursuit.lead)

    def by_trails() -> Meetings | PartyMeetings:
        ahead, behind = (
            [Pack(tree_of(forks[each], scale, start, budget), size) for each, size in Counter(side).items()]
            for side, start in ((quarries, 0), (pursuers, -lead))
        )
        # Given one quarry's trail the pursuers are independent, which is far less work.
        return PartyMeetings(ahead, behind, budget) if count > 1 else Meetings(ahead[0].root, behind, budget)

    def as_a_pair() -> Pair:
        return Pair(forks[quarries[0]][0], forks[pursuers[0]][0], scale, lead, budget)

    def exactly() -> Meetings | PartyMeetings | Pair:
        if len(runners) > 2:
            return by_trails()
        is_bushy = sum(map(most_trails, forks.values())) > _MOST_TRAILS
        likelier, other = (as_a_pair, by_trails) if is_bushy else (by_trails, as_a_pair)
        try:
            return likelier()
        except TooMuchWork:
            budget.limit *= _WITH_A_SECOND_TRY
            return other()

    met: Meetings | PartyMeetings | Pair | SampledMeetings
    try:
        met = exactly()
        caught = met.caught
        budget.apart().charge(reducing(len(caught), met.out_of.bit_length()))
    except TooMuchWork:
        if must_be_exact or budget.limit < LIMIT:  # whoever allows little work cannot wait for an estimate
            raise
        ahead, behind = ([forks[each][0] for each in side] for side in (quarries, pursuers))
        met = SampledMeetings(ahead, behind, scale, lead)
        caught = met.caught
    if isinstance(met, SampledMeetings):
        each_caught = [Fraction(plays, met.out_of) for plays in met.each_caught]
    elif isinstance(met, PartyMeetings):
        packs = list(dict.fromkeys(quarries))
        each_caught = [met.chance_of_a_catch(packs.index(quarry)) for quarry in quarries]
    else:
        each_caught = [1 - Fraction(met.escaped + met.stalemate, met.out_of)]
    outcomes = {
        ChaseOutcome.CAUGHT: met.out_of - met.escaped - met.stalemate,
        ChaseOutcome.ESCAPED: met.escaped,
        ChaseOutcome.STALEMATE: met.stalemate,
    }
    return ChaseOdds(
        pursuit,
        {name: Fraction(ways, met.out_of) for name, ways in outcomes.items() if ways},
        {place / scale.metre: Fraction(ways, met.out_of) for place, ways in caught},
        tuple(runner.attempt for runner in runners),
        tuple(each_caught),
        met.out_of if isinstance(met, SampledMeetings) else None,
    )


def _models(race: Race, side: Sequence[LiveAttempt]) -> list[LiveAttempt]:
    """For each runner, the first who is like them."""
    models: dict[Hashable, LiveAttempt] = {}
    return [models.setdefault((_likeness(runner), race.trail_of(runner)), runner) for runner in side]


def _likeness(runner: LiveAttempt) -> Hashable:
    """Runners who differ only in name are solved once."""
    attempt, roller = runner.attempt, runner.roller
    return (
        attempt.who.but(name=""),
        attempt.subject,
        attempt.terms,
        roller.start,
        roller.outcome,
    )


def _forks(race: Race, runner: LiveAttempt, solver: Solver) -> list[Fork]:
    if race.was_caught(runner):
        return after(race.trail_of(runner), None)
    if outcome := runner.roller.outcome:
        return after(runner.trail, [FINISH] if outcome is Outcome.SUCCESS else None)
    return solution_of_the_rest(runner, solver).forks()
