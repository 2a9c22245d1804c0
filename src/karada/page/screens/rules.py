"""The rules in force, and the form for the house rules."""

from typing import Any

from karada.app import upkeep
from karada.app.answer import Answer
from karada.app.setting import Setting
from karada.books.house import SWITCHES
from karada.books.shelf import BOOK, BOOKS
from karada.page.exchange import Reply, Request
from karada.page.form_values import Values
from karada.page.rendering import render
from karada.page.route import Route
from karada.report import reference


def show(request: Request, **shown: Any) -> Reply:
    terms = Setting(request.campaign).terms()
    return render(
        request,
        "rules.html",
        chosen={"book": terms.book_name} | {name: getattr(terms.rules, name) for name in SWITCHES},
        changed=reference.changed(terms),
        switches=[BOOK] * (len(BOOKS) > 1)
        + [SWITCHES[name] for name in SWITCHES if name in terms.book.switches],
        topics=list(reference.topics(terms.book)),
        can_save=request.campaign is not None,
        **shown,
    )


def save(request: Request) -> Reply:
    return change_and_show(request, _save_switches, show)


def _save_switches(request: Request, values: Values) -> Answer:
    """The form has the switches of the book that was in force, which a new book may lack."""
    book = values.get("book")
    offered = Setting(request.campaign, book=book).terms().book.switches
    chosen = {name: values[name] for name in SWITCHES if name in values and name in offered}
    return upkeep.save_rules(Setting(request.campaign, rules=chosen, book=book))


ROUTES = [Route("GET", "/rules", show)]
