"""The solver foresees the length of its answer, charges for each kind of work, and does none twice."""

from contextlib import suppress
from fractions import Fraction as F

import pytest
from test_engine import BODY, at_once, check, dawdle, pace, solved, strain
from test_made_up_routes import flag, marks, risk

from karada.engine.actor import Body, End, State, beat
from karada.engine.budget import PLANNING, Budget, TooMuchWork, reducing, stepping
from karada.engine.course import Course, Cue
from karada.engine.dice import Damage
from karada.engine.outcomes import Outcome
from karada.engine.paths import Grid, tree_of
from karada.engine.resuming import Start
from karada.engine.survey import Solver
from karada.engine.trail import Trail


def charged(courses, body=BODY, **how):
    solver = Solver(**how)
    solved(courses, body, solver)
    return solver.budget.charged


def test_more_work_is_charged_as_more():
    usual = charged([marks(risk, 300)])
    assert 2 * usual < charged([marks(risk, 900)]) < 27 * usual  # a step's cost grows with its digits
    assert charged([marks(risk, 300)], in_full=False) < usual < charged([marks(risk, 150)] * 2) * 2
    assert charged([marks(dawdle, 300)], Body(200, 9)) > 3 * charged([marks(dawdle, 300)], Body(4, 9))


def test_thousands_of_dice_are_refused_before_they_are_counted():
    for rule in (
        lambda actor: actor.deal(Damage(5000, 0)),
        lambda actor: actor.hurt(actor.throws(Damage(5000, 0))),
    ):
        with pytest.raises(TooMuchWork):
            solved([at_once(beat(rule))])
    dealt = solved([at_once(beat(lambda actor: actor.deal(Damage(100, 0))))]).dealt().chances()
    assert dealt[600] == F(1, 6**100)


def test_a_second_question_on_one_budget_is_offered_no_size():
    """What is left of the budget says nothing of what would fit alone."""
    solver = Solver(Budget(limit=20_000))
    solved([marks(risk, 3)], solver=solver)
    with pytest.raises(TooMuchWork) as refused:
        solved([marks(dawdle, 10**9)], solver=solver)
    assert "most" not in refused.value.problem.values


def tiring(actor):
    actor.tire(not actor.passes(check(12)))
    return End(Outcome.EXHAUSTED) if actor.spent else None


def every_other_time(actor):
    actor.tally = 1 - actor.tally
    return risk(actor) if actor.tally else None


def retried_for_free(actor):
    return None if actor.passes(check(12)) else beat(risk)


@pytest.mark.parametrize("rule", [tiring, every_other_time, retried_for_free, strain])
def test_the_length_of_the_answer_is_foreseen(rule):
    solution = solved([marks(rule, 900)], Body(4, 1, tired_at=2))
    assert solution.bits == pytest.approx(solution.finishing(0).denominator.bit_length(), rel=0.25)


def test_the_places_of_ending_are_paid_for_at_once_or_when_they_are_read():
    def survey(course, in_full):
        solver = Solver(in_full=in_full)
        return solver.survey([course], BODY, Start(State())).places, solver.budget.charged

    (owed, paid), (nothing, all_of_it) = (survey(marks(risk, 300), in_full) for in_full in (False, True))
    assert (nothing, all_of_it) == (0, pytest.approx(owed + paid))
    assert owed > survey(marks(risk, 150), False)[0] * 2 > 0
    assert survey(marks(dawdle, 300), False)[0] == survey(at_once(*[beat(risk)] * 300), False)[0] == 0


def test_those_who_have_slowed_share_the_rest_of_the_way():
    def work(metres):
        return charged([Course((Cue(beat(flag), 4, 4),), metres, pace)], Body(3, 9, tired_at=1))

    assert work(400) < 2.2 * work(200)  # apart, it would be four times as much


def surveyed(*courses, body=BODY, in_full=False):
    return Solver(in_full=in_full).survey(courses, body, Start(State()))


def idle(actor):
    return None


def toss(actor):
    return None if actor.passes(check(10)) else End(Outcome.FELL)


@pytest.mark.parametrize("tosses", [0, 1, 50, 1500])
def test_each_toss_of_a_coin_is_one_bit_over_any_number_of_legs(tosses):
    assert surveyed(marks(toss, tosses)).bits == tosses
    assert surveyed(marks(toss, tosses), marks(idle, 3), marks(toss, 7)).bits == tosses + 7


def pause(actor):
    actor.wait(1)


def handing_on(actor):
    return beat(idle)


@pytest.mark.parametrize(("rule", "rows"), [(idle, 1), (pause, 2), (handing_on, 2)])
def test_a_wait_or_a_beat_on_the_way_is_one_more_row_to_push(rule, rows):
    assert surveyed(marks(rule, 450)).work == pytest.approx(stepping(450, 450 * rows, 0, 0))


def test_arrival_times_take_two_more_passes_which_only_a_route_in_full_has():
    leg = marks(idle, 10)
    assert surveyed(leg, in_full=True).work == pytest.approx(stepping(10, 10, 0, 0))
    assert surveyed(leg, leg).work == pytest.approx(stepping(20, 20, 0, 0))
    assert surveyed(leg, leg, in_full=True).work == pytest.approx(stepping(20, 60, 0, 0))


def test_each_place_of_ending_is_one_fraction_to_reduce():
    assert surveyed(marks(toss, 20)).places == pytest.approx(reducing(20, 20))
    assert surveyed(marks(toss, 20)).work > stepping(20, 2 * 20, 20, 1)


def test_each_figure_of_the_answer_is_charged():
    def dealing(dice):
        return charged([at_once(beat(lambda actor: actor.deal(Damage(dice, 0))))]) - charged(
            [at_once(beat(idle))]
        )

    for dice in 1, 200:  # five totals a die, each with a chance out of 6 to that power
        assert dealing(dice) == pytest.approx(reducing(5 * dice, (6**dice).bit_length()), rel=0.03)

    def falling(damage):
        landing = beat(lambda actor: actor.hurt(actor.throws(damage)))
        solver = Solver()
        solved([at_once(beat(lambda actor: End("fell", landing)))], solver=solver)
        return solver.budget.charged

    assert falling(Damage(3, 0)) - falling(Damage(2, 0)) > reducing(5, 0)
    assert charged([at_once()] * 3) - charged([at_once()] * 2) > PLANNING


def unsteady(actor):
    """The hurt and the unhurt meet different rolls."""
    return None if actor.passes(check(9 if actor.damage else 12)) else End(Outcome.FELL)


def test_digits_that_every_state_shares_cost_less_than_those_that_differ():
    def work(rule):
        start = Cue(beat(lambda actor: actor.hurt(actor.throws(Damage(3, -3)))))
        return surveyed(Course((start, Cue(beat(rule), 1, 1)), 3000, 1)).work

    assert 1.5 * work(risk) < work(unsteady)


def test_a_loop_that_costs_nothing_keeps_all_its_digits():
    def twice(actor):
        return None if actor.passes(check(10)) else beat(risk)

    assert surveyed(marks(twice, 600)).bits == 600 * (2 * 27 - 1).bit_length()


def test_a_beat_is_played_once_for_each_way_from_each_state():
    played = []

    def cling(actor):
        played.append(actor.damage)
        if actor.passes(check(10)):
            return None
        actor.hurt(1)
        return End(Outcome.FELL) if actor.down else beat(cling)

    solution = solved([marks(cling, 9)], Body(1, 4))
    assert sorted(played) == [0, 0, 1, 1, 2, 2, 3, 3]
    assert solution.damage().chances()[1] == F(9, 2**10)


def test_a_row_serves_for_all_fatigue_between_two_thresholds():
    tired = []

    def scatter(actor):
        actor.tire(actor.throws(Damage(1, -1)))

    def look(actor):
        tired.append(actor.tired)

    solved([at_once(beat(scatter), beat(look))], Body(9, 9, tired_at=3))
    assert sorted(tired) == [False, True]


def test_a_chase_is_charged_for_each_stride():
    def work(rolls):
        solver, budget = Solver(), Budget()
        solution = solved([marks(dawdle, rolls)], solver=solver, trail=Trail())
        before = solver.budget.charged
        forks = solution.forks()
        root = tree_of(forks, Grid(forks, 1), 0, budget)
        assert root.weight == forks[0].out_of
        return solver.budget.charged - before, budget.charged / len(list(root.with_all_that_follow()))

    (few_ways, a_stride), (more_ways, a_stride_of_many) = work(4), work(8)
    assert 0 < 2 * few_ways < more_ways
    assert 0 < a_stride / 2 < a_stride_of_many < a_stride * 2


def test_progress_ends_at_the_share_of_the_work_that_was_pushing():
    heard = []
    solver = Solver(Budget(heard.append), in_full=False)
    solved([marks(risk, 20)], solver=solver).finishing(0)
    assert 0 < heard[0] < heard[-1]
    assert heard[-1] * solver.budget.charged == pytest.approx(surveyed(marks(risk, 20)).work)


class Watched(Budget):
    reserve = 0

    def charge(self, work, reserve=0):
        self.reserve = reserve or self.reserve
        super().charge(work, reserve)


def test_room_is_kept_for_every_final_state_and_damage_total_at_the_longest_weights():
    landing = beat(lambda actor: actor.hurt(actor.throws(Damage(2, 0))))

    def teeter(actor):
        actor.tire(actor.passes(check(10)))
        return None if actor.passes(check(10)) else End(Outcome.FELL, landing)

    solver = Solver(Watched())
    solution = solved([marks(teeter, 40)], Body(50, 9), solver)
    figures = len(solution.finals.by_key) + len(range(2, 13))
    assert solver.budget.reserve == pytest.approx(reducing(figures, 2 * 40))


def test_those_who_part_ways_each_have_only_their_own_rolls_digits():
    def gait(body):
        return 1 + body.tired

    course = Course((Cue(beat(flag)), Cue(beat(toss), 1, 1, timed=True)), 41, gait)
    assert surveyed(course, body=Body(3, 9, tired_at=1)).bits == 1 + 40  # the quick toss only 20 times


@pytest.mark.parametrize("pool", [2, 30])
def test_costly_rolls_add_digits_only_until_the_pool_is_empty(pool):
    """Passing is 1 in 2, and only a failure, which costs a point, brings a second roll."""

    def costly(actor):
        if not actor.passes(check(10)):
            actor.tire(1)
            return End(Outcome.EXHAUSTED) if actor.spent else risk(actor)
        return None

    short, long = (surveyed(marks(costly, rolls), body=Body(pool, 1)).bits for rolls in (1000, 2000))
    assert long - short == 1000
    assert short >= solved([marks(costly, 1000)], Body(pool, 1)).finishing(0).denominator.bit_length()


def test_rolls_that_differ_keep_the_digits_of_both():
    start = Cue(beat(lambda actor: actor.hurt(actor.passes(check(10)))))
    short, long = (
        surveyed(Course((start, Cue(beat(unsteady), 1, 1)), metres, 1)).bits for metres in (500, 700)
    )
    assert long - short == 200 * (8 * 27).bit_length()  # 3 in 8, and 20 in 27


def test_the_size_that_is_offered_uses_most_of_the_budget():
    def offered(limit):
        with pytest.raises(TooMuchWork) as refused:
            solved([marks(idle, 10**9)], solver=Solver(Budget(limit=limit)))
        return refused.value.problem.values["most"]

    assert 0.7 * 50_000 < stepping(*[offered(50_000)] * 2, 0, 0) < 50_000


def test_a_throw_of_many_dice_is_refused_before_any_total_is_followed():
    totals = []
    with pytest.raises(TooMuchWork):
        solved(
            [at_once(beat(lambda actor: totals.append(actor.throws(Damage(300, 0)))))],
            solver=Solver(Budget(limit=30_000)),
        )
    assert not totals


@pytest.mark.parametrize(
    ("costs", "least", "most"),
    [
        ([1] * 99, 99, 99),
        ([1] * 1000, 20, 25),  # which would be ten times the limit
        ([5] * 10 + [0.2] * 200, 210, 210),  # only the first are dear
    ],
)
def test_a_long_list_is_refused_as_soon_as_it_is_plain_that_it_cannot_fit(costs, least, most):
    """Costs are in hundredths of the limit."""
    budget, done = Budget(), 0
    with suppress(TooMuchWork):
        for cost in budget.foreseeing(costs):
            budget.charge(cost * budget.limit / 100)
            done += 1
    assert least <= done <= most
