"""GURPS Character Sheet files, versions 2 to 5."""

from fractions import Fraction

from karada.sheets.draft import Draft, Sheet
from karada.sheets.fourth_edition import set_skill, skill_named
from karada.sheets.labels import ATTRIBUTES, POOLS
from karada.sheets.tree import Node
from karada.words.errors import KaradaError
from karada.words.phrase import Phrase

_VERSIONS = range(2, 6)
_BASIC_LIFTS = (1, 2, 3, 6)  # the most that each of its load levels holds, below the last


def recognises(root: Node) -> bool:
    if not root.has("version") or root["type"].text() not in ("", "character"):
        return False
    return root.has("attributes") or root.has("profile")


def read(root: Node, source: str, unnamed: str) -> Sheet:
    version = root["version"].whole()
    if version not in _VERSIONS:
        raise KaradaError("gcs.too_old" if version < _VERSIONS[0] else "gcs.too_new", version=version)
    draft = Draft(source)
    draft.set("name", root["profile"]["name"].text(), "profile.name")
    _read_attributes(root, draft)
    carried = [item["calc"] for item in root["equipment"]]
    for calc in carried:
        if not calc["extended_weight"]:
            raise KaradaError("gcs.not_calculated").about(None, calc.path)
    draft.set_fourth_edition_load(
        sum((calc["extended_weight"].pounds() for calc in carried), Fraction(0)), "equipment"
    )
    for_skills = sum(
        (calc["extended_weight_for_skills"] or calc["extended_weight"]).pounds() for calc in carried
    )
    basic_lift = _basic_lift(root, draft)
    level = sum(for_skills > basic_lift * times for times in _BASIC_LIFTS)
    for entry in root["skills"].descendants("children"):
        skill = skill_named(entry["name"].text())
        if skill and not entry.has("children"):
            stored = entry["calc"]["level"]
            set_skill(
                draft,
                skill,
                stored.whole(0),
                level * entry["encumbrance_penalty_multiplier"].whole(0),
                stored.path,
            )
    draft.notes.append(Phrase("note.fourth_edition"))
    return draft.finish(unnamed)


def _read_attributes(root: Node, draft: Draft) -> None:
    for entry in root["attributes"]:
        name, calc = entry["attr_id"].text(), entry["calc"]
        if name in ("iq", "will"):
            draft.leave_unread(name, name)
        if name not in (*ATTRIBUTES, *POOLS, "basic_move"):
            continue
        value = calc["value"]
        if not value:
            raise KaradaError("gcs.not_calculated").about(None, calc.path)
        if name in POOLS:
            draft.set_pool(name, value.text(), calc["current"].text() or None, calc.path)
        else:
            draft.set("move" if name == "basic_move" else name, value.text(), value.path)
    if draft.values.keys().isdisjoint(ATTRIBUTES):
        raise KaradaError("sheet.no_character")


def _basic_lift(root: Node, draft: Draft) -> Fraction:
    if stated := root["calc"]["basic_lift"]:
        return stated.pounds()
    pounds = Fraction(draft.values.get("st", 10) ** 2, 5)  # early version 2 leaves it out
    return Fraction(round(pounds)) if pounds >= 10 else pounds
