"""A playthrough at the table: whose it is, what they have paid for it, and which of its rolls is in hand."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Self, cast

from karada.characters.character import Character
from karada.lazy import cached_property
from karada.records import record, replace
from karada.scenes.moves import Change, Choice, Move, SheetChange, Total
from karada.scenes.playthrough import Playthrough
from karada.scenes.result import CharacterResult, SceneResult, Try, Waiting
from karada.scenes.scene import Places, Scene
from karada.tuples import NamedTuple
from karada.words.errors import KaradaError

Sheets = Mapping[int, Character]  # a campaign's party as it now stands, by id


class Bill(NamedTuple):
    fatigue: int = 0
    damage: int = 0
    drowned: bool = False
    rescued: tuple[int, ...] = ()  # the members whom they have brought round

    @classmethod
    def of(cls, result: CharacterResult, member: int = 0) -> "Bill":
        rescued = result.rescued | ({member} if result.was_brought_round else set())
        return cls(result.fatigue, result.damage, result.drowned, tuple(sorted(rescued)))


class CastMember(NamedTuple):
    """What a campaign keeps of one of the cast. A runner who was typed as numbers is the `member` 0."""

    member: int = 0
    pause: int = 0  # the number of the roll that waits for their move
    billed: Bill = Bill()  # what the scene had come to when it was last settled
    paid: Bill = Bill()  # what that really changed, which a pool or an earlier status may have limited
    sheet: Character | None = None  # as it was last seen, or as the scene left it
    new_statuses: tuple[int, ...] = ()  # the members whom their latest rolls drowned or brought round


@record()
class Play:
    """It is told, moved and settled only for its `places`: all of the cast, or some of the scene's parts."""

    playthrough: Playthrough
    places: Places
    cast: tuple[CastMember, ...] = ()  # by place, if it is a campaign's
    asked: str = ""  # the address of its question, if that was put on the page
    secret: bool = False
    by_player: bool = False
    npcs: tuple[int, ...] = ()  # who were marked so, in case they leave the party
    id: int = 0  # once a campaign keeps it
    # Only until it is settled:
    turn: int | None = None  # the place whose pause was named
    taken_up: "Play | None" = None  # as it stood when it was resumed
    keep_load: bool = False

    @property
    def scene(self) -> Scene:
        return self.playthrough.scene

    @cached_property
    def result(self) -> SceneResult:
        return self.playthrough.result_of(set(self.places))

    @cached_property
    def moves(self) -> list[Move]:
        places = set(self.places)
        return [move for move in self.playthrough.moves if move.place in places]

    @property
    def choices(self) -> list[Choice]:
        return [move for move in self.moves if isinstance(move, Total | Change)]

    @property
    def waiting(self) -> Waiting:
        """The roll in hand: that of its `turn`, or else the next."""
        if not (rolls := self.result.waiting):
            raise KaradaError("pause.is_over")
        return next((each for each in rolls if each.place == self.turn), rolls[0])

    @property
    def is_over(self) -> bool:
        """Not so while one of its parts waits, even for someone who is left out of its `places`."""
        parts = {self.scene.part_of(each.place) for each in self.playthrough.result.waiting}
        return parts.isdisjoint(map(self.scene.part_of, self.places))

    @property
    def is_stopped(self) -> bool:
        places = self.places
        if self.scene.is_written and (waiting := tuple(each.place for each in self.result.waiting)):
            places = (self.turn,) if self.turn is not None and self.turn in waiting else waiting
        return self.playthrough.stopped.issuperset(places)

    @cached_property
    def last_choice(self) -> Choice | None:
        """What a step back takes: the last of the try in hand, unless someone has gone on from it."""
        playthrough = self.playthrough
        if self.scene.is_written and self.turn is not None:
            n = playthrough.last_choice([self.turn])
            if n is not None and (playthrough.moves[n] is self.choices[-1] or playthrough.stands_alone(n)):
                return cast("Choice", playthrough.moves[n])
        return self.choices[-1] if self.choices else None

    def try_of(self, choice: Choice) -> Try:
        """Of its place's latest total or change. Their next try may have begun since."""
        own = [each for each in self.playthrough.result.tries if each.places[0] == choice.place]
        return [each for each in own if isinstance(choice, Change) or each.result.throws][-1]

    @property
    def pauses(self) -> dict[int, int]:
        """Each number, by its place."""
        return {
            place: self.cast[place].pause for place in self.places if self.cast and self.cast[place].pause
        }

    @property
    def parts(self) -> list[Self]:
        places = set(self.places)
        return [self.only(some) for part in self.scene.parts if (some := places.intersection(part))]

    @property
    def turns(self) -> list[Self]:
        """For each roll that waits, its part with that roll in hand."""
        return [self.at(each.place) for each in self.result.waiting]

    def members_at(self, places: Iterable[int]) -> list[int]:
        return [self.cast[place].member for place in places] if self.cast else []

    def only(self, places: Iterable[int]) -> Self:
        return replace(self, places=tuple(sorted(places)))

    def at(self, place: int) -> Self:
        """That place's part, with its roll in hand."""
        return replace(self, places=self.scene.part_of(place), turn=place)

    def then(self, *moves: Move) -> Self:
        return replace(self, playthrough=self.playthrough.then(*moves)) if moves else self

    def following(self, sheets: Sheets) -> Self:
        """With what has changed on its members' sheets since it last saw them. That may end it."""
        members, changes = list(self.cast), list[SheetChange]()
        for place, so_far in self.result.characters.items() if members else ():
            was, now = members[place].sheet, sheets.get(members[place].member)
            if so_far.is_playing and now and now != was:
                members[place] = members[place]._replace(sheet=now)
                changes += self._changes(place, was or now, now)
        return self if tuple(members) == self.cast else replace(self.then(*changes), cast=tuple(members))

    def _changes(self, place: int, was: Character, now: Character) -> Iterator[SheetChange]:
        """Sheet against sheet, so that a value that was given for this question alone stays."""
        scope, change = self.scene.terms.scope, Change(place)
        fatigue, damage = scope(now).state.fatigue - scope(was).state.fatigue, now.damage - was.damage
        if (now.load, now.encumbrance) != (was.load, was.encumbrance):
            change = Change(
                place, (now.load or Fraction(0)) if now.encumbrance is None else None, now.encumbrance
            )
        if fatigue or damage or not change.is_empty:
            yield SheetChange(place, change, fatigue, damage)

    def is_overtaken(self, sheets: Sheets) -> bool:
        """After an undo, an upgrade or a step back, the roll that it was to wait for may be gone."""
        later = self.following(sheets)
        return later.is_over or bool(later.parts_that_wait_otherwise(self))

    def parts_that_wait_otherwise(self, earlier: "Play") -> set[Places]:
        """Those in which a try has begun or ceased to wait."""
        return {self.scene.part_of(place) for place, _ in self.open_tries ^ earlier.open_tries}

    @property
    def open_tries(self) -> set[tuple[int, Hashable]]:
        """The place and the turn of each that waits."""
        return {(each.places[0], each.turn.key) for each in self.result.tries if each.result.waiting}
