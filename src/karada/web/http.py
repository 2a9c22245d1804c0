"""What the page is asked and what it answers, in terms that a server and a browser can both supply."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from karada.app.context import Context
from karada.app.role import GAME_MASTER, Role
from karada.records import KW_ONLY, record
from karada.report.text.blocks import Block
from karada.words.errors import KaradaError

Pairs = tuple[tuple[str, str], ...]  # names and values, decoded; a name may repeat


@record()
class Upload:
    field: str
    filename: str
    content: bytes


@record()
class Invitation:
    """How the players reach the page."""

    link: str
    qr_code: str  # an <svg> element, which is shown unescaped

    @property
    def host(self) -> str:
        return self.link.split("/")[2]


class Done(NamedTuple):
    """What a form's handler gives back: the screen to show next, and what to say above it."""

    address: str
    notice: Sequence[Block] = ()
    stamp: str | None = None  # of the change, for the notice to offer to undo it
    picked: int | None = None  # the member whom this player plays from now on


@record()
class Request:
    """The adapter has already decided the visitor's language and role, and if they may use the campaign."""

    method: str
    path: str
    query: Pairs = ()
    form: Pairs = ()
    uploads: tuple[Upload, ...] = ()
    lang: str = "en"
    campaign: Path | None = None
    role: Role = GAME_MASTER
    invitations: tuple[Invitation, ...] = ()  # the likeliest to work first
    key: str | None = None  # the same whenever one tap is sent again
    sample: str | None = None  # the language of the sample, if `campaign` is that and nobody's own
    is_in_browser: bool = False  # there is no server, and the browser keeps the campaign

    @property
    def is_the_gms(self) -> bool:
        return self.campaign is not None and self.role.is_gm


@record()
class Visit(Request):
    """A request as a screen gets it. After a form, it is for the screen that follows."""

    _: KW_ONLY
    context: Context
    revision: str = ""  # read before anything that is shown, so that no screen claims to be newer than it is
    identity: str = ""  # of the campaign
    done: Done | None = None
    error: KaradaError | None = None  # why the form was refused
    posted_to: str = ""  # the path that the form was sent to


@record()
class Reply:
    status: int
    headers: Mapping[str, str]  # with names in lower case
    body: bytes = b""
    picked: int | None = None  # for the adapter to remember as this visitor's `Role.member`


class PageRoute(NamedTuple):
    """A GET gives a `Reply`. A POST gives what was `Done`, or raises why not."""

    method: str
    path: str
    answer: Callable[[Visit], Reply | Done]
    if_refused: Callable[[Visit], str] | None = None  # the address to show, in place of the form's own
    is_folder: bool = False  # it answers every address that starts with its path
    takes_uploads: bool = False
    takes_a_campaign: bool = False  # which is as large as it has grown, and only the game master's to send

    def covers(self, path: str) -> bool:
        return path.startswith(self.path) if self.is_folder else path == self.path


def redirect(address: str) -> Reply:
    return Reply(302, {"content-type": "text/plain; charset=utf-8", "location": address})


def download(content: str | bytes, filename: str) -> Reply:
    headers = {
        "content-type": "application/octet-stream",
        "content-disposition": f"attachment; filename*=UTF-8''{quote(filename, safe='')}",
    }
    return Reply(200, headers, content.encode() if isinstance(content, str) else content)
