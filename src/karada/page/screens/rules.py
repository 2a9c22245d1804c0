"""The rules in force, and the form for the house rules."""

from typing import Any

from karada.app import upkeep
from karada.app.answer import Answer
from karada.app.setting import Setting
from karada.books.house import SWITCHES
from karada.page.changes import change_and_show
from karada.page.exchange import Reply, Request
from karada.page.form_values import Values
from karada.page.rendering import render
from karada.report import reference


def show(request: Request, **shown: Any) -> Reply:
    rules = Setting(request.campaign).house_rules()
    return render(
        request,
        "rules.html",
        rules=rules,
        changed=reference.changed(rules),
        switches=SWITCHES.values(),
        topics=list(reference.topics()),
        can_save=request.campaign is not None,
        **shown,
    )


def save(request: Request) -> Reply:
    return change_and_show(request, _save_switches, show)


def _save_switches(request: Request, values: Values) -> Answer:
    chosen = {name: values[name] for name in SWITCHES if name in values}
    return upkeep.save_rules(Setting(request.campaign, rules=chosen))
