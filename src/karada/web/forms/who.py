"""Who tries it: members, or nobody in particular, who is typed as numbers."""

from collections.abc import Collection, Sequence
from typing import Any

from karada.app.choosing import means_everyone
from karada.app.questions.members import reference_to
from karada.campaign.records import Member
from karada.characters.character import Character
from karada.characters.people import OVERRIDES
from karada.inputs.declare import Input, given_inputs
from karada.web.forms.field_set import FieldSet, texts_of
from karada.web.forms.form_values import Values
from karada.web.forms.sent import Sent, Texts
from karada.web.forms.table import GameTable
from karada.words.errors import KaradaError

# Nobody's numbers have fields of their own, so that they cannot pass for changes to a member's sheet.
ANYONE = "anyone-"
_SHEET = "sheet-"  # a member's numbers, for a reader who does not have the member


class Who:
    def __init__(
        self,
        sent: Sent,
        table: GameTable,
        inputs: Sequence[Input[Any]],
        *,
        saved: bool = False,
        chase: bool = False,
    ) -> None:
        """A `saved` scene that names nobody is for everyone. A `chase` has its runners instead."""
        self.chosen: list[Member] = []
        self.missing: list[tuple[str, str]] = []  # the field and value of each who cannot be found
        self.stands_for = sent.take("stands_for")  # the member whose numbers these were
        self._mistakes: dict[str, KaradaError] = {}
        self._is_everyone = False
        self._table = table
        is_said = "member" in sent or "who" in sent
        self._find(sent.take_all("member"), sent.take_all("who"))
        if sent.take("whole_party") and self.chosen and all(member.npc for member in self.chosen):
            self.chosen = [*table.players, *self.chosen]  # they were playing with no tick, and still are
        own, anyones = sent.take_for(inputs), sent.take_for(inputs, ANYONE)
        sheet = sent.take_for(OVERRIDES.values(), _SHEET)
        if sheet and not self.chosen and len(self.missing) == 1:
            self.stands_for, self.missing, self._mistakes, own = self.missing[0][1], [], {}, sheet
        if not (is_said or own or anyones) and (me := table.member(str(table.role.member))):
            self.chosen = [me]
        self.is_nobody = not (self.chosen or self.missing or chase)
        self.aside: Texts = {} if self.is_nobody else anyones
        self.numbers = (
            FieldSet(inputs, anyones | own, table, ANYONE) if self.is_nobody else FieldSet(inputs, own, table)
        )
        self.is_whole_party = saved and self.is_nobody and bool(table.players)
        if self.is_whole_party:
            self.chosen, self._is_everyone = list(table.players), True
        if not self.is_nobody:
            self.stands_for = ""

    def _find(self, ids: Sequence[str], names: Sequence[str]) -> None:
        found = []
        for key in dict.fromkeys(map(self._table.key, ids)):
            if member := self._table.member(key):
                found.append(member)
            else:
                self._lose("member", key, KaradaError("page.member_gone"))
        for name in dict.fromkeys(names):
            try:
                found += self._table.named(name, "who")
            except KaradaError as error:
                self._lose("who", name, error)
            self._is_everyone |= means_everyone(name, [member.who.name for member in self._table.members])
        self.chosen = list({member.id: member for member in found}.values())

    def _lose(self, field: str, value: str, error: KaradaError) -> None:
        self.missing.append((field, value))
        self._mistakes.setdefault("who", error.about("who"))

    def leave_out(self, others: Collection[int]) -> None:
        """An opponent or a victim is not part of "everyone"."""
        if self._is_everyone:
            self.chosen = [member for member in self.chosen if member.id not in others] or self.chosen

    @property
    def mistakes(self) -> dict[str, KaradaError]:
        return self._mistakes | self.numbers.mistakes

    @property
    def ticked(self) -> list[Member]:
        return [] if self.is_whole_party else self.chosen

    @property
    def hidden(self) -> Texts:
        """What the form sends again with no field to show it."""
        stands_for = {"stands_for": self.stands_for} if self.stands_for else {}
        return stands_for | {ANYONE + name: text for name, text in self.aside.items()}

    @property
    def in_the_address(self) -> Values:
        named: Values = {"member": [str(member.id) for member in self.ticked]} if self.ticked else {}
        for field, value in self.missing:
            named[field] = [*named.get(field, ()), value]
        # Where nothing is said of who, a player's own character would be chosen.
        nobody = {"member": ""} if self.is_nobody and self._table.role.member else {}
        return (named | self.numbers.texts or nobody) | self.hidden

    def values(self, as_saved: bool = False) -> Values:
        names = {"who": [*map(reference_to, self.chosen)]} if self.chosen else {}
        if self.is_whole_party:
            return self.numbers.values if as_saved else names
        return names | self.numbers.values

    def for_anyone(self, party: Sequence[Character]) -> Values:
        """By name, since an id means nothing elsewhere. `party` is those chosen, as the question has them."""
        if not self.chosen:
            return self.numbers.texts or {"st": str(party[0].st)}
        values: Values = {"who": [member.who.name for member in self.chosen]}
        if len(self.chosen) == 1 and not self.chosen[0].npc and not party[0].status:
            numbers = {"st": str(party[0].st)} | texts_of(given_inputs(party[0]), self._table.lang)
            values |= {_SHEET + name: text for name, text in numbers.items() if name in OVERRIDES}
        return values | ({} if self.is_whole_party else self.numbers.texts)
