"""The buttons under a question: roll it, start it as a scene, or save it for later."""

from fractions import Fraction

from karada.app.questions import saved_scenes, solving
from karada.app.role import Forbidden
from karada.records import replace
from karada.report.text.blocks import Line
from karada.web.forms.filling import form_for, scene_with
from karada.web.forms.form import Form
from karada.web.forms.form_values import came_from, filled_in, link
from karada.web.http import Done, PageRoute, Pairs, Visit
from karada.web.screens import play
from karada.words.errors import KaradaError
from karada.words.phrase import Phrase

_AT_ONCE, _BY_HAND = "auto", "hand"


def why_not(form: Form) -> KaradaError | None:
    """Why this visitor may not roll it. Numbers that are nobody's are anyone's to roll."""
    role = form.table.role
    members = [*form.who.chosen, *(row.member for row in form.course.runners if row.member)]
    if role.is_gm or not members:
        return None
    if not role.may_act_for(members):
        return Forbidden("ask.own_only")
    if any("carrying" in each.values for each in (form.own, *form.course.legs)):
        return Forbidden("role.no_passengers")
    return Forbidden("ask.own_rules_only") if form.table.differences else None


def _less_buttons(visit: Visit) -> Pairs:
    return tuple(pair for pair in visit.form if pair[0] not in ("how", "action", "replace", "despite"))


def _roll(visit: Visit) -> Done:
    values = filled_in(visit.form)
    how = values.get("how", _AT_ONCE)
    if how not in (_AT_ONCE, _BY_HAND):
        raise KaradaError("request.unreadable")
    if "secret" in values:
        visit.role.require_gm()
    form = form_for(_less_buttons(visit), visit)
    if refusal := why_not(form):
        raise refusal
    with form.blaming_its_fields():
        question = form.roll(_size_found(form), by_hand=how == _BY_HAND)
        if "saved" in form.kept or form.editing:
            question = replace(question, title=form.kept.get("scene", ""))
        done = play.begin(visit, question, by_hand=how == _BY_HAND, kept=form.for_the_way_back)
    if form.who.is_whole_party and form.who.numbers.texts:
        return done._replace(notice=[*done.notice, Line(Phrase("ask.whole_party"))])
    return done


def _size_found(form: Form) -> Fraction | None:
    if not form.size:
        return None
    found = solving.solve(form.question())
    if not (isinstance(found, solving.Reached) and found.size):
        raise KaradaError("ask.no_size").about("chance")
    if form.shown_size not in ("", str(found.size)):
        raise KaradaError("ask.size_changed")
    return found.size


def _keep(visit: Visit) -> Done:
    visit.role.require_gm()
    values = filled_in(visit.form)
    if values.get("action") == "remove":
        removed = saved_scenes.remove(scene_with(values.get("saved", ""), visit).name, visit.context)
        return Done("/", removed.blocks()[:1], removed.stamp)
    form = form_for(_less_buttons(visit), visit)
    name = form.kept.get("scene")
    with form.blaming_its_fields():
        given = form.values(as_saved=True) | form.how_asked | {"replace": "replace" in values}
        saved = saved_scenes.save(name, form.name, given, form.context, opened=form.kept.get("saved", ""))
    address = link("/", {"saved": saved_scenes.named(name, visit.context).id})
    return Done(address, [*saved.blocks()[:1], *map(Line, saved.remarks)], saved.stamp)


def _back_to_the_form(visit: Visit) -> str:
    """With all that was typed. A saved scene's buttons are on another screen."""
    sent = dict(visit.form)
    if "feat" not in sent and (address := came_from(visit)) != visit.path:
        return address
    if "feat" not in sent and "saved" in sent:
        return "/"
    try:
        return Form(_less_buttons(visit), visit).address()
    except KaradaError:
        return link("/", {"feat": sent.get("feat", "")})


ROUTES = [
    PageRoute("POST", "/roll", _roll, _back_to_the_form),
    PageRoute("POST", "/scenes", _keep, _back_to_the_form),
]
