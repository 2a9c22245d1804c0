"""GURPS Character Assistant 5 files."""

import re
from collections.abc import Iterator
from fractions import Fraction
from xml.etree.ElementTree import Element

from karada.sheets import fourth_edition
from karada.sheets.draft import SheetDraft
from karada.sheets.fourth_edition import Trait
from karada.sheets.paths import read_from
from karada.sheets.sheet import Sheet
from karada.sheets.stored_skills import Skill, full_name, set_skills
from karada.sheets.tree import Node
from karada.words.errors import KaradaError
from karada.words.phrase import quote

_SCORES = {
    "ST": "st",
    "DX": "dx",
    "HT": "ht",
    "IQ": "iq",
    "Will": "will",
    "Perception": "per",
    "Hit Points": "hp",
    "Fatigue Points": "fp",
    "Basic Move": "move",
}
_TRAIT_LISTS = ("advantages", "perks", "disadvantages", "quirks", "features")
_OLDER_TAGS = re.compile(r"idkey(?<!\widkey)\([0-9]+\)")  # led by plain letters, it is found far sooner


def is_older(text: str) -> bool:
    """Before version 5, a file is lines of tags such as `idkey(24)`."""
    return bool(_OLDER_TAGS.search(text))


def read(root: Element, source: str, unnamed: str) -> Iterator[Sheet]:
    for character in root.iterfind("character"):
        draft = SheetDraft(source)
        fourth_edition.set_name(draft, Node(_name(character), "name"))
        scores = {
            _name(trait): _value(trait, "score") for trait in character.iterfind("traits/attributes/trait")
        }
        if not scores.get("ST"):
            raise KaradaError("sheet.no_character")
        for name, field in _SCORES.items():
            if score := scores.get(name):
                read_from(draft, "attributes", name)
                draft.set(field, score.text(), score.path)
        _read_gear(character, draft)
        set_skills(draft, _skills(character))
        read_from(draft, "vitals", "weight")
        fourth_edition.set_body_weight(draft, character.findtext("vitals/weight", ""))
        lifting = scores.get("Lifting ST")  # the attribute includes ST
        above_st = lifting.amount() - scores["ST"].amount() if lifting else None
        fourth_edition.set_traits(draft, _traits(character), above_st)
        if basic_lift := scores.get("Basic Lift"):
            fourth_edition.check_basic_lift(draft, basic_lift)
        if dodge := scores.get("Dodge"):  # with no load
            read_from(draft, "attributes", "Dodge")
            fourth_edition.set_dodge(draft, dodge, less=fourth_edition.load_level(draft))
        yield fourth_edition.finish(draft, unnamed)


def _skills(character: Element) -> Iterator[Skill]:
    for trait in character.iterfind("traits/skills/trait"):
        if not trait.findtext("ref/type", trait.findtext("calcs/type", "")).startswith("Tech"):
            yield Skill(full_name(_name(trait), trait.findtext("nameext", "")), _value(trait, "level"))


def _name(element: Element) -> str:
    return element.findtext("name", "").strip()


def _value(element: Element, tag: str) -> Node:
    return Node(element.findtext(tag, "").strip(), f"{quote(_name(element))}.{tag}")


def _read_gear(character: Element, draft: SheetDraft) -> None:
    """The current loadout is what is carried and worn. With none, everything is."""
    current = character.findtext("currentloadout", "").strip()
    loadout = next((each for each in character.iterfind("loadouts/loadout") if _name(each) == current), None)
    if loadout is None:  # an item's weight has its count and its contents in it
        carried = [
            item for item in character.iterfind("traits/equipment/trait") if not item.findtext("parentkey")
        ]
    else:
        carried = [loadout]
    pounds = sum((_value(each, "weight").pounds() for each in carried), Fraction(0))
    fourth_edition.set_load(draft, pounds, *(["equipment"] if loadout is None else ["loadouts", current]))
    dressed = character if loadout is None or loadout.find("body") is None else loadout
    read_from(draft, "body", "Torso", "DR")
    fourth_edition.set_dr(draft, Node(dressed.findtext("body/bodyitem[name='Torso']/dr", ""), "Torso.dr"))


def _traits(character: Element) -> Iterator[Trait]:
    for kind in _TRAIT_LISTS:
        for trait in character.iterfind(f"traits/{kind}/trait"):
            if not trait.findtext("extended/extendedtag[tagname='inactive']/tagvalue"):
                level = _value(trait, "level")
                remarks = [trait.findtext("nameext", ""), *map(_name, trait.iterfind("modifiers/modifier"))]
                yield Trait(_name(trait), level.amount() if level else None, " ".join(remarks))
