"""落下ダメージ: falling, which climbs and jumps also end in."""

from karada.books.actions import end, play
from karada.books.chapter import Chapter
from karada.books.house import FallDamage
from karada.books.plan import Plan, Target
from karada.books.terms import ACROBATICS
from karada.books.timing import at_once
from karada.books.units import m
from karada.engine.actor import Actor, Beat, beat
from karada.engine.course import Course
from karada.engine.dice import Damage, SuccessRoll
from karada.engine.outcomes import Outcome
from karada.feats import Fall, Falling
from karada.words.numbers import Exact
from karada.words.phrase import Phrase

EACH_METRE = Damage.written("1D-2")
SOFT_GROUND = -1  # for each metre
MOST_HEIGHT = 50 * m
# With the house rule fall_damage=graded: each metre of a fall of up to so many.
SHORT_FALLS = {2: Damage.written("1D-4"), 4: Damage.written("1D-3")}

BREAK_THE_FALL = Target("roll.break_fall", ACROBATICS)
ACROBATICS_SAVES = 5 * m

RULES = Chapter("feat.fall")
RULES.borrowed("rule.fall.damage", each=str(EACH_METRE), most=MOST_HEIGHT, soft=SOFT_GROUND)
RULES.borrowed("rule.fall.controlled", saves=ACROBATICS_SAVES)


def lay_out(plan: Plan, fall: Fall) -> Course:
    hard = plan.book.landing(plan, fall, fall.height, told=True)
    if not fall.controlled:
        return at_once(plan, end(Outcome.FELL, hard))
    plan.tell(Phrase("fact.fall.eased", saves=plan[ACROBATICS_SAVES]))
    eased = plan.book.landing(plan, fall, max(0, fall.height - plan[ACROBATICS_SAVES]), told=True)
    return at_once(plan, end(Outcome.FELL, beat(_tumble, plan.check(BREAK_THE_FALL), eased, hard)))


def _tumble(faller: Actor, acrobatics: SuccessRoll, eased: Beat | None, hard: Beat | None) -> None:
    if broken := faller.passes(acrobatics):
        faller.note(Phrase("event.breaks_fall"))
    play(faller, eased if broken else hard)


def landing(plan: Plan, feat: Falling, height: Exact, told: bool = False) -> Beat | None:
    """If `told`, its sum is among the plan's facts."""
    metres = int(min(height, plan[MOST_HEIGHT]))
    if metres < 1:
        if told:
            plan.tell(Phrase("fact.fall.harmless", height=height))
        return None
    each = EACH_METRE
    if metres <= max(SHORT_FALLS) and plan.plays(FallDamage.GRADED):
        each = next(dice for most, dice in SHORT_FALLS.items() if metres <= most)
    each = Damage(each.dice, each.adds + SOFT_GROUND * feat.soft)
    dice = Damage(each.dice * metres, each.adds * metres, feat.armor)
    if told:
        armor = Phrase("fact.fall.armor", armor=dice.armor) if dice.armor else ""
        plan.tell(
            Phrase("fact.fall", height=height, dice=str(dice), each=str(each), metres=metres, armor=armor)
        )
    return beat(_hit_the_ground, dice)


def _hit_the_ground(faller: Actor, dice: Damage) -> None:
    faller.hurt(faller.throws(dice))
