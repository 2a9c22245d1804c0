"""Every row of the rulebook page's tables."""

import itertools
from fractions import Fraction as F

import pytest

from karada import Character, Haul, HouseRules, Jump, KaradaError, March, Run, Throw, roll

WEIGHTS = ".5 .7 1 1.5 2 2.5 3.5 5 7.5 10 12.5 15 20 25 30 40 50 100"
DISTANCES = "3.5 3 2.5 1.9 1.5 1.2 1 .8 .7 .6 .5 .4 .3 .25 .2 .15 .1 .05"


def played(feat, rules=None, **who):
    return roll(feat, Character(**who), rules=rules, seed=1)


def test_the_range_of_every_weight():
    def reach(kg, row="heavier"):
        return played(Throw(kg), HouseRules(throw_row=row)).figures["range_m"] / 10

    rows = list(zip(map(F, WEIGHTS.split()), map(F, DISTANCES.split()), strict=True))
    for (kg, distance), (_, next_distance) in itertools.pairwise(rows):
        assert reach(kg) == reach(kg, "lighter") == reach(kg + F(1, 100), "lighter") == distance
        assert reach(kg + F(1, 100)) == next_distance


def test_the_damage_of_every_st():
    rows = {6: "1D-5", 8: "1D-4", 10: "1D-3", 12: "1D-2", 14: "1D-1", 16: "1D", 18: "1D+1", 20: "1D+2", 25: "1D+4", 30: "2D+2"}  # fmt: skip
    for st in range(5, 31):
        assert played(Throw(1), st=st).figures["damage_dice"] == rows[min(row for row in rows if st <= row)]


def test_a_days_march_at_every_load():
    days = [played(March("1km"), encumbrance=level).figures["km_a_day"] for level in range(5)]
    assert days == [80, 65, 50, 35, 15]


@pytest.mark.parametrize(
    ("trait", "target"), [("very-fit", 12), ("fit", 11), ("unfit", 9), ("very-unfit", 8)]
)
def test_fitness(trait, target):
    assert played(Run(101), traits=trait).rolls[0].target == target


def test_what_cannot_be_tried():
    assert played(Haul(1, 1, "back"), st=0, fp=1).outcome == "impossible"
    with pytest.raises(KaradaError):
        played(Jump("standing", "1m", run_up="3m"))


def test_the_card(karada):
    def limits(options=""):
        return karada.json(f"limits {options}")["limits"]

    card = limits("--swimming 12")
    assert (card["swim"]["speed_m_s"], card["march"]["average_m"]) == (1.2, 80_000)
    assert limits("--trait amphibious")["swim"]["speed_m_s"] == 5
    assert card["jump"]["high_m"] == 0.45 < card["jump"]["high_run_up_m"]
    assert [card["throw"][f"range_{kg}kg_m"] for kg in (1, 5, 25, 50)] == [25, 8, 2.5, 1]
    assert [limits("--load 101kg")[feat] for feat in ("run", "jump", "climb")] == [{}] * 3


def test_basic_move_may_be_none_at_all():
    assert Character(dx=1, ht=2).unloaded_move == 0
