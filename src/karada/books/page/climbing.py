"""登る: climbing, with or without a safety rope."""

from typing import NamedTuple

from karada.books import remedies
from karada.books.actions import play
from karada.books.chapter import Chapter
from karada.books.figures import Named, by_house_rule, called, named
from karada.books.formula import Formula
from karada.books.house import ClimbPace, FallFrom
from karada.books.page import breathing
from karada.books.plan import Plan, Target
from karada.books.terms import CLIMBING, LOAD_LEVEL, MOVE
from karada.books.timing import Due, at_each_place, cover
from karada.books.units import cm_a_second, m_a_minute, m_a_second, minutes
from karada.engine.actor import Actor, Beat, End, Sequel, beat
from karada.engine.course import Course, Place
from karada.engine.dice import PASSING, Grade, SuccessRoll
from karada.engine.outcomes import Outcome
from karada.feats import SURFACE, Climb
from karada.lazy import deferred
from karada.words.numbers import Exact, ratio, simplest
from karada.words.phrase import Phrase


class Surface(NamedTuple):
    modifier: int
    speed: Formula
    long_speed: Formula  # with the house rule climb_pace=long


SURFACES = {
    "tree": Surface(+5, 30 * cm_a_second, 6 * m_a_minute),
    "mountain": Surface(0, 15 * cm_a_second, 3 * m_a_minute),
    "cliff": Surface(-3, 5 * cm_a_second, 1.2 * m_a_minute),
    "building": Surface(-3, 3 * cm_a_second, 0.6 * m_a_minute),
    "rope-up": Surface(-2, 30 * cm_a_second, 6 * m_a_minute),
    "rope-down": Surface(-1, 60 * cm_a_second, 9 * m_a_minute),
    "rappel": Surface(-1, 3 * m_a_second, 3 * m_a_second),
}
SKILL_WITH_LOAD = CLIMBING - LOAD_LEVEL
TIME_BETWEEN_ROLLS = 5 * minutes
CLINGING_SPEED = named("term.speed", MOVE / 2 * m_a_second)

_CAUGHT = Phrase("outcome.caught")
FOR_A_FALL = ("safety_rope", "retries", "above", "soft", "water", "armor", "belayed_by")
_belay, _holds = (deferred("karada.books.helping", name) for name in ("belay", "holds"))

RULES = Chapter("feat.climb")
RULES.page("rule.climb.ladder")
RULES.page("rule.climb.rolls", target=SKILL_WITH_LOAD, period=TIME_BETWEEN_ROLLS)
RULES.ruling("rule.climb.speed")
MIDWAY = RULES.ruling("rule.climb.midway")
RULES.page("rule.climb.rope")
ROPE_HOLDS = RULES.ruling("rule.climb.caught")
TRY_AGAIN = RULES.ruling("rule.climb.retries")


def target_on(surface: str) -> Target:
    return Target("roll.hold_on", SKILL_WITH_LOAD + called(SURFACE.show(surface), SURFACES[surface].modifier))


def speed_on(surface: str) -> Named:
    _, speed, long_speed = SURFACES[surface]
    return named("term.speed", by_house_rule(ClimbPace.LONG, long_speed, otherwise=speed), "speed")


@breathing.as_in_a_run
def lay_out(plan: Plan, climb: Climb) -> Course:
    given_speed = climb.speed and named("term.speed", climb.speed * m_a_second)
    if climb.surface == "ladder":
        plan.tell(Phrase("fact.ladder" if given_speed else "fact.ladder_untimed"))
        plan.ignore(climb, *FOR_A_FALL)
        if given_speed:
            return cover(plan, climb.height, given_speed)
        return Course(metres=simplest(climb.height), speed=1, has_a_time=False)

    plan.forbid_overload()
    if plan.trait("clinging"):
        plan.ignore(climb, *FOR_A_FALL)
        return cover(plan, climb.height, given_speed or CLINGING_SPEED)
    return with_rolls(plan, climb, given_speed or speed_on(climb.surface))


def with_rolls(plan: Plan, climb: Climb, speed: Named, at_first: Due | None = None) -> Course:
    hold = plan.check(target_on(climb.surface))
    other_way = ("rope-up",) if climb.goes_down else ("rope-down", "rappel")
    modifiers = {
        name: surface.modifier
        for name, surface in SURFACES.items()
        if name == climb.surface or name not in other_way
    }
    plan.require_hope(hold, lambda short: remedies.easier_climb(plan, short, climb.surface, modifiers))
    pace = plan[speed]
    stretch = plan.metres_a_roll = pace * plan[TIME_BETWEEN_ROLLS]
    midway = not plan.plays(FallFrom.ROLL)
    if midway:
        plan.cite(MIDWAY)
    rope = climb.safety_rope
    if rope:
        plan.cite(ROPE_HOLDS)
    if climb.retries:
        plan.cite(TRY_AGAIN)
    on_the_rope = plan.book.landing(plan, climb, rope, roped=True) if rope else None
    plan.book.landing(plan, climb, climb.height + (climb.above or 0))  # lists its rolls before any is reached
    belay = (_belay(plan, climb), _belay(plan, climb, True)) if climb.belayed_by else (None, None)

    def roll_at(place: Place) -> Beat:
        further = ratio(min(stretch, climb.height - place.metres), 2) if midway else 0
        climbed = place.metres + further
        height = (climb.above or 0) + (climb.height - climbed if climb.goes_down else climbed)
        slipped = fumbled = End(Outcome.FELL, plan.book.landing(plan, climb, height), further)
        if rope is not None:
            fumbled = End(Outcome.ROPE_BROKE, slipped.landing, further)
            if height > rope:
                slipped = End(Outcome.CAUGHT, on_the_rope, further)
        retries = climb.retries if belay[0] or slipped.outcome is Outcome.CAUGHT else 0
        return beat(
            _hold_on, hold, (slipped, fumbled), belay, retries, ratio(further, pace) if retries else 0
        )

    course = cover(plan, climb.height, speed, at_first, at_each_place(TIME_BETWEEN_ROLLS, roll_at))
    plan.tell(Phrase("fact.climb_stretch", stretch=stretch))
    return course


def _hold_on(
    climber: Actor,
    hold: SuccessRoll,
    ends: tuple[End, End],
    belay: tuple[SuccessRoll | None, SuccessRoll | None],
    retries: int,
    time_lost: Exact,
) -> Sequel:
    """Each pair is for a failure and for a fumble. The tally counts the retries used."""
    grade = climber.tries(hold)
    if grade in PASSING:
        return None
    fumbled = grade is Grade.FUMBLE
    end = ends[fumbled]
    if belay[fumbled] and _holds(climber, belay[fumbled]):
        end = End(Outcome.CAUGHT, None, end.further)
    if end.outcome is not Outcome.CAUGHT or climber.tally >= retries:
        return end
    climber.note(_CAUGHT)
    play(climber, end.landing)
    if climber.down:
        return end._replace(landing=None)
    climber.tally += 1
    climber.wait(time_lost)
    return beat(_hold_on, hold, ends, belay, retries, time_lost)
