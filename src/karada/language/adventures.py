"""Reads a game master's notes: Markdown in which each fenced `karada` block is a scene."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import Any
from unicodedata import normalize

from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml
from markdown_it.token import Token

from karada.inputs.kinds import NAME
from karada.scenes.subjects import RUNNERS
from karada.tuples import NamedTuple
from karada.words.errors import KaradaError
from karada.words.names import fold, match

MOST_SCENES = 200
LONGEST, MOST_LINES = 500_000, 25_000
_MARKS = ("karada", "からだ", "カラダ")
_OF_A_CHASE = {name: f"input.{name}" for name in (*RUNNERS, "lead")}
_COLON, _COMMENT = re.compile("[:：]"), re.compile(r"\s[#＃]\s")  # "Goblin #3" is a name
_LONGEST_HEADING = 500  # with its markup
_HERE = "\0"  # where a scene stands in the HTML. The parser lets none through from the notes
# As a Japanese keyboard types them.
_WIDE_FENCE = re.compile(r"^[ \t\u3000]*[`~｀～]{3,}.*", re.M)
_WIDE_HEADING = re.compile(r"^(?:(＃{1,6}+|#{2,6}+)[ \u3000]*|(#)\u3000)(?=[^\s#＃])", re.M)


class NotedScene(NamedTuple):
    name: str  # the heading above it, if there is one
    nth: int  # among those of that name, from 1
    line: int  # of its opening fence, from 1
    text: str
    misspelt: str  # the fence's mark, if that is only nearly "karada"

    @property
    def chase_lines(self) -> dict[str, dict[int, str]]:
        """Read as a chase: for each input, what each line gives it. A line with no label is a leg."""
        found: dict[str, dict[int, str]] = {}
        for number, line in enumerate(self.text.splitlines(), 1):
            label, *said = _COLON.split(line, 1)
            if name := said and match(label, _OF_A_CHASE):
                found.setdefault(name, {})[number] = _COMMENT.split(said[0])[0].strip()
            elif fold(line).partition("#")[0].strip():
                found.setdefault("legs", {})[number] = line
        return found

    def chase(self, names: Iterable[str]) -> dict[str, Any] | None:
        """Its inputs, if it is one. A label alone may be one of the party's `names`, such as Pursuer."""
        found = {name: list(lines.values()) for name, lines in self.chase_lines.items()}
        labels = found.keys() & _OF_A_CHASE
        if len(labels) < 2 and all(
            any(match(name, _OF_A_CHASE) == label for name in names) for label in labels
        ):
            return None
        return found | {"lead": " ".join(found.get("lead", ())) or None}


class _Markdown(MarkdownIt):
    def __init__(self) -> None:
        super().__init__("commonmark", {"html": False, "breaks": True})
        self.enable(["table", "strikethrough"]).disable("code")  # an indented fence is still a fence

    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(("http://", "https://", "mailto:"))


_WHOLE = _Markdown()
_OUTLINE = _Markdown().disable("inline")  # which is most of the work


def tidied(notes: str) -> str:
    """As they are kept: with one kind of line end, and within the limits."""
    notes = notes.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if len(notes) > LONGEST or notes.count("\n") > MOST_LINES:
        raise KaradaError("notes.too_long", letters=LONGEST, lines=MOST_LINES)
    return notes if notes.strip() else ""


def _as_markdown(notes: str) -> str:
    notes = _WIDE_FENCE.sub(lambda line: normalize("NFKC", line[0]), tidied(notes))
    return _WIDE_HEADING.sub(lambda marks: "#" * len(marks[1] or marks[2]) + " ", notes)


def _mark(token: Token) -> str:
    """The first word after a fence, if it is "karada" or nearly so."""
    word = re.search(r"\w+", token.info[:50].lower()) if token.type == "fence" else None
    return word[0] if word and get_close_matches(word[0], _MARKS, cutoff=0.8) else ""


def _plain(tokens: Sequence[Token]) -> str:
    return "".join(
        _plain(each.children) if each.children else " " if each.type.endswith("break") else each.content
        for each in tokens
    )


def _name(heading: str) -> str:
    words = " ".join(_plain(_WHOLE.parseInline(heading[:_LONGEST_HEADING])).split())
    return NAME.read(words[: NAME.longest]) if words else ""


@lru_cache(maxsize=2)
def scenes_in(notes: str) -> tuple[NotedScene, ...]:
    tokens = _OUTLINE.parse(_as_markdown(notes))
    if (count := sum(bool(_mark(token)) for token in tokens)) > MOST_SCENES:
        raise KaradaError("notes.too_many_scenes", count=count, most=MOST_SCENES)
    found, heading, named = [], "", Counter[str]()
    for at, token in enumerate(tokens):
        if token.type == "heading_open":
            heading = tokens[at + 1].content
        elif (mark := _mark(token)) and token.map:
            named[name := _name(heading)] += 1
            misspelt = "" if mark in _MARKS else mark
            found.append(NotedScene(name, named[name], token.map[0] + 1, token.content, misspelt))
    return tuple(found)


@lru_cache(maxsize=2)
def prose_of(notes: str) -> tuple[str, ...]:
    """Safe HTML: what comes before each scene, and then what follows the last. A list may span them."""
    tokens, depths = _WHOLE.parse(_as_markdown(notes)), [0]
    for token in tokens:
        token.attrs.pop("style", None)  # a column's alignment, which the page's policy would refuse
        if _mark(token):
            token.type, token.content = "html_block", _HERE
        elif token.type == "heading_open":  # under the page's own, and with no level skipped
            depth = int(token.tag[1])
            depths = [*(each for each in depths if each < depth), depth]
        if token.type.startswith("heading"):
            token.tag = f"h{min(6, len(depths))}"
        for child in token.children or ():
            if child.type == "image":  # loading it would tell its host who is reading
                child.type, child.content = "html_inline", escapeHtml(_plain(child.children or ()))
            elif child.type == "link_open":
                child.attrs |= {"target": "_blank", "rel": "noreferrer"}
    return tuple(_WHOLE.renderer.render(tokens, _WHOLE.options, {}).split(_HERE))
