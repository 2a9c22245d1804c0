"""Each feat's lines on a character's card and chat palette."""

from collections.abc import Iterator
from fractions import Fraction

from karada.books.abilities import breath, harmless_hauls, label, limit, rolled
from karada.books.book import Ability
from karada.books.gurps4 import (
    body,
    climbing,
    effort,
    hauling,
    jumping,
    lifting,
    marching,
    running,
    swimming,
    throwing,
)
from karada.books.page import breathing
from karada.books.page import cards as page_cards
from karada.books.page.jumping import FREE
from karada.books.page.swimming import AMPHIBIOUS_SPEED, STAY_AFLOAT, WADE_IN
from karada.books.page.throwing import AIMED
from karada.books.plan import Plan, Target
from karada.books.terms import MOVE
from karada.feats import GRIP, JUMP, PACE
from karada.words.phrase import Figure, Phrase

fall = page_cards.fall


def summary(plan: Plan) -> Iterator[Ability]:
    yield limit(plan, "basic_lift_kg", body.OWN_LIFT.name, body.OWN_LIFT)
    yield Ability("loaded_move", MOVE.name, Figure(plan[MOVE]))
    yield Ability("thrust", Phrase("term.thrust"), throwing.thrust(plan.who.st))


def run(plan: Plan) -> Iterator[Ability]:
    plan.forbid_overload()
    body.require_move(plan)
    for pace, speed in running.SPEEDS.items():
        yield limit(plan, f"{pace}_m_s", PACE.show(pace), speed)
    stamina = label("ability.4e.run_roll", **running.TIME_BETWEEN_ROLLS)
    yield rolled(plan, "target", stamina, Target("roll.check", running.STAMINA))
    yield breath(plan, "held_breath_s", "ability.held_breath", breathing.WHILE_RUNNING)


def swim(plan: Plan) -> Iterator[Ability]:
    yield limit(
        plan,
        "speed_m_s",
        Phrase("term.speed"),
        AMPHIBIOUS_SPEED if plan.trait("amphibious") else swimming.SPEED,
    )
    yield breath(plan, "held_breath_s", "ability.held_breath", breathing.WHILE_SWIMMING)
    yield breath(plan, "resting_breath_s", "ability.resting_breath", breathing.AT_REST)
    yield rolled(plan, "entry_target", WADE_IN.purpose, WADE_IN)
    yield rolled(plan, "target", STAY_AFLOAT.purpose, STAY_AFLOAT)
    stamina = label("ability.4e.swim_stamina", period=swimming.SWIMMING_PERIOD)
    yield rolled(plan, "stamina_target", stamina, swimming.stamina_roll(swimming.SWIMMING_PERIOD))


def jump(plan: Plan) -> Iterator[Ability]:
    plan.forbid_overload()
    for kind, run_up in ("high", False), ("high", True), ("standing", False), ("running", False):
        jumping.set_up(plan, kind, at_a_run=run_up)
        name = Phrase("ability.run_up") if run_up else JUMP.show(kind)
        yield limit(plan, f"{kind}_run_up_m" if run_up else f"{kind}_m", name, FREE)
    yield rolled(plan, "target", Phrase("ability.4e.further", step=effort.STEP), jumping.leap(0))


def climb(plan: Plan) -> Iterator[Ability]:
    return page_cards.climb(plan, climbing.speed_on)


def lift(plan: Plan) -> Iterator[Ability]:
    for way, most in lifting.LIMITS.items():
        yield Ability(f"{way}_kg".replace("-", "_"), GRIP.show(way), Figure(plan[most], "weight_limit"))
    yield rolled(plan, "target", Phrase("ability.4e.heavier", step=effort.STEP), lifting.heave(effort.STEP))


def haul(plan: Plan) -> Iterator[Ability]:
    body.require_move(plan)
    yield from harmless_hauls(plan, hauling.EASES)
    yield Ability("most_kg", Phrase("ability.4e.most_load"), Figure(plan[hauling.MOST], "weight_limit"))


def throw(plan: Plan) -> Iterator[Ability]:
    heaviest = plan[throwing.HEAVIEST]
    yield Ability("heaviest_kg", Phrase("ability.heaviest_throw"), Figure(heaviest, "weight_limit"))
    for weight in (kg for kg in page_cards.SAMPLE_THROWS_KG if kg <= heaviest):
        damage = throwing.set_up(plan, Fraction(weight))
        yield limit(plan, f"range_{weight}kg_m", Phrase("ability.range", weight=weight), throwing.RANGE)
        yield Ability(f"damage_{weight}kg", Phrase("ability.thrown_damage", weight=weight), damage)
    for key, aim in (("target", AIMED), ("unaimed_target", throwing.UNAIMED)):
        yield rolled(plan, key, aim.purpose, aim)


def march(plan: Plan) -> Iterator[Ability]:
    marching.set_up(plan)
    yield from page_cards.march(plan)
    yield rolled(
        plan,
        "target",
        Phrase("ability.4e.hike", percent=marching.PERCENT_FOR_A_SUCCESS),
        marching.SET_THE_PACE,
    )
