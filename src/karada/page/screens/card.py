"""What a character can do with no roll, to print."""

from karada.app import lookups, subjects
from karada.page.exchange import Reply, Visit
from karada.page.mistakes import Mistakes
from karada.page.question.sent import Sent
from karada.page.question.table import Table
from karada.page.question.who import Who
from karada.page.rendering import render
from karada.page.route import Route
from karada.report.blocks import Line


def show(visit: Visit) -> Reply:
    sent = Sent(visit.query)
    table = Table(sent, visit)
    who = Who(sent, table, list(subjects.OVERRIDES.values()))
    if mistakes := table.mistakes | who.mistakes:
        raise Mistakes(mistakes)
    limits = lookups.limits(who.values(), table.setting)
    return render(
        visit,
        "card.html",
        blocks=[*limits.blocks(), *map(Line, limits.remarks)],
        differences=table.differences,
        unused=[f"{name}={value}" for name, value in sent.left_over()],
    )


ROUTES = [Route("GET", "/card", show)]
