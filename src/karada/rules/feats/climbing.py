"""Climbing, with or without a safety rope."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import ClassVar, NamedTuple, Self

from karada.engine.dice import Check, Grade, Term
from karada.engine.schedule import Actor, End, Place, Schedule, Tick, beat
from karada.inputs.declare import Input, default, flag, optional, required
from karada.inputs.kinds import LENGTH, SCORE, SPEED, Choice
from karada.rules.book import Ability, Chapter, RuleTable
from karada.rules.character import skill, skill_name
from karada.rules.feat import Feat, Size
from karada.rules.feats.falling import Ground
from karada.rules.plan import LOWEST_TARGET, Plan
from karada.words.numbers import Exact
from karada.words.phrase import Figure, Phrase

ROLL_SECONDS = 300
LADDER = "ladder"


class _Surface(NamedTuple):
    modifier: int
    cm_a_second: int
    long_cm_a_minute: int
    descends: bool = False

    def speed(self, long: bool) -> Fraction:
        return Fraction(self.long_cm_a_minute, 6000) if long else Fraction(self.cm_a_second, 100)


_SURFACES = {
    "tree": _Surface(+5, 30, 600),
    "mountain": _Surface(0, 15, 300),
    "cliff": _Surface(-3, 5, 120),
    "building": _Surface(-3, 3, 60),
    "rope-up": _Surface(-2, 30, 600),
    "rope-down": _Surface(-1, 60, 900, descends=True),
    "rappel": _Surface(-1, 300, 18_000, descends=True),
}
SURFACE = Choice("surface", [LADDER, *_SURFACES])

RULES = Chapter("feat.climb")
RULES.page("rule.climb.ladder")
RULES.page("rule.climb.rolls")
RULES.ruling("rule.climb.speed")
MIDWAY = RULES.ruling("rule.climb.midway")
RULES.page("rule.climb.rope")
ROPE_HOLDS = RULES.ruling("rule.climb.caught")


def _hold_on(climber: Actor, climbing: Check, on_failure: End, on_fumble: End) -> End | None:
    grade = climber.tries(climbing)
    if grade is Grade.SUCCESS:
        return None
    return on_fumble if grade is Grade.FUMBLE else on_failure


def _climbing(plan: Plan, surface: str) -> Check:
    footing = Term(SURFACE.show(surface), _SURFACES[surface].modifier)
    return plan.check(skill(plan.who, "climbing"), plan.load_term(), footing, name=skill_name("climbing"))


@dataclass(frozen=True)
class Climb(Feat):
    height: Input[Fraction] = required(LENGTH, positional=True)
    surface: Input[str] = required(SURFACE)
    down: Input[bool] = flag()
    safety_rope: Input[Fraction | None] = optional(LENGTH)
    speed: Input[Fraction | None] = optional(SPEED)
    soft: Input[bool] = flag()
    armor: Input[int] = default(SCORE, 0)

    name = "climb"
    order = 4
    chapter = RULES
    example: ClassVar = {"height": "12m", "surface": "mountain"}
    skills = ("climbing",)
    size = Size("height")
    travels = True

    def schedule(self, plan: Plan) -> Schedule:
        if self.surface == LADDER:
            plan.facts.append(Phrase("fact.ladder" if self.speed else "fact.ladder_untimed"))
            return Schedule(tuple, self.height, lambda at: Place(at, at / self.speed if self.speed else None))
        plan.require_unburdened()
        climbing = _climbing(plan, self.surface)
        plan.require_hope(climbing, lambda: self._easier(climbing))
        surface = _SURFACES[self.surface]
        differs = surface.speed(long=True) != surface.speed(long=False)
        speed = self.speed or surface.speed(long=differs and plan.plays("climb_pace", "long"))
        plan.facts.append(Phrase("fact.climb_speed", speed=speed, stretch=speed * ROLL_SECONDS))
        midway = not plan.plays("fall_from", "roll")
        if midway:
            plan.cite(MIDWAY)
        if self.safety_rope:
            plan.cite(ROPE_HOLDS)
        seconds = self.height / speed
        ground = Ground(plan, self.soft, self.armor)

        def ticks() -> Iterator[Tick]:
            for at in range(0, ceil(seconds), ROLL_SECONDS):
                further = min(Fraction(ROLL_SECONDS), seconds - at) / 2 if midway else 0
                climbed = (at + further) * speed
                height = self.height - climbed if self.down or surface.descends else climbed
                yield at, beat(_hold_on, climbing, *self._falls(ground, height, further))

        return Schedule(ticks, seconds, lambda at: Place(at * speed, at))

    def _falls(self, ground: Ground, height: Exact, further: Exact) -> tuple[End, End]:
        """How a failure at this height ends, and how a fumble does."""
        fell = End("fell", ground.damage(height), further)
        if self.safety_rope is None:
            return fell, fell
        caught = (
            End("caught", ground.damage(self.safety_rope), further) if height > self.safety_rope else fell
        )
        return caught, fell._replace(outcome="rope-broke")

    def _easier(self, climbing: Check) -> Phrase:
        short = LOWEST_TARGET - climbing.target
        needed = _SURFACES[self.surface].modifier + short
        easier = [LADDER, *(name for name, surface in _SURFACES.items() if surface.modifier >= needed)]
        return Phrase("remedy.climb", short=short, surfaces=[SURFACE.show(name) for name in easier])

    def left_after(self, place: Place) -> Self | None:
        return self.but(height=self.height - place.metres)

    @classmethod
    def abilities(cls, plan: Plan) -> Iterator[Ability]:
        plan.require_unburdened()
        for name, surface in _SURFACES.items():
            speed = surface.speed(long=plan.plays("climb_pace", "long"))
            label = Phrase("ability.climb_roll", surface=SURFACE.show(name), speed=speed)
            yield Ability(f"{name.replace('-', '_')}_target", label, _climbing(plan, name))

    @classmethod
    def tables(cls) -> Iterator[RuleTable]:
        header = ["input.surface", "input.modifier", "input.speed", "table.long_pace"]
        rows = [
            [
                SURFACE.show(name),
                f"{each.modifier:+}",
                *(Figure(each.speed(long), "speed") for long in (False, True)),
            ]
            for name, each in _SURFACES.items()
        ]
        yield RuleTable([Phrase(key) for key in header], rows)
