"""Where --output sends a document."""

import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from karada.campaign.location import is_campaign
from karada.cli import terminal
from karada.words.errors import KaradaError
from karada.words.phrase import Phrase


def deliver(content: str | bytes, output: str | None, lang: str, unless: Sequence[str] = ()) -> None:
    """To standard output or a file, in UTF-8. Never over a campaign, or a file that was read."""
    encoded = content.encode() if isinstance(content, str) else content
    if output is None or output == "-":
        terminal.write(content if sys.stdout.isatty() else encoded, end="")
        return
    try:
        if Path(output).resolve() in {Path(path).resolve() for path in unless}:
            raise KaradaError("export.over_source").about(None, output)
        if is_campaign(Path(output)):
            raise KaradaError("export.over_campaign").about(None, output)
        _replace(Path(output), encoded)
    except OSError as error:
        raise KaradaError("export.cannot_write", detail=error.strerror).about(None, output) from None
    terminal.remark(Phrase("export.written", file=output), lang)


def _replace(path: Path, content: bytes) -> None:
    """The old file stays until the new one is whole."""
    if path.exists() and not path.is_file():  # a pipe or a device
        path.write_bytes(content)
        return
    path = path.resolve()
    draft = path.with_name(f".karada-{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            path.open("ab").close()  # a rename would pass over its being read-only
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
