"""What happens to the campaign between feats."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from karada.app import lookups
from karada.app.answer import Answer
from karada.app.choosing import EVERYONE, select, with_unique_names
from karada.app.history import Stored, entry_data
from karada.app.setting import Setting
from karada.books.stats import FIELDS
from karada.books.terms import TIME_TO_REST_A_POINT
from karada.campaign.records import Member
from karada.campaign.store import Campaign
from karada.characters.character import Character, after_cost, changed
from karada.feats import Rest
from karada.inputs.declare import loose, pick, required
from karada.inputs.kinds import LARGEST_SCORE, Whole
from karada.report import characters, data, reference, text
from karada.report.blocks import Block, Headline, Line
from karada.scenes.attempt import check_size
from karada.sheets.draft import Sheet
from karada.words.errors import KaradaError
from karada.words.names import choose, squash
from karada.words.phrase import Joined, Phrase, Text

POINTS = loose("points", required(Whole(1, LARGEST_SCORE)))
# What each point does to fatigue and to damage.
ADJUSTMENTS = {"tire": (1, 0), "hurt": (0, 1), "heal": (0, -1)}
CLEARABLE = {name: field.key for name, field in FIELDS.items() if field.default is None}


def _party_answer(campaign: Campaign, blocks: Iterable[Block], **more: object) -> Answer:
    party, terms, blocks = campaign.party(), campaign.terms(), list(blocks)
    return Answer(
        lambda: {"characters": [data.character(terms.scope(who)) for who in party], **more}, lambda _: blocks
    )


def _roster(campaign: Campaign, members: Sequence[Member]) -> list[Block]:
    terms = campaign.terms()
    return [characters.roster(terms.scope(member.who) for member in members)] if members else []


def _change(campaign: Campaign, kind: str, headline: Text, save: Sequence[Member] = ()) -> list[Block]:
    for member in save:
        campaign.save(member)
    blocks = [Headline(headline), *_roster(campaign, save)]
    campaign.record(kind, text.in_every_language(blocks))
    return blocks


def _names(members: Sequence[Member]) -> list[str]:
    return [member.who.name for member in members[:10]] + (["..."] if len(members) > 10 else [])


def show(setting: Setting) -> Answer:
    with setting.opened() as campaign:
        return _party_answer(campaign, _roster(campaign, campaign.members()) or [Line(Phrase("party.empty"))])


def add(read: Sequence[Sheet], setting: Setting) -> Answer:
    """A name that is there already is updated, and keeps its fatigue and damage."""
    newcomers = with_unique_names([sheet.character for sheet in read])
    with setting.opened(write=True) as campaign:
        known, book = {member.who.name: member for member in campaign.members()}, campaign.terms().book
        check_size(len(known.keys() | {who.name for who in newcomers}))
        saved = [
            old._replace(who=after_cost(book, who.but(fatigue=0, damage=0), old.who.fatigue, old.who.damage))
            if (old := known.get(who.name))
            else Member(0, who)
            for who in newcomers
        ]
        key = "change.updated" if all(member.id for member in saved) else "change.added"
        blocks = _change(campaign, "add", Phrase(key, names=_names(saved)), saved)
        for who, (_, source, notes) in zip(newcomers, read, strict=True):
            blocks += characters.sheet_notes(who, source, notes)
        return _party_answer(campaign, blocks)


def change(name: str, values: Mapping[str, Any], clear: Sequence[str], setting: Setting) -> Answer:
    """Set some of a character's values. Cleared ones follow from the attributes again."""
    changes = dict.fromkeys(choose(word, CLEARABLE) for word in clear) | pick(Character, values)
    if not changes:
        raise KaradaError("change.nothing")
    with setting.opened(write=True) as campaign:
        party, book = campaign.members(), campaign.terms().book
        before = select(party, [name])
        after = [member._replace(who=changed(book, member.who, changes)) for member in before]
        new_name = after[0].who.name
        renamed = any(old.who.name != new.who.name for old, new in zip(before, after, strict=True))
        taken = new_name in {member.who.name for member in party} or squash(new_name) in ("", *EVERYONE)
        if renamed and (len(before) > 1 or taken):
            raise FIELDS["name"].error("change.name_taken", name=new_name)
        shown = [
            Joined([field.label, "-" if value is None else field.kind.show(value)])
            for key, field in FIELDS.items()
            if (value := getattr(after[0].who, key)) != getattr(before[0].who, key)
        ]
        headline = Joined([Phrase("change.set", names=_names(before)), Joined(shown, "  ")], "  ")
        return _party_answer(campaign, _change(campaign, "set", headline, after))


def remove(names: Sequence[str], setting: Setting) -> Answer:
    with setting.opened(write=True) as campaign:
        leaving = select(campaign.members(), names)
        for member in leaving:
            campaign.remove(member)
        return _party_answer(
            campaign, _change(campaign, "remove", Phrase("change.removed", names=_names(leaving)))
        )


def rest(time: Any, names: Sequence[str], setting: Setting) -> Answer:
    taken = Rest(time).time
    with setting.opened(write=True) as campaign:
        party, terms = campaign.members(), campaign.terms()
        chosen = select(party, names or [member.who.name for member in party])
        periods = [terms.scope(member.who)[TIME_TO_REST_A_POINT] for member in chosen]
        rested = [
            member._replace(who=after_cost(terms.book, member.who, -(taken // period)))
            for member, period in zip(chosen, periods, strict=True)
        ]
        points = taken // min(periods)
        key = "change.rested" if points else "change.rested_briefly"
        amount = Phrase(key, time=taken, points=points, period=min(periods))
        headline = Phrase("change.rest", names=_names(chosen), amount=amount)
        return _party_answer(campaign, _change(campaign, "rest", headline, rested))


def adjust(kind: str, points: object, names: Sequence[str], setting: Setting) -> Answer:
    amount = POINTS.read(points)
    fatigue, damage = (amount * each for each in ADJUSTMENTS[kind])
    with setting.opened(write=True) as campaign:
        chosen, book = select(campaign.members(), names), campaign.terms().book
        paid = [member._replace(who=after_cost(book, member.who, fatigue, damage)) for member in chosen]
        headline = Phrase(f"change.{kind}", names=_names(chosen), amount=amount)
        return _party_answer(campaign, _change(campaign, kind, headline, paid))


def save_rules(setting: Setting) -> Answer:
    """Keep the book and the house rules that were given for this command."""
    if not (setting.rules or setting.book):
        raise KaradaError("change.no_rules").about("rules")
    with setting.opened(write=True) as campaign:
        terms = setting.terms()
        campaign.save_settings({name: getattr(terms.rules, name) for name in setting.rules})
        campaign.save_settings({"book": setting.book} if setting.book else {})
        blocks: list[Block] = [Headline(Phrase("change.rules")), Line(reference.changed(terms))]
        campaign.record("rules", text.in_every_language(blocks))
    return Answer(lambda: lookups.rules_data(terms), lambda _: blocks)


def undo(setting: Setting, only: str | None = None) -> Answer:
    """`only` is the stamp of the change that is meant, where others may have made one since."""
    with setting.opened(write=True) as campaign:
        if only not in (None, campaign.latest_stamp()):
            raise KaradaError("campaign.not_latest")
        entry = campaign.undo()
        headline = Headline(Phrase("change.undone", what=Stored(entry, body=False)))
        blocks = [headline, *_roster(campaign, campaign.members())]
        return _party_answer(campaign, blocks, undone=entry_data(entry))
