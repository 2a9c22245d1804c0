"""Carrying, dragging and pulling."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from heapq import merge
from math import ceil
from operator import itemgetter
from typing import ClassVar, Self

from karada.engine.dice import Check
from karada.engine.schedule import Actor, End, Place, Schedule, Tick, beat
from karada.inputs.declare import Input, flag, required
from karada.inputs.kinds import LENGTH, WEIGHT, Choice
from karada.rules.book import Ability, Chapter
from karada.rules.character import FIELDS, attribute
from karada.rules.feat import Feat, Size
from karada.rules.feats.lifting import KG_PER_ST, heave, strain
from karada.rules.feats.running import SPRINT
from karada.rules.load import LOAD_LEVEL, OVERLOADED, level_of, most_at
from karada.rules.plan import EXHAUSTED, Plan
from karada.words.phrase import Figure, Phrase, Text

ROLL_SECONDS = 60
WALK = Fraction(1)
_EASES = {"back": 1, "drag": 2, "sled": 4, "cart": 10, "wagon": 20}
_WHEELED = ("cart", "wagon")
_ALL_WAYS = [(way, False) for way in _EASES] + [(way, True) for way in _WHEELED]
WAY = Choice("way", _EASES)

RULES = Chapter("feat.haul")
RULES.page("rule.haul.load")
RULES.ruling("rule.haul.gear")
WALKING = RULES.ruling("rule.haul.walk")
RULES.page("rule.haul.rolls")
WHEN_TO_ROLL = RULES.ruling("rule.haul.when")
RULES.page("rule.haul.overload")
COLLAPSE = RULES.ruling("rule.haul.collapse")


def _ease(way: str, paved: bool) -> int:
    """What the object's weight is divided by."""
    return _EASES[way] * (2 if paved and way in _WHEELED else 1)


def _way_name(way: str, paved: bool) -> Text:
    return Phrase("way.paved", way=WAY.show(way)) if paved and way in _WHEELED else WAY.show(way)


def _harmless(plan: Plan, way: str, paved: bool) -> Fraction:
    """The heaviest object that does not overload."""
    spare = most_at(OVERLOADED - 1, plan.who.st) - (plan.who.load or Fraction(0))
    return max(Fraction(0), spare * _ease(way, paved))


def _pull(hauler: Actor, strength: Check) -> End | None:
    return heave(hauler, strength) or (EXHAUSTED if hauler.spent else None)


def _be_crushed(hauler: Actor, finish: bool) -> End | None:
    hauler.hurt(1, "event.overload")
    return End("collapsed") if hauler.damage >= hauler.hp and not finish else None


def _be_worn_down(hauler: Actor, finish: bool) -> End | None:
    hauler.tire(1, "event.overload")
    return EXHAUSTED if hauler.spent and not finish else None


@dataclass(frozen=True)
class Haul(Feat):
    weight: Input[Fraction] = required(WEIGHT, positional=True)
    distance: Input[Fraction] = required(LENGTH, positional=True)
    by: Input[str] = required(WAY, key="haul_by")
    paved: Input[bool] = flag()

    name = "haul"
    order = 7
    chapter = RULES
    example: ClassVar = {"weight": "150kg", "distance": "50m", "by": "drag"}
    size = Size("distance")
    travels = True
    teamwork = True

    def schedule(self, plan: Plan) -> Schedule:
        who = plan.who
        if who.encumbrance is not None:
            raise FIELDS["encumbrance"].error("haul.needs_weight").about("encumbrance", who.name or None)
        plan.require_strength()
        gear, ease = who.load or Fraction(0), _ease(self.by, self.paved)
        load = gear + self.weight / ease
        level = level_of(load, who.st)
        plan.facts.append(
            Phrase(
                "fact.haul", load=load, gear=gear, weight=self.weight, ease=ease, level=LOAD_LEVEL.show(level)
            )
        )
        strength = self._strength(plan, load)
        speed = self._speed(plan, level)
        seconds = self.distance / speed
        overload = self._overload(plan, gear, seconds) if level == OVERLOADED else Schedule(tuple)

        def rolls() -> Iterator[Tick]:
            if strength:
                yield from ((at, beat(_pull, strength)) for at in range(0, ceil(seconds), ROLL_SECONDS))

        return Schedule(
            lambda: merge(overload.ticks(), rolls(), key=itemgetter(0)),
            seconds,
            lambda at: Place(at * speed, at),
        )

    def _strength(self, plan: Plan, load: Fraction) -> Check | None:
        limit = plan.who.st * KG_PER_ST["back"]
        if load <= limit:
            return None
        plan.cite(WHEN_TO_ROLL)
        strength, _ = strain(plan, load, limit)
        return plan.require_hope(strength, lambda: self._a_better_way(plan))

    def _speed(self, plan: Plan, level: int) -> Fraction:
        speed = Fraction(plan.move(level))
        if self.distance > SPRINT:
            plan.cite(WALKING)
            speed = min(WALK, speed / 2)
        plan.facts.append(Phrase("fact.speed", speed=speed))
        return speed

    def _overload(self, plan: Plan, gear: Fraction, seconds: Fraction) -> Schedule:
        """What each second of being overloaded costs."""
        borne = gear + (self.weight if self.by == "back" else 0)
        if seconds < 1 or (
            level_of(borne, plan.who.st) < OVERLOADED and plan.plays("overload", "borne-only")
        ):
            return Schedule(tuple)
        if plan.plays("overload", "fatigue"):
            suffer, warning = _be_worn_down, "warning.overload_tires"
        else:
            suffer, warning = _be_crushed, "warning.overload_hurts"
            plan.cite(COLLAPSE)
        most = most_at(OVERLOADED - 1, plan.who.st)
        plan.warnings.append(Phrase(warning, most=most, remedy=self._a_better_way(plan)))
        return Schedule(lambda: ((at, beat(suffer, at == seconds)) for at in range(1, int(seconds) + 1)))

    def _a_better_way(self, plan: Plan) -> Phrase:
        most = _harmless(plan, self.by, self.paved)
        ways = [_way_name(*way) for way in _ALL_WAYS if self.weight <= _harmless(plan, *way)]
        if ways:
            return Phrase("remedy.haul_otherwise", ways=ways[:3], most=most)
        if most:
            return Phrase("remedy.haul_less", most=most)
        return Phrase("remedy.haul_gear")

    def left_after(self, place: Place) -> Self | None:
        return self.but(distance=self.distance - place.metres)

    @classmethod
    def abilities(cls, plan: Plan) -> Iterator[Ability]:
        if plan.who.encumbrance is None:
            for way, paved in _ALL_WAYS:
                label = Phrase("ability.haul", way=_way_name(way, paved))
                key = f"{way}_paved_kg" if paved else f"{way}_kg"
                yield Ability(key, label, Figure(_harmless(plan, way, paved), "weight"))
        yield Ability("target", Phrase("ability.haul_roll"), plan.check(attribute(plan.who, "st")))
