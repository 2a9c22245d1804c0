"""What is shown while a try waits for its next roll."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from karada.app.access.visibility import Visibility
from karada.app.play import moves
from karada.app.play.accounts import account_of
from karada.app.play.reporting import last_step, name_at, roller_name, title_of
from karada.app.play.resuming import CHANGES
from karada.books.scope import Scope
from karada.engine.dice import Dice, SuccessRoll
from karada.report.account import Account
from karada.report.redact import own_rolls
from karada.report.text import characters, log, paused
from karada.report.text.blocks import Block, Line
from karada.scenes.moves import Change
from karada.scenes.play import Play
from karada.scenes.rolled import Result
from karada.web.diagrams import terrain, whereabouts
from karada.web.forms import mistakes
from karada.web.forms.form_values import Values
from karada.web.play.from_here import chances_if_quick, weighed
from karada.web.play.play_links import scene_link, scene_values
from karada.words.errors import KaradaError
from karada.words.phrase import Figure, Joined, Measured, Phrase, Text

_HELP = {"belayed_by": "play.holds_rope", "helped_by": "play.lends_hand"}
_SAID_BY_ITS_NAME = ("roll.check", "roll.opposed")


class Prompt(NamedTuple):
    key: str  # for ids: the same for as long as its part lasts
    step: int  # and a new one for each roll
    names: Mapping[str, object]  # the fields by which a form names this very roll
    scene: Mapping[str, object]  # and those that name its scene
    address: str
    title: Text
    who: Text
    where: Text
    helpers: Sequence[Text]
    roll: Text
    aim: Text | None  # what it is rolled for
    target: int | None  # None for damage, or where it would give a secret away
    dice: int
    alone: Scope  # the roller as they now stand
    load: Text | None
    chances: Text | None
    last: Text | None
    stopped: bool
    recorded: bool
    may_take_back: bool
    may_set_load: bool
    may_shed: bool
    may_set_modifier: bool


class Weighing(NamedTuple):
    """A change that has been typed and not yet made."""

    typed: Values
    blocks: Sequence[Block] = ()
    errors: Mapping[str, KaradaError] = {}


def is_asked(play: Play, visibility: Visibility) -> bool:
    """A player who has picked nobody is asked for no member's roll."""
    return visibility.has_turn(play) and (
        visibility.role.is_gm or bool(visibility.role.member) or not play.id
    )


def key_of(play: Play) -> str:
    """Of a part, and of the roll in hand if several of its rolls wait at once."""
    nth = play.waiting.place if play.scene.is_written and play.result.waiting else 0
    return f"{play.id}_{play.scene.part_of(play.places[0])[0]}_{nth}"


def _where_it_waits(result: Result, is_written: bool) -> Text:
    """A written scene's title does not say what is being tried."""
    legs, leg = result.attempt.legs, len(result.laps)
    feat, metres = legs[leg - 1].activity, result.attempt.courses[leg - 1].metres
    # Only a length that was given is told: one that was worked out may come from an NPC's speed.
    size = terrain.size(feat)
    length = Figure(size.value, "length") if isinstance(size, Figure) and size.value == metres else ""
    place = log.waiting_place(result, length)
    if is_written:
        return Joined([[terrain.feat_name(feat) if length else terrain.title(feat), *filter(None, [place])]])
    return Joined([Joined([f"({leg})", terrain.feat_name(feat)]) if legs[1:] else None, place])


def _helpers(account: Account, places: Sequence[int]) -> list[Text]:
    return [
        Phrase(_HELP[kind], name=account.name([giver]))
        for kind, giver, taker in dict.fromkeys(whereabouts.ties(account.whole))
        if kind in _HELP and taker in places and giver in account.whole.characters
    ]


def _aim(roll: Dice, play: Play) -> Text | None:
    if not isinstance(roll, SuccessRoll) or roll.aim.key in _SAID_BY_ITS_NAME:
        return None
    return Measured(play.scene.units, roll.aim)


def prompt_for(play: Play, visibility: Visibility) -> Prompt:
    """Of one part, for the roll in hand."""
    seen, (roll, places, result, roller) = visibility.seen(play), play.waiting
    account, pause = account_of(seen, visibility), play.pauses.get(play.waiting.place)
    is_open, members = own_rolls.waits_openly(play.waiting, account.secrets), account.members([roller])
    is_own_try = places == (roller,) and roller not in account.secrets.places
    whose = None
    if places != (roller,):
        whose = Phrase(
            "play.as_a_team" if roller in places else "play.for", name=name_at(play, visibility, places)
        )
    return Prompt(
        key=key_of(play),
        step=pause or len(play.choices),
        names={"pause": pause} if pause else scene_values(play),
        scene=scene_values(play),
        address=scene_link(play),
        title=title_of(play, visibility, named=False),
        who=roller_name(play, visibility),
        where=Measured(result.attempt.units, Joined([whose, _where_it_waits(result, play.scene.is_written)])),
        helpers=_helpers(account, places),
        roll=paused.roll_name(roll),
        aim=_aim(roll, play),
        target=roll.target if is_open and isinstance(roll, SuccessRoll) else None,
        dice=roll.dice,
        alone=members[0],
        load=characters.load_text(result.attempt.terms.scope(result.character)) if is_own_try else None,
        chances=chances_if_quick(play) if visibility.sees_odds(play) else None,
        last=last_step(seen, visibility, in_full=True) if seen.choices else None,
        stopped=play.is_stopped,
        recorded=bool(play.id),
        may_take_back=visibility.may_take_back(play),
        may_set_load=visibility.may_set_load(play, places, result.is_swimming),
        may_shed=result.is_swimming and visibility.may_shed(play, places),
        may_set_modifier=visibility.may_set_modifier(play),
    )


def change_in(typed: Values, play: Play) -> Change:
    mistakes.check(CHANGES, typed)
    return Change.read(play.waiting.place, typed, play.scene.terms.book)


def weighing_for(play: Play, visibility: Visibility, typed: Values) -> Weighing | None:
    """`typed` is an address's values, which may be for another roll."""
    is_its = typed.get("pause", "0") == str(play.pauses.get(play.waiting.place, 0))
    if not (is_its and any(field.name in typed for field in CHANGES)):
        return None
    try:
        moves.change(play, visibility, change := change_in(typed, play))  # for any refusal
        if not visibility.sees_odds(play):
            return Weighing(typed, [Line(Phrase("role.odds_gm_only"), "quiet")])
        return Weighing(typed, weighed(play, change))
    except KaradaError as error:
        return Weighing(typed, errors=mistakes.by_field(error) or {"load": error})
