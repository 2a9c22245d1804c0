"""Running, and flying by wing."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import ClassVar, NamedTuple, Self

from karada.engine.dice import Check
from karada.engine.schedule import Actor, Beat, End, Place, Schedule, Tick, beat
from karada.inputs.declare import Input, flag, required
from karada.inputs.kinds import LENGTH
from karada.rules.book import Ability, Chapter
from karada.rules.character import attribute
from karada.rules.feat import Feat, Size
from karada.rules.plan import EXHAUSTED, Plan
from karada.words.numbers import Exact
from karada.words.phrase import Figure, Phrase

SPRINT = 100
ROLL_EVERY = 100
TOLL_EVERY = 500

RULES = Chapter("feat.run")
RULES.page("rule.run.sprint")
RULES.page("rule.run.long")
HALF_THROUGHOUT = RULES.ruling("rule.run.whole")
TOLL_ADDS = RULES.ruling("rule.run.toll")


class Gait(NamedTuple):
    """Speed over the first 100 m, and after that."""

    first: Fraction
    later: Fraction

    def seconds_to(self, metres: Exact) -> Fraction:
        if metres <= SPRINT:
            return metres / self.first
        return SPRINT / self.first + (metres - SPRINT) / self.later

    def place(self, metres: Exact) -> Place:
        return Place(metres, self.seconds_to(metres))

    def metres_after(self, seconds: Exact) -> Exact:
        change = SPRINT / self.first
        return seconds * self.first if seconds <= change else SPRINT + (seconds - change) * self.later


@lru_cache
def _full_and_half(move: int) -> tuple[Fraction, Fraction]:
    return Fraction(move), Fraction(move, 2)


def gait_for(plan: Plan, long: bool) -> Gait:
    plan.require_unburdened()
    move, half = _full_and_half(plan.move(plan.load_level))
    if not long:
        plan.facts.append(Phrase("fact.sprint", speed=move))
        return Gait(move, move)
    plan.facts.append(Phrase("fact.half_move", speed=half))
    if plan.plays("run_halving", "excess"):
        return Gait(move, half)
    plan.cite(HALF_THROUGHOUT)
    return Gait(half, half)


def course(plan: Plan, distance: Exact, gait: Gait, long: bool) -> Schedule:
    """A chase can make a short distance part of a long run, so `long` is told, not worked out."""
    if not long:
        return Schedule(tuple, distance, gait.place)
    stamina = plan.check(attribute(plan.who, "ht"))
    last_mark = int(distance) // ROLL_EVERY * ROLL_EVERY
    toll_replaces = last_mark >= TOLL_EVERY and plan.plays("run_500m", "replaces")
    if last_mark >= TOLL_EVERY and not toll_replaces:
        plan.cite(TOLL_ADDS)

    def stride(toll: bool, finish: bool = False) -> Beat:
        return beat(_stride, None if toll and toll_replaces else stamina, toll, finish)

    def ticks() -> Iterator[Tick]:
        plain, tolled = stride(toll=False), stride(toll=True)
        for metres in range(ROLL_EVERY, last_mark, ROLL_EVERY):
            yield metres, plain if metres % TOLL_EVERY else tolled
        if last_mark:
            yield last_mark, stride(toll=last_mark % TOLL_EVERY == 0, finish=last_mark == distance)

    return Schedule(ticks, distance, gait.place)


def _stride(runner: Actor, stamina: Check | None, toll: bool, finish: bool) -> End | None:
    if stamina and not runner.passes(stamina):
        runner.tire(1)
    elif not toll:
        return None
    if toll and not runner.spent:
        runner.tire(1, "event.toll")
    return EXHAUSTED if runner.spent and not finish else None


@dataclass(frozen=True)
class Run(Feat):
    distance: Input[Fraction] = required(LENGTH, positional=True)
    fly: Input[bool] = flag()

    name = "run"
    order = 1
    chapter = RULES
    example: ClassVar = {"distance": "1km"}
    skills = ("running",)
    size = Size("distance")
    travels = True

    def schedule(self, plan: Plan) -> Schedule:
        long = self.distance > SPRINT
        return course(plan, self.distance, gait_for(plan, long), long)

    def left_after(self, place: Place) -> Self | None:
        return self.but(distance=self.distance - place.metres) if place.metres < self.distance else None

    @classmethod
    def abilities(cls, plan: Plan) -> Iterator[Ability]:
        yield Ability(
            "sprint_m_s", Phrase("ability.sprint"), Figure(gait_for(plan, long=False).first, "speed")
        )
        yield Ability(
            "long_m_s", Phrase("ability.long_run"), Figure(gait_for(plan, long=True).later, "speed")
        )
        yield Ability("target", Phrase("ability.run_roll"), plan.check(attribute(plan.who, "ht")))
