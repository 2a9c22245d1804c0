"""The style sheet, the scripts and the icon."""

from email.utils import formatdate
from functools import cache
from pathlib import Path
from zlib import crc32

from karada.page.exchange import Reply, Request
from karada.page.rendering import error_page
from karada.words.errors import KaradaError

PREFIX = "/static/"
# Not `mimetypes`: Windows' registry may call a script text/plain, and a browser then refuses to run it.
_CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}


@cache
def _files() -> dict[str, Path]:
    """An address is looked up here, never joined to a folder, so none can lead outside."""
    folder = Path(__file__).with_name("static")
    return {
        PREFIX + file.relative_to(folder).as_posix(): file for file in folder.rglob("*") if file.is_file()
    }


def send(request: Request) -> Reply:
    file = _files().get(request.path)
    if file is None:
        return error_page(request, KaradaError("request.not_found"), 404)
    content = file.read_bytes()
    headers = {
        "content-type": _CONTENT_TYPES.get(file.suffix, "application/octet-stream"),
        "content-length": str(len(content)),
        "content-disposition": f'inline; filename="{file.name}"',
        "last-modified": formatdate(file.stat().st_mtime, usegmt=True),
        "etag": f'"{crc32(content):08x}"',
    }
    return Reply(200, headers, b"" if request.method == "HEAD" else content)
