"""What happens to the campaign between feats."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from karada.app import look
from karada.app.answer import Answer
from karada.app.history import Stored, entry_data
from karada.app.setting import EVERYONE, Setting, select, with_unique_names
from karada.campaign.store import Campaign
from karada.inputs.declare import loose, pick, required
from karada.inputs.kinds import LARGEST_SCORE, Whole
from karada.report import characters, data, reference, text
from karada.report.blocks import Block, Headline, Line
from karada.rules.character import FIELDS, Character, after_cost
from karada.rules.house import SWITCHES
from karada.scenes.attempt import check_size
from karada.scenes.route import Rest
from karada.sheets.draft import Sheet
from karada.words.errors import KaradaError
from karada.words.names import choose, squash
from karada.words.phrase import Joined, Phrase, Text

POINTS = loose("points", required(Whole(1, LARGEST_SCORE)))
# What each point does to fatigue and to damage.
ADJUSTMENTS = {"tire": (1, 0), "hurt": (0, 1), "heal": (0, -1)}
CLEARABLE = {name: field.key for name, field in FIELDS.items() if field.default is None}


def _party_answer(party: Sequence[Character], blocks: Iterable[Block], **more: object) -> Answer:
    blocks = list(blocks)
    return Answer(lambda: {"characters": [data.character(who) for who in party], **more}, lambda _: blocks)


def _change(
    campaign: Campaign, kind: str, headline: Text, save: Sequence[Character] = (), remove: Sequence[str] = ()
) -> list[Block]:
    blocks: list[Block] = [Headline(headline), *([characters.roster(save)] if save else [])]
    campaign.record(kind, text.in_every_language(blocks), save=save, remove=remove)
    return blocks


def _names(party: Sequence[Character]) -> list[str]:
    return [who.name for who in party[:10]] + (["..."] if len(party) > 10 else [])


def show(setting: Setting) -> Answer:
    with setting.opened() as campaign:
        party = campaign.party()
    return _party_answer(party, [characters.roster(party) if party else Line(Phrase("party.empty"))])


def add(read: Sequence[Sheet], setting: Setting) -> Answer:
    """A name that is there already is updated, and keeps its fatigue and damage."""
    newcomers = with_unique_names([sheet.character for sheet in read])
    with setting.opened(write=True) as campaign:
        known = {who.name: who for who in campaign.party()}
        check_size(len(known.keys() | {who.name for who in newcomers}))
        saved = [
            after_cost(who.but(fatigue=0, damage=0), old.fatigue, old.damage)
            if (old := known.get(who.name))
            else who
            for who in newcomers
        ]
        key = "change.updated" if all(who.name in known for who in saved) else "change.added"
        blocks = _change(campaign, "add", Phrase(key, names=_names(saved)), saved)
        for who, (_, source, notes) in zip(newcomers, read, strict=True):
            blocks += characters.sheet_notes(who, source, notes)
        return _party_answer(campaign.party(), blocks)


def change(name: str, values: Mapping[str, Any], clear: Sequence[str], setting: Setting) -> Answer:
    """Set some of a character's values. Cleared ones follow from the attributes again."""
    changes = dict.fromkeys(choose(word, CLEARABLE) for word in clear) | pick(Character, values)
    if not changes:
        raise KaradaError("change.nothing")
    with setting.opened(write=True) as campaign:
        party = campaign.party()
        before = select(party, [name])
        after = [who.but(**changes) for who in before]
        renamed = [old.name for old, new in zip(before, after, strict=True) if old.name != new.name]
        taken = after[0].name in {who.name for who in party} or squash(after[0].name) in ("", *EVERYONE)
        if renamed and (len(before) > 1 or taken):
            raise FIELDS["name"].error("change.name_taken", name=after[0].name)
        shown = [
            Joined([field.label, "-" if value is None else field.kind.show(value)])
            for key, field in FIELDS.items()
            if (value := getattr(after[0], key)) != getattr(before[0], key)
        ]
        headline = Joined([Phrase("change.set", names=_names(before)), Joined(shown, "  ")], "  ")
        blocks = _change(campaign, "set", headline, after, renamed)
        return _party_answer(campaign.party(), blocks)


def remove(names: Sequence[str], setting: Setting) -> Answer:
    with setting.opened(write=True) as campaign:
        leaving = select(campaign.party(), names)
        headline = Phrase("change.removed", names=_names(leaving))
        blocks = _change(campaign, "remove", headline, remove=[who.name for who in leaving])
        return _party_answer(campaign.party(), blocks)


def _pay(
    kind: str, names: Sequence[str] | None, fatigue: int, damage: int, amount: object, setting: Setting
) -> Answer:
    with setting.opened(write=True) as campaign:
        party = campaign.party()
        chosen = select(party, [who.name for who in party] if names is None else names)
        headline = Phrase(f"change.{kind}", names=_names(chosen), amount=amount)
        blocks = _change(campaign, kind, headline, [after_cost(who, fatigue, damage) for who in chosen])
        return _party_answer(campaign.party(), blocks)


def rest(time: Any, names: Sequence[str], setting: Setting) -> Answer:
    taken = Rest(time)
    return _pay(
        "rest",
        names or None,
        -taken.points,
        0,
        Phrase(
            "change.rested" if taken.points else "change.rested_briefly", time=taken.time, points=taken.points
        ),
        setting,
    )


def adjust(kind: str, points: object, names: Sequence[str], setting: Setting) -> Answer:
    amount = POINTS.read(points)
    fatigue, damage = ADJUSTMENTS[kind]
    return _pay(kind, names, fatigue * amount, damage * amount, amount, setting)


def save_rules(setting: Setting) -> Answer:
    """Keep the house rules that were given for this command."""
    if not setting.rules:
        raise KaradaError("change.no_rules").about("rules")
    with setting.opened(write=True) as campaign:
        rules = setting.house_rules()
        blocks: list[Block] = [Headline(Phrase("change.rules")), Line(reference.changed(rules))]
        campaign.record(
            "rules",
            text.in_every_language(blocks),
            rules={name: getattr(rules, name) for name in SWITCHES},
        )
    return Answer(lambda: look.rules_data(rules), lambda _: blocks)


def undo(setting: Setting, only: str | None = None) -> Answer:
    """`only` is the stamp of the change that is meant, where others may have made one since."""
    with setting.opened(write=True) as campaign:
        if only not in (None, campaign.latest_stamp()):
            raise KaradaError("campaign.not_latest")
        entry = campaign.undo()
        party = campaign.party()
    blocks: list[Block] = [Headline(Phrase("change.undone", what=Stored(entry, body=False)))]
    return _party_answer(
        party, blocks + ([characters.roster(party)] if party else []), undone=entry_data(entry)
    )
