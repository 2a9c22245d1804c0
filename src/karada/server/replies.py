"""The shapes of the API's replies, for its OpenAPI description. `report.data` makes the replies."""

from typing import Any

from msgspec import UNSET, Struct, UnsetType, defstruct

from karada.books.shelf import FEATS

Chance = float | str  # "n/d" when `exact` is asked for
Chances = dict[str, Chance]
Number = float  # whole numbers are printed without a point


def _partial(name: str, *groups: dict[str, Any]) -> type[Struct]:
    """Which keys appear depends on the question, so none is required."""
    fields = {key: type_ for group in groups for key, type_ in group.items()}
    return defstruct(
        name, [(key, type_ | UnsetType, UNSET) for key, type_ in fields.items()], forbid_unknown_fields=True
    )


class Failure(Struct):
    error: str
    field: str | None


class Roll(Struct):
    target: int
    total: int
    grade: str


class Export(Struct):
    filename: str
    text: str | None
    base64: str | None


class Rule(Struct):
    origin: str
    text: str


class Topic(Struct):
    title: str
    rules: list[Rule]
    tables: list[list[list[str]]]


class Rules(Struct):
    house_rules: dict[str, str]
    topics: list[Topic]


class Entry(Struct):
    id: int
    at: str
    kind: str
    text: str
    result: dict[str, Any] | None


class Log(Struct):
    total: int
    entries: list[Entry]


_FIGURES = {"reason": str} | {
    figure: Number | str | None for feat in FEATS.values() for figure in feat.figures
}
_ROLLED_OR_ODDS: dict[str, Any] = {
    "outcome": str,
    "outcomes": Chances,
    "fatigue": int | Chances,
    "damage": int | Chances,
    "damage_dealt": int | Chances,
    "distance_m": Number | Chances,
    "time_s": Number | None,
    "mean_time_s": Number | None,
    "rolls": list[Roll],
    "dice": list[int],
    "seed": int | None,
    "resume": str,
}
_Leg = _partial(
    "Leg",
    _ROLLED_OR_ODDS,
    _FIGURES,
    {"feat": str, "stops": Chance, "arrives": Chance, "mean_arrival_s": Number | None},
)
_FEAT = _ROLLED_OR_ODDS | _FIGURES | {"legs": list[_Leg]}  # type: ignore[valid-type]
_Load = _partial("Load", _FEAT, {"level": int, "load": str, "most_kg": int | None, "drop_kg": Number | None})
_QUESTIONS = {
    "max_m": Number | None,
    "max_kg": Number | None,
    "chance": Chance | None,
    "at_limit": bool,
    "loads": list[_Load],  # type: ignore[valid-type]
}
_Member = _partial("Member", {"name": str, "role": str, "halted": str | None}, _FEAT, _QUESTIONS)
_SCENE = {
    "characters": list[_Member],  # type: ignore[valid-type]
    "all_succeed": Chance,
    "mean_failures": Number,
    "failures": Chances | None,
    "weakest": list[str],
    "gap_m": Number,
    "caught_at_m": Chances,
}
Answer = _partial("Answer", _FEAT, _QUESTIONS, _SCENE)
Said = _partial("Said", _FEAT, _QUESTIONS, {"text": str, "total": int, "grade": str | None})

_CHARACTER: dict[str, Any] = {
    "name": str,
    **dict.fromkeys(("st", "dx", "ht", "fp", "hp", "fatigue", "damage", "move", "load_level"), int),
    "load_kg": Number | None,
    "skills": dict[str, int],
    "notes": list[str],
    "limits": dict[str, dict[str, Number | str]],
}
_Character = _partial("Character", _CHARACTER)
Party = _partial("Party", {"characters": list[_Character], "undone": Entry})  # type: ignore[valid-type]
Limits = _partial("Limits", _CHARACTER, {"characters": list[_Character]})  # type: ignore[valid-type]
