"""A chase's runners, the quarries first. Each is a member, or is typed as numbers."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from karada.app.questions.members import reference_to
from karada.app.questions.reading import read_inputs
from karada.books.stats import FIELDS
from karada.campaign.records import Member
from karada.characters.character import Character, changed
from karada.characters.people import OVERRIDES, Person, Roles, TypedCharacter
from karada.feats.kinds import Other
from karada.inputs.declare import Input, filled, inputs_of
from karada.language.typed_characters import read_runners
from karada.scenes import subjects
from karada.scenes.chase import MOST_PURSUERS, MOST_QUARRIES
from karada.web.forms.field_set import texts_of
from karada.web.forms.legs import LINE, Draft, FormRow, as_a_line
from karada.web.forms.sent import Sent, Texts
from karada.web.forms.table import BY_NAME, GameTable, key_for
from karada.words.errors import KaradaError

NUMBERS = "numbers"
_QUARRIES = "quarries"  # how many of the numbered rows flee, if more than the first
_NOBODY = Draft("", {})
_COUNTS = {str(count): count for count in range(1, MOST_QUARRIES + 2)}


class Sides(NamedTuple):
    quarries: list[Draft]
    pursuers: list[Draft]

    def after(self, add: str, remove: str) -> "Sides":
        """A button that adds to a side, swaps the two, or names a row. Neither is left without one."""
        if add == "swap":
            return Sides(self.pursuers, self.quarries).after("", "")

        def side(role: str, drafts: list[Draft], first: int, new: Draft) -> list[Draft]:
            kept = [draft for number, draft in enumerate(drafts, first) if f"runner{number}" != remove]
            return kept + [new] * (add == role) or [_NOBODY]

        return Sides(
            side("quarry", self.quarries, 1, _NOBODY),
            side("pursuer", self.pursuers, 1 + len(self.quarries), Draft(NUMBERS, {})),
        )


def count_of_quarries(count: int) -> Texts:
    return {_QUARRIES: str(count)} if count > 1 else {}


def _inputs(kind: str, table: GameTable) -> list[Input[Any]]:
    if kind == NUMBERS:
        return [FIELDS["name"], *subjects.offered(subjects.CHASE, table.terms.book).character]
    return [LINE] if kind == LINE.name else []


def runner_drafts(roles: Roles, lang: str) -> Sides:
    def draft_of(runner: Person) -> Draft:
        if isinstance(runner, Other):
            return Draft(key_for(runner, lang), {})
        return Draft(NUMBERS, {"name": runner.name} | texts_of(filled(OVERRIDES, runner.values), lang))

    return Sides([*map(draft_of, roles.quarry)] or [_NOBODY], [*map(draft_of, roles.pursuer)])


def take_drafts(sent: Sent, table: GameTable) -> Sides:
    """From numbered fields, or else from the lines in `quarry` and `pursuer`."""
    # Numbers that were typed before a member was picked are no longer shown, and so do not count.
    shown = [*_inputs(NUMBERS, table), LINE]
    count = _COUNTS.get(sent.take(_QUARRIES), 1)
    rows = sent.rows("runner")[: count + MOST_PURSUERS + 1]
    drafts = [Draft(table.key(sent.take(row)), sent.take_for(shown, f"{row}-")) for row in rows]
    sides = Sides(drafts[:count], drafts[count:])
    if not drafts:
        sides = _from_lines(sent.take_all("quarry"), sent.take_all("pursuer"), table)
    players = (Draft(str(each.id), {}) for each in table.players)
    rest = [each for each in players if each not in (*sides.quarries, *sides.pursuers)]
    return Sides(
        *(
            [each for draft in side for each in (rest if draft.kind == f"{BY_NAME}all" else [draft])]
            for side in sides
        )
    )


def _from_lines(quarries: list[str], pursuers: list[str], table: GameTable) -> Sides:
    if not (any(quarries) or pursuers):
        return Sides([], [])
    with suppress(KaradaError):
        lines = {"quarry": ", ".join(quarries), "pursuer": pursuers}
        return runner_drafts(Roles(**read_inputs(subjects.CHASE, lines, table.context)), table.lang)
    sides = quarries[: MOST_QUARRIES + 1] or [""], pursuers[: MOST_PURSUERS + 1]
    return Sides(*([as_a_line(line) if line else _NOBODY for line in side] for side in sides))


def first_drafts(chosen: Sequence[Member], table: GameTable) -> Sides:
    """An NPC flees from the players. With none, someone flees from the others chosen, or from anyone."""
    quarry = [each for each in chosen if each.npc] or [*table.npcs, *chosen, *table.players][:1]
    pursuers = [each for each in chosen if each not in quarry]
    if quarry and quarry[0].npc:
        pursuers = (pursuers or list(table.players))[:MOST_PURSUERS]
    roles = ([Draft(str(member.id), {}) for member in role] for role in (quarry, pursuers))
    return Sides(*(role or [Draft(NUMBERS, {})] for role in roles))


class RunnerRow(FormRow):
    """Its `kind` is a member's key, `NUMBERS`, or empty while nobody is picked."""

    people: Sequence[Person]  # if it has no mistakes; a line may list several

    def __init__(self, number: int, flees: bool, draft: Draft, table: GameTable) -> None:
        self.flees = flees
        self._field = inputs_of(Roles)["quarry" if flees else "pursuer"]
        self.role = self._field.label
        self.member = table.member(draft.kind)
        super().__init__(f"runner{number}", draft, _inputs(draft.kind, table), table)
        if not self.mistakes:
            try:
                self.people = self._read_people()
            except KaradaError as error:
                if self.inputs:
                    self.blame(error, error.field if error.field in self.inputs else next(iter(self.inputs)))
                else:
                    self.mistakes[self.name] = error
        for name, mistake in self.mistakes.items():
            mistake.about(name, self.role)

    @property
    def for_anyone(self) -> Texts:
        return super().for_anyone | {self.name: self._table.by_name(self.kind)}

    def _read_people(self) -> Sequence[Person]:
        if self.kind == LINE.name:
            return self.weighed(tuple(read_runners(self.texts[LINE.name], self._table.context.names())))
        if self.kind == NUMBERS:
            name = changed(self._table.terms.book, Character(), self.values).name
            numbers = {key: value for key, value in self.values.items() if key != "name"}
            return [TypedCharacter(name or self.role.say(self._table.lang), numbers)]
        if not self.kind:
            raise KaradaError("ask.pick_runner")
        self.member = self._table.find(self.kind, self._field)
        return [reference_to(self.member)]
