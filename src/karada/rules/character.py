"""A character: what was given, and what follows from it."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Self

from karada.engine.dice import Term
from karada.engine.schedule import Body
from karada.inputs.declare import Input, default, inputs_of, optional
from karada.inputs.kinds import NAME, SCORE, WEIGHT_OR_NONE, Whole
from karada.rules.load import LOAD_LEVEL, level_of
from karada.words.phrase import Phrase

SKILLS = ("running", "swimming", "jumping", "climbing", "throwing", "acrobatics")
_UNTRAINED = {
    "swimming": {"dx": -4, "st": -5},
    "climbing": {"dx": -5, "st": -5},
    "acrobatics": {"dx": -6},
}
_UNTRAINED_CAP = 20
SECONDS_TO_REST_A_POINT = 600


@dataclass(frozen=True, kw_only=True)
class Character:
    """Pools, Move and skills left as None follow from the attributes. `move` is unloaded."""

    name: Input[str] = default(NAME, "")
    st: Input[int] = default(SCORE, 10)
    dx: Input[int] = default(SCORE, 10)
    ht: Input[int] = default(SCORE, 10)
    fp: Input[int | None] = optional(SCORE)
    hp: Input[int | None] = optional(SCORE)
    move: Input[int | None] = optional(SCORE)
    fatigue: Input[int] = default(SCORE, 0)
    damage: Input[int] = default(Whole(0, 10**9), 0)  # damage has no cap, so it outgrows a score
    load: Input[Fraction | None] = optional(WEIGHT_OR_NONE)
    encumbrance: Input[int | None] = optional(LOAD_LEVEL)
    running: Input[int | None] = optional(SCORE)
    swimming: Input[int | None] = optional(SCORE)
    jumping: Input[int | None] = optional(SCORE)
    climbing: Input[int | None] = optional(SCORE)
    throwing: Input[int | None] = optional(SCORE)
    acrobatics: Input[int | None] = optional(SCORE)

    def __post_init__(self) -> None:
        if self.load is not None and self.encumbrance is not None:
            raise FIELDS["encumbrance"].error("character.load_twice")
        if self.fatigue > self.max_fp:
            raise FIELDS["fatigue"].error("character.past_pool", fatigue=self.fatigue, pool=self.max_fp)

    def but(self, **changes: Any) -> Self:
        """A changed copy. A weight replaces a load level and the reverse; fatigue shrinks with its pool."""
        if "load" in changes or "encumbrance" in changes:
            changes = {"load": None, "encumbrance": None} | changes
        if "fatigue" in changes:
            return replace(self, **changes)
        rested = replace(self, **changes, fatigue=0)
        return replace(rested, fatigue=min(self.fatigue, rested.max_fp))

    @property
    def max_fp(self) -> int:
        return self.st if self.fp is None else self.fp

    @property
    def max_hp(self) -> int:
        return self.ht if self.hp is None else self.hp

    @property
    def unloaded_move(self) -> int:
        return (2 * (self.dx + self.ht) + (self.running or 0)) // 8 if self.move is None else self.move

    @property
    def load_level(self) -> int:
        return level_of(self.load or 0, self.st) if self.encumbrance is None else self.encumbrance

    @property
    def skills(self) -> dict[str, int]:
        """The trained skills."""
        return {name: level for name in SKILLS if (level := getattr(self, name)) is not None}

    @property
    def _rolling_st(self) -> int:
        return self.st


FIELDS = inputs_of(Character)


def body_of(who: Character) -> Body:
    return Body(who.max_fp, who.max_hp, who.fatigue, who.damage)


def after_cost(who: Character, fatigue: int = 0, damage: int = 0) -> Character:
    """With points lost, or regained where negative, as far as the pools allow."""
    return who.but(fatigue=max(0, min(who.max_fp, who.fatigue + fatigue)), damage=max(0, who.damage + damage))


def attribute(who: Character, name: str) -> Term:
    """What a roll on an attribute starts from."""
    return Term(FIELDS[name].label, who._rolling_st if name == "st" else getattr(who, name))


def skill_name(name: str) -> Phrase:
    return Phrase("term.skill", name=FIELDS[name].label)


def skill(who: Character, name: str) -> Term:
    """A skill as given, or else its untrained level. Skills with no such level count as 0."""
    level = getattr(who, name)
    if level is not None or name not in _UNTRAINED:
        return Term(skill_name(name), level or 0)
    levels = {base: min(getattr(who, base), _UNTRAINED_CAP) + less for base, less in _UNTRAINED[name].items()}
    best = max(levels, key=levels.__getitem__)
    label = Phrase(
        "term.untrained", skill=skill_name(name), base=FIELDS[best].label, less=_UNTRAINED[name][best]
    )
    return Term(label, levels[best])
