"""What a visitor may do now besides rolling: spend Luck, go to someone's aid, or leave shed gear behind."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from karada.app.access.visibility import Visibility
from karada.app.party import editing, pools
from karada.app.play import aid, live, luck
from karada.app.play.advancing import visibility_in
from karada.app.play.codes import play_of
from karada.app.play.ledger import has_another_load
from karada.app.play.reporting import name_at
from karada.campaign.store import Campaign
from karada.characters.stored import typed_form
from karada.feats import Hoist
from karada.inputs.kinds import TOTALS, WEIGHT
from karada.report.text.blocks import Offer
from karada.scenes.play import Play
from karada.web.forms.form_values import Values, came_from, names_in, offer_link
from karada.web.http import Done, Visit
from karada.web.play.play_links import scene_link, scene_values
from karada.words.errors import KaradaError
from karada.words.phrase import Phrase, Text


class Opening(NamedTuple):
    """With no `button`, it is only news. A `question` leads to a form, on which to choose who does it."""

    key: str
    how: str
    news: Text
    button: Text | None
    fields: Mapping[str, object]
    question: tuple[Text, str] | None = None  # its words and address


def openings(visit: Visit, shown: Play | None = None) -> list[Opening]:
    """On a scene's screen, which is the one `shown`, Luck and gear are only that scene's."""
    if shown and not shown.id:
        return [_luck(shown, place, Visibility(visit.role)) for place in _lucky_in(shown, visit)]
    if visit.campaign is None:
        return []
    with visit.context.opened() as campaign:
        visibility, own = visibility_in(visit.context), visit.role.member
        offers = luck.offered(campaign, visibility) if own or visit.role.is_gm else ()
        found = [_luck(play, place, visibility) for play, place in offers if not shown or play.id == shown.id]
        for plight in aid.plights(campaign, visibility):
            if plight.member != own and _belongs_on(shown, plight):
                found.append(_aid(plight, campaign, visibility))
    return [*found, *(_gear(shown, visibility) if shown else ())]


def _belongs_on(shown: Play | None, plight: aid.Plight) -> bool:
    """Another scene's screen tells of it only while both are pressing."""
    if not shown or shown.id in (plight.play.id, *plight.aided_in):
        return True
    return not shown.is_over and bool(plight.minutes_left)


def _lucky_in(play: Play, visit: Visit) -> list[int]:
    return [place for place in play.places if luck.is_offered(play, Visibility(visit.role), place)]


def _offer_key(play: Play, place: int) -> str:
    """It counts their rolls, so that a button is never taken for a later failure's."""
    return f"{play.id}_{place}_{sum(move.place == place for move in play.choices)}"


def _luck(play: Play, place: int, visibility: Visibility) -> Opening:
    news, key = Phrase("play.luck_offer", name=name_at(play, visibility, (place,))), _offer_key(play, place)
    return Opening(key, "luck", news, Phrase("play.luck"), scene_values(play) | {"offer": key})


def _aid(plight: aid.Plight, campaign: Campaign, visibility: Visibility) -> Opening:
    name = visibility.sheets[plight.member].name
    in_water = "play.gone_under" if aid.has_hope(plight, campaign) else "play.past_rescue"
    news = Phrase("play.on_the_rope" if plight.rope else in_water, name=name)
    button = Phrase(
        "play.lower" if plight.down else "play.hoist" if plight.rope else "play.rescue", name=name
    )
    key = str(plight.member)
    if not visibility.role.is_gm:
        own = visibility.role.member
        may_help = aid.may_help(plight, own, campaign, visibility) and aid.can_alone(plight, own, campaign)
        return Opening(key, "aid", news, button if may_help else None, {"offer": plight.member})
    address = _question_for(plight, campaign, visibility)
    revive = Phrase("play.revive", name=name) if plight.has_drowned else None
    return Opening(
        key, "revive", news, revive, {"member": plight.member}, (button, address) if address else None
    )


def _question_for(plight: aid.Plight, campaign: Campaign, visibility: Visibility) -> str | None:
    """With every player's character who could help ticked: to hoist as one, or to rescue in turn."""
    terms, name = campaign.terms(), visibility.sheets[plight.member].name
    helpers = [
        key
        for key, member in visibility.members.items()
        if not member.npc
        and terms.scope(member.who).body.fp > member.who.fatigue
        and aid.may_help(plight, key, campaign, visibility)
        and (plight.rope or aid.can_alone(plight, key, campaign))
    ]
    if not helpers:
        return None
    values: dict[str, object] = {"victim": name}
    if plight.rope:
        values = typed_form(Hoist(plight.rope, down=plight.down)) | {"carrying": name}
        values |= {"together": True} if helpers[1:] else {}
    values["who"] = [visibility.sheets[key].name for key in helpers]
    return offer_link(Offer("", plight.remedy, values, terms.book_name), plight.play.secret)


def _shed(play: Play, visibility: Visibility) -> dict[int, Fraction]:
    """By place, each load that was shed in the water, and that this role could write to the sheet."""
    shed = {}
    for place, (who, *_) in play.result.characters.items():
        now, began = visibility.sheets.get(play.cast[place].member), play.scene.cast[place]
        is_own = visibility.role.is_gm or visibility.role.member == play.cast[place].member
        is_lighter = now and has_another_load(began, who) and not has_another_load(began, now)
        if is_own and is_lighter and who.load is not None and who.load < (began.load or 0):
            shed[place] = who.load
    return shed


def _gear(play: Play, visibility: Visibility) -> Iterator[Opening]:
    for place, load in _shed(play, visibility).items():
        news = Phrase("play.gear_left", name=name_at(play, visibility, (place,)), load=WEIGHT.show(load))
        yield Opening(str(place), "gear", news, Phrase("page.keep_load"), {"scene": play.id, "offer": place})


def spend_luck(typed: Values, visit: Visit) -> Done:
    given = [typed[name].strip() for name in ("first", "second") if name in typed]
    totals = [TOTALS.read_one(each) for each in given] if given or "own" in typed else None
    if "code" in typed:
        play = play_of(typed["code"])
        offers = [(play, place) for place in _lucky_in(play, visit)]
        return Done(scene_link(luck.spend(*_chosen(offers, typed), totals)))
    with visit.context.opened(write=True) as campaign:
        offers = list(luck.offered(campaign, visibility_in(visit.context)))
        live.lucky(later := luck.spend(*_chosen(offers, typed), totals), visit.context)
    return Done(scene_link(later))


def _chosen(offers: list[tuple[Play, int]], typed: Values) -> tuple[Play, int]:
    for play, place in offers:
        if _offer_key(play, place) == typed.get("offer"):
            return play, place
    raise KaradaError("scene.moved_on")


def revive(typed: Values, visit: Visit) -> Done:
    with visit.context.opened(write=True):
        if not (names := names_in(typed, visit)):
            raise KaradaError("request.unreadable")
        revived = pools.revive(names, visit.context)
    return Done(came_from(visit), revived.blocks()[:1], revived.stamp)


def keep_load(play: Play | None, place: int, visit: Visit) -> Done:
    visibility = visibility_in(visit.context)
    if not (play and play.id) or (load := _shed(play, visibility).get(place)) is None:
        raise KaradaError("scene.moved_on")
    name = visibility.sheets[play.cast[place].member].name
    changed = editing.change(name, {"load": load}, (), visit.context)
    return Done(came_from(visit), changed.blocks()[:1], changed.stamp)
