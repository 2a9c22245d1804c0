"""What can be done at a waiting roll, from any front end. Each move refuses a role that may not make it."""

from collections.abc import Callable

from karada.app.access.visibility import Visibility
from karada.engine.sources import Seeded, Source
from karada.records import replace
from karada.scenes.moves import Change, Total
from karada.scenes.play import Play
from karada.scenes.playthrough import Playthrough
from karada.scenes.scheduler import MayThrow
from karada.words.errors import KaradaError

Mover = Callable[[Play, Visibility], Play]


def give(play: Play, visibility: Visibility, total: int) -> Play:
    visibility.require_turn(play)
    dice = play.waiting.roll.dice
    if not dice <= total <= 6 * dice:  # in words that leave out the target, which may be a secret
        raise KaradaError("scene.out_of_range", total=total, dice=dice, most=6 * dice).about("total")
    return play.then(Total(play.waiting.place, total))


def throw(play: Play, visibility: Visibility) -> Play:
    visibility.require_turn(play)
    return play.then(Total(play.waiting.place, *Seeded().throw(play.waiting.roll)))


def roll(play: Play, visibility: Visibility, source: Source | None = None) -> Play:
    """As far as the source goes, or as someone else's roll."""
    if play.id:  # a new one is the asker's own
        visibility.require_turn(play)
    source = source or Seeded()
    try:
        later = _rolled(play, source, visibility.own_rolls(play))
    except KaradaError as error:
        if (
            error.field == "dice"
            and play.id
            and visibility.secrets(play).hide_the_target_of(play.waiting.place)
        ):
            raise KaradaError("scene.dice_do_not_fit").about("dice") from None
        raise
    if play.id or play.taken_up:  # the seed is told only with the rolls that it gave
        later = replace(later, seed=source.seed if play.taken_up else None)
    return replace(play, playthrough=later)


def _rolled(play: Play, source: Source, is_own: MayThrow | None) -> Playthrough:
    """The first dice are for the roll in hand, though another's may come before it in the scene."""
    later = play.playthrough
    if play.turn is not None and (rolls := play.result.waiting)[1:] and play.waiting.place != rolls[0].place:
        in_hand = play.waiting.places
        later = later.rolled(
            source,
            play.places,
            lambda places, roll: places == in_hand and (not is_own or is_own(places, roll)),
        )
        if play.turn in later.stopped:
            return later
    return later.rolled(source, set(play.places), is_own)


def change(play: Play, visibility: Visibility, wanted: Change, keep_load: bool = False) -> Play:
    visibility.require_change(play, wanted)
    if wanted.is_empty:
        raise KaradaError("scene.no_change").about("load")
    try:
        later = play.then(wanted._replace(place=play.waiting.place))
    except KaradaError as error:
        if visibility.secrets(play).hide_the_target_of(play.waiting.place):  # the reason may tell a weight
            raise KaradaError("scene.change_refused").about(error.field or "load") from None
        raise
    return replace(later, keep_load=keep_load and bool(wanted.burden))


def take_back(play: Play, visibility: Visibility) -> Play:
    visibility.require_take_back(play)
    among = [play.last_choice.place] if play.last_choice else []
    earlier = replace(play, playthrough=play.playthrough.back(among))
    if play.taken_up and len(earlier.choices) < len(play.taken_up.choices):
        return replace(earlier, taken_up=earlier)
    return earlier


def stop(play: Play, visibility: Visibility) -> Play:
    visibility.require_turn(play)
    return replace(play, playthrough=play.playthrough.stopping(play.waiting.place))


def go_on(play: Play, visibility: Visibility) -> Play:
    visibility.require_turn(play)
    return replace(play, playthrough=play.playthrough.going_on(play.waiting.place))
