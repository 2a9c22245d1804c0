"""Says how a play went, as far as one role may know."""

from collections.abc import Iterator, Mapping, Sequence

from karada.app.access.visibility import Visibility
from karada.app.answer import Answer
from karada.app.play.accounts import account_of, open_answer
from karada.report.json.data import Layout
from karada.report.redact import own_rolls
from karada.report.redact import results as redacted
from karada.report.text import explain, paused
from karada.report.text.blocks import Block, Headline, Line
from karada.report.text.explain import named
from karada.report.text.rolled import change_text
from karada.scenes.moves import Change
from karada.scenes.play import Play
from karada.scenes.scene import Places
from karada.words.measures import shown_in
from karada.words.phrase import Measured, Phrase, Text


def told(
    play: Play, visibility: Visibility, layout: Layout = "each", resume: Mapping[int, str] | None = None
) -> Answer:
    """The role must see some of it."""
    seen = visibility.seen(play)
    if not (account := account_of(seen, visibility, resume)).secrets:
        return open_answer(account, layout)
    with shown_in(play.scene.units):
        return Answer(lambda: redacted.data(account), lambda _: redacted.blocks(account))


def layout_of(play: Play) -> Layout:
    """For one whose question is no longer at hand."""
    if play.scene.is_written:
        return "each"
    return "team" if play.result.tries[0].places[1:] else "each" if play.cast or play.places[1:] else "alone"


def headline_of(play: Play, visibility: Visibility) -> Headline:
    first = told(play, visibility).blocks()[0]
    assert isinstance(first, Headline)
    return first


def title_of(play: Play, visibility: Visibility, named: bool = True) -> Text:
    """Unless `named`, it leaves out a lone character or team."""
    account = account_of(visibility.seen(play), visibility)
    if account.secrets:
        title = redacted.title(account, named)
    else:
        title = paused.title(account.whole, account.names if named or account.names[1:] else [""])
    return Measured(play.scene.units, explain.named(play.scene.label, title))


def name_at(play: Play, visibility: Visibility, places: Places) -> Text:
    """Of those who make one try, as they are now called."""
    return redacted.name(account_of(play.at(places[0]), visibility), places)


def roller_name(play: Play, visibility: Visibility) -> Text:
    """Of whoever makes the roll in hand."""
    return name_at(play, visibility, (play.waiting.roller,))


def last_step(play: Play, visibility: Visibility, in_full: bool = False) -> Text:
    """Its latest total or change. `in_full` adds the dice, the verdict and what came of it."""
    step, secrets = play.last_choice, visibility.secrets(play)
    assert step
    places, result = (one := play.try_of(step)).places, one.result
    is_named = play.result.tries[1:] or play.places != places
    name = name_at(play, visibility, places) if is_named else ""
    if isinstance(step, Change):
        is_hidden = visibility.is_the_gms(play, places, result.waiting)
        return named(name, Phrase("scene.hidden_step") if is_hidden else change_text(step))
    leg, roll = [(n, event.roll) for n, lap in enumerate(result.laps) for event in lap.events if event.roll][
        -1
    ]
    if (roller := play.scene.roller_of(roll, places)) not in places:
        name = name_at(play, visibility, (roller,))
    if visibility.is_the_gms(play, places, roll):
        return named(name, Phrase("scene.hidden_step"))
    is_open = step.place not in secrets.places and own_rolls.is_open(result, leg, roll, secrets.others)
    if in_full and is_open and not own_rolls.is_secret(result, leg, secrets.others):
        return named(name, paused.latest_roll(result))
    return named(
        name, Phrase("scene.total", roll=paused.roll_name(roll, with_target=is_open), total=step.total)
    )


def endings(ended: Sequence[Play], visibility: Visibility) -> Iterator[Block]:
    """A line for each overtaken play that this role sees."""
    for play in filter(visibility.sees, ended):
        headline = headline_of(play, visibility)
        yield Line(headline.text, headline.tone)
