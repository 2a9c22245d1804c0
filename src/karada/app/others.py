"""Finds the opponent or victim whom a feat names, and fixes their score for the whole feat."""

from karada.app.setting import Setting
from karada.books.formula import Formula
from karada.books.terms import ST
from karada.feats import Activity, Check, Rescue, Route
from karada.feats.kinds import Other
from karada.inputs.declare import inputs_of
from karada.scenes.attempt import Subject, Terms


def with_others(subject: Subject, setting: Setting, terms: Terms) -> Subject:
    if isinstance(subject, Route):
        return Route(leg._replace(activity=_found(leg.activity, setting, terms)) for leg in subject.legs)
    return _found(subject, setting, terms)


def _found(feat: Activity, setting: Setting, terms: Terms) -> Activity:
    def look_up(field: str, other: Other, score: Formula) -> Activity:
        member, *more = setting.choose([other.name], field)
        if more:
            raise inputs_of(type(feat))[field].error("other.only_one")
        return feat.but(**{field: Other(member.who.name, terms.scope(member.who).whole(score), member.id)})

    if isinstance(feat, Check) and isinstance(feat.against, Other):
        return look_up("against", feat.against, terms.book.rolled_on(feat.what))
    if isinstance(feat, Rescue) and isinstance(feat.victim, Other):
        return look_up("victim", feat.victim, ST)
    return feat
