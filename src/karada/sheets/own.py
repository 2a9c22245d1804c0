"""Karada's own character files: TOML in which every key must be known."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

import tomli_w

from karada.books.stats import FIELDS, SKILLS, Stats
from karada.characters.character import LISTS, Character
from karada.characters.stored import stored_form
from karada.inputs.declare import inputs_of
from karada.sheets import NPC
from karada.sheets.draft import SheetDraft
from karada.sheets.paths import read_from
from karada.sheets.sheet import Sheet
from karada.sheets.toml_files import VERSION, without_version
from karada.words.errors import KaradaError
from karada.words.names import choose, fold
from karada.words.phrase import Phrase, quote

_MARKS = {"npc": NPC, "status": inputs_of(Stats)["status"]}  # a campaign's, which no other format holds
_KEYS = {name: field.key for name, field in (FIELDS | _MARKS).items()}
_IN_JSON = ("load_kg", "body_weight_kg")
_LOOKS_LIKE_TOML = re.compile(
    r"""\n[ \t]*+(?i:\[\[characters?\]\]|version[ \t]*=[ \t]*[0-9]|name[ \t]*=[ \t]*["'])"""
)


def recognises(text: str, source: str) -> bool:
    return source.lower().endswith(".toml") or bool(_LOOKS_LIKE_TOML.search("\n" + text))


def read(document: Mapping[str, Any], source: str, unnamed: str) -> Iterator[Sheet]:
    """One character's keys at the top, or a `[[character]]` table for each."""
    body = without_version(document)
    listed = next((key for key in body if fold(key) in ("character", "characters")), None)
    tables = [body] if listed is None else body.pop(listed)
    if listed and body:
        raise KaradaError("own.stray_key", key=quote(next(iter(body))))
    for number, table in enumerate(tables if isinstance(tables, list) else [tables], 1):
        place = Phrase("place.character", number=number)
        if not isinstance(table, dict):
            raise KaradaError("sheet.misshapen", value=quote(table)).about(None, place)
        if table:
            yield _character(table, SheetDraft(source), place, unnamed)


def _character(table: dict[str, Any], draft: SheetDraft, place: Phrase, unnamed: str) -> Sheet:
    marks: dict[str, Any] = {}
    for key, value in table.items():
        nested = fold(key) in ("skills", "技能") and isinstance(value, dict)
        known = {name: _KEYS[name] for name in SKILLS} if nested else _KEYS
        for word, given in value.items() if nested else [(key, value)]:
            try:
                field = choose(word.removesuffix("_kg") if word in _IN_JSON else word, known)
                if field in _MARKS:
                    marks[field] = _MARKS[field].read(given)
            except KaradaError as error:
                raise error.about(None, place) from None
            if given is not None and field not in _MARKS:
                read_from(draft, key if nested else "", word)
                draft.set(field, given, place)
    sheet = draft.finish(unnamed)
    return sheet._replace(character=sheet.character.but(status=marks.get("status")), npc=marks.get("npc"))


def write(party: Iterable[Character], npcs: Collection[str]) -> str:
    return f"version = {VERSION}\n{''.join(_table(who, who.name in npcs) for who in party)}"


def _table(who: Character, is_npc: bool) -> str:
    values = stored_form(who) | ({"npc": True} if is_npc else {})
    tables = {name: values.pop(name) for name in LISTS if name in values}
    nested = "".join(tomli_w.dumps({"character": {name: table}}) for name, table in tables.items())
    return f"\n[[character]]\n{tomli_w.dumps(values)}{nested}"
