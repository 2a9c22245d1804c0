"""The solver's shortcuts give what the long way gives, and are taken where they should be."""

from collections import Counter
from fractions import Fraction as F
from random import Random

import pytest
from test_engine import BODY, TEST, at_once, check, solved
from test_engine_parts import paused, stagger
from test_estimates import charged, idle, surveyed, toss
from test_made_up_routes import marks

from karada.engine.actor import Body, End, State, beat
from karada.engine.budget import LIMIT, Budget, TooMuchWork
from karada.engine.course import Course, Cue, Place
from karada.engine.dice import Grade, grade
from karada.engine.forks import most_trails
from karada.engine.outcomes import Outcome
from karada.engine.rows import advance
from karada.engine.solution import Solution
from karada.engine.sources import Given
from karada.engine.survey import Solver
from karada.engine.trail import Trail
from karada.words.phrase import Phrase

PASSING = {9: F(81, 216), 12: F(160, 216), 14: F(196, 216)}


def pay(actor, target, if_passed, if_failed):
    actor.tire(if_passed if not target or actor.passes(check(target)) else if_failed)
    return End(Outcome.EXHAUSTED) if actor.spent else None


STAMINA, TOLL = (12, 0, 1), (None, 1, 1)
COSTS = [STAMINA, STAMINA, (14, 0, 1), TOLL, (None, 2, 2), (9, 1, 1), (9, 1, 2), (9, 0, 2), (9, 0, 7)]


def by_hand(costs, pool):
    chances = {0: F(1)}
    for target, if_passed, if_failed in costs:
        before, chances, passing = chances, Counter(), PASSING.get(target, F(1, 2))
        for spent, chance in before.items():
            chances[min(pool, spent + if_passed)] += chance * passing
            chances[min(pool, spent + if_failed)] += chance * (1 - passing)
    return chances


def paying(costs):
    return at_once(*(beat(pay, *cost) for cost in costs))


@pytest.mark.parametrize("seed", range(40))
def test_any_run_of_costs_adds_up_as_by_hand(seed):
    random = Random(seed)
    costs = [STAMINA] * random.randint(0, 5) + random.choices(COSTS, k=random.randint(1, 9))
    pool, trail = random.choice([6, 14, 40]), random.choice([None, Trail()])
    finals = solved([paying(costs)], Body(pool, 9), trail=trail).finals
    assert finals.gathered(lambda state: state.fatigue).chances() == by_hand(costs, pool)


@pytest.mark.parametrize("leap", [4, 5, 6, 9])
@pytest.mark.parametrize("last", [STAMINA, TOLL])
def test_a_gap_among_the_states_stays_empty(leap, last):
    costs = [STAMINA] * 2 + [(9, 0, leap), last]
    assert surveyed(paying(costs), body=Body(40, 9)).groups[-1].live == set(by_hand(costs, 40))


def steps_of(costs, pool):
    return [step for _, step in surveyed(paying(costs), body=Body(pool, 9)).groups[0].stages]


@pytest.mark.parametrize("cost", [STAMINA, TOLL])
def test_all_but_the_last_point_are_swept_and_some_alone_fare_as_among_all(cost):
    step = steps_of([TOLL] * 3 + [STAMINA] * 9 + [cost], 12)[-1]
    assert (step.sweep.run, step.sweep.others) == (range(3, 11), [11])
    weights, each_alone = {number: number**2 for number in range(3, 12)}, Counter()
    for number, weight in weights.items():
        each_alone.update(advance({number: weight}, step))
    assert advance(weights, step) == each_alone


def test_a_step_from_the_same_states_is_kept_once():
    steps = steps_of([STAMINA, (14, 0, 1)] * 100, 5)
    assert (
        len(set(map(id, steps))) == 4 + 2
    )  # until every fatigue has been reached, and then one for each roll


def test_a_beat_is_played_once_for_each_damage_whatever_the_fatigue():
    seen = []

    def look(actor):
        seen.append(actor.damage)

    hurting = [beat(lambda actor: actor.hurt(actor.passes(check(10))))] * 2
    solved([at_once(*hurting, *[beat(pay, *STAMINA)] * 5, beat(look))], Body(20, 9))
    assert sorted(seen) == [0, 1, 2]


def test_a_row_serves_for_less_fatigue_too():
    seen = []
    look = beat(lambda actor: seen.append(actor.tired))
    solved(
        [at_once(beat(pay, None, 6, 6), look, beat(lambda actor: actor.recover(2)), look)],
        Body(9, 9, tired_at=3),
    )
    assert seen == [True]


def test_the_survey_stops_when_nobody_is_left():
    assert len(surveyed(Course((Cue(beat(pay, *TOLL), 1, 1),), 10**12, 1)).groups[0].stages) == BODY.fp


def test_those_whose_speed_could_change_keep_together_until_it_does():
    course = Course((Cue(beat(pay, *STAMINA), 1, 1),), 5, lambda body: 2 - body.tired)
    assert len(surveyed(course, body=Body(9, 9, tired_at=8)).groups) == 2  # on the way, and arrived


def test_places_of_ending_are_in_order_whoever_gets_there_first():
    cues = (Cue(beat(pay, *STAMINA)), Cue(beat(toss), 1, 1, timed=True))
    ended = solved([Course(cues, 7, lambda body: 3 - body.tired)], Body(9, 9, tired_at=1)).ended_by()
    assert [each.metres for each in ended] == [2, 3, 4, 6, 6]
    assert ended[1].chance == F(1, 2)


def struggle(actor, played):
    played.count += 1
    return None if actor.passes(check(10)) else pay(actor, *TOLL) or beat(struggle, played)


class Played:
    count = 0


def test_a_loop_is_played_only_where_it_changes_and_charged_for_every_turn():
    def work(pool):
        played = Played()
        return charged([at_once(beat(struggle, played))], Body(pool, 9), in_full=False), played.count

    (short, plays), (long, as_many), (longer, _) = work(40), work(80), work(400)
    assert plays == as_many
    assert long - short > 40 * 2 * 20
    assert (longer - long) / 320 > 2 * (long - short) / 40  # its denominators have grown long


def surveying(costs):
    """Costs are in hundredths of the limit. Gives the members that were surveyed, and what was found."""
    budget, asked = Budget(), []

    def survey(place):
        asked.append(place)
        budget.charge(costs[place] * LIMIT / 100)
        return place

    try:
        return asked, budget.for_each(range(len(costs)), survey)
    except TooMuchWork:
        return asked, None


@pytest.mark.parametrize("costs", [[0.9] * 100, [3] * 10 + [0.1] * 290, [2] * 21 + [0.02] * 479])
def test_a_party_that_fits_is_surveyed_once_each_however_dear_its_first_members(costs):
    asked, found = surveying(costs)
    assert sorted(asked) == found == list(range(len(costs)))


@pytest.mark.parametrize(
    ("cost", "size", "most"), [(1, 500, 14), (1, 300, 14), (1, 190, 64), (0.3, 2000, 22)]
)
def test_a_party_that_cannot_fit_is_refused_after_its_first_members_and_a_few_of_the_rest(cost, size, most):
    asked, found = surveying([cost] * size)
    assert found is None
    assert len(asked) <= most and max(asked) == size - 1


def test_time_on_the_spot_is_offered_in_whole_minutes_that_fit():
    def course(seconds):
        return Course((Cue(beat(idle), 1, 1, timed=True),), seconds=seconds)

    with pytest.raises(TooMuchWork) as refused:
        solved([course(10**9)], solver=Solver(Budget(limit=100_000)))
    most = refused.value.problem.values["most"]
    assert most % 60 == 0 and most > 100_000 / 26 / 2
    assert solved([course(most)], solver=Solver(Budget(limit=100_000))).finishing(0) == 1


def test_the_chance_of_having_ended_is_known_where_only_some_steps_can_end_it():
    course = Course((Cue(beat(idle), 1, 1), Cue(beat(toss), 2, 2)), 5, 1)
    assert [(each.metres, each.chance) for each in solved([course]).ended_by()] == [
        (2, F(1, 2)),
        (4, F(3, 4)),
    ]
    assert solved([marks(idle, 3)]).ended_by() == []


def test_with_no_landing_nothing_more_happens():
    assert solved([at_once()]).landing(State(3, 2)) == [(State(), 1, 1, 0)]


@pytest.mark.parametrize(
    ("timers", "clocks"),
    [
        ([], {0: 0, F(1, 2): 1, 50: 1}),
        ([Cue(beat(idle), 4, timed=True)], {4: 4, F(9, 2): 5, 50: 5}),
        ([Cue(beat(idle), 4, 6, timed=True)], {4: 4, 5: 5, 10: 10, 11: 5, 16: 10}),
    ],
)
def test_a_clock_is_wound_back_to_the_first_that_no_timer_can_tell_from_it(timers, clocks):
    rhythm = Course(tuple(timers), 99, 1).rhythm()
    assert {clock: rhythm.wound_back(Place(7, clock)).seconds for clock in clocks} == clocks


def test_trails_are_counted_before_they_are_followed():
    def lag(actor):
        actor.wait(3 * actor.passes(check(10)))

    assert [most_trails(solved([marks(lag, rolls)], trail=Trail()).forks()) for rolls in (0, 1, 4)] == [
        1,
        2,
        16,
    ]


def test_the_odds_from_a_pause_count_a_rest_that_repaid_the_waiting_beat():
    courses = [at_once(beat(stagger))]
    (roller := paused(courses, 9)).lose(-1, 0)
    assert {state.fatigue for state in Solution(courses, BODY, roller.start, Solver()).finals.by_key} == {0}


def test_a_happening_is_logged_with_no_roll_and_no_cost():
    roller = paused([at_once(beat(lambda actor: actor.note("a splash")))])
    (event,) = roller.laps[0].events
    assert (event[3:], roller.seconds_replayed) == ((None, 0, (), "a splash", 0, 0), 0)


def test_a_landing_is_still_a_fall_after_one_of_its_rolls():
    roller = paused([at_once(beat(lambda actor: End("fell", beat(stagger))))])
    roller.play(Given([9, None]))
    assert roller.is_falling


def test_a_cue_that_has_not_begun_goes_by_the_amended_course():
    roller = paused([at_once(beat(toss), beat(toss))], 9)
    roller.amend([at_once(beat(toss), beat(idle))])
    roller.play(Given([]))
    assert roller.outcome == "success"


def test_a_roll_is_announced_by_its_aim_or_else_its_purpose():
    aim = Phrase("aim.fatigue")
    assert (check(9).aim, check(9, aim=aim).aim) == (TEST, aim)


def test_without_luck_a_low_roll_that_just_meets_the_target_is_critical():
    assert [grade(4, target, lucky=False) for target in (3, 4)] == [Grade.FAILURE, Grade.CRITICAL]
