"""One question, as any front end asks it: what, of whom, and on which terms."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from karada.app.answer import Answer
from karada.app.setting import Setting
from karada.app.subjects import CHASE, OVERRIDES, ROUTE, RUNNERS
from karada.inputs.declare import pick
from karada.report import data
from karada.rules.character import Character
from karada.rules.feats import FEATS
from karada.scenes.attempt import Subject, Terms, check_size
from karada.scenes.options import Options
from karada.scenes.team import Team
from karada.words.errors import KaradaError
from karada.words.phrase import Phrase


class Question:
    """`values` holds the inputs as typed, by name: the feat's, the character's, the options, and `who`.

    Imports inside methods keep a plain feat from waiting for what it does not use.
    """

    def __init__(self, name: str, values: Mapping[str, Any], setting: Setting) -> None:
        self.name = name
        self.values = values
        self.setting = setting
        self.options = Options(**pick(Options, values))
        self.overrides = {key: value for key, value in pick(Character, values).items() if key in OVERRIDES}
        self.named = bool(values.get("who") or setting.sheets or name == CHASE)
        self.recorded = self.named and not setting.sheets and self.options.rolls

    def answer(self) -> Answer:
        if self.name == CHASE:
            from karada.app.chasing import chase

            return chase(self)
        if self.options.rolls:
            from karada.app.rolling import roll

            return roll(self)
        from karada.app.solving import solve

        return solve(self)

    @cached_property
    def subject(self) -> Subject:
        if self.name == ROUTE:
            from karada.language.legs import read_route

            return read_route(self.values.get("legs") or ())
        feat = FEATS[self.name]
        return feat(**pick(feat, self.values))

    @cached_property
    def terms(self) -> Terms:
        return Terms(self.setting.house_rules(), self.options.modifier)

    @cached_property
    def party(self) -> list[Character]:
        if not self.named:
            return [Character(**self.overrides)]
        chosen = self._runners() if self.name == CHASE else self.setting.choose(self.values.get("who") or ())
        check_size(len(chosen))
        return [who.but(**self.overrides) for who in chosen] if self.overrides else chosen

    @cached_property
    def actors(self) -> list[Character]:
        """The party, or the one team that it makes."""
        if not self.options.together:
            return self.party
        if not self.named:
            raise KaradaError("team.needs_members").about("together")
        return [Team(self.party)]

    def shaped(self, each: Sequence[data.Json]) -> data.Json:
        """The actors' JSON. A team, or a character with no name, answers at the top level."""
        if self.options.together:
            return each[0] | data.members(self.party, [{}] * len(self.party))
        return data.members(self.party, each) if self.named else each[0]

    def _runners(self) -> list[Character]:
        runners: list[Character] = []
        for role in RUNNERS:
            if not self.values.get(role):
                raise KaradaError("chase.needs_runner").about(role, Phrase(f"input.{role}"))
            chosen = self.setting.choose([self.values[role]], role)
            if len(chosen) > 1 or chosen[0] in runners:
                raise KaradaError("chase.two_runners").about(role)
            runners += chosen
        return runners
