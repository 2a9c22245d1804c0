"""The house rules: the places where tables may differ. The first value of each is the default."""

from collections.abc import Mapping
from typing import Any

from karada.inputs.declare import Input, inputs_of
from karada.inputs.kinds import Choice
from karada.records import record, replace
from karada.words.names import Word, choose


class LowTarget(Word):
    CRITICAL = "critical"
    FAIL = "fail"


class PartialSteps(Word):
    IGNORE = "ignore"
    COUNT = "count"


class RunHalving(Word):
    WHOLE = "whole"
    EXCESS = "excess"


class Run500m(Word):
    ADDS = "adds"
    REPLACES = "replaces"


class SwimSpeed(Word):
    EXACT = "exact"
    ROUND_DOWN = "floor"


class Drowning(Word):
    SUFFOCATION = "suffocation"
    PER_ROLL = "per-roll"


class JumpStat(Word):
    ST = "st"
    ST_PLUS_SKILL = "st-plus-skill"
    BEST = "best"


class ClimbPace(Word):
    SHORT = "short"
    LONG = "long"


class FallFrom(Word):
    MIDWAY = "midway"
    ROLL = "roll"


class Overload(Word):
    DAMAGE = "damage"
    FATIGUE = "fatigue"
    BORNE_ONLY = "borne-only"


class ThrowRow(Word):
    HEAVIER = "heavier"
    LIGHTER = "lighter"


class FallDamage(Word):
    FLAT = "flat"
    GRADED = "graded"


class EntryBonus(Word):
    NONE = "none"
    DELIBERATE = "deliberate"


class Weakening(Word):
    NONE = "none"
    BOOK = "book"


def _switch(name: str, values: type[Word]) -> Input[str]:
    return Input(Choice(f"house.{name}", values), next(iter(values)))


@record(kw_only=True)
class HouseRules:
    low_target: Input[str] = _switch("low_target", LowTarget)
    partial_steps: Input[str] = _switch("partial_steps", PartialSteps)
    run_halving: Input[str] = _switch("run_halving", RunHalving)
    run_500m: Input[str] = _switch("run_500m", Run500m)
    swim_speed: Input[str] = _switch("swim_speed", SwimSpeed)
    drowning: Input[str] = _switch("drowning", Drowning)
    jump_stat: Input[str] = _switch("jump_stat", JumpStat)
    climb_pace: Input[str] = _switch("climb_pace", ClimbPace)
    fall_from: Input[str] = _switch("fall_from", FallFrom)
    overload: Input[str] = _switch("overload", Overload)
    throw_row: Input[str] = _switch("throw_row", ThrowRow)
    fall_damage: Input[str] = _switch("fall_damage", FallDamage)
    entry_bonus: Input[str] = _switch("entry_bonus", EntryBonus)
    weakening: Input[str] = _switch("weakening", Weakening)


SWITCHES = inputs_of(HouseRules)
STANDARD = HouseRules()
SWITCH_OF = {type(switch.default): switch for switch in SWITCHES.values()}


def switch_named(word: str) -> str:
    return choose(word, {name: switch.key for name, switch in SWITCHES.items()})


def amended(rules: HouseRules, changes: Mapping[str, Any]) -> HouseRules:
    """With some switched, their keys spelt in any way that a user might."""
    return replace(rules, **{switch_named(key): value for key, value in changes.items()})
