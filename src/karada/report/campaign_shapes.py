"""The shapes of the JSON that only a campaign gives."""

from typing import Any, TypedDict

from karada.report.shapes import Character, Entry


class RosterMember(Character, total=False):
    npc: bool


class Roster(TypedDict, total=False):
    characters: list[RosterMember]
    undone: Entry
    redone: Entry


class Scene(TypedDict):
    name: str
    feat: str
    values: dict[str, Any]
    rules: dict[str, str]
    book: str | None


class Scenes(TypedDict):
    scenes: list[Scene]
