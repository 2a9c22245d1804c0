"""The form in which a feat is asked about."""

from typing import Any

from karada.app import subjects
from karada.books.shelf import FEATS
from karada.inputs.declare import Input
from karada.inputs.kinds import Flag
from karada.page import real_dice
from karada.page.form_values import link
from karada.words.phrase import Phrase

_FIRST_FEAT = "swim"
ABOUT_THE_CHARACTER = (*subjects.OVERRIDES, "who")
_NOT_IN_A_LINK = (*real_dice.FIELDS, "how", "stamp")


class Form:
    """One feat's form, as its declaration lays it out, with what was typed into it."""

    def __init__(self, typed: dict[str, Any], lang: str) -> None:
        self.name = typed["feat"] if typed.get("feat") in subjects.SUBJECTS else _FIRST_FEAT
        self.feat = FEATS.get(self.name)
        own = subjects.inputs_for(self.name)
        self.main = [field for field in own if field.positional or field.required or field.choices]
        self.extra = [field for field in own if field not in self.main]
        self.options = subjects.options_for(self.name)
        usual = ("st", "dx", "ht", *(self.feat.skills if self.feat else ()), "load")
        self.character = [subjects.OVERRIDES[name] for name in usual]
        self.more_character = [field for name, field in subjects.OVERRIDES.items() if name not in usual]
        self.untouched = typed.keys() <= {"feat", *ABOUT_THE_CHARACTER}
        self.typed = {**(self._example(lang) if self.untouched else {}), **typed, "feat": self.name}

    def _example(self, lang: str) -> dict[str, str]:
        if self.feat:
            return self.feat.example
        return (
            {"legs": Phrase("page.example_legs").say(lang)}
            if self.name == subjects.ROUTE
            else {"distance": "500m", "lead": "20m"}
        )

    @property
    def fields(self) -> list[Input[Any]]:
        asked = [
            self.options[name]
            for name in ("modifier", "seed", "chance", "together", "all_rolls")
            if name in self.options
        ]
        return [*self.main, *self.extra, *self.character, *self.more_character, *asked]

    @property
    def link(self) -> str:
        return link("/", {name: value for name, value in self.typed.items() if name not in _NOT_IN_A_LINK})

    @property
    def card_link(self) -> str:
        return link("/card", {name: self.typed[name] for name in ABOUT_THE_CHARACTER if name in self.typed})

    def values(self, rolling: bool) -> dict[str, Any]:
        values: dict[str, Any] = {
            name: self.typed[name] for name in ("who", *subjects.RUNNERS) if name in self.typed
        }
        for field in self.fields:
            if field.name in self.typed:
                values[field.name] = True if isinstance(field.kind, Flag) else self.typed[field.name]
        values["legs"] = [line for line in self.typed.get("legs", "").splitlines() if line.strip()]
        chance = values.pop("chance", "")
        if rolling:
            return values
        values.pop("seed", None)
        asked = self.typed.get("question")
        if asked == "chance" and self.feat and self.feat.size:
            return values | {"chance": chance, self.feat.size.input: None}
        return values | ({"vary": "load"} if asked == "vary" else {"odds": True})
