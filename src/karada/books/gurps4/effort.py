"""Extra effort: a roll on Will, to jump or lift past the free limit."""

from bisect import bisect_left
from collections.abc import Callable
from fractions import Fraction
from math import ceil

from karada.books.actions import FAIL, Action, Cost, effort
from karada.books.chapter import Chapter
from karada.books.common import LOWEST_TARGET
from karada.books.figures import because
from karada.books.formula import Formula
from karada.books.plan import Impossible, Plan, Target
from karada.books.terms import FATIGUE_SPENT
from karada.words.numbers import Exact
from karada.words.phrase import Phrase

STEP = 5  # percent; each, or part of one, is -1
COST = Cost(fatigue=1)
COST_OF_A_CRITICAL = Cost()
COST_OF_A_FUMBLE = Cost(fatigue=1, damage=1, why=Phrase("event.strained"))

RULES = Chapter("chapter.extra_effort")
RULES.basic_set("356-357", "rule.4e.effort", step=STEP, fatigue=COST.fatigue, damage=COST_OF_A_FUMBLE.damage)


def penalty(percent: Exact, step: int = STEP) -> Formula:
    return because("term.beyond", ceil(Fraction(percent, step)))


def extra(will: Formula, percent: Exact, step: int = STEP) -> Formula:
    return will - FATIGUE_SPENT - penalty(percent, step)


def percent_beyond(size: Exact, free: Exact) -> Fraction:
    return 100 * Fraction(size - free, free)


def roll_for(target: Target, on_failure: Action = FAIL) -> Action:
    return effort(target, COST, COST_OF_A_FUMBLE, on_failure, on_critical=COST_OF_A_CRITICAL)


def target_for(
    plan: Plan, size: Exact, free: Exact, beyond: Callable[[Exact], Target], remedy: str
) -> Target:
    """`beyond` is told by what percentage the free limit is passed."""
    if not free:
        raise Impossible(Phrase("impossible.no_free_limit"), Phrase("remedy.someone_abler"))
    percent = percent_beyond(size, free)
    plan.tell(Phrase("fact.beyond", percent=percent, step=STEP))

    def is_hopeless(steps: int) -> bool:
        return plan.rolled_on(beyond(steps * STEP)).target < LOWEST_TARGET

    def most(_short: int) -> Phrase:
        steps = bisect_left(range(1, ceil(percent / STEP)), True, key=is_hopeless)
        return Phrase(remedy, most=free * Fraction(100 + steps * STEP, 100))

    plan.require_hope(plan.check(target := beyond(percent)), most)
    return target
