"""The answer first: the few lines that stand in for the working."""

from collections.abc import Iterable, Iterator
from itertools import chain, count

from karada.engine.outcomes import Outcome
from karada.report.account import Account
from karada.report.text import explain, log, rules_in_force
from karada.report.text.blocks import Block, Line, Offer, Table, Why
from karada.scenes.attempt import Attempt
from karada.scenes.rolled import Result
from karada.words.phrase import Joined, Phrase, Text

_LINES_FOR_ONE, _LINES_FOR_SEVERAL = 6, 12
_DECIDING_ROWS = 2


def answer_first(
    whole: Iterable[Block], people: int, gist: Iterable[Block], vital: Iterable[Line] = ()
) -> list[Block]:
    """The headline, the rest of the `whole` folded away, and then what could be asked next."""
    headline, *rest = whole
    working = [block for block in rest if not isinstance(block, Offer)]
    most = _LINES_FOR_ONE if people == 1 else max(_LINES_FOR_SEVERAL, people + 8)
    return [headline, Why(working, gist, vital, most), *(each for each in rest if isinstance(each, Offer))]


def first_table(whole: Iterable[Block]) -> list[Table]:
    return [block for block in whole if isinstance(block, Table)][:1]


def reasons(attempt: Attempt, numbers: Iterable[int] | None = None) -> Iterator[tuple[str, Text]]:
    """Whose, and what stands in the way of each leg that is given a number. A lone feat needs none."""
    for number, leg, plan in zip(numbers or count(1), attempt.legs, attempt.plans, strict=False):
        where = Joined([f"({number})", explain.brief(leg.activity)])
        for text in filter(None, (plan.obstacle, *plan.warnings)):
            is_placed = numbers or attempt.is_route
            yield attempt.who.name, Phrase("report.answer", title=where, answer=text) if is_placed else text


def troubles(attempts: Iterable[Attempt], found: Iterable[tuple[str, Text]] | None = None) -> Iterator[Line]:
    """What cannot be done and why, what was not taken as it may have been meant, and any unusual rules."""
    attempts = list(attempts)
    for names, text in explain.alike(chain(*map(reasons, attempts)) if found is None else found):
        named = Joined([list(dict.fromkeys(names)), text], ": ")
        yield Line(named if attempts[1:] and any(names) else text, "bad")
    ways: dict[object, list[Attempt]] = {}  # the notes on legs are for those who try the same ones
    for attempt in attempts:
        ways.setdefault(tuple(leg.activity.name for leg in attempt.legs), []).append(attempt)
    notes = (line for alike in ways.values() for line in explain.footnotes(alike) if line.tone != "quiet")
    yield from {line.text: line for line in notes}.values()
    yield from rules_in_force.unusual(attempts[0].terms)


def target(attempt: Attempt, leg: int = 0) -> Iterator[Line]:
    """That of its main roll. With no roll, the figure that spares one."""
    plan = attempt.plans[leg]
    if check := explain.main_check(plan):
        yield from () if plan.obstacle else [Line(explain.target(check))]
    elif not plan.obstacle:
        yield from map(Line, plan.facts()[:1])


def deciding_rolls(result: Result) -> Iterator[Block]:
    """The last leg's target and its last rolls."""
    if result.outcome is not Outcome.IMPOSSIBLE:
        yield from target(result.attempt, len(result.laps) - 1)
    rolls = [row for row in log.rows_by_leg(result)[-1] if row.event.roll]
    for block in log.table(rolls[-_DECIDING_ROWS:], None):
        if isinstance(block, Table):
            block.last_row_decides = True
        yield block


def waiting(account: Account) -> Iterator[Line]:
    """Who has to roll what, and how to go on."""
    waits = account.whole.waiting
    for each in waits:
        name = account.name([each.roller]) if account.whole.places[1:] else ""
        yield Line(Phrase("pause.waiting", roll=explain.named(name, log.waiting_roll(each.result))))
    for command in dict.fromkeys(account.resume.values()):
        yield Line(Phrase("report.resume", command=command), "command")
