"""Chases against a second-by-second simulation, and against the roller's every path."""

from fractions import Fraction
from itertools import count

import pytest
from support import every_path, tally

from karada import Character, Chase, HouseRules, chase_odds, roll_chase
from karada.engine.dice import PASSING


def simulate(distance, lead, runners, totals):
    """For speeds that reach each 100 m on a whole second. Gives the outcome, each one's fatigue and the dice used."""
    totals, long = iter(totals), distance + lead > 100
    run, tired, used = [0, 0], [who.fatigue for who in runners], []
    for _ in count():
        moving = [tired[n] < who.max_fp and who.load_level < 5 for n, who in enumerate(runners)]
        if not any(moving):
            return "stalemate", tired, used
        steps = [Fraction(who.move, 1 + long) * moving[n] for n, who in enumerate(runners)]
        if run[1] + steps[1] > lead + run[0] + steps[0]:
            return "caught", tired, used
        for n, who in enumerate(runners):
            run[n] += steps[n]
            if long and steps[n] and run[n] % 100 == 0:
                used.append(next(totals))
                tired[n] = min(who.max_fp, tired[n] + (used[-1] > who.ht) + (run[n] % 500 == 0))
        if run[0] >= distance:
            return "escaped", tired, used
        if run[1] == lead + run[0]:
            return "caught", tired, used
    raise AssertionError


def runner(move, fp, **more):
    return Character(move=move, fp=fp, **more)


@pytest.mark.parametrize(
    ("distance", "lead", "quarry", "pursuer", "outcomes"),
    [
        pytest.param(100, 100, runner(2, 2), runner(4, 2), {"escaped"}, id="tie at the finish"),
        pytest.param(
            200, 200, runner(2, 1), runner(4, 4), {"escaped", "caught"}, id="tie, or tired before it"
        ),
        pytest.param(
            300, 20, runner(4, 2), runner(4, 2), {"caught", "escaped", "stalemate"}, id="equal speeds"
        ),
        pytest.param(
            300, 100, runner(4, 1), runner(4, 2), {"caught", "escaped", "stalemate"}, id="caught as he tires"
        ),
        pytest.param(300, 50, runner(2, 2), runner(4, 1), {"caught"}, id="caught on a mark"),
        pytest.param(
            300, 150, runner(4, 1, fatigue=1), runner(10, 1), {"caught", "stalemate"}, id="quarry spent"
        ),
        pytest.param(300, 10, runner(4, 0), runner(4, 0), {"stalemate"}, id="both spent"),
        pytest.param(
            200, 10, runner(4, 1), runner(10, 3, load=101), {"escaped", "stalemate"}, id="pursuer overloaded"
        ),
        pytest.param(50, 10, runner(10, 3, load=101), runner(2, 1), {"caught"}, id="quarry overloaded"),
        pytest.param(80, 20, runner(4, 1), runner(5, 1), {"escaped"}, id="a sprint, tied"),
        pytest.param(80, 30, runner(4, 1), runner(10, 1), {"caught"}, id="the lead makes it long"),
    ],
)
def test_a_chase(distance, lead, quarry, pursuer, outcomes):
    chase = Chase(distance, lead)
    paths = list(
        every_path(
            lambda dice: roll_chase(chase, quarry, pursuer, dice=dice),
            alike_by=lambda grade: grade in PASSING,
        )
    )
    for result, _ in paths:
        tired = [each.character.fatigue + each.fatigue for each in (result.quarry, result.pursuer)]
        assert (result.outcome, tired, result.dice) == simulate(
            distance, lead, (quarry, pursuer), result.dice
        )
    found = chase_odds(chase, quarry, pursuer)
    assert found.outcomes == tally(paths, lambda result: result.outcome)
    assert found.outcomes.keys() == outcomes
    catches = [(result, chance) for result, chance in paths if result.outcome == "caught"]
    assert found.caught_at_m == tally(catches, lambda result: result.quarry.distance_m)


def test_a_burst_at_the_start_can_make_the_catch():
    # The slower pursuer cannot; the faster one closes 8 m in the first 8 s, at full Move.
    result = roll_chase(
        Chase(400, 8), runner(5, 9), runner(6, 9), rules=HouseRules(run_halving="excess"), dice=[]
    )
    assert (result.outcome, result.time_s, result.quarry.distance_m, result.gap_m) == ("caught", 8, 40, 0)


def test_both_keep_their_fatigue_and_one_undo_takes_it_back(karada, party):
    answer = karada.json("chase 200m --quarry アキラ --pursuer ドナ --lead 10m --dice 16,16,16")
    assert (answer["outcome"], answer["time_s"], answer["gap_m"]) == ("escaped", 80, 130)
    assert [(who["name"], who["role"], who["fatigue"]) for who in answer["characters"]] == [
        ("アキラ", "quarry", 2),
        ("ドナ", "pursuer", 0),
    ]
    assert karada.party()["アキラ"]["fatigue"] == 2
    karada.text("undo")
    assert karada.party()["アキラ"]["fatigue"] == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--quarry アキラ --pursuer アキラ --lead 5m", "two different"),
        ("--quarry アキラ --pursuer all --lead 5m", "two different"),
        ("--quarry アキラ --lead 5m", "--pursuer"),
        ("--quarry アキラ --pursuer Zed --lead 5m", "ベルタ"),
        ("--quarry アキラ --pursuer ドナ", "--lead"),
        ("--quarry アキラ --pursuer ドナ --lead 5m --chance 50%", "only be rolled"),
    ],
)
def test_a_chase_that_makes_no_sense(karada, party, arguments, cause):
    assert cause in karada.refusal(f"chase 200m {arguments}")
