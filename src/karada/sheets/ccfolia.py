"""CCFOLIA's clipboard JSON, in and out."""

import json
from collections.abc import Iterator

from karada.characters.character import Character
from karada.sheets import piece, typed
from karada.sheets.draft import Draft, Sheet
from karada.sheets.tree import Node
from karada.words.names import squash
from karada.words.phrase import Phrase


def recognises(root: Node) -> bool:
    return root.has("kind") and squash(str(root["kind"].value)) == "character"


def read(root: Node, source: str, unnamed: str) -> Iterator[Sheet]:
    data, draft = root["data"], Draft(source)
    draft.set("name", data["name"].text(), "data.name")
    for status in data["status"]:
        piece.put_gauge(
            draft, status["label"].text(), status["value"].text(), status["max"].text(), status.path
        )
    for parameter in data["params"]:
        piece.put_parameter(draft, parameter["label"].text(), parameter["value"].text(), parameter.path)
    if not draft.is_character:
        typed.fill_gaps(draft, data["memo"].text(), "data.memo")
    for unread in ("memo", "commands"):
        if data[unread] and data["params"].value:
            draft.skip(unread)
    if piece.is_ours(draft):
        yield draft.finish(unnamed)


def write(who: Character, palette: str, lang: str) -> str:
    data = {
        "name": who.name,
        "memo": Phrase("export.ccfolia_memo").say(lang),
        "initiative": (who.dx + who.ht) / 4,
        "status": [{"label": label, "value": left, "max": most} for label, left, most in piece.gauges(who)],
        "params": [{"label": label, "value": value} for label, value in piece.parameters(who, lang)],
        "commands": f"{palette}\n:FP-1\n:HP-1",
    }
    return json.dumps({"kind": "character", "data": data}, ensure_ascii=False)
