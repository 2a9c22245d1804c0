"""Lifting, whose roll a heavy haul also makes."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from karada.engine.dice import Check, Grade, Term
from karada.engine.schedule import Actor, End, Schedule, at_once, beat
from karada.inputs.declare import Input, default, required
from karada.inputs.kinds import WEIGHT, Choice
from karada.rules.book import Ability, Chapter
from karada.rules.character import attribute
from karada.rules.feat import Feat, Size
from karada.rules.plan import FAILURE, Plan
from karada.words.phrase import Figure, Phrase

KG_PER_ST = {"one-hand": 3, "two-hands": 12, "back": 15, "shift": 50}
GRIP = Choice("way", KG_PER_ST)

RULES = Chapter("feat.lift")
RULES.page("rule.lift.free")
RULES.page("rule.lift.heavier")
FULL_TENTHS = RULES.ruling("rule.lift.tenths")
OBJECT_ALONE = RULES.ruling("rule.lift.object")


def strain(plan: Plan, weight: Fraction, limit: int) -> tuple[Check, int]:
    """The ST roll for a weight over its limit, and the tenths that it is over by."""
    tenth = Fraction(limit, 10)
    tenths = plan.steps(weight - limit, tenth)
    if tenths * tenth < weight - limit:
        plan.cite(FULL_TENTHS)
    plan.facts.append(Phrase("fact.lift.excess", excess=weight - limit, tenth=tenth))
    return plan.check(attribute(plan.who, "st"), Term(Phrase("term.weight"), -tenths)), tenths


def heave(lifter: Actor, strength: Check) -> End | None:
    grade = lifter.tries(strength)
    if grade is Grade.FUMBLE:
        lifter.hurt(1, "event.strained")
    else:
        lifter.tire(1)
    return None if grade is Grade.SUCCESS else FAILURE


@dataclass(frozen=True)
class Lift(Feat):
    weight: Input[Fraction] = required(WEIGHT, positional=True)
    by: Input[str] = default(GRIP, "two-hands", key="lift_by")

    name = "lift"
    order = 6
    chapter = RULES
    example: ClassVar = {"weight": "140kg"}
    size = Size("weight")
    figures = ("limit_kg",)
    teamwork = True
    feels_load = False

    def schedule(self, plan: Plan) -> Schedule:
        plan.require_strength()
        st, times = plan.who.st, KG_PER_ST[self.by]
        limit = plan.figures["limit_kg"] = st * times
        plan.facts.append(Phrase("fact.lift.limit", limit=limit, st=st, times=times, way=GRIP.show(self.by)))
        if plan.who.load or plan.load_level:
            plan.cite(OBJECT_ALONE)
        if self.weight <= limit:
            return at_once()
        strength, tenths = strain(plan, self.weight, limit)
        plan.require_hope(
            strength,
            lambda: Phrase(
                "remedy.lift", most=plan.most_with_hope(limit, Fraction(limit, 10), strength.target + tenths)
            ),
        )
        return at_once(beat(heave, strength))

    @classmethod
    def abilities(cls, plan: Plan) -> Iterator[Ability]:
        for way, times in KG_PER_ST.items():
            yield Ability(
                f"{way.replace('-', '_')}_kg", GRIP.show(way), Figure(plan.who.st * times, "weight")
            )
        yield Ability("target", Phrase("ability.lift_roll"), plan.check(attribute(plan.who, "st")))
