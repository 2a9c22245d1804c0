"""Chases over obstacles: against a brute-force model, against the roller's every path, and by hand."""

import pickle
from fractions import Fraction
from math import comb

import chase_model as model
import pytest
from chase_model import Someone
from step_support import Steps, waiting_in
from support import every_path, tally

from karada import Character, Chase, HouseRules, KaradaError, Route, Run, Swim, chase_odds, roll_chase
from karada.engine.budget import Budget
from karada.engine.dice import PASSING
from karada.engine.sources import Given, Seeded
from karada.engine.survey import Solver
from karada.language.legs import read_route
from karada.scenes.attempt import Terms
from karada.scenes.chase import Pursuit
from karada.scenes.moves import Change

WEAKENING = HouseRules(weakening="book")
LEGS = {
    "run 40m": (model.run, 40),
    "run 200m": (model.run, 200),
    "swim 12m": (model.swim, 12),
    "check dx": (model.hazard, 0, 0),
    "check dx --takes 4s": (model.hazard, 4, 0),
    "check dx --fail-delay 5s": (model.hazard, 0, 5),
    "check dx --takes 1s --fail-delay 7s --fail-damage 1d": (model.hazard, 1, 7, True),
    "check dx --tries 3 --takes 2s": (model.barrier, 3, 2),
    "climb 3m mountain": (model.climb, 3),
    "climb 3m mountain --safety-rope 1m --retries 1": (model.climb, 3, 1),
    "fall 1m": (model.fall,),
    "rest 4s": (model.rest, 4),
    "rest 10min": (model.rest, 600),
}
(
    DASH,
    LONG_RUN,
    SWIM,
    BEAM,
    SLOW_BEAM,
    MUD,
    THORNS,
    DOOR,
    CLIMB,
    ROPED_CLIMB,
    DROP,
    BREATHER,
    REST,
) = LEGS
ANYONE, FLEET, FRAIL = Someone(), Someone(move=6, dx=12, swimming=12), Someone(move=7, fp=4, hp=5, ht=5)
WINDED = Someone(fp=1)
# The first run, the later legs, the lead, and the runners.
CHASES = {
    "level on arriving at a wait": (50, [MUD, DASH], 25, [ANYONE, ANYONE]),
    "just short of that": (50, [MUD, DASH], 26, [ANYONE, ANYONE]),
    "ends in a check, tied": (50, [BEAM], 10, [ANYONE, FLEET]),
    "ends in a wait, tied": (50, [SLOW_BEAM], 20, [ANYONE, ANYONE]),
    "ends in a wait": (50, [SLOW_BEAM], 19, [ANYONE, ANYONE]),
    "ends in a rest": (50, [MUD, BREATHER], 20, [ANYONE, ANYONE]),
    "the lead makes it long": (90, [DOOR, DASH], 15, [ANYONE, WINDED]),
    "spent at an obstacle": (100, [MUD, DASH], 20, [WINDED, WINDED]),
    "rested": (100, [REST, DASH], 300, [WINDED, Someone(move=1, fp=2)]),
    "a slip": (20, [CLIMB, DASH], 10, [ANYONE, ANYONE]),
    "retries": (20, [ROPED_CLIMB], 50, [ANYONE, Someone(hp=2)]),
    "drowning": (20, [SWIM, DASH], 30, [FRAIL, FLEET._replace(fp=3, ht=5)]),
    "three pursuers": (30, [MUD, BEAM, DASH], 12, [FLEET, ANYONE, FRAIL, ANYONE]),
    "weakened": (100, [DASH], 30, [FRAIL._replace(move=4), FRAIL]),
    "wounded by a fall": (20, [DROP, DASH], 15, [FRAIL._replace(hp=4), ANYONE]),
}
LARGER = {
    "water and doors": (150, [DOOR, SWIM, MUD, DASH], 25, [FLEET._replace(fp=4, ht=6), FRAIL, WINDED]),
    "thorns and a cliff": (100, [THORNS, LONG_RUN, CLIMB], 20, [FRAIL._replace(fp=5), FRAIL, FRAIL]),
    "a rope, and on": (30, [DROP, ROPED_CLIMB, DASH, DOOR], 20, [FRAIL, FRAIL._replace(move=8), FLEET]),
}


def chase_of(lead, *legs):
    return Chase(legs=read_route(legs), lead=lead)


def scene(first_run, legs, lead, runners):
    quarry, *pursuers = (Character(**who._asdict()) for who in runners)
    return chase_of(lead, f"run {first_run}m", *legs), quarry, pursuers


def as_played(paths):
    catches = [(result, chance) for result, chance in paths if result.outcome == "caught"]
    return tally(paths, lambda result: result.outcome), tally(
        catches, lambda result: result.quarry.distance_m
    )


def paths_of(play, climbs):
    return list(
        every_path(play, (lambda grade: grade in PASSING or grade) if climbs else PASSING.__contains__)
    )


@pytest.mark.parametrize("weakens", [False, True])
@pytest.mark.parametrize("name", CHASES | LARGER)
def test_the_odds_equal_a_brute_force(name, weakens):
    first_run, legs, lead, runners = given = (CHASES | LARGER)[name]
    found = chase_odds(*scene(*given), rules=WEAKENING if weakens else None)
    expected = model.odds(first_run, [LEGS[leg] for leg in legs], lead, runners, weakens)
    assert (found.outcomes, found.caught_at_m) == expected


@pytest.mark.parametrize("name", CHASES | LARGER)
def test_a_pair_followed_together_has_the_odds_of_their_trails(monkeypatch, name):
    chase, quarry, pursuers = scene(*(CHASES | LARGER)[name])
    by_trails = chase_odds(chase, quarry, pursuers[0], rules=WEAKENING)
    monkeypatch.setattr("karada.scenes.chase_solved._MOST_TRAILS", 0)
    assert chase_odds(chase, quarry, pursuers[0], rules=WEAKENING) == by_trails


def test_a_pair_is_followed_through_more_trails_than_can_be_listed():
    """The lag of a second is a fair walk, in which the quarry steps first, that must never reach 0."""
    chase = chase_of(5, "run 1m", *["check dx --fail-delay 1s", "run 1m"] * 30)
    assert chase_odds(chase, Character(), Character()).outcomes["escaped"] == Fraction(comb(60, 30), 4**30)


@pytest.mark.parametrize("name", CHASES)
def test_the_odds_equal_every_path(name):
    given, rules = scene(*CHASES[name]), WEAKENING if name.startswith("w") else None
    paths = paths_of(lambda dice: roll_chase(*given, rules=rules, dice=dice), ROPED_CLIMB in CHASES[name][1])
    found = chase_odds(*given, rules=rules)
    assert (found.outcomes, found.caught_at_m) == as_played(paths)
    for result, _ in paths:
        assert all(runner.time_s <= result.time_s for runner in result.runners)
        assert bool(result.caught_by) == (result.outcome == "caught")
        assert all(each.distance_m == result.quarry.distance_m + given[0].lead for each in result.caught_by)


@pytest.mark.parametrize(
    "legs",
    [
        ["run 20m", "jump running 4.5m --drop 1m"],
        ["run 20m", "lift 130kg", "check 9 --times 2 --fail-fatigue 1 --fail-delay 2s", "run 9m"],
        ["run 20m", "swim --tread 5s", "haul 20kg 10m --by back"],
        ["run 60m --hold-breath", "march 20m"],
    ],
    ids=lambda legs: legs[1].split()[0],
)
def test_other_legs_equal_every_path(legs):
    given = (
        chase_of(12, *legs),
        Character(fp=3, ht=3, move=5, swimming=3),
        Character(fp=2, move=6, swimming=12),
    )
    found = chase_odds(*given)
    assert (found.outcomes, found.caught_at_m) == as_played(
        paths_of(lambda dice: roll_chase(*given, dice=dice), True)
    )


def paused(name, *steps):
    chase, quarry, pursuers = scene(*(CHASES | LARGER)[name])
    return Steps(
        Pursuit(chase, (quarry, *pursuers), Terms(HouseRules() if name == "retries" else WEAKENING)), steps
    )


@pytest.mark.slow
@pytest.mark.parametrize("change", [Change(), Change(modifier=-2), Change(load=Fraction(25))], ids=str)
@pytest.mark.parametrize(
    ("name", "totals"),
    [
        ("ends in a wait, tied", []),
        ("the lead makes it long", [16]),
        ("a slip", [16]),
        ("retries", [16]),
        ("drowning", [16, 16]),
        ("three pursuers", [5]),
    ],
)
def test_the_odds_from_a_pause_equal_every_path_from_there(name, totals, change):
    play = paused(name, *totals, change)
    assert play.stored() == play.playthrough
    found = play.odds(Solver())
    paths = paths_of(lambda dice: play.go_on(Given(dice))[1], name == "retries")
    assert (found.outcomes, found.caught_at_m) == as_played(paths)


@pytest.mark.parametrize("name", LARGER)
def test_pausing_at_every_roll_changes_nothing(name):
    for seed in range(5):
        whole, straight = paused(name).go_on(Seeded(seed))
        again = paused(name, *(step for total in whole.steps for step in (Change(), total))).so_far()
        assert (again.outcome, again.time_s, again.dice) == (straight.outcome, straight.time_s, straight.dice)
        assert [each.laps[-1][2:] for each in again.runners] == [
            each.laps[-1][2:] for each in straight.runners
        ]


def test_a_modifier_at_a_pause_reaches_a_pursuer_who_is_not_yet_at_a_hopeless_climb():
    runners = Character(climbing=18), Character(climbing=8)
    play = Steps(Pursuit(chase_of(20, "run 20m", CLIMB), runners, Terms(modifier=-6)))
    assert play.odds(Solver()).outcomes.keys() == {"escaped", "stalemate"}
    eased = play.then(Change(modifier=0))
    assert eased.odds(Solver()).outcomes == chase_odds(play.scene.chase, *runners).outcomes
    assert waiting_in(eased.then(5).so_far()).waiting.target == 8


def test_a_modifier_at_a_pause_replaces_only_that_legs_own():
    legs = "run 20m", "check dx --modifier -1 --fail-delay 1s", "run 50m", "check dx --modifier -3"
    runners = Character(), Character(move=2), Character(move=3)
    play = Steps(Pursuit(chase_of(20, *legs), runners, Terms()), (Change(modifier=2),))
    played = play.go_on(Given([5] * 6))[1]
    assert [[roll.target for roll in each.rolls] for each in played.runners] == [[12, 7], [], [12]]


def test_a_climber_caught_before_the_slip_takes_no_fall():
    # The roll is at 4 s, and the slip 10 s later at 1.5 m. The pursuer is at the foot at 5 s.
    given = chase_of(5, "run 20m", "climb 3m mountain"), Character(climbing=10)
    early = roll_chase(*given, Character(traits="clinging"), dice=[16])
    assert (early.outcome, early.quarry.damage, early.quarry.outcome, early.dice) == (
        "caught",
        0,
        "success",
        [16],
    )
    late = roll_chase(*given, Character(climbing=10), dice=[16, 5, 6])
    assert (late.time_s, late.quarry.outcome, late.quarry.distance_m) == (15, "fell", Fraction(43, 2))
    assert (late.quarry.damage, late.dice) == (4, [16, 5, 6])


def test_breath_is_paid_for_by_the_second_up_to_the_catch():
    # Under at 4 s, out of breath from 14 s, and reached at 17 s.
    result = roll_chase(
        chase_of(65, "run 20m", "swim 9m"), Character(ht=5, move=5), Character(), dice=[16] * 3 + [3]
    )
    assert (result.outcome, result.time_s, result.quarry.fatigue) == ("caught", 17, 1 + 3)


def test_a_pursuer_pays_for_nothing_past_the_end():
    # 4 s of running, and 5.4 s at 80 km in 16 hours. The pursuer's breath lasts 8 s.
    chase = chase_of(70, "run 20m --hold-breath", "march 7.5m")
    result = roll_chase(chase, Character(), Character(move=5, ht=8), dice=[])
    assert (result.outcome, result.time_s, result.pursuer.fatigue) == ("escaped", Fraction(47, 5), 1)


def test_the_library_takes_legs_and_several_pursuers():
    chase = Chase(legs=[Run(50), Swim(10)], lead=5, fly=True)
    assert (
        chase == Chase(legs=Route([Run(50), Swim(10)]), lead=5, fly=True) == pickle.loads(pickle.dumps(chase))
    )
    result = roll_chase(
        chase, Character(), (Character(name=name, move=move) for name, move in ("a5", "b6", "c6")), seed=1
    )
    assert [each.character.name for each in result.caught_by] == ["b", "c"]
    assert result.quarry.attempt.legs[0].activity.fly
    assert chase_odds(Chase(legs=[Run(300)], lead=9), Character(fp=2), [Character(fp=2)]).outcomes == (
        chase_odds(Chase(300, 9), Character(fp=2), Character(fp=2)).outcomes
    )


@pytest.mark.parametrize("count", [0, 21])
def test_the_number_of_pursuers_has_limits(count):
    with pytest.raises(KaradaError, match="1 to 20"):
        chase_odds(Chase(100, 5), Character(), [Character()] * count)


def test_someone_who_has_drowned_stays_put():
    assert chase_odds(chase_of(5, "run 9m", MUD), Character(status="drowned"), Character()).caught_at_m == {
        0: 1
    }


def test_a_long_chase_of_ordinary_characters_is_answered():
    legs = "run 500m", "check st --tries 5 --takes 3s --fail-fatigue 1", "swim 100m", "run 500m", ROPED_CLIMB
    quarry, *pursuers = (Character(ht=9 + n, dx=14 - n, swimming=10 + n % 3, climbing=12) for n in range(6))
    assert sum(chase_odds(chase_of(30, *legs), quarry, pursuers, rules=WEAKENING).outcomes.values()) == 1


def test_too_many_rolls_are_refused(monkeypatch):
    monkeypatch.setattr("karada.scenes.race.MOST_ROLLS", 10)
    with pytest.raises(KaradaError, match="more than 10 rolls"):
        roll_chase(Chase("1km", 99), Character(fp=99), [Character(fp=99)] * 2, seed=1)


def test_too_many_ways_are_refused():
    with pytest.raises(KaradaError, match="too long"):
        paused("water and doors").odds(Solver(Budget(limit=20_000)))
