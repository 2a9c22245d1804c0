"""Throwing: range, aim and damage."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from karada.engine.dice import Check, Damage, Term
from karada.engine.schedule import Actor, End, Schedule, at_once, beat
from karada.inputs.declare import Input, flag, optional, required
from karada.inputs.kinds import LENGTH, WEIGHT
from karada.rules.book import Ability, Chapter, RuleTable
from karada.rules.character import attribute, skill
from karada.rules.feat import Feat
from karada.rules.feats.lifting import KG_PER_ST
from karada.rules.plan import FAILURE, LOWEST_TARGET, Impossible, Plan
from karada.words.phrase import Figure, Phrase, Text

AIMING = -3

# Grams, and centimetres of range for each point of ST.
_RANGE_ROWS = {
    500: 350, 700: 300, 1000: 250, 1500: 190, 2000: 150, 2500: 120, 3500: 100, 5000: 80, 7500: 70,
    10_000: 60, 12_500: 50, 15_000: 40, 20_000: 30, 25_000: 25, 30_000: 20, 40_000: 15,
    50_000: 10, 100_000: 5,
}  # fmt: skip
_WEAKEST_TO_HURT = 5
# By the highest ST of each row: dice and adds for up to 5 kg, up to 25, under 50, and the rest.
_DAMAGE_ROWS: dict[int, tuple[tuple[int, int] | None, ...]] = {
    6: ((1, -5), (1, -4), (1, -5), None),
    8: ((1, -4), (1, -3), (1, -3), None),
    10: ((1, -3), (1, -2), (1, -2), (1, -3)),
    12: ((1, -2), (1, -1), (1, -1), (1, -2)),
    14: ((1, -1), (1, 0), (1, 0), (1, 0)),
    16: ((1, 0), (1, 1), (1, 2), (1, 2)),
    18: ((1, 1), (1, 2), (2, -2), (2, -1)),
    20: ((1, 2), (2, -2), (2, -1), (2, 0)),
    25: ((1, 4), (2, 2), (2, 3), (3, -2)),
    30: ((2, 2), (3, 0), (3, 3), (4, -2)),
}
_COLUMNS = ("table.to_5kg", "table.to_25kg", "table.under_50kg", "table.from_50kg")

RULES = Chapter("feat.throw")
RULES.page("rule.throw.range")
NEXT_ROW = RULES.ruling("rule.throw.row")
RULES.page("rule.throw.aim")
RULES.ruling("rule.throw.columns")
BEYOND_TABLE = RULES.ruling("rule.throw.beyond")


def _base_distance(plan: Plan, kilograms: Fraction) -> Fraction:
    grams = kilograms * 1000
    heavier = [row for row in _RANGE_ROWS if row >= grams]
    lighter = [row for row in _RANGE_ROWS if row <= grams]
    if not heavier:
        plan.cite(NEXT_ROW)
        return 5 / kilograms
    row = heavier[0]
    if lighter and row != grams:
        if plan.plays("throw_row", "lighter"):
            row = lighter[-1]
        else:
            plan.cite(NEXT_ROW)
    return Fraction(_RANGE_ROWS[row], 100)


def _damage(plan: Plan, kilograms: Fraction) -> Damage | None:
    st, last = plan.who.st, max(_DAMAGE_ROWS)
    column = (kilograms > 5) + (kilograms > 25) + (kilograms >= 50)
    cell = _DAMAGE_ROWS[next((top for top in _DAMAGE_ROWS if st <= top), last)][column]
    if cell is None or st < _WEAKEST_TO_HURT:
        return None
    dice, adds = cell
    if st > last:
        plan.cite(BEYOND_TABLE)
        more_dice, rung = divmod(adds + 2 + (st - last + 1) // 2, 6)  # six rungs, from -2 to +3
        dice, adds = dice + more_dice, rung - 2
    return Damage(dice, adds)


def _aim(plan: Plan, aimed: bool) -> Check:
    dx = attribute(plan.who, "dx")
    if not aimed:
        return plan.check(dx)
    if plan.who.throwing is not None and plan.who.throwing >= dx.value + AIMING:
        return plan.check(skill(plan.who, "throwing"))
    return plan.check(dx, Term(Phrase("term.aiming"), AIMING))


def _hurl(thrower: Actor, aim: Check, damage: Damage | None) -> End | None:
    if not thrower.passes(aim):
        return FAILURE
    thrower.deal(damage)
    return None


@dataclass(frozen=True)
class Throw(Feat):
    weight: Input[Fraction] = required(WEIGHT, positional=True)
    distance: Input[Fraction | None] = optional(LENGTH, positional=True)
    unaimed: Input[bool] = flag()

    name = "throw"
    order = 8
    chapter = RULES
    example: ClassVar = {"weight": "4kg"}
    skills = ("throwing",)
    figures = ("range_m", "damage_dice")
    deals_damage = True
    feels_load = False

    def schedule(self, plan: Plan) -> Schedule:
        plan.require_strength()
        st = plan.who.st
        heaviest = st * KG_PER_ST["two-hands"]
        if self.weight > heaviest:
            raise Impossible(
                Phrase("impossible.too_heavy"), Phrase("remedy.throw_less", most=heaviest, st=st)
            )
        base, damage = _base_distance(plan, self.weight), _damage(plan, self.weight)
        reach = plan.figures["range_m"] = st * base
        plan.figures["damage_dice"] = str(damage) if damage else None
        plan.facts.append(Phrase("fact.throw.range", range=reach, st=st, base=base))
        plan.facts.append(
            Phrase("fact.throw.damage", dice=str(damage)) if damage else Phrase("fact.throw.harmless")
        )
        if self.distance and self.distance > reach:
            raise Impossible(Phrase("impossible.too_far"), Phrase("remedy.throw_nearer", most=reach))
        aim = _aim(plan, aimed=not self.unaimed)
        plan.require_hope(aim, lambda: self._remedy(plan, aim))
        return at_once(beat(_hurl, aim, damage))

    @staticmethod
    def _remedy(plan: Plan, aim: Check) -> Phrase:
        if plan.who.dx + plan.modifier >= LOWEST_TARGET:
            return Phrase("remedy.throw_unaimed")
        return Phrase("remedy.bonus", short=LOWEST_TARGET - aim.target)

    @classmethod
    def abilities(cls, plan: Plan) -> Iterator[Ability]:
        heaviest = plan.who.st * KG_PER_ST["two-hands"]
        yield Ability("heaviest_kg", Phrase("ability.heaviest_throw"), Figure(heaviest, "weight"))
        for weight in (Fraction(kg) for kg in (1, 5, 25, 50) if kg <= heaviest):
            reach = plan.who.st * _base_distance(plan, weight)
            yield Ability(
                f"range_{weight}kg_m", Phrase("ability.range", weight=weight), Figure(reach, "length")
            )
            if damage := _damage(plan, weight):
                yield Ability(f"damage_{weight}kg", Phrase("ability.thrown_damage", weight=weight), damage)
        yield Ability("target", Phrase("ability.aimed"), _aim(plan, aimed=True))
        yield Ability("unaimed_target", Phrase("ability.unaimed"), _aim(plan, aimed=False))

    @classmethod
    def tables(cls) -> Iterator[RuleTable]:
        yield RuleTable(
            [Phrase("input.weight"), Phrase("table.base_distance")],
            [
                [Figure(Fraction(g, 1000), "weight"), Figure(Fraction(cm, 100))]
                for g, cm in _RANGE_ROWS.items()
            ],
        )
        rows: list[list[Text]] = []
        lowest = _WEAKEST_TO_HURT
        for top, cells in _DAMAGE_ROWS.items():
            rows.append([f"{lowest}-{top}", *(str(Damage(*cell)) if cell else "-" for cell in cells)])
            lowest = top + 1
        yield RuleTable([Phrase(key) for key in ("input.st", *_COLUMNS)], rows)
