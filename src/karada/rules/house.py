"""The house rules: the places where tables may differ."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from karada.inputs.declare import Input, inputs_of
from karada.inputs.kinds import Choice
from karada.words.names import choose


def _switch(name: str, *values: str) -> Input[str]:
    return Input(Choice(f"house.{name}", values), values[0])


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    """The first value of each is the default."""

    low_target: Input[str] = _switch("low_target", "critical", "fail")
    partial_steps: Input[str] = _switch("partial_steps", "ignore", "count")
    run_halving: Input[str] = _switch("run_halving", "whole", "excess")
    run_500m: Input[str] = _switch("run_500m", "adds", "replaces")
    swim_speed: Input[str] = _switch("swim_speed", "exact", "floor")
    drowning: Input[str] = _switch("drowning", "suffocation", "per-roll")
    jump_stat: Input[str] = _switch("jump_stat", "st", "st-plus-skill", "best")
    climb_pace: Input[str] = _switch("climb_pace", "short", "long")
    fall_from: Input[str] = _switch("fall_from", "midway", "roll")
    overload: Input[str] = _switch("overload", "damage", "fatigue", "borne-only")
    throw_row: Input[str] = _switch("throw_row", "heavier", "lighter")
    fall_damage: Input[str] = _switch("fall_damage", "flat", "graded")


SWITCHES = inputs_of(HouseRules)
STANDARD = HouseRules()


def switch_named(word: str) -> str:
    return choose(word, {name: switch.key for name, switch in SWITCHES.items()})


def amended(rules: HouseRules, changes: Mapping[str, Any]) -> HouseRules:
    """With some switched, their keys spelt in any way that a user might."""
    return replace(rules, **{switch_named(key): value for key, value in changes.items()})
