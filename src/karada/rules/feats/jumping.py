"""The three jumps."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from karada.engine.dice import Check, Term
from karada.engine.schedule import Actor, End, Schedule, at_once, beat
from karada.inputs.declare import Input, default, flag, inputs_of, optional, required
from karada.inputs.kinds import LENGTH, LENGTH_WITH_UNIT, SCORE, Choice
from karada.rules.book import Ability, Chapter
from karada.rules.character import attribute, skill
from karada.rules.feat import Feat, Size
from karada.rules.feats.falling import Ground
from karada.rules.plan import FAILURE, Plan
from karada.words.phrase import Figure, Phrase

CM = Fraction(1, 100)
FULL_RUN_UP = 4
KIND = Choice("jump", ["high", "standing", "running"])

RULES = Chapter("feat.jump")
SPRING = RULES.ruling("rule.jump.spring")
RULES.page("rule.jump.free")
RULES.page("rule.jump.further")
FULL_STEPS = RULES.ruling("rule.jump.steps")
RULES.page("rule.jump.risky")
MISS = RULES.ruling("rule.jump.miss")


def _spring(plan: Plan) -> int:
    """The page's `a`."""
    base, jumping = plan.who.st, plan.who.jumping
    if jumping and plan.plays("jump_stat", "st-plus-skill"):
        base += jumping // 10
    elif jumping and plan.plays("jump_stat", "best"):
        base = max(base, jumping)
    else:
        plan.cite(SPRING)
    return max(0, base - plan.load_level)


def _free_and_step(kind: str, a: int, run_up: bool) -> tuple[int, Fraction]:
    """The distance that needs no roll, and each further step of -1, in centimetres."""
    free, step = {
        "high": (7 * a - 25 + (5 * a if run_up else 0), 2 + Fraction(a, 10)),
        "standing": (30 * (a - 3), 5 + Fraction(a, 2)),
        "running": (60 * (a - 3), 10 + Fraction(a, 2)),
    }[kind]
    return max(0, free), step


def _agility(plan: Plan) -> Term:
    return max(attribute(plan.who, "dx"), skill(plan.who, "jumping"), key=lambda term: term.value)


def _leap(jumper: Actor, agility: Check, landing: Check | None, miss: End) -> End | None:
    cleared = jumper.passes(agility)
    jumper.tire(1)
    if cleared:
        return None
    return End("fell-over") if landing and not jumper.passes(landing) else miss


@dataclass(frozen=True)
class Jump(Feat):
    kind: Input[str] = required(KIND, positional=True)
    distance: Input[Fraction] = required(LENGTH_WITH_UNIT, positional=True, key="jump_distance")
    run_up: Input[Fraction | None] = optional(LENGTH)
    risky: Input[bool] = flag()
    drop: Input[Fraction | None] = optional(LENGTH)
    soft: Input[bool] = flag()
    armor: Input[int] = default(SCORE, 0)

    name = "jump"
    order = 3
    chapter = RULES
    example: ClassVar = {"kind": "running", "distance": "4.5m"}
    skills = ("jumping",)
    size = Size("distance", CM)
    figures = ("free_m",)

    def __post_init__(self) -> None:
        if self.run_up and self.kind != "high":
            raise inputs_of(Jump)["run_up"].error("jump.run_up_is_for_high")

    def schedule(self, plan: Plan) -> Schedule:
        plan.require_unburdened()
        a = _spring(plan)
        run_up = self.run_up is not None and self.run_up >= FULL_RUN_UP
        free, step = _free_and_step(self.kind, a, run_up)
        plan.figures["free_m"] = free * CM
        formula = Phrase("fact.jump.run_up" if run_up else f"fact.jump.{self.kind}", a=a)
        plan.facts.append(Phrase("fact.jump.free", free=free * CM, formula=formula))
        excess = self.distance / CM - free
        if excess <= 0:
            return at_once()
        steps = plan.steps(excess, step)
        if steps * step < excess:
            plan.cite(FULL_STEPS)
        plan.facts.append(Phrase("fact.jump.excess", excess=excess * CM, step=step * CM))
        agility = plan.check(_agility(plan), Term(Phrase("term.distance"), -steps))
        plan.require_hope(
            agility,
            lambda: Phrase("remedy.jump", most=plan.most_with_hope(free, step, agility.target + steps) * CM),
        )
        return at_once(beat(_leap, agility, *self._miss(plan)))

    def _miss(self, plan: Plan) -> tuple[Check | None, End]:
        if self.drop:
            plan.cite(MISS)
            return None, End("fell", Ground(plan, self.soft, self.armor).explain(self.drop))
        return plan.check(attribute(plan.who, "dx"), main=False) if self.risky else None, FAILURE

    @classmethod
    def abilities(cls, plan: Plan) -> Iterator[Ability]:
        plan.require_unburdened()
        a = _spring(plan)
        for kind, run_up in ("high", False), ("high", True), ("standing", False), ("running", False):
            free, step = _free_and_step(kind, a, run_up)
            name = Phrase("ability.run_up") if run_up else KIND.show(kind)
            label = Phrase("ability.stepped", name=name, step=Figure(step * CM, "length"))
            yield Ability(f"{kind}_run_up_m" if run_up else f"{kind}_m", label, Figure(free * CM, "length"))
        yield Ability("target", Phrase("ability.jump_roll"), plan.check(_agility(plan)))
