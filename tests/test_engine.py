"""The engine on made-up beats, which use it in ways that no feat does yet."""

import copy
import json
from fractions import Fraction

import pytest
from karada.engine.branches import State
from karada.engine.schedule import Body, End, Place, Schedule, at_once, beat
from support import every_path, tally

from karada import KaradaError
from karada.engine import budget
from karada.engine.budget import Budget, TooMuchWork
from karada.engine.dice import PASSING, Check, Damage, Grade, Term, grade
from karada.engine.roller import Noted, Roller
from karada.engine.solution import Solution
from karada.engine.sources import Given, Seeded
from karada.engine.survey import Surveyor


def check(target, lucky=True):
    return Check("test", (Term("test", target),), lucky)


def dawdle(actor):
    if not actor.passes(check(9)):
        actor.wait(7)
        actor.tire(2)


def go_by_what_is_left(actor):
    actor.hold_out(3, "test")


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


def played(schedule, body, source):
    roller = Roller(schedule, body, source)
    roller.play()
    return roller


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
    ],
)
def test_shared_rows_give_the_odds_of_every_path(last, pool):
    schedule, body = at_once(last, last, beat(dawdle), last, beat(dawdle), last), Body(pool, 5, 0, 0)
    paths = list(
        every_path(lambda dice: played(schedule, body, Given(dice)), lambda graded: graded in PASSING)
    )
    solution = Solution([schedule], body, Surveyor())
    assert solution.finals.chances(lambda state: state[:2]) == tally(
        paths, lambda roller: (roller.fatigue, roller.damage)
    )
    assert solution.delays.overall == sum(roller.waited * chance for roller, chance in paths)
    assert max(roller.fatigue for roller, _ in paths) <= pool


def test_checks_are_equal_when_their_chances_are():
    assert check(3) == Check("other", (Term("a", 5), Term("b", -1, 2)), lucky=True)
    others = [check(3), check(3, lucky=False), check(2), check(4, lucky=False), "3"]
    assert all(first != second for n, first in enumerate(others) for second in others[:n])
    assert grade(4, 3) is Grade.CRITICAL


def test_chances_are_in_lowest_terms():
    assert check(10).pass_or_fail == (2, (Grade.SUCCESS, 1), [(Grade.FAILURE, 1)])


def test_a_state_has_ended_only_with_an_end():
    assert [State(0, 0, then=then).end for then in (End("x"), beat(dawdle))] == [End("x"), None]


def test_a_roller_knows_what_is_left_of_the_pool():
    roller = Roller(at_once(beat(lambda actor: actor.tire(2))), Body(9, 9, 3, 0), Seeded(1))
    roller.play()
    assert roller.fatigue_left == 4


def test_a_roller_starts_from_nothing_and_logs_a_rest():
    roller = Roller(at_once(beat(catch_breath)), Body(9, 9, 1, 0), Given([3]))
    assert (roller.at, roller.dealt) == (0, 0)
    roller.play()
    assert roller.log()[-1] == Noted(0, 0, None, -1, 0)


@pytest.mark.parametrize(("rolls", "fits"), [(5, True), (6, False)])
def test_a_questions_logs_share_one_allowance(rolls, fits):
    source = Seeded(1)
    source.events_left = 30  # two plans at ten each, and ten rolls
    schedule = at_once(*[beat(just_roll)] * rolls)
    played(schedule, Body(9, 9, 0, 0), source)
    try:
        played(schedule, Body(9, 9, 0, 0), source)
    except KaradaError as error:
        assert not fits
        assert "150000 entries" in str(error)
    else:
        assert fits


def test_an_endless_loop_is_refused_both_ways():
    def forever(actor):
        actor.hurt(1)
        return beat(forever)

    source, surveyor = Seeded(1), Surveyor()
    source.events_left = surveyor.budget.limit = 1000
    with pytest.raises(KaradaError):
        played(at_once(beat(forever)), Body(1, 1, 0, 0), source)
    with pytest.raises(TooMuchWork):
        surveyor.survey([at_once(beat(forever))], Body(1, 1, 0, 0))


def test_the_budget_is_spent_to_the_last_unit():
    spent = Budget()
    spent.charge(6_000_000)
    with pytest.raises(TooMuchWork):
        spent.charge(0, reserve=0.5)
    assert spent.limit == budget.LIMIT


def test_progress_runs_from_nothing_to_no_more_than_all():
    heard = []
    spent = Budget(heard.append)
    spent.charge(8)
    for work in (2, 4, 9):
        spent.done(work)
    assert heard == [0.25, 0.75, 1]


def test_each_step_reports_an_equal_share_of_the_work():
    heard = []
    surveyor = Surveyor(Budget(heard.append))
    solution = Solution([at_once(beat(dawdle)), at_once(beat(dawdle))], Body(9, 9, 0, 0), surveyor)
    assert solution.delays.overall == Fraction(35, 4)
    assert solution.arrival(1) == 1
    whole = solution._survey.work / surveyor.budget.charged
    assert heard == pytest.approx([0, 0, whole / 2, whole])


def test_dice_dealt_and_fallen_are_thrown_last():
    def finish(actor):
        actor.deal(Damage(1, -5))
        return End("fell", Damage(1, 0))

    solution = Solution([at_once(beat(finish))], Body(1, 1, 0, 0), Surveyor())
    assert solution.finals.damage_chances(lambda state: (0, state.dealt)) == {
        0: Fraction(5, 6),
        1: Fraction(1, 6),
    }
    assert solution.chances_to_end == 1


def refusal(place, limit, legs=1, earlier=0):
    """Of an endless schedule, which costs the same wherever `place` says that it has got to."""
    surveyor = Surveyor()
    surveyor.budget.limit, surveyor.budget.charged = limit, earlier
    endless = Schedule(lambda: ((at, beat(dawdle)) for at in range(10**9)), 10**9, place)
    with pytest.raises(TooMuchWork) as refused:
        surveyor.survey([endless] * legs, Body(9, 9, 0, 0))
    return refused.value.problem.values.get("most")


@pytest.mark.parametrize(
    ("place", "most"),
    [
        (Place(12345, 0), 11000),
        (Place(111, 0), 99),
        (Place(9, 0), 8),
        (Place(1, 0), 1),
        (Place(Fraction(1, 2), 9999), None),
        (Place(0, 600), 540),
        (Place(0, 599), None),
        (Place(0, 60_000), 54_000),
        (Place(0, None), None),
    ],
)
def test_a_refusal_offers_a_little_less_than_was_reached(place, most):
    assert refusal(lambda at: place, 9000) == most


def test_a_refusal_offers_no_size_unless_the_schedule_had_the_budget_to_itself():
    assert refusal(lambda at: Place(at, at), 9000) > 10
    assert [refusal(lambda at: Place(99, 0), *each) for each in ((9000, 2), (9000, 1, 1), (1,))] == [None] * 3


def test_no_time_is_lost_where_none_can_be_or_nobody_arrives():
    def give_up(actor):
        actor.wait(3)
        return End("gave up")

    body = Body(9, 9, 0, 0)
    assert Solution([at_once(beat(just_roll))], body, Surveyor()).delays == (0, [0])
    assert Solution([at_once(beat(give_up))], body, Surveyor()).delays == (3, [0])


def test_a_schedule_with_no_ticks_is_certain():
    assert Solution([at_once()], Body(9, 9, 0, 0), Surveyor()).arrival(0) == 1


def test_one_step_reports_all_the_work():
    heard = []
    surveyor = Surveyor(Budget(heard.append))
    Solution([at_once(beat(just_roll))], Body(9, 9, 0, 0), surveyor).arrival(0)
    assert heard == [pytest.approx(budget.stepping(1, 1, 3, 3) / surveyor.budget.charged)]


def test_legs_that_nobody_reaches_cost_only_their_planning():
    def charge(*later):
        surveyor = Surveyor()
        surveyor.survey([at_once(beat(lambda actor: End("over"))), *later], Body(9, 9, 0, 0))
        return surveyor.budget.charged

    assert charge(at_once(beat(dawdle))) == pytest.approx(charge() + budget.PLANNING)


def test_a_new_seed_is_short_enough_to_type():
    assert max(Seeded().seed for _ in range(200)) < 10**9


def test_a_shared_roll_can_be_copied_but_not_changed():
    roll = check(9).rolls[10]
    assert (
        copy.deepcopy(roll) == json.loads(json.dumps(roll)) == {"target": 9, "total": 10, "grade": "failure"}
    )
    with pytest.raises(TypeError):
        roll["total"] = 3
