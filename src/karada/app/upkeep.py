"""What happens to the campaign between feats."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from karada.app import adding, lookups
from karada.app.answer import Answer
from karada.app.choosing import EVERYONE, select_in_full, shortened
from karada.app.history import Stored, entry_data
from karada.app.setting import Setting
from karada.books.shelf import BOOK
from karada.books.stats import FIELDS
from karada.books.terms import TIME_TO_REST_A_POINT
from karada.campaign.records import Entry, Member
from karada.campaign.store import Campaign
from karada.characters.character import Character, after_cost, changed
from karada.feats import Rest
from karada.inputs.declare import loose, optional, pick, required
from karada.inputs.kinds import LARGEST_SCORE, Flag, Whole
from karada.report import characters, data, differences, reference, text
from karada.report.blocks import Block, Headline, Line
from karada.scenes.attempt import check_size
from karada.sheets.draft import Sheet
from karada.words.errors import KaradaError
from karada.words.names import choose, squash
from karada.words.phrase import Joined, Phrase, Text

POINTS = loose("points", required(Whole(1, LARGEST_SCORE)))
# What each point does to fatigue and to damage.
ADJUSTMENTS = {"tire": (1, 0), "hurt": (0, 1), "heal": (0, -1)}
CLEARABLE = {
    name: field.key
    for name, field in FIELDS.items()
    if field.default is None or name in ("iq", "dr", "metal_armor", "traits")
}
NPC = loose("npc", optional(Flag()))


def _party_answer(campaign: Campaign, blocks: Iterable[Block], **more: object) -> Answer:
    party, terms, blocks = campaign.members(), campaign.terms(), list(blocks)

    def as_json() -> data.Json:
        return {"characters": [data.character(terms.scope(m.who)) | {"npc": m.npc} for m in party], **more}

    return Answer(as_json, lambda _: blocks)


def _roster(campaign: Campaign, members: Sequence[Member]) -> list[Block]:
    terms, npcs = campaign.terms(), {member.who.name for member in members if member.npc}
    return [characters.roster((terms.scope(member.who) for member in members), npcs)] if members else []


def _change(
    campaign: Campaign, kind: str, headline: Text, save: Sequence[Member] = (), notes: Sequence[Text] = ()
) -> list[Block]:
    for member in save:
        campaign.save(member)
    blocks = [Headline(headline), *_roster(campaign, save), *map(Line, notes)]
    campaign.record(kind, text.in_every_language(blocks))
    return blocks


def _names(members: Sequence[Member]) -> list[str]:
    return shortened([member.who.name for member in members], 10)


def show(setting: Setting) -> Answer:
    with setting.opened() as campaign:
        return _party_answer(campaign, _roster(campaign, campaign.members()) or [Line(Phrase("party.empty"))])


def add(read: Sequence[Sheet], setting: Setting, npc: bool | None = None) -> Answer:
    """A known name is updated. If that changes nobody, nothing is logged."""
    with setting.opened(write=True) as campaign:
        party = campaign.members()
        arrived = adding.arrivals(read, party, campaign.terms().book, npc)
        check_size(len(party) + sum(each.before is None for each in arrived))
        headline, *others = adding.summary(arrived)
        blocks: list[Block] = [Headline(headline)]
        if saved := [each.after for each in arrived if each.after != each.before]:
            blocks = _change(campaign, "add", headline, saved, [*others, *adding.what_changed(arrived)])
        blocks += adding.sheet_notes(arrived)
        return _party_answer(campaign, blocks, changes=adding.as_json(arrived))


def _marked(member: Member, npc: bool | None) -> Member:
    return member if npc is None else member._replace(npc=npc)


def change(name: str, values: Mapping[str, Any], clear: Sequence[str], setting: Setting) -> Answer:
    """Set some of a character's values. Cleared ones are as if they had never been given.

    Traits add to the character's own, unless those are cleared too.
    """
    cleared = dict.fromkeys(choose(word, CLEARABLE) for word in clear)
    given = {key: value for key, value in pick(Character, values).items() if key in FIELDS}
    changes, npc = cleared | given, NPC.read(values.get("npc"))
    if not changes and npc is None:
        raise KaradaError("change.nothing")
    with setting.opened(write=True) as campaign:
        party, book = campaign.members(), campaign.terms().book
        before = setting.choose([name])
        after = [
            _marked(member, npc)._replace(
                who=changed(
                    book, member.who.but(traits=None) if "traits" in cleared else member.who, changes
                ),
                unread=member.unread_after(changes),
            )
            for member in before
        ]
        new_name = after[0].who.name
        renamed = any(old.who.name != new.who.name for old, new in zip(before, after, strict=True))
        taken = new_name in {member.who.name for member in party} or squash(new_name) in ("", *EVERYONE)
        if renamed and (len(before) > 1 or taken):
            raise FIELDS["name"].error("change.name_taken", name=new_name)
        shown = Joined(differences.new_values(before[0], after[0]), "  ")
        headline = Joined([Phrase("change.set", names=_names(before)), shown], "  ")
        answer = _party_answer(campaign, _change(campaign, "set", headline, after))
    answer.remarks = characters.unknown_traits(given.get("traits"))
    return answer


def remove(names: Sequence[str], setting: Setting) -> Answer:
    with setting.opened(write=True) as campaign:
        leaving = select_in_full(campaign.members(), names)
        for member in leaving:
            campaign.remove(member)
        return _party_answer(
            campaign, _change(campaign, "remove", Phrase("change.removed", names=_names(leaving)))
        )


def rest(time: Any, names: Sequence[str], setting: Setting) -> Answer:
    """With no names, for all but the NPCs. It passes over anyone who has drowned."""
    taken = Rest(time).time
    with setting.opened(write=True) as campaign:
        party, terms = campaign.members(), campaign.terms()
        chosen = setting.choose(names or [member.who.name for member in party if not member.npc] or ["all"])
        awake = [member for member in chosen if not member.who.status]
        periods = [terms.scope(member.who)[TIME_TO_REST_A_POINT] for member in awake]
        rested = [
            member._replace(who=after_cost(terms.book, member.who, -(taken // period)))
            for member, period in zip(awake, periods, strict=True)
        ]
        left_out = {
            "party.rest_passes_over": [member for member in chosen if member.who.status],
            "party.npcs_not_rested": [m for m in party if m.npc and m.who.fatigue and not names],
        }
        notes = [Phrase(key, names=_names(members)) for key, members in left_out.items() if members]
        headline = Phrase("change.nobody_rested", time=taken)
        if awake:
            points = taken // min(periods)
            key = "change.rested" if points else "change.rested_briefly"
            amount = Phrase(key, time=taken, points=points, period=min(periods))
            headline = Phrase("change.rest", names=_names(awake), amount=amount)
        return _party_answer(campaign, _change(campaign, "rest", headline, rested, notes))


def revive(names: Sequence[str], setting: Setting) -> Answer:
    """They come round as tired as they were."""
    with setting.opened(write=True) as campaign:
        chosen = setting.choose(names)
        revived = [member._replace(who=member.who.but(status=None)) for member in chosen if member.who.status]
        if not revived:
            raise KaradaError("party.none_drowned", names=_names(chosen)).about("who")
        headline = Phrase("change.revived", names=_names(revived))
        return _party_answer(campaign, _change(campaign, "revive", headline, revived))


def adjust(kind: str, points: object, names: Sequence[str], setting: Setting) -> Answer:
    amount = POINTS.read(points)
    fatigue, damage = (amount * each for each in ADJUSTMENTS[kind])
    with setting.opened(write=True) as campaign:
        chosen, book = setting.choose(names), campaign.terms().book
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
        book = setting.book and Phrase("change.book", book=BOOK.kind.show(setting.book))
        rules = Phrase("change.rules") if setting.rules else None
        blocks: list[Block] = [Headline(Joined([book, rules], "  ")), Line(reference.changed(terms))]
        campaign.record("rules", text.in_every_language(blocks))
    return Answer(lambda: lookups.rules_data(terms), lambda _: blocks)


def undo(setting: Setting, only: str | None = None) -> Answer:
    """`only` is the stamp of the change that is meant, where others may have made one since."""
    with setting.opened(write=True) as campaign:
        if only not in (None, campaign.latest_stamp()):
            raise KaradaError("campaign.not_latest")
        entry = campaign.undo()
        return _party_answer(campaign, _reversed(campaign, "change.undone", entry), undone=entry_data(entry))


def redo(setting: Setting) -> Answer:
    with setting.opened(write=True) as campaign:
        entry = campaign.redo()
        return _party_answer(campaign, _reversed(campaign, "change.redone", entry), redone=entry_data(entry))


def _reversed(campaign: Campaign, key: str, entry: Entry) -> list[Block]:
    return [Headline(Phrase(key, what=Stored(entry, body=False))), *_roster(campaign, campaign.members())]
