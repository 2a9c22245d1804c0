"""One paused feat, to go on with."""

from karada.app import resuming, upkeep
from karada.app.setting import Setting
from karada.page import real_dice
from karada.page.asking import asking_for
from karada.page.exchange import Reply, Request, redirect
from karada.page.form_values import Values, filled_in
from karada.page.rendering import render
from karada.page.result import NO_ANSWER, Shown
from karada.words.errors import KaradaError


def show(request: Request) -> Reply:
    typed = filled_in(request.query)
    if "pause" not in typed:
        return redirect("/party")
    return _screen(request, typed, _press("hand", typed, Setting(request.campaign)))


def play(request: Request) -> Reply:
    typed, setting = filled_in(request.form), Setting(request.campaign)
    button = typed.get("how", "")
    if button not in (*real_dice.BUTTONS, "rest", "undo"):
        raise KaradaError("request.unreadable")
    return _screen(
        request, typed, _undo(typed, setting) if button == "undo" else _press(button, typed, setting)
    )


def _press(button: str, typed: Values, setting: Setting) -> Shown:
    return real_dice.press(button, typed, lambda: resuming.take_up(typed.get("pause", ""), setting), setting)


def _undo(typed: Values, setting: Setting) -> Shown:
    """That brings the pause back."""
    try:
        notice = upkeep.undo(setting, typed.get("stamp", "")).blocks()[:1]
        return {"notice": notice, "asking": asking_for(resuming.take_up(typed.get("pause", ""), setting))}
    except KaradaError as error:
        return {"error": error}


def _screen(request: Request, typed: Values, shown: Shown) -> Reply:
    template = "resume_update.html" if request.fragment_only else "resume.html"
    return render(request, template, form=None, values=typed, changes=real_dice.CHANGES, **NO_ANSWER | shown)


ROUTES = []
