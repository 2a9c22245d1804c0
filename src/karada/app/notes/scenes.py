"""A scene of the notes as a question, and starting it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from karada.app.context import Context
from karada.app.notes import keeping
from karada.app.play import live
from karada.app.play.readiness import require_ready
from karada.app.questions.question import Question, play_for
from karada.app.questions.reading import read_question
from karada.records import replace
from karada.scenes.play import Play
from karada.scenes.subjects import CHASE, PLAY
from karada.words.errors import KaradaError
from karada.words.names import fold
from karada.words.phrase import Phrase, Text, say

if TYPE_CHECKING:
    from karada.language.adventures import NotedScene


def title_of(scene: "NotedScene", lang: str) -> str:
    return scene.name or say(Phrase("notes.untitled", number=scene.nth), lang)


def key_of(scene: "NotedScene") -> str:
    """It changes with the scene's words, and not with its place."""
    return keeping.fingerprint(scene.name, scene.nth, scene.text)


def anchor_of(scene: "NotedScene") -> str:
    """It stays while the scene is reworded."""
    return "scene-" + keeping.fingerprint(scene.name, scene.nth)


def address_of(scene: "NotedScene") -> str:
    return f"/notes#{anchor_of(scene)}"


def _moved(text: Any, lines: int) -> Any:
    if type(text) is not Phrase:  # only a plain one has placeholders
        return text
    values = {name: _moved(value, lines) for name, value in text.values.items()}
    if isinstance(values.get("line"), int):
        values["line"] += lines
    return Phrase(text.key, **values)


def _line_of_a_chase(scene: "NotedScene", error: KaradaError) -> int:
    """The one that gave the input at fault, or 0."""
    found = scene.chase_lines
    own, legs = found.get(error.field or "", {}), found.get("legs", {})
    for number, line in enumerate(legs, 1):
        if error.place == Phrase("place.leg", number=number):
            return line
    words = [fold(value) for value in error.problem.values.values() if isinstance(value, str) and value]
    lines = own or ({} if error.place else legs)
    quoted = (line for line, said in lines.items() if any(word in fold(said) for word in words))
    return next(quoted, 0 if error.field == "legs" else next(iter(own), 0))


@contextmanager
def in_the_notes(scene: "NotedScene") -> Iterator[None]:
    """A mistake is told by its line in the notes, and not in the scene."""
    try:
        yield
    except KaradaError as error:
        fence: Text = Phrase("place.line", line=scene.line)
        if line := _line_of_a_chase(scene, error):
            error.place = Phrase("place.line", line=line)
        error.problem, error.place = (
            _moved(error.problem, scene.line),
            _moved(error.place, scene.line) or fence,
        )
        raise error.about(None) from None


def question_for(scene: "NotedScene", values: Mapping[str, Any], context: Context, lang: str) -> Question:
    if scene.misspelt:
        raise KaradaError("notes.misspelt", mark=scene.misspelt)
    subject, written = (
        (CHASE, chase) if (chase := scene.chase(context.names())) else (PLAY, {"script": scene.text})
    )
    asked = read_question(subject, {**values, **written}, context.typing_names())
    return replace(asked, title=title_of(scene, lang))


def in_play(context: Context) -> dict[str, Play]:
    """The latest unfinished play of each scene, by its anchor."""
    context.role.require_gm()
    with context.opened() as campaign:
        return {
            play.asked.removeprefix("/notes#"): play
            for play in sorted(campaign.plays.unfinished(), key=lambda play: play.id)
        }


def start(key: str, context: Context, lang: str, despite: str = "") -> Play:
    """`despite` is the answer to a `NotReady`."""
    context.role.require_gm()
    with context.opened(write=True):
        scenes = {key_of(each): each for each in keeping.scenes_in(keeping.read(context))}
        if not (scene := scenes.get(key)):
            raise KaradaError("notes.scene_changed")
        with in_the_notes(scene):
            begun = play_for(question_for(scene, {}, context, lang), address_of(scene))
            begun.result  # noqa: B018 (plans it, so that a mistake is told by its line)
        require_ready(begun, context, despite)
        play = live.start(begun, context).play
    assert play
    return play
