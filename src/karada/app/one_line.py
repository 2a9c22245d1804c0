"""A character typed on one line, as a chase's runner can be: "Guard ST12 DX12"."""

from karada.app.runners import _typed
from karada.characters.character import Character
from karada.language.lines import folded
from karada.sheets.draft import Sheet
from karada.words.errors import KaradaError


def sheet_from(line: str) -> Sheet | None:
    """None if the line has no labelled number in it."""
    typed = _typed(line) if folded(line) else None
    if typed is None:
        return None
    if not typed.name:
        raise KaradaError("party.line_needs_name")
    return Sheet(Character(name=typed.name, **typed.values), source="", notes=[])
