"""What the page is asked and what it answers, in terms that a server and a browser can both supply."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

Pairs = tuple[tuple[str, str], ...]  # names and values, decoded; a name may repeat


@dataclass(frozen=True)
class Upload:
    field: str
    filename: str
    content: bytes


@dataclass(frozen=True)
class Invitation:
    """How the players reach the page."""

    link: str
    qr_code: str  # an <svg> element, which is shown unescaped


@dataclass(frozen=True)
class Request:
    """The adapter has already decided the visitor's language, and whether they may use the campaign."""

    method: str
    path: str
    query: Pairs = ()
    form: Pairs = ()
    uploads: tuple[Upload, ...] = ()
    lang: str = "en"
    fragment_only: bool = False  # the page is open already, and wants only what changes
    campaign: Path | None = None
    invitation: Invitation | None = None


@dataclass(frozen=True)
class Reply:
    status: int
    headers: Mapping[str, str]  # with names in lower case
    body: bytes = b""


def redirect(address: str) -> Reply:
    return Reply(302, {"content-type": "text/plain; charset=utf-8", "location": address})


def download(content: str | bytes, filename: str) -> Reply:
    headers = {
        "content-type": "application/octet-stream",
        "content-disposition": f"attachment; filename*=UTF-8''{quote(filename, safe='')}",
    }
    return Reply(200, headers, content.encode() if isinstance(content, str) else content)
