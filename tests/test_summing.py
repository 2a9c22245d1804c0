"""The closed form against stepping, which the other tests hold to the roller and to icepool."""

from functools import reduce
from itertools import product as every

import pytest

from karada import Character, HouseRules, KaradaError, Run, Swim, odds
from karada.engine import summing
from karada.engine.branches import State
from karada.engine.budget import LIMIT, WALKING_A_PATH, reducing, stepping
from karada.engine.dice import Check, Damage, Term
from karada.engine.polynomials import power, product
from karada.engine.schedule import Body, End, at_once, beat
from karada.engine.solution import Solution
from karada.engine.summing import summed
from karada.engine.survey import Surveyor
from karada.rules.character import body_of

ROLL = Check("test", (Term("test", 9),), True)


def toil(actor, least, most, outcome):
    actor.tire(least if actor.passes(ROLL) else most)
    return End(outcome) if outcome and actor.spent else None


def persist(actor):
    if actor.passes(ROLL):
        return None
    actor.tire(1)
    return End("spent") if actor.spent else beat(persist)


def warm_up(actor):
    return beat(toil, 1, 2, "spent") if actor.passes(ROLL) else beat(toil, 0, 3, "spent")


def end_either_way(actor):
    outcome = "spent" if actor.passes(ROLL) else "worn"
    actor.tire(1)
    return End(outcome) if actor.spent else None


def go_on_though_spent(actor):
    actor.tire(1)
    return beat(toil, 0, 0, "worn")


LIGHT, HEAVY, OTHER = beat(toil, 0, 1, "spent"), beat(toil, 1, 2, "spent"), beat(toil, 2, 4, "spent")
FINISH = beat(toil, 0, 2, None)


def stepped(schedule, body):
    return Solution([schedule], body, Surveyor()).finals.chances(lambda state: state)


@pytest.mark.parametrize(
    "last", [LIGHT, HEAVY, FINISH, beat(persist), beat(warm_up), beat(toil, 0, 1, "worn")]
)
def test_beats_that_only_add_fatigue_are_summed(last):
    beats = [LIGHT, HEAVY, beat(persist), LIGHT, OTHER, beat(warm_up), HEAVY]
    for count, pool, fatigue in every(range(len(beats) + 1), (5, 6, 8, 14), (0, 2, 4)):
        schedule, body = at_once(*beats[:count], last), Body(pool, 9, fatigue, 3)
        assert summed(schedule, body).chances(lambda state: state) == stepped(schedule, body)


@pytest.mark.parametrize(
    "beats",
    [
        [],
        [beat(lambda actor: actor.recover(1))],
        [beat(lambda actor: actor.hurt(1))],
        [beat(lambda actor: actor.deal(Damage(1, 0)))],
        [beat(lambda actor: End("over"))],
        [beat(toil, 0, 9, "spent")],
        [beat(go_on_though_spent)],
        [beat(end_either_way)],
        [FINISH, LIGHT],
        [LIGHT, beat(toil, 0, 1, "worn"), LIGHT],
    ],
)
def test_anything_else_is_left_to_stepping(beats):
    assert summed(at_once(*beats), Body(9, 9, 1, 0)) is None


def test_so_is_someone_already_spent():
    assert summed(at_once(LIGHT), Body(9, 9, 9, 0)) is None


def test_ticks_that_nobody_reaches_are_not_read():
    finals = summed(at_once(HEAVY, HEAVY, HEAVY, HEAVY, None), Body(3, 9, 0, 0))
    assert finals.chances(lambda state: state) == {State(3, 0, then=End("spent")): 1}


@pytest.mark.parametrize(("ticks", "fits"), [(99_999, True), (100_000, False)])
def test_a_very_long_schedule_is_not_summed(ticks, fits):
    assert bool(summed(at_once(*[beat(lambda actor: None)] * ticks), Body(9, 9, 0, 0))) == fits


@pytest.mark.parametrize("feat", [Run("42.2km"), Swim("10km"), Swim("1km", fell_in=True), Swim(tread="1h")])
@pytest.mark.parametrize("drowning", ["per-roll", HouseRules().drowning])
def test_runs_and_swims_are_summed(feat, drowning):
    who = Character(fp=60, swimming=12)
    schedule = feat.plan(who, HouseRules(drowning=drowning), 0).schedule
    assert summed(schedule, body_of(who)).chances(lambda state: state) == stepped(schedule, body_of(who))


def test_a_sum_books_its_work():
    trial = summing._Sum(Body(99, 9, 0, 0))
    trial.finals(at_once(*[LIGHT] * 30, HEAVY))
    walking = (4 + 6 + 2) * WALKING_A_PATH + 2 * reducing(1, 1)
    multiplying = stepping(1, 60 * 2, 90, 3) + stepping(1, 31, 1, 91) + stepping(1, 31 * 2, 91, 4)
    assert trial._budget.charged == pytest.approx(walking + multiplying)
    assert trial._budget.limit == LIMIT / 20


def test_a_coin_toss_is_booked_as_one_bit():
    trial = summing._Sum(Body(99, 9, 0, 0))
    trial._all_of({summing._Cost(0, [1, 1], 2): 30})
    assert trial._budget.charged == pytest.approx(stepping(1, 60 * 2, 30, 1) + stepping(1, 31, 1, 31))


@pytest.mark.parametrize(("first", "terms"), [(beat(persist), 5), (beat(toil, 0, 6, "spent"), 1)])
def test_a_beat_is_followed_no_further_than_the_pool(first, terms):
    assert len(summing._Sum(Body(9, 9, 4, 0))._cost(first).ways) == terms


def test_a_sum_that_is_too_large_is_refused_like_any_other_question():
    with pytest.raises(KaradaError, match="too long"):
        odds(Swim("1000km"), Character(fp=100, swimming=12), rules=HouseRules(drowning="per-roll"))


@pytest.mark.parametrize("base", [[1], [3, 5], [2, 0, 7], [1] * 6])
def test_a_power_is_a_repeated_product(base):
    for exponent, terms in every(range(5), (1, 2, 5, 99)):
        expected = reduce(lambda total, _: product(total, base, 99), range(exponent), [1])
        assert power(base, exponent, terms) == expected[:terms]


def test_a_product_stops_at_so_many_terms():
    assert [product([1, 2], [3, 4, 5], terms) for terms in (0, 2, 9)] == [[], [3, 10], [3, 10, 13, 10]]
