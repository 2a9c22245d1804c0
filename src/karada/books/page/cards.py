"""Each feat's lines on a character's card and chat palette."""

from collections.abc import Iterator

from karada.books import remedies
from karada.books.book import Ability
from karada.books.chapter import stated
from karada.books.figures import Named
from karada.books.page import (
    breathing,
    climbing,
    falling,
    hauling,
    jumping,
    lifting,
    marching,
    running,
    swimming,
    throwing,
)
from karada.books.plan import Plan, Target
from karada.books.terms import ST_ROLL
from karada.books.units import Quantity
from karada.feats import GRIP, JUMP, SURFACE, TERRAIN
from karada.words.phrase import Figure, Phrase, Text

_SAMPLE_THROWS_KG = (1, 5, 25, 50)
_ROUNDED_DOWN = {"length": "length_limit", "weight": "weight_limit"}
_HEAVE = Target("roll.heave", ST_ROLL)


def _label(key: str, **figures: object) -> Phrase:
    return Phrase(key, **{name: stated(figure) for name, figure in figures.items()})


def _limit(plan: Plan, key: str, label: Text, figure: Named | Quantity) -> Ability:
    measures = figure.measures if isinstance(figure, Named) else figure.unit.measures
    return Ability(key.replace("-", "_"), label, Figure(plan[figure], _ROUNDED_DOWN.get(measures, measures)))


def _roll(plan: Plan, key: str, label: Text, target: Target) -> Ability:
    return Ability(key.replace("-", "_"), label, plan.rolled_on(target))


def _breath(plan: Plan, key: str, label_key: str, lasts: Named) -> Ability:
    if plan.trait("no-breathing"):
        return Ability(key, Phrase(label_key), None)
    return _limit(plan, key, Phrase(label_key), lasts)


def run(plan: Plan) -> Iterator[Ability]:
    plan.forbid_overload()
    yield _limit(plan, "sprint_m_s", _label("ability.sprint", short=running.SHORT_RUN), running.FULL_SPEED)
    yield _limit(plan, "long_m_s", _label("ability.long_run", short=running.SHORT_RUN), running.HALF_SPEED)
    yield _roll(plan, "target", _label("ability.run_roll", mark=running.ROLL_MARK), running.STAMINA)
    yield _breath(plan, "held_breath_s", "ability.held_breath", breathing.WHILE_RUNNING)


def swim(plan: Plan) -> Iterator[Ability]:
    speed = swimming.AMPHIBIOUS_SPEED if plan.trait("amphibious") else swimming.SPEED
    yield _limit(plan, "speed_m_s", Phrase("term.speed"), speed)
    yield _breath(plan, "breath_s", "ability.breath", swimming.BREATH)
    yield _breath(plan, "held_breath_s", "ability.held_breath", breathing.WHILE_SWIMMING)
    yield _breath(plan, "resting_breath_s", "ability.resting_breath", breathing.AT_REST)
    afloat = _label("ability.swim_roll", period=swimming.TIME_BETWEEN_ROLLS)
    yield _roll(plan, "target", afloat, swimming.STAY_AFLOAT)
    yield _roll(
        plan, "stamina_target", _label("ability.swim_stamina", mark=swimming.ROLL_MARK), swimming.STAMINA
    )


def jump(plan: Plan) -> Iterator[Ability]:
    plan.forbid_overload()
    for kind, run_up in ("high", False), ("high", True), ("standing", False), ("running", False):
        jumping.set_up(plan, kind, run_up)
        name = Phrase("ability.run_up") if run_up else JUMP.show(kind)
        label = Phrase("ability.stepped", name=name, step=plan[jumping.STEP])
        yield _limit(plan, f"{kind}_run_up_m" if run_up else f"{kind}_m", label, jumping.FREE)
    label = Phrase("ability.jump_roll", fatigue=jumping.COST_OF_GOING_FURTHER.fatigue)
    yield _roll(plan, "target", label, Target("roll.leap", jumping.AGILITY))


def climb(plan: Plan) -> Iterator[Ability]:
    plan.forbid_overload()
    if plan.trait("clinging"):
        yield _limit(plan, "clinging_m_s", Phrase("ability.clinging"), climbing.CLINGING_SPEED)
    for name in climbing.SURFACES:
        label = Phrase("ability.climb_roll", surface=SURFACE.show(name), speed=plan[climbing.speed_on(name)])
        yield _roll(plan, f"{name}_target", label, climbing.target_on(name))


def fall(plan: Plan) -> Iterator[Ability]:
    yield _roll(
        plan, "target", _label("ability.fall_roll", saves=falling.ACROBATICS_SAVES), falling.BREAK_THE_FALL
    )


def lift(plan: Plan) -> Iterator[Ability]:
    for way, limit in lifting.LIMITS.items():
        yield _limit(plan, f"{way}_kg", GRIP.show(way), limit)
    yield _roll(plan, "target", Phrase("ability.lift_roll", parts=lifting.PARTS_OF_THE_LIMIT), _HEAVE)


def haul(plan: Plan) -> Iterator[Ability]:
    if plan.who.encumbrance is None:
        for (way, paved), ease in hauling.EASES.items():
            label = Phrase("ability.haul", way=remedies.way_name(way, paved))
            key = f"{way}_paved_kg" if paved else f"{way}_kg"
            yield Ability(key, label, Figure(remedies.harmless_haul(plan, ease), "weight_limit"))
    label = _label("ability.haul_roll", limit=plan[hauling.NO_ROLL_UP_TO], period=hauling.TIME_BETWEEN_ROLLS)
    yield _roll(plan, "target", label, _HEAVE)


def throw(plan: Plan) -> Iterator[Ability]:
    yield _limit(plan, "heaviest_kg", Phrase("ability.heaviest_throw"), throwing.HEAVIEST)
    for weight in (kg for kg in _SAMPLE_THROWS_KG if kg <= plan[throwing.HEAVIEST]):
        plan.let(throwing.BASE_DISTANCE, throwing.base_distance(plan, weight))
        yield _limit(plan, f"range_{weight}kg_m", Phrase("ability.range", weight=weight), throwing.RANGE)
        if damage := throwing.damage(plan, weight):
            yield Ability(f"damage_{weight}kg", Phrase("ability.thrown_damage", weight=weight), damage)
    yield _roll(plan, "target", throwing.AIMED.purpose, throwing.AIMED)
    yield _roll(plan, "unaimed_target", throwing.UNAIMED.purpose, throwing.UNAIMED)


def march(plan: Plan) -> Iterator[Ability]:
    plan.forbid_overload()
    for terrain in marching.TERRAINS:
        marching.set_up(plan, terrain)
        yield _limit(plan, f"{terrain}_m", Phrase("ability.day", terrain=TERRAIN.show(terrain)), marching.DAY)
