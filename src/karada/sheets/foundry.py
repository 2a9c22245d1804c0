"""Actors exported from Foundry VTT's GURPS Game Aid."""

from fractions import Fraction

from karada.sheets.draft import Draft, Sheet
from karada.sheets.fourth_edition import USUAL_PENALTY, set_skill, skill_named
from karada.sheets.labels import ATTRIBUTES, POOLS
from karada.sheets.tree import Node
from karada.words.phrase import Phrase

_NESTING = ("contains", "collapsed")


def _system(root: Node) -> Node:
    return root["system" if root.has("system") else "data"]


def recognises(root: Node) -> bool:
    return (
        isinstance(root.value, dict)
        and _system(root).has("attributes")
        and _system(root)["attributes"].has("ST")
    )


def read(root: Node, source: str, unnamed: str) -> Sheet:
    system, draft = _system(root), Draft(source)
    draft.set("name", root["name"].text(), "name")
    for name in ATTRIBUTES:
        attribute = system["attributes"][name.upper()]
        if value := attribute["value"] or attribute["import"]:
            draft.set(name, value.text(), value.path)
    for name in ("iq", "will"):
        if system["attributes"].has(name.upper()):
            draft.leave_unread(name, name.upper())
    for name in POOLS:
        pool = system[name.upper()]
        if pool["max"]:
            draft.set_pool(name, pool["max"].text(), pool["value"].text() or None, pool.path)
    if move := system["basicmove"]["value"]:
        draft.set("move", move.text(), move.path)
    carried = system["equipment"]["carried"]
    weights = (item["count"].amount() * item["weight"].pounds() for item in carried.descendants(*_NESTING))
    draft.set_fourth_edition_load(sum(weights, Fraction(0)), carried.path)
    level = next((row["level"].whole() for row in system["encumbrance"] if row["current"].value is True), 0)
    for entry in system["skills"].descendants(*_NESTING):
        if skill := skill_named(entry["name"].text()):
            stored = entry["import"] or entry["level"]
            set_skill(draft, skill, stored.whole(0), level * USUAL_PENALTY.get(skill, 0), stored.path)
    draft.notes.append(Phrase("note.fourth_edition"))
    return draft.finish(unnamed)
