"""The game master's notes, with each scene's odds in its place."""

from typing import TYPE_CHECKING, NamedTuple

from karada.app.notes import keeping, odds, scenes
from karada.report.text.adventure import Verdict
from karada.report.text.blocks import Headline
from karada.scenes.play import Play
from karada.web.forms.form_values import came_from, link
from karada.web.http import Done, PageRoute, Reply, Visit, download
from karada.web.play.play_links import scene_link
from karada.web.rendering import render
from karada.words.errors import KaradaError

if TYPE_CHECKING:
    from karada.language.adventures import NotedScene


class Card(NamedTuple):
    scene: "NotedScene"
    verdict: Verdict
    running: Play | None

    @property
    def key(self) -> str:
        return scenes.key_of(self.scene)

    @property
    def anchor(self) -> str:
        return scenes.anchor_of(self.scene)

    @property
    def in_the_editor(self) -> str:
        return link("/scene", {"script": self.scene.text, "title": self.verdict.title})

    @property
    def details(self) -> list[object]:
        """The card has a headline of its own."""
        return [block for block in self.verdict.blocks if not isinstance(block, Headline)]


def show(visit: Visit) -> Reply:
    from karada.language.adventures import prose_of  # only notes should wait for Markdown to load

    notes, asked = keeping.read(visit.context), dict(visit.query)
    if "edit" in asked or not notes:
        typed = dict(visit.form).get("notes", notes) if visit.error else notes
        return render(visit, "notes_edit.html", saved=notes, typed=typed, over=keeping.fingerprint(notes))
    verdicts = odds.for_the_party(notes, visit.context, visit.lang, insist_on=asked.get("solve", ""))
    running = scenes.in_play(visit.context)
    cards = [
        Card(scene, verdict, running.get(scenes.anchor_of(scene)))
        for scene, verdict in zip(keeping.scenes_in(notes), verdicts, strict=True)
    ]
    return render(
        visit,
        "notes.html",
        address="/notes",
        prose=prose_of(notes),
        cards=cards,
        names=visit.context.names(),
        has_party=any(not member.npc for member in visit.context.members()),
        scene_link=scene_link,
    )


def save(visit: Visit) -> Done:
    if "notes" not in dict(visit.form):
        raise KaradaError("request.unreadable")
    return _saved(dict(visit.form)["notes"], visit)


def open_file(visit: Visit) -> Done:
    from karada.sheets.files import decode  # only a file should wait for this to load

    visit.role.require_gm()
    if not (file := next((each for each in visit.uploads if each.filename), None)):
        raise KaradaError("notes.no_file")
    if not (text := decode(file.content)).strip() or "\0" in text:
        raise KaradaError("notes.not_notes").about(None, file.filename)
    return _saved(text, visit)


def _saved(notes: str, visit: Visit) -> Done:
    saved = keeping.save(notes, visit.context, dict(visit.form).get("over"))
    return Done("/notes", saved.blocks(), saved.stamp)


def as_a_file(visit: Visit) -> Reply:
    return download(keeping.read(visit.context), "karada-notes.md")


def start(visit: Visit) -> Done:
    sent = dict(visit.form)
    play = scenes.start(sent.get("scene", ""), visit.context, visit.lang, sent.get("despite", ""))
    return Done(scene_link(play))


def _where_it_was_started(visit: Visit) -> str:
    return address if (address := came_from(visit)) != visit.path else "/notes"


ROUTES = [
    PageRoute("GET", "/notes", show),
    PageRoute("POST", "/notes", save, lambda _: "/notes?edit=on", takes_uploads=True),
    PageRoute("GET", "/notes/file", as_a_file),
    PageRoute("POST", "/notes/file", open_file, lambda _: "/notes?edit=on", takes_uploads=True),
    PageRoute("POST", "/notes/start", start, _where_it_was_started),
]
