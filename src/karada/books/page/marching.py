"""行軍: travel on foot, by the day."""

from karada.books.actions import tire
from karada.books.chapter import Chapter
from karada.books.figures import Open, because, by_load_level, called, named
from karada.books.formula import Formula
from karada.books.plan import Plan
from karada.books.terms import LOAD_LEVEL
from karada.books.timing import at_finish
from karada.books.trait_effects import doubled_by
from karada.books.units import SECONDS_A_DAY, km
from karada.engine.course import Course
from karada.feats import TERRAIN, March
from karada.words.numbers import Exact, ratio, simplest
from karada.words.phrase import Phrase

KM_BY_LOAD = (80, 65, 50, 35, 15)  # none, light, medium, heavy, extra-heavy
ON_AVERAGE_GROUND = Open(by_load_level(KM_BY_LOAD) * km)
TERRAINS = {"very-bad": 0.2, "bad": 0.5, "average": 1, "good": 1.25}
TERRAINS_AS_STATED = {name.replace("-", "_"): str(factor) for name, factor in TERRAINS.items()}
RAIN = 0.5
RAIN_DOES_NOT_SLOW = "good"

LAST_HOUR = 1 + LOAD_LEVEL
HEAT = 1

DAY = named("term.day", measures="length")

RULES = Chapter("feat.march")
RULES.borrowed("rule.march.day", distances=list(KM_BY_LOAD), **TERRAINS_AS_STATED)
RULES.borrowed("rule.march.rain", rain=str(RAIN))
ARRIVAL = RULES.ruling("rule.march.fatigue", fatigue=LAST_HOUR, heat=HEAT)
RULES.ruling("rule.march.party")


def set_up(plan: Plan, terrain: str, rain: bool = False) -> None:
    day: Formula = doubled_by("enhanced-move", ON_AVERAGE_GROUND)
    if TERRAINS[terrain] != 1:
        day *= called(TERRAIN.show(terrain), TERRAINS[terrain])
    plan.let(DAY, day * because("input.rain", RAIN) if rain else day)


def arrival_cost(plan: Plan, march: March) -> int:
    plan.cite(ARRIVAL)
    return int(plan.show(named("term.march_fatigue", LAST_HOUR + because("input.hot", HEAT * march.hot))))


def show_day(plan: Plan, march: March) -> Exact:
    if march.terrain == RAIN_DOES_NOT_SLOW:
        plan.ignore(march, "rain")
    set_up(plan, march.terrain, march.rain and march.terrain != RAIN_DOES_NOT_SLOW)
    day = plan.show(DAY)
    plan.figures["km_a_day"] = ratio(day, 1000)
    return day


def lay_out(plan: Plan, march: March) -> Course:
    plan.forbid_overload()
    day = show_day(plan, march)
    arriving = at_finish(tire(arrival_cost(plan, march), why=Phrase("event.last_hour")))
    return Course((arriving.cue_for(plan, 0),), simplest(march.distance), ratio(day, SECONDS_A_DAY))
