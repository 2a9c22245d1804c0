"""A chase with several quarries: against a brute force, against the roller's every path, and by hand."""

from fractions import Fraction
from random import Random

import chase_model as model
import pytest
from chase_model import Someone
from step_support import Steps, account_of
from support import tally
from test_route_chases import (
    BEAM,
    BREATHER,
    CLIMB,
    DASH,
    DOOR,
    DROP,
    LEGS,
    MUD,
    SLOW_BEAM,
    SWIM,
    THORNS,
    WEAKENING,
    chase_of,
    paths_of,
)

from karada import Character, Chase, KaradaError, chase_odds, roll_chase
from karada.engine.budget import TooMuchWork
from karada.engine.sources import Given, Seeded
from karada.engine.survey import Solver
from karada.report.redact import results as redacted
from karada.scenes.attempt import Terms
from karada.scenes.chase import Pursuit
from karada.scenes.moves import Change
from karada.scenes.odds import scene_odds

SIMPLE = [DASH, BEAM, SLOW_BEAM, MUD, BREATHER, CLIMB]
SLOW, QUICK, GUARD = (
    Character(name="Slow", move=3),
    Character(name="Quick", move=6),
    Character(name="Guard", move=5),
)


def drawn(seed, legs, most):
    """The first run, the later legs, the lead, the quarries and the pursuers."""
    pick = Random(seed)

    def some(count):
        return [
            Someone(move=pick.randint(4, 6), dx=pick.choice([10, 12]), fp=pick.choice([3, 4]), hp=5, ht=5)
            for _ in range(count)
        ]

    quarries = pick.randint(2, 3)
    course = pick.choice([20, 50]), pick.sample(legs, 2), pick.choice([10, 20, 25, 40])
    return *course, some(quarries), some(pick.randint(1, most - quarries))


def scene(first_run, legs, lead, *sides):
    return chase_of(lead, f"run {first_run}m", *legs), *(
        [Character(**who._asdict()) for who in side] for side in sides
    )


def steps_of(chase, quarries, pursuers, *steps):
    return Steps(Pursuit(chase, (*quarries, *pursuers), Terms(), len(quarries)), steps)


def as_solved(odds):
    return odds.outcomes, odds.caught_at_m, odds.each_caught


def as_played(paths):
    catches = [(result, chance) for result, chance in paths if result.outcome == "caught"]
    return (
        tally(paths, lambda result: result.outcome),
        tally(catches, lambda result: result.fates[result.closest].distance_m),
        tuple(
            sum(chance for result, chance in catches if result.fates[n].outcome == "caught")
            for n in range(len(paths[0][0].fates))
        ),
    )


@pytest.mark.parametrize("seed", range(40))
def test_the_odds_equal_a_brute_force(seed):
    first_run, legs, *rest = given = drawn(seed, [*SIMPLE, SWIM, THORNS, DOOR, DROP], 5)
    found = chase_odds(*scene(*given), rules=WEAKENING if seed % 2 else None)
    assert as_solved(found) == model.party_odds(first_run, [LEGS[leg] for leg in legs], *rest, seed % 2)


def never_exactly(monkeypatch):
    def too_much(*_):
        raise TooMuchWork("work.too_much")

    monkeypatch.setattr("karada.scenes.chase_solved.tree_of", too_much)
    monkeypatch.setattr("karada.scenes.chase_solved.Pair.__init__", too_much)


@pytest.mark.parametrize("seed", range(16))
def test_an_estimate_is_near_the_exact_odds_and_has_no_catch_that_they_lack(seed, monkeypatch):
    play = steps_of(*scene(*drawn(seed, [*SIMPLE, SWIM, THORNS, DOOR, DROP], 5))).playthrough
    exact = scene_odds(play, Solver()).verdict
    never_exactly(monkeypatch)
    monkeypatch.setattr("karada.scenes.sample_size.MOST", 2401)
    estimate = scene_odds(play, Solver()).verdict
    assert (exact.plays, estimate.plays) == (None, 2401)
    for true, found in zip(as_solved(exact), as_solved(estimate), strict=True):
        true, found = (dict(enumerate(each)) if isinstance(each, tuple) else each for each in (true, found))
        assert found.keys() <= true.keys()
        assert all(abs(found.get(key, 0) - chance) < 0.04 for key, chance in true.items())  # twice the margin


def test_an_estimate_says_so_and_is_not_given_for_exact_odds(karada, monkeypatch):
    never_exactly(monkeypatch)
    assert "over 99% (an estimate, +/-1%)" in karada.text(FLIGHT, "--odds").splitlines()[0]
    found = karada.json(FLIGHT, "--odds")
    assert (found["exact"], found["plays"], found["margin"]) == (False, 9604, pytest.approx(0.01))
    assert "too long" in karada.refusal(FLIGHT, "--odds", "--exact")
    with pytest.raises(TooMuchWork):
        chase_odds(Chase("60m", "10m"), Character(), Character())


@pytest.mark.parametrize("seed", range(12))
def test_the_odds_equal_every_path(seed):
    given = scene(*drawn(seed, SIMPLE[:-1], 4))
    paths = paths_of(lambda dice: roll_chase(*given, dice=dice), False)
    assert as_solved(chase_odds(*given)) == as_played(paths)
    for result, _ in paths:
        for quarry, fate in zip(result.quarries, result.fates, strict=True):
            assert quarry.distance_m == fate.distance_m
            assert quarry.time_s <= fate.time_s <= result.time_s
            assert bool(fate.catchers) == (fate.outcome == "caught") <= (fate.gap_m == 0)


@pytest.mark.parametrize("seed", range(20))
def test_pausing_anywhere_changes_nothing(seed):
    given = scene(*drawn(seed, [*SIMPLE, SWIM, DOOR], 5))
    whole, straight = steps_of(*given).go_on(Seeded(seed))
    again = steps_of(*given, *(step for total in whole.steps for step in (Change(), total)))
    assert again.stored() == again.playthrough
    assert (again.so_far().fates, again.so_far().dice) == (straight.fates, straight.dice)


@pytest.mark.parametrize("change", [Change(), Change(modifier=-2), Change(load=Fraction(25))], ids=str)
def test_the_odds_from_a_pause_after_a_catch_equal_every_path(change):
    play = steps_of(chase_of(10, "run 60m", MUD, DASH, DOOR), [SLOW, QUICK], [GUARD], change)
    assert [fate.outcome for fate in play.so_far().fates] == ["caught", "stopped"]
    assert as_solved(play.odds(Solver())) == as_played(
        paths_of(lambda dice: play.go_on(Given(dice))[1], False)
    )


def test_one_who_is_caught_stops_and_rolls_no_more_while_the_others_run_on():
    played = roll_chase(chase_of(10, "run 60m", MUD, "run 30m"), [SLOW, QUICK], GUARD, dice=[9, 9])
    assert played.fates == (("caught", 5, 15, 0, (2,)), ("escaped", 15, 90, 25, ()))
    assert [len(each.rolls) for each in played.runners] == [0, 1, 1]
    assert (played.outcome, played.time_s, played.gap_m) == ("caught", 15, 0)
    assert (played.quarry.character, played.pursuer.character) == (SLOW, GUARD)
    assert played.caught_by == played.pursuers
    seen = redacted.data(account_of(played, hidden=[2]))
    assert [each["role"] for each in seen["characters"]] == ["quarry", "quarry", "pursuer"]
    assert [each["caught_by"] for each in seen["quarries"]] == [["Guard"], []]


def test_a_list_of_one_is_one_quarry_and_of_none_is_refused():
    chase = Chase("300m", lead=5)
    assert chase_odds(chase, [QUICK], GUARD) == chase_odds(chase, QUICK, GUARD)
    with pytest.raises(KaradaError, match="can flee"):
        chase_odds(chase, [], [GUARD, SLOW])


@pytest.mark.parametrize(
    "leg", ["check dx helped-by Tia", "climb 3m tree belayed-by Tia", "run 9m carrying Tia"]
)
def test_a_leg_may_have_no_helper_or_passenger(leg):
    with pytest.raises(KaradaError, match="Everyone in a chase"):
        chase_of(10, "run 20m", leg)


FLIGHT = "chase 60m --lead 10m --quarry 'Slow move3' --quarry 'Quick move6' --pursuer 'Guard move5'"


def test_the_command_line_says_who_was_caught_by_whom_and_where(karada, why):
    assert "Slow caught by Guard at 15 m; Quick safe by 20 m" in karada.text(FLIGHT)
    assert "Slowは15m地点でGuardに追いつかれる" in karada.text(FLIGHT, "--lang", "ja")
    assert [list(each.values()) for each in karada.json(FLIGHT)["quarries"]] == [
        ["Slow", "caught", 15, 0, ["Guard"]],
        ["Quick", "escaped", 60, 20, []],
    ]
    assert [each.get("caught") for each in karada.json(FLIGHT, "--odds")["characters"]] == [1, 0, None]


def test_all_who_flee_are_everyone_but_the_pursuers_and_a_saved_scene_keeps_them(karada, why, party):
    line = "chase 200m --lead 10m --quarry all --pursuer ベルタ"
    odds = karada.json(line, "--odds")
    assert [each["role"] for each in odds["characters"]] == ["quarry"] * 3 + ["pursuer"]
    karada.text(f"scene save flight {line}")
    assert karada.json("scene play flight --odds") == odds
