"""Swimming, treading water, and drowning."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from heapq import merge
from math import ceil, floor
from operator import itemgetter
from typing import ClassVar, NamedTuple, Self

from karada.engine.dice import Check, Term
from karada.engine.schedule import Actor, End, Place, Schedule, Sequel, Tick, beat
from karada.inputs.declare import Input, flag, inputs_of, optional
from karada.inputs.kinds import LENGTH, TIME
from karada.rules.book import Ability, Chapter
from karada.rules.character import attribute, skill, skill_name
from karada.rules.feat import Feat, Size
from karada.rules.plan import Plan
from karada.words.phrase import Figure, Phrase

ROLL_SECONDS = 300
RETRY_SECONDS = 5
STAMINA_METRES = 100
LOAD_COUNTS = 2
DROWNED = End("drowned")

RULES = Chapter("feat.swim")
RULES.page("rule.swim.target")
LOAD_SLOWS = RULES.ruling("rule.swim.speed")
RULES.page("rule.swim.rolls")
TREADING = RULES.ruling("rule.swim.tread")
FALLING_IN = RULES.ruling("rule.swim.fell_in")
RULES.page("rule.swim.drowning")
RULES.borrowed("rule.swim.breath")
RULES.ruling("rule.swim.under_water")


class _Water(NamedTuple):
    swimming: Check
    breath: int | None  # in seconds; None where each failed retry costs fatigue instead


def _stay_afloat(swimmer: Actor, water: _Water, composure: Check | None) -> Sequel:
    afloat = swimmer.passes(water.swimming)
    if composure and not swimmer.passes(composure):
        afloat = False
    if afloat:
        return None
    swimmer.tire(1, "event.goes_under")
    return DROWNED if swimmer.spent else beat(_struggle, water.swimming, water.breath)


def _struggle(swimmer: Actor, swimming: Check, breath: int | None) -> Sequel:
    """Five seconds under water with so much breath left, then one try to surface."""
    held = RETRY_SECONDS if breath is None else min(breath, RETRY_SECONDS)
    swimmer.wait(held)
    if held < RETRY_SECONDS:
        swimmer.hold_out(RETRY_SECONDS - held, "event.out_of_breath")
        if swimmer.spent:
            return DROWNED
    if swimmer.passes(swimming):
        swimmer.note("event.surfaces")
        return None
    if breath is not None:
        return beat(_struggle, swimming, breath - held)
    swimmer.tire(1)
    return DROWNED if swimmer.spent else beat(_struggle, swimming, None)


def _stroke(swimmer: Actor, stamina: Check, finish: bool) -> End | None:
    if not swimmer.passes(stamina):
        swimmer.tire(1)
    return DROWNED if swimmer.spent and not finish else None


def _swimming(plan: Plan) -> Check:
    return plan.check(skill(plan.who, "swimming"), plan.load_term(LOAD_COUNTS), name=skill_name("swimming"))


def _breath(plan: Plan) -> int:
    return 2 * plan.who.ht


def _speed(plan: Plan) -> Fraction:
    level = skill(plan.who, "swimming").value
    speed = Fraction(level - LOAD_COUNTS * plan.load_level, 10)
    if plan.load_level and level > 10:
        plan.cite(LOAD_SLOWS)
    if speed <= 1:
        plan.facts.append(Phrase("fact.slowest_swim", speed=1))
        return Fraction(1)
    if speed.denominator > 1 and plan.plays("swim_speed", "floor"):
        speed = Fraction(floor(speed))
    plan.facts.append(Phrase("fact.swim_speed", speed=speed))
    return speed


@dataclass(frozen=True)
class Swim(Feat):
    distance: Input[Fraction | None] = optional(LENGTH, positional=True)
    fell_in: Input[bool] = flag()
    tread: Input[Fraction | None] = optional(TIME, opens_a_line=True)

    name = "swim"
    order = 2
    chapter = RULES
    example: ClassVar = {"distance": "200m"}
    skills = ("swimming",)
    size = Size("distance")
    travels = True
    when_spent = DROWNED

    def __post_init__(self) -> None:
        if self.distance is None and self.tread is None:
            raise inputs_of(Swim)["distance"].error("swim.neither")
        if self.distance and self.tread:
            raise inputs_of(Swim)["tread"].error("swim.both")

    def schedule(self, plan: Plan) -> Schedule:
        water = _Water(_swimming(plan), None if plan.plays("drowning", "per-roll") else _breath(plan))
        entering = beat(_stay_afloat, water, self._composure(plan))
        swimming_on = beat(_stay_afloat, water, None)

        def timed_rolls(length: Fraction, every: int) -> Iterator[Tick]:
            yield 0, entering
            yield from ((at, swimming_on) for at in range(every, ceil(length), every))

        distance, tread = self.distance, self.tread
        if distance is None:
            assert tread
            plan.cite(TREADING)
            schedule = Schedule(lambda: timed_rolls(tread, ROLL_SECONDS), tread, lambda at: Place(0, at))
        else:
            speed = _speed(plan)
            strokes = self._strokes(plan, distance)
            between_rolls = int(speed * ROLL_SECONDS)  # whole, since speeds come in tenths
            schedule = Schedule(
                lambda: merge(strokes.ticks(), timed_rolls(distance, between_rolls), key=itemgetter(0)),
                distance,
                lambda metres: Place(metres, metres / speed),
            )
        if water.breath is not None:
            plan.facts.append(Phrase("fact.breath", seconds=water.breath))
        return schedule

    def _composure(self, plan: Plan) -> Check | None:
        if not self.fell_in:
            return None
        plan.cite(FALLING_IN)
        return plan.check(attribute(plan.who, "dx"), Term(Phrase("term.fell_in"), -4), main=False)

    @staticmethod
    def _strokes(plan: Plan, distance: Fraction) -> Schedule:
        marks = range(STAMINA_METRES, int(distance) + 1, STAMINA_METRES)
        if not marks:
            return Schedule(tuple)
        stamina = plan.check(attribute(plan.who, "ht"), main=False)
        on_the_way, last = beat(_stroke, stamina, False), beat(_stroke, stamina, marks[-1] == distance)
        return Schedule(lambda: ((at, last if at == marks[-1] else on_the_way) for at in marks))

    def left_after(self, place: Place) -> Self | None:
        if self.distance is None:
            assert self.tread
            return self.but(tread=self.tread - (place.seconds or 0), fell_in=False)
        left = self.distance - place.metres
        return self.but(distance=left, fell_in=False) if left else None

    @classmethod
    def abilities(cls, plan: Plan) -> Iterator[Ability]:
        yield Ability("speed_m_s", Phrase("ability.swim_speed"), Figure(_speed(plan), "speed"))
        yield Ability("breath_s", Phrase("ability.breath"), Figure(_breath(plan), "time"))
        yield Ability("target", Phrase("ability.swim_roll"), _swimming(plan))
        stamina = plan.check(attribute(plan.who, "ht"), main=False)
        yield Ability("stamina_target", Phrase("ability.swim_stamina"), stamina)
