"""The engine on made-up beats and courses, which use it in ways that no feat does yet."""

import copy
import json
from fractions import Fraction

import pytest
from support import every_path, tally

from karada import KaradaError
from karada.engine.actor import Body, End, State, beat
from karada.engine.budget import Budget, TooMuchWork
from karada.engine.course import Course, Cue
from karada.engine.dice import PASSING, Damage, Grade, SuccessRoll, grade
from karada.engine.resuming import Start
from karada.engine.roller import Roller
from karada.engine.solution import Solution
from karada.engine.sources import Given, Scripted, Seeded
from karada.engine.survey import Solver
from karada.engine.trail import Trail
from karada.words.phrase import Phrase

BODY = Body(9, 9)
TEST = Phrase("roll.heave")


def check(target, **more):
    return SuccessRoll(target, TEST, **more)


def at_once(*beats):
    return Course(tuple(Cue(each, timed=True) for each in beats))


def played(courses, body, source):
    roller = Roller(courses, body, State(), Trail())
    roller.play(source)
    return roller


def solved(courses, body=BODY, solver=None, trail=None):
    return Solution(courses, body, Start(State()), solver or Solver(), trail)


def paths_of(courses, body, dice=()):
    return list(every_path(lambda more: played(courses, body, Given([*dice, *more])), PASSING.__contains__))


def dawdle(actor):
    if not actor.passes(check(9)):
        actor.wait(7)
        actor.tire(2)


def go_by_what_is_left(actor):
    actor.hold_out(3, TEST)


def catch_breath(actor):
    if actor.passes(check(11)):
        actor.recover(2)


def get_hurt_if_spent(actor):
    actor.tire(1)
    if actor.spent:
        actor.hurt(1)


def limp(actor):
    if actor.damage:
        actor.wait(1)
    elif not actor.passes(check(12)):
        actor.hurt(1)


def retry(actor, tries):
    actor.wait(1)
    if actor.passes(check(10)):
        return None
    actor.tire(1)
    return beat(retry, tries - 1) if tries else End("gave up")


def just_roll(actor):
    actor.passes(check(9))


STRENGTH = check(10, varies=lambda actor: check(5 if actor.tired else 10))


def strain(actor):
    if not actor.passes(STRENGTH):
        actor.tire(1)
    return End("exhausted") if actor.spent else None


def stumble(actor):
    if not actor.passes(check(12, varies=footing)):
        actor.wait(3)
        actor.hurt(1)
    return End("fell", beat(land), Fraction(5, 2)) if actor.down else None


def footing(actor):
    return check(8 if actor.wounded else 12)


def land(actor):
    actor.hurt(actor.passes(check(10)) + 2 * actor.passes(check(8)))


def pace(condition):
    return Fraction(4, (1 + condition.tired) * (1 + 2 * condition.wounded))


def dither(actor):
    actor.wait(2)
    actor.tally += 1
    return beat(go_by_the_tally)


def go_by_the_tally(actor):
    actor.hurt(actor.tally * actor.passes(check(10)))


def slip(actor):
    actor.passes(check(10))
    return None if actor.passes(check(10)) else End("fell", beat(land), 1)


@pytest.mark.parametrize("pool", [0, 1, 2, 3, 4, 5, 9])
@pytest.mark.parametrize(
    "last",
    [
        beat(go_by_what_is_left),
        beat(catch_breath),
        beat(get_hurt_if_spent),
        beat(retry, 1),
        beat(limp),
        beat(dawdle),
        beat(strain),
    ],
)
def test_shared_rows_give_the_odds_of_every_path(last, pool):
    courses, body = [at_once(last, last, beat(dawdle), last, beat(dawdle), last)], Body(pool, 5, tired_at=3)
    paths, solution = paths_of(courses, body), solved(courses, body)
    assert solution.finals.gathered(lambda state: state[:2]).chances() == tally(
        paths, lambda roller: (roller.fatigue, roller.damage)
    )
    assert solution.mean_seconds() == sum(seconds(roller) * chance for roller, chance in paths)
    assert max(roller.fatigue for roller, _ in paths) <= pool


def test_strength_that_halves_below_a_third_of_the_pool():
    courses, body = [at_once(*[beat(strain)] * 12)], Body(9, 9, tired_at=7)
    lasting = solved(courses, body).finishing(0)
    assert lasting == tally(paths_of(courses, body), lambda roller: roller.outcome)["success"]
    assert round(float(lasting), 3) == 0.836


FRAIL = Body(3, 2, tired_at=1, wounded_at=1)
MARKS = Cue(beat(strain), 20, 20, at_finish=True)
TIMER = Cue(beat(stumble), 10, 15, timed=True)
MADE_UP = {
    "marks and a timer": [Course((MARKS, TIMER), 60, pace)],
    "the timer first": [Course((TIMER, MARKS), 50, pace)],
    "slowed at the start": [Course((Cue(beat(strain)), Cue(beat(stumble), 0, 20, timed=True)), 30, pace)],
    "recovering": [Course((MARKS, Cue(beat(catch_breath), 10, 10, timed=True)), 60, pace)],
    "retrying": [Course((Cue(beat(retry, 1), 15, 15), TIMER), 40, pace)],
    "three legs": [
        Course((MARKS,), 40, pace),
        Course((Cue(beat(catch_breath), 5, timed=True),), seconds=9),
        Course((TIMER, MARKS), 25, pace),
    ],
    "handing on in silence": [Course((Cue(beat(dither), 5, 5),), 12, pace)],
    "a landing of two rolls": [Course((Cue(beat(slip), 5, 5),), 12, pace)],
}


def seconds(roller):
    return sum(lap.seconds for lap in roller.laps)


def check_against_paths(solution, paths, gone=0):
    ends = solution.finals.gathered(lambda state: (state.then.outcome if state.then else "success", state[0]))
    assert ends.chances() == tally(paths, lambda roller: (roller.outcome, roller.fatigue))
    assert solution.damage().chances() == tally(paths, lambda roller: roller.damage)
    assert solution.distances() == tally(paths, lambda roller: sum(lap.metres for lap in roller.laps))
    assert gone + solution.mean_seconds() == sum(seconds(roller) * chance for roller, chance in paths)


@pytest.mark.parametrize("name", MADE_UP)
def test_a_feat_that_weakens_and_slows_has_the_odds_of_every_path(name):
    courses = MADE_UP[name]
    paths = paths_of(courses, FRAIL)
    plain = solved(courses, FRAIL)
    check_against_paths(plain, paths)
    arrivals = [(seconds(roller), chance) for roller, chance in paths if roller.outcome == "success"]
    assert plain.mean_arrivals()[-1] == sum(time * p for time, p in arrivals) / plain.finishing(-1)


def test_a_tired_body_is_slower_from_where_it_tired():
    # 20 m at 4 m/s, then 2 m/s: the timer rings at 10 s and 30 m, and next at the finish.
    roller = played(MADE_UP["marks and a timer"], FRAIL, Given([16, 3, 3, 3]))
    rolls = [(*event.place, event.roll.target) for event in roller.laps[0].events if event.roll]
    assert rolls == [(20, 5, 10), (30, 10, 12), (40, 15, 5), (60, 25, 5)]


@pytest.mark.parametrize("name", MADE_UP)
def test_such_a_feat_can_wait_before_every_roll(name):
    courses = MADE_UP[name]
    for seed in range(12):
        straight = played(courses, FRAIL, Seeded(seed))
        dice = [event.total for lap in straight.laps for event in lap.events if event.roll]
        roller = played(courses, FRAIL, Scripted())
        for made, total in enumerate(dice):
            if seed < 3:
                gone = seconds(roller) - roller.place.seconds - roller.seconds_replayed
                solution = Solution(courses, FRAIL, roller.start, Solver())
                check_against_paths(solution, paths_of(courses, FRAIL, dice[:made]), gone)
            roller.play(Scripted([(total, ())]))
        assert (roller.outcome, roller.trail) == (straight.outcome, straight.trail)
        assert [log(lap) for lap in roller.laps] == [log(lap) for lap in straight.laps]


def log(lap):
    return lap[2:], [
        (event.place, event.seconds, event.roll, event.total, *event[6:]) for event in lap.events
    ]


def test_checks_are_equal_when_their_chances_are():
    assert check(3) == check(3, name="other", working="5 - 2")
    others = [check(3), check(3, lucky=False), check(2), check(4, lucky=False), check(3, varies=footing), "3"]
    assert all(first != second for n, first in enumerate(others) for second in others[:n])
    assert grade(4, 3) is Grade.CRITICAL


def test_a_rest_gives_back_no_more_than_was_spent():
    roller = Roller([at_once(beat(catch_breath))], BODY, State(fatigue=1))
    roller.play(Given([3]))
    assert (roller.fatigue, roller.laps[0].events[-1].fatigue) == (0, -1)


def test_a_questions_logs_share_one_allowance():
    source, courses = Seeded(1), [at_once(*[beat(just_roll)] * 100)]
    source.events_left = 180
    played(courses, BODY, source)
    with pytest.raises(KaradaError, match="150000 entries"):
        played(courses, BODY, source)


def test_an_endless_loop_is_refused_both_ways():
    def forever(actor):
        actor.hurt(1)
        return beat(forever)

    source, solver = Seeded(1), Solver()
    source.events_left = solver.budget.limit = 1000
    with pytest.raises(KaradaError):
        played([at_once(beat(forever))], BODY, source)
    with pytest.raises(TooMuchWork):
        solved([at_once(beat(forever))], solver=solver)


def test_progress_runs_from_nothing_to_no_more_than_all():
    heard = []
    spent = Budget(heard.append)
    spent.charge(8)
    for work in (2, 4, 9):
        spent.done(work)
    assert heard == [0.25, 0.75, 1]


def test_solving_reports_its_progress():
    heard = []
    solution = solved([at_once(beat(dawdle))] * 2, solver=Solver(Budget(heard.append)))
    assert solution.mean_seconds() == Fraction(35, 4)
    assert 0 < heard[0] < heard[-1] <= 1


def test_dice_dealt_and_fallen_are_thrown_last():
    def hit_the_ground(actor):
        actor.hurt(actor.throws(Damage(1, 0, armor=4)))

    def finish(actor):
        actor.deal(Damage(1, -5))
        return End("fell", beat(hit_the_ground))

    solution = solved([at_once(beat(finish))])
    assert solution.dealt().chances() == {0: Fraction(5, 6), 1: Fraction(1, 6)}
    assert solution.damage().chances() == {0: Fraction(2, 3), 1: Fraction(1, 6), 2: Fraction(1, 6)}


def small_budget():
    solver = Solver()
    solver.budget.limit = 20_000
    return solver


def size_offered(courses):
    with pytest.raises(TooMuchWork) as refused:
        solved(courses, solver=small_budget())
    return refused.value.problem.values.get("most")


@pytest.mark.parametrize(
    "course_of",
    [
        lambda size: Course((Cue(beat(dawdle), 7, 7),), size, 1),
        lambda size: Course((Cue(beat(dawdle), 60, 60, timed=True),), seconds=size),
    ],
)
def test_a_refusal_offers_a_size_that_fits_unless_there_are_other_legs(course_of):
    most = size_offered([course_of(10**9)])
    assert solved([course_of(most)], solver=small_budget()).finishing(0) == 1
    assert size_offered([course_of(10**9)] * 2) is None


def test_time_is_lost_even_where_nobody_arrives():
    def give_up(actor):
        actor.wait(3)
        return End("gave up")

    solution = solved([at_once(beat(give_up)), at_once(beat(dawdle))])
    assert (solution.mean_seconds(), solution.mean_arrivals()) == (3, [None, None])


def test_a_course_with_no_cues_is_certain():
    assert solved([at_once()]).finishing(0) == 1


def test_a_new_seed_is_short_enough_to_type():
    assert max(Seeded().seed for _ in range(200)) < 10**9


def test_a_shared_roll_can_be_copied_but_not_changed():
    roll = check(9).rolls[10]
    assert (
        copy.deepcopy(roll) == json.loads(json.dumps(roll)) == {"target": 9, "total": 10, "grade": "failure"}
    )
    with pytest.raises(TypeError):
        roll["total"] = 3
