"""The odds against icepool, on feats modelled here from the rules, and against the roller's every path."""

from fractions import Fraction

import icepool
import pytest
from support import every_path, tally

from karada import (
    Character,
    Check,
    Climb,
    Fall,
    Haul,
    HouseRules,
    Jump,
    Lift,
    March,
    Rescue,
    Rest,
    Route,
    Run,
    Swim,
    Team,
    Throw,
    odds,
    roll,
)

THREE_DICE = 3 @ icepool.d6


def passes(target):
    return THREE_DICE.map(lambda total: total <= 4 or (total <= target and total < 17))


def chances(die):
    return {value: Fraction(ways, die.denominator()) for value, ways in die.items() if ways}


def test_a_run():
    pool, fatigue = 9, icepool.Die([0])
    for metres in range(100, 2001, 100):
        cost = passes(11).if_else(0, 1) + (metres % 500 == 0)
        fatigue = (fatigue + cost).map(lambda spent: min(spent, pool))
    assert odds(Run("2km"), Character(ht=11, fp=pool)).fatigue == chances(fatigue)


def test_a_swim():
    pool, breath, target = 12, 22, 9

    def under_water(fatigue, seconds):
        while fatigue < pool:
            seconds += 1
            fatigue += seconds > breath
            if seconds % 5 == 0 and fatigue < pool:
                return passes(target).if_else(fatigue, under_water(fatigue, seconds))
        return icepool.Die([pool])

    def swimming_roll(fatigue):
        return fatigue if fatigue == pool else passes(target).if_else(fatigue, under_water(fatigue + 1, 0))

    fatigue = icepool.Die([0])
    for metres in range(0, 700, 100):  # 650 m at 1 m/s
        if metres:
            fatigue = (fatigue + passes(11).if_else(0, 1)).map(lambda spent: min(spent, pool))
        if metres % 300 == 0:
            fatigue = fatigue.map(swimming_roll)
    found = odds(Swim("650m"), Character(st=12, ht=11, swimming=11, load="20kg"))
    assert found.fatigue == chances(fatigue)
    assert found.outcomes["drowned"] == chances(fatigue)[pool]


def test_a_climb():
    def fall(metres):
        return (metres @ icepool.d6 - 2 * metres - 1).map(lambda damage: max(0, damage))

    damage = icepool.Die([0])
    for height in (35, 22, 7):  # midway through each 15 m of a 40 m cliff, at target 10
        damage = THREE_DICE.map(
            {total: damage if total <= 10 else fall(height if total >= 17 else 3) for total in range(3, 19)}
        )
    found = odds(Climb("40m", "cliff", safety_rope="3m", armor=1), Character(climbing=13))
    assert found.damage == chances(damage)


def test_a_throw():
    dealt = passes(12).if_else(2 @ icepool.d6 - 2, 0)
    assert odds(Throw("30kg"), Character(st=17, throwing=12)).damage_dealt == chances(dealt)


WEAKENING = {"weakening": "book"}
WEARY = Character(fp=4, fatigue=1, hp=3, damage=1, ht=4, swimming=9, climbing=12)
PAIR = Team([Character(st=8, fp=5, load=4), Character(st=11, fatigue=8, hp=70, move=7)])


@pytest.mark.parametrize(
    ("feat", "who", "rules"),
    [
        (Run("500m"), WEARY, {}),
        (Run("650m"), WEARY, {"run_500m": "replaces", "run_halving": "excess"}),
        (Swim("100m", fell_in=True), WEARY, {}),
        (Swim("310m"), WEARY, {"drowning": "per-roll"}),
        (Swim(tread="6min"), WEARY, {"low_target": "fail"}),
        (Jump("running", "4.5m", risky=True), WEARY, {}),
        (Jump("high", "50cm", drop="2m"), WEARY, {"fall_damage": "graded"}),
        (Climb("5m", "cliff", safety_rope="1m", speed="1cm/s"), WEARY, {}),
        (Climb("3m", "tree", down=True, speed="1m/3min"), WEARY, {"fall_from": "roll"}),
        (Fall("2m", controlled=True), WEARY, {}),
        (Lift("140kg"), WEARY, {}),
        (Haul("160kg", "5m", "back"), WEARY, {}),
        (Haul("330kg", "110m", "drag"), WEARY, {"overload": "borne-only"}),
        (Throw("10kg"), Character(st=20), {}),
        (Lift("260kg"), PAIR, {}),
        (Check("st", against=9, fail_fatigue=1), WEARY, WEAKENING),
        (Check("st", times=4, takes="2s", fail_fatigue=1, fail_delay="3s"), WEARY, WEAKENING),
        (Check("dx", tries=2, fail_damage="1D-3"), WEARY, {}),
        (Check("dx", times=2, fail_fall="2m", water=True), WEARY.but(dr=1), {}),
        (Rescue(8), WEARY, {}),
        (March("30km", "bad", rain=True, hot=True), WEARY, {}),
        (Run("150m", hold_breath=True), WEARY.but(ht=56, move=5), WEAKENING),
        (Swim("18m", hold_breath=True), WEARY, {"entry_bonus": "deliberate"}),
        (Swim("300m", fell_in=True), WEARY.but(traits="amphibious, no-breathing", fp=6), WEAKENING),
        (Fall("7m", controlled=True, water=True), WEARY.but(traits="catfall"), {}),
        (Climb("2m", "cliff", safety_rope="1m", speed="1cm/s", retries=2, above="0.5m"), WEARY, {}),
        (Run("450m"), WEARY.but(fp=5, traits="fit, enhanced-move"), WEAKENING),
        (Haul("600kg", "70m", "drag"), PAIR, {"overload": "borne-only", **WEAKENING}),
        (Route([Fall("2m"), Check("dx", fail_fatigue=1), Run("101m")]), WEARY.but(hp=6), WEAKENING),
        (Route([Run("300m"), Lift("190kg")]), Character(ht=8), WEAKENING),
        (Haul("600kg", "70m", "drag"), PAIR, {"overload": "borne-only"}),
        (Haul("300kg", "9m", "back"), PAIR, {}),
        (Route([Run("200m"), Rest("10min"), Swim("20m"), Climb("4m", "cliff")]), WEARY, {}),
        (
            Route([Throw("1kg"), Haul("110kg", "1m", "back"), Lift("125kg"), Haul("110kg", "2m", "back")]),
            WEARY,
            {},
        ),
    ],
)
def test_odds_equal_every_path_of_the_roller(feat, who, rules):
    rules = HouseRules(**rules)
    paths = list(every_path(lambda dice: roll(feat, who, rules=rules, dice=dice)))
    found = odds(feat, who, rules=rules)
    assert found.outcomes == tally(paths, lambda result: result.outcome)
    for figure in ("fatigue", "damage", "damage_dealt", "distance_m"):
        assert getattr(found, figure) == tally(
            paths, lambda result, figure=figure: getattr(result, figure)
        ), figure
    assert found.down == sum(p for result, p in paths if result.damage >= who.max_hp - who.damage)
    assert found.mean_time_s == sum(result.time_s * chance for result, chance in paths)


def test_a_route_says_where_it_stops_and_when_it_arrives():
    legs = [Swim("20m"), Run("200m"), Swim("30m")]
    found = odds(Route(legs), WEARY).legs
    for count, leg in enumerate(found, 1):
        paths = every_path(lambda dice, count=count: roll(Route(legs[:count]), WEARY, dice=dice))
        arrivals = [(result.time_s, chance) for result, chance in paths if result.outcome == "success"]
        assert leg.arrives == sum(chance for _, chance in arrivals)
        assert leg.mean_arrival_s == sum(time * chance for time, chance in arrivals) / leg.arrives
    assert sum(leg.stops for leg in found) + found[-1].arrives == 1
