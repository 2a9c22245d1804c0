"""A scene that is played one roll at a time. Each roll is charged at once, and only an ending is logged."""

from karada.app.access.visibility import Visibility
from karada.app.answer import Answer
from karada.app.context import Context
from karada.app.play import moves
from karada.app.play.advancing import advance, visibility_in
from karada.app.play.reporting import last_step, layout_of, title_of
from karada.app.play.resuming import paused
from karada.app.play.settling import abandon, settle
from karada.records import replace
from karada.scenes.play import Play
from karada.words.errors import KaradaError
from karada.words.phrase import Phrase, Text


def start(play: Play, context: Context) -> Answer:
    """Everyone waits for their first roll, if they have one."""

    def headline(kept: Play, visibility: Visibility) -> Text:
        return Phrase("scene.started", title=title_of(kept, visibility))

    return advance(play, lambda begun, _: begun, context, layout_of(play), headline)


def at_pause(number: int, context: Context) -> Play:
    """A pause's number is good for one move, so a second tap finds nothing."""
    if play := paused(visibility_in(context), context).get(number):
        return play
    raise KaradaError("scene.moved_on")


def move(before: Play, make: moves.Mover, context: Context) -> Answer:
    def headline(after: Play, visibility: Visibility) -> Text:
        seen = visibility.seen(after)
        more = len(seen.choices) - len(visibility.seen(before).choices)
        if more > 0:
            what = (
                last_step(replace(seen, turn=None), visibility)
                if more == 1
                else Phrase("scene.several_rolls", count=more)
            )
        else:
            what = Phrase("scene.taken_back" if more else "scene.gone_on")
        return Phrase("scene.move", title=title_of(after, visibility), what=what)

    return advance(before, make, context, layout_of(before), headline)


def finish(play: Play, context: Context) -> Answer:
    """Rolls whatever is left of a scene."""
    context.role.require_gm()
    return advance(_unfinished(play), moves.roll, context, layout_of(play))


def call_off(play: Play, context: Context) -> Answer:
    """The parts that have finished keep their results."""
    return abandon(_unfinished(play), context)


def _unfinished(play: Play) -> Play:
    if not play.pauses:
        raise KaradaError("scene.moved_on")
    return play.only({place for paused_at in play.pauses for place in play.scene.part_of(paused_at)})


def lucky(play: Play, context: Context) -> Answer:
    """Settles a play on which Luck has just been spent, whether or not that was over."""

    def headline(after: Play, visibility: Visibility) -> Text:
        return Phrase("scene.move", title=title_of(after, visibility), what=Phrase("scene.luck_spent"))

    return settle(play, context, layout_of(play), headline)
