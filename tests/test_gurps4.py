"""4th edition's odds against small models written here from its rules, and against the roller's every path."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import ceil

import pytest
from support import every_path, tally

from karada import (
    Character,
    Chase,
    Check,
    Climb,
    Fall,
    Haul,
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
    chase_odds,
    greatest,
    odds,
    roll,
    roll_chase,
    roll_party,
    vary_load,
)

BOOKS = ("gurps4", "gurps4-metric")


@cache
def passes(target):
    totals = map(sum, product(range(1, 7), repeat=3))
    return Fraction(sum(total <= 4 or (total <= target and total < 17) for total in totals), 216)


def mixed(*branches):
    ends = Counter()
    for chance, each in branches:
        ends.update({end: chance * p for end, p in each.items()})
    return dict(ends)


def basic_move(move, pool, fatigue):
    return ceil(move / 2) if 3 * (pool - fatigue) < pool else move


def ends_of(found):
    return found.fatigue, found.distance_m


def margins(ends):
    return tuple(tally(ends.items(), lambda end, n=n: end[n]) for n in (0, 1))


@pytest.mark.parametrize(("metres", "pace"), [(300, None), (301, None), (700, "sprint"), (2500, "paced")])
@pytest.mark.parametrize(("move", "pool", "level"), [(5, 10, 0), (7, 4, 2), (1, 7, 4), (6, 9, 1)])
def test_a_run(metres, pace, move, pool, level):
    sprints = pace == "sprint" or (pace is None and metres <= 300)

    @cache
    def run(at, fatigue):
        if fatigue == pool:
            return {(fatigue, at): 1}
        loaded = max(1, basic_move(move, pool, fatigue) * (5 - level) // 5)
        at += loaded * Fraction(6, 5) * (15 if sprints else 30)
        if at >= metres:
            return {(fatigue, metres): 1}
        return mixed((passes(12), run(at, fatigue)), (1 - passes(12), run(at, fatigue + 1)))

    who = Character(move=move, fp=pool, encumbrance=level, ht=11, running=12)
    assert ends_of(odds(Run(metres, pace=pace), who, book="gurps4")) == margins(run(0, 0))


@pytest.mark.parametrize("fell_in", [False, True])
@pytest.mark.parametrize(("move", "pool", "level"), [(5, 10, 0), (12, 6, 1), (10, 4, 3)])
def test_a_swim(move, pool, level, fell_in):
    metres, afloat = 500, passes(11 - 2 * level)

    @cache
    def under_water(at, fatigue):
        """Having just paid for a failure."""
        if fatigue == pool:
            return {(fatigue, at): 1}
        return mixed((afloat, swim(at, fatigue, 1)), (1 - afloat, under_water(at, fatigue + 1)))

    def keep_afloat(at, fatigue, chance):
        return mixed((chance, swim(at, fatigue, 5)), (1 - chance, under_water(at, fatigue + 1)))

    @cache
    def swim(at, fatigue, minutes):
        at += 60 * max(1, basic_move(move, pool, fatigue) // 5) * Fraction(5 - level, 5)
        if at >= metres:
            return {(fatigue, metres): 1}

        def then(fatigue):
            if fatigue == pool:
                return {(fatigue, at): 1}
            return swim(at, fatigue, minutes - 1) if minutes > 1 else keep_afloat(at, fatigue, afloat)

        return mixed((passes(12), then(fatigue)), (1 - passes(12), then(fatigue + 1)))

    who = Character(move=move, fp=pool, encumbrance=level, ht=12, swimming=11)
    modelled = keep_afloat(0, 0, passes(11 - 2 * level + (0 if fell_in else 3)))
    assert ends_of(odds(Swim(metres, fell_in=fell_in), who, book="gurps4")) == margins(modelled)


WEARY = Character(fp=4, fatigue=1, hp=6, damage=3, ht=8, move=5, swimming=9, climbing=12, will=12, lifting=9)
PAIR = Team([Character(st=8, fp=5, load=4), Character(st=11, fatigue=6, lifting=12, move=7)])


@pytest.mark.parametrize("book", BOOKS)
@pytest.mark.parametrize(
    ("feat", "who"),
    [
        (Run("300m"), WEARY),
        (Run("500m"), WEARY.but(traits="fit")),
        (Run("100m", hold_breath=True), WEARY),
        (Swim("130m", fell_in=True), WEARY),
        (Swim(tread="6min"), WEARY),
        (Jump("running", "15ft", risky=True), WEARY),
        (Jump("high", "22in", drop="2m"), WEARY),
        (Climb("9m", "cliff", safety_rope="1m", retries=1), WEARY),
        (Climb("4m", "tree", hurry=True, water=True), WEARY.but(fatigue=3)),
        (Fall("7m", controlled=True), WEARY.but(dr=5)),
        (Lift("87kg"), WEARY),
        (Lift("160kg"), PAIR),
        (Haul("120kg", "5m", "back"), WEARY),
        (Throw("10kg", "4m"), Character(st=20)),
        (Check("st", times=3, fail_fatigue=1), WEARY),
        (Rescue(8), WEARY),
        (March("100mi", hot=True), WEARY),
        (Route([Run("200m"), Lift("87kg"), Rest("10min"), Fall("1m"), Run("40m")]), WEARY),
    ],
)
def test_odds_equal_every_path_of_the_roller(feat, who, book):
    paths = list(every_path(lambda dice: roll(feat, who, book=book, dice=dice)))
    found = odds(feat, who, book=book)
    assert found.outcomes == tally(paths, lambda result: result.outcome)
    for name in ("fatigue", "damage", "damage_dealt", "distance_m"):
        assert getattr(found, name) == tally(paths, lambda result, name=name: getattr(result, name)), name
    assert found.mean_time_s == sum(result.time_s * chance for result, chance in paths)


@pytest.mark.parametrize("chase", [Chase(250, 12), Chase(290, 20), Chase(400, 15, pace="sprint")], ids=str)
def test_a_chase_equals_every_path(chase):
    runners = Character(fp=2, move=5), Character(fp=3, fatigue=1, move=6)
    passing = ("success", "critical").__contains__
    paths = every_path(lambda dice: roll_chase(chase, *runners, book="gurps4", dice=dice), passing)
    assert chase_odds(chase, *runners, book="gurps4").outcomes == tally(paths, lambda result: result.outcome)


@pytest.mark.parametrize("chance", ["30%", "60%", "99%"])
@pytest.mark.parametrize("who", [Character(fp=2), Character(fp=1, move=9), Character(fp=3, move=2)])
def test_how_far_is_at_the_pace_that_goes_further(who, chance):
    def has_the_chance(metres, pace):
        return odds(Run(metres, pace=pace), who, book="gurps4").success >= Fraction(int(chance[:-1]), 100)

    found = greatest(Run, who, chance, book="gurps4")
    metres = int(found.size)
    assert all(has_the_chance(shorter, found.pace) for shorter in range(metres, 0, -37))
    assert not any(
        has_the_chance(metres + more, pace) for more in (1, 50, 300) for pace in ("sprint", "paced")
    )


@pytest.mark.parametrize(
    ("st", "thrust"), [(0, "1D-6"), (1, "1D-6"), (10, "1D-2"), (19, "2D-1"), (100, "11D")]
)
def test_thrust(karada, st, thrust):
    assert karada.json("limits --book gurps4 --st", st)["thrust"] == thrust


@pytest.mark.parametrize(("height", "unit"), [("30ft", "ft"), ("10yd", "yd")])
@pytest.mark.parametrize("asked", ["--dice 15,3", "--odds"])
def test_a_climb_is_told_in_the_unit_of_its_height(karada, height, unit, asked):
    said = karada.text(f"climb {height} --surface cliff --climbing 13 --book gurps4 --why {asked}")
    assert set(re.findall(r"\d (ft|yd)\b(?!/)", said)) == {unit}


def test_every_door_of_the_library_gives_feet_the_books_size():
    feet, yards, who, book = (
        Climb("30ft", "tree"),
        Climb(10, "tree"),
        Character(climbing=9),
        {"book": "gurps4"},
    )
    assert odds(feet, who, **book).distance_m == odds(yards, who, **book).distance_m
    assert roll_party(feet, [who], seed=1, modifier=9, **book)[0].distance_m == 10
    assert vary_load(feet, who, **book)[0].odds.distance_m == vary_load(yards, who, **book)[0].odds.distance_m
    chase = Chase(lead="30ft", legs=[Run("60ft")])
    assert roll_chase(chase, who, who, seed=1, **book).quarry.distance_m == 20


def test_a_scenes_load_with_no_unit_is_pounds(karada):
    said = [
        karada.json("play - --book gurps4 --seed 1", stdin=f"run 90yd load {load}") for load in ("40", "40lb")
    ]
    assert said[0] == said[1]
