"""What holds for every feat, character and house rule."""

import copy
import pickle
from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import karada
from karada import Character, HouseRules, Route, greatest, odds, party_odds, roll
from karada.books.house import SWITCHES
from karada.books.traits import HIGHEST_LEVELS


def size(most, unit):
    return st.integers(1, most).map(lambda n: f"{n}{unit}")


def maybe(values):
    return st.none() | values


SELDOM = st.sampled_from([False, False, False, True])
SURFACES = st.sampled_from(
    ["ladder", "tree", "mountain", "cliff", "building", "rope-up", "rope-down", "rappel"]
)
SIZED = st.one_of(
    st.builds(karada.Run, size(3000, "m"), hold_breath=SELDOM),
    st.builds(karada.Swim, size(900, "m"), fell_in=st.booleans(), hold_breath=SELDOM),
    st.builds(
        karada.Jump,
        st.sampled_from(["high", "standing", "running"]),
        size(500, "cm"),
        risky=st.booleans(),
        drop=maybe(size(9, "m")),
    ),
    st.builds(karada.Climb, size(60, "m"), SURFACES, down=st.booleans(), safety_rope=maybe(size(9, "m"))),
    st.builds(
        karada.Climb,
        size(40, "m"),
        SURFACES,
        safety_rope=size(3, "m"),
        retries=st.integers(1, 2),
        water=SELDOM,
    ),
    st.builds(karada.Lift, size(250, "kg"), st.sampled_from(["one-hand", "two-hands", "back", "shift"])),
    st.builds(
        karada.Haul,
        size(700, "kg"),
        size(250, "m"),
        st.sampled_from(["back", "drag", "sled", "cart"]),
        paved=st.booleans(),
    ),
)
CHECKS = st.sampled_from(["times", "tries"]).flatmap(
    lambda count: st.builds(
        karada.Check,
        st.sampled_from(["st", "dx", "ht", "will", "swimming", "jumping", 11]),
        against=maybe(st.integers(8, 13)),
        takes=maybe(size(9, "s")),
        fail_fatigue=st.integers(0, 3),
        fail_damage=maybe(st.just("1D-3")),
        fail_delay=maybe(size(9, "s")),
        fail_fall=maybe(size(3, "m")),
        water=SELDOM,
        **{count: st.integers(1, 3)},
    )
)
LEGS = (
    SIZED
    | CHECKS
    | st.builds(karada.Rescue, st.integers(5, 12))
    | st.builds(karada.March, size(99, "km"), hot=SELDOM)
    | st.builds(karada.Fall, size(8, "m"), controlled=st.booleans(), water=st.booleans())
    | st.builds(karada.Swim, tread=size(20, "min"))
    | st.builds(karada.Throw, size(90, "kg"), maybe(size(9, "m")))
)
FEATS = LEGS | st.builds(karada.Fall, size(70, "m"), controlled=st.booleans(), soft=st.booleans())
SCORES = st.integers(6, 16)
CHARACTERS = st.builds(
    Character,
    st=SCORES,
    dx=SCORES,
    ht=SCORES,
    fatigue=st.integers(0, 6),
    damage=st.integers(0, 6),
    load=st.integers(0, 70),
    swimming=maybe(SCORES),
    climbing=maybe(SCORES),
    jumping=maybe(SCORES),
    dr=st.integers(0, 4),
    traits=st.lists(st.sampled_from(list(HIGHEST_LEVELS)), max_size=2),
)
RULES = st.builds(
    HouseRules, **{name: st.sampled_from(list(switch.choices)) for name, switch in SWITCHES.items()}
)
SEEDS = st.integers(0, 10**9)
CHANCES = st.integers(1, 100).map(lambda percent: Fraction(percent, 100))


@given(FEATS, CHARACTERS, RULES, st.integers(-4, 4))
def test_odds_sum_to_one_with_no_zero_entry(feat, who, rules, modifier):
    found = odds(feat, who, rules=rules, modifier=modifier)
    for chances in (found.outcomes, found.fatigue, found.damage, found.damage_dealt, found.distance_m):
        assert sum(chances.values()) == 1
        assert all(chances.values())
    assert max(found.fatigue) <= who.max_fp - who.fatigue


@given(FEATS, CHARACTERS, RULES, SEEDS)
def test_a_seed_replays_and_so_do_its_dice(feat, who, rules, seed):
    first = roll(feat, who, rules=rules, seed=seed)
    for again in (roll(feat, who, rules=rules, seed=seed), roll(feat, who, rules=rules, dice=first.dice)):
        for figure in (
            "outcome",
            "rolls",
            "dice",
            "fatigue",
            "damage",
            "damage_dealt",
            "distance_m",
            "time_s",
        ):
            assert getattr(again, figure) == getattr(first, figure)
    assert first.outcome in odds(feat, who, rules=rules).outcomes


@given(FEATS, CHARACTERS, RULES, st.integers(1, 60))
def test_more_load_never_helps(feat, who, rules, more):
    assert (
        odds(feat, who.but(load=who.load + more), rules=rules).success <= odds(feat, who, rules=rules).success
    )


@given(LEGS, CHARACTERS, SEEDS)
def test_a_route_of_one_leg_is_that_feat(feat, who, seed):
    assume(not isinstance(feat, karada.Check | karada.Fall))  # a route goes on after these
    alone, routed = odds(feat, who), odds(Route([feat]), who)
    assert (alone.outcomes, alone.fatigue, alone.damage) == (routed.outcomes, routed.fatigue, routed.damage)
    assert roll(feat, who, seed=seed).rolls == roll(Route([feat]), who, seed=seed).rolls


@given(SIZED, st.lists(CHARACTERS, min_size=1, max_size=3), RULES, CHANCES)
def test_the_greatest_size_has_the_chance_and_the_next_does_not(feat, party, rules, chance):
    name, unit = feat.size
    others = {key: value for key, value in vars(feat).items() if key != name}
    found = greatest(type(feat), party, chance, rules=rules, **others)

    def chance_at(size):
        return party_odds(feat.but(**{name: size}), party, rules=rules).all_succeed

    if found.size is not None:
        assert chance_at(found.size) == found.chance >= chance
    if found.at_limit:
        assert found.size == 10**6
    else:
        assert chance_at((found.size or 0) + unit) < chance


def records(seed=1):
    who, other = Character(name="A", swimming=9, st=11 + seed), Character(name="B", load="12lb")
    route = Route([karada.Run(700), karada.Rest("10min"), karada.Swim(150), karada.Climb(9, "cliff")])
    team, chase = karada.Team([who, other]), karada.Chase(300, 10)
    return {
        "result": roll(route, who, seed=seed),
        "stopped": roll(route, who, dice=[15, None]),
        "impossible": roll(karada.Run(5), who.but(load=500)),
        "team result": roll(karada.Haul(350, 5, "back"), team, seed=seed),
        "odds": odds(route, who),
        "party odds": party_odds(route, [who, other]),
        "chase result": karada.roll_chase(chase, who, other, seed=seed),
        "chase odds": karada.chase_odds(chase, who, other),
        "team": team,
        "route": Route([*route.legs, karada.Run(seed)]),
    }


@pytest.mark.parametrize("name", [name for name in records() if name != "impossible"])
def test_records_are_frozen_and_equal_when_their_questions_are(name):
    record = records()[name]
    assert record == records()[name] != records(seed=2)[name]
    with pytest.raises(AttributeError):
        setattr(record, next(iter(vars(record))), None)


@pytest.mark.parametrize("name", records())
@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))])
def test_a_copy_of_a_record_is_equal_and_has_its_figures(name, clone):
    record = records()[name]
    copied = clone(record)
    assert copied == record
    for figure in dir(record):
        if not figure.startswith("_") and not callable(value := getattr(record, figure)):
            assert getattr(copied, figure) == value, figure


def test_pickled_odds_still_say_how_far_one_lasts():
    found = odds(karada.Run("2km"), Character())
    assert 0 < pickle.loads(pickle.dumps(found)).lasts(1500) == found.lasts(1500) < 1
