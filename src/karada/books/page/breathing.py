"""Holding one's breath."""

from karada.books.actions import tire
from karada.books.chapter import Chapter
from karada.books.figures import Named, named
from karada.books.formula import Formula
from karada.books.plan import Plan
from karada.books.terms import HT
from karada.books.timing import Due, every
from karada.books.trait_effects import doubled_by
from karada.books.units import seconds
from karada.feats import Run, Swim
from karada.words.phrase import Phrase


def breath(key: str, length: Formula) -> Named:
    return named(key, doubled_by("breath-holding", length) * seconds)


WHILE_RUNNING = breath("term.held_breath", HT)
WHILE_SWIMMING = breath("term.held_breath", HT * 4)
AT_REST = breath("term.held_breath", HT * 10)
OUT_OF_BREATH = tire(1, why=Phrase("event.out_of_breath"))

RULES = Chapter("input.hold_breath")
RULES.borrowed(
    "rule.breath.lasts",
    running=WHILE_RUNNING,
    swimming=WHILE_SWIMMING,
    resting=AT_REST,
    beyond=every(1 * seconds, OUT_OF_BREATH),
)
RULES.ruling("rule.breath.drowning")


def held(plan: Plan, feat: Run | Swim, lasts: Named) -> Due | None:
    """Put it before a course's other dues, since it is paid first."""
    if not feat.hold_breath or plan.trait("no-breathing"):
        return None
    return every(1 * seconds, OUT_OF_BREATH, after=plan.show(lasts))
