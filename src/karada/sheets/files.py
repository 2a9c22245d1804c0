"""Getting at a file's bytes and text, within the limits."""

import io
import tomllib
import zipfile
import zlib
from collections.abc import Iterable
from decimal import Decimal
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO

from charset_normalizer import from_bytes

from karada.words.errors import KaradaError
from karada.words.phrase import quote

MOST_MEGABYTES = 20
MOST_BYTES = MOST_MEGABYTES * 2**20
_MOST_ZIP_MEGABYTES = 200  # with the pictures and sounds, which are never unpacked
# With ascii tried, clean UTF-8 is taken at once. Windows-1252 is judged as Latin-1, in which Japanese is
# mostly control codes, and so never passes for Western punctuation.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "cp932", "latin_1"]
_SAMPLE_BYTES, _MOST_SAMPLES = 7, 2000
_MOST_ZIP_MEMBERS = 5000
_LONGEST_TOML = 1_000_000  # tomllib is pure Python: this much takes it about a second


def too_large() -> KaradaError:
    return KaradaError("file.too_large", most=MOST_MEGABYTES)


def is_zip(content: bytes | str) -> bool:
    return content[:4] == b"PK\x03\x04"


def check_size(content: bytes | str) -> None:
    most = _MOST_ZIP_MEGABYTES if is_zip(content) else MOST_MEGABYTES
    if len(content) > most * 2**20:
        raise KaradaError("file.too_large", most=most)


def read_limited(file: BinaryIO) -> bytes:
    data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES and is_zip(data):
        data += file.read(_MOST_ZIP_MEGABYTES * 2**20 - MOST_BYTES)
    check_size(data)
    return data


def read_bytes(path: str | PathLike[str]) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return read_limited(file)
    except FileNotFoundError:
        raise KaradaError("file.missing").about(None, str(path)) from None
    except OSError as error:
        raise KaradaError("file.cannot_open", detail=error.strerror).about(None, str(path)) from None
    except KaradaError as error:
        raise error.about(None, str(path)) from None


def decode(data: bytes) -> str:
    # Short samples from all through a file tell Amélie from Am駘ie. Judged whole, or by its language,
    # a short file with Japanese names under English headings may pass for a Western one.
    readings = from_bytes(
        data,
        steps=min(_MOST_SAMPLES, max(1, (len(data) - 1) // _SAMPLE_BYTES)),
        chunk_size=_SAMPLE_BYTES,
        cp_isolation=_ENCODINGS,
        threshold=10,  # never give up on an encoding in which the bytes are valid
        language_threshold=1,
    )
    try:  # they come best first, but nothing else is valid UTF-8 by chance
        best = min(readings, key=lambda each: each.encoding != "utf_8")
        return data.decode("cp1252") if best.encoding == "latin_1" else str(best)
    except ValueError:
        raise KaradaError("file.not_text") from None


def zip_of(members: Iterable[tuple[str, bytes]]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members:
            archive.writestr(name, content)
    return packed.getvalue()


def parse_toml(text: str) -> dict[str, Any]:
    if len(text) > _LONGEST_TOML:
        raise KaradaError("file.too_much_text", most=_LONGEST_TOML)
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise KaradaError("file.bad_syntax", format="TOML", detail=quote(error)) from None


def unzip(data: bytes) -> dict[str, bytes]:
    """A zip's XML members. Its declared sizes are checked first, and zipfile reads no more than they say."""
    if data.count(b"PK\x01\x02") > _MOST_ZIP_MEMBERS:
        raise too_large()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [m for m in archive.infolist() if m.filename.lower().endswith((".xml", ".rels"))]
            if sum(member.file_size for member in members) > MOST_BYTES:
                raise too_large()
            if any(
                member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members
            ):
                raise KaradaError("file.bad_zip")  # zipfile cannot bound the other methods' output
            return {m.filename: archive.open(m).read(m.file_size) for m in members}
    except KaradaError:
        raise
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError):
        raise KaradaError("file.bad_zip") from None
