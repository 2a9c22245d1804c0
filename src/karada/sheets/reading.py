"""Chooses a reader by what a file holds."""

import re
from collections.abc import Iterator
from itertools import islice
from os import PathLike
from pathlib import PureWindowsPath
from xml.etree.ElementTree import Element

from karada.scenes.attempt import MOST_MEMBERS
from karada.sheets import (
    ccfolia,
    fantasy_grounds,
    files,
    foundry,
    gca,
    gcs,
    grid,
    own,
    table,
    typed,
    udonarium,
    xlsx,
    xml_files,
)
from karada.sheets.labels import ATTRIBUTES
from karada.sheets.markup import HTML_TAG
from karada.sheets.sheet import Sheet
from karada.sheets.tree import Node, documents
from karada.words.errors import KaradaError
from karada.words.phrase import quote

# A pattern that goes through a whole file starts with a plain character, and then looks behind it for the
# start of a line. That is ten times quicker than "^".
# What copying from a chat or a terminal leaves around a sheet: code fences and colour codes.
_WRAPPING = re.compile(r"`(?<!.`)``\w*(?=\r?$)|\x1b\[[0-9;]{0,20}m|\\(?<!\\\\)u001b\[[0-9;]{0,20}m", re.M)
_PALETTE = re.compile(r"3D6(?<!.3D6)<=-?[0-9]+ (?:Lift|持ち上げる): ")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b\x1f\x7f-\x84\x86-\x9f]")  # all but tabs and line breaks
_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*(?:\{|\[\s*[\[{"]))')
_JSON_AFTER_WORDS = re.compile(r'\{(?:(?<!.\{)\s*"\w+"|"kind")\s*:')  # never to be read as free text
_XML = re.compile(r"\s*<(?:\?xml|!DOCTYPE|!--|(?:character|room|gca5|root)[\s>])")
_CLOSING_TAG = re.compile(r"(?:</[^<>]+|/)>$")


def read_file(path: str | PathLike[str]) -> list[Sheet]:
    return read_sheets(files.read_bytes(path), str(path))


def read_sheets(content: bytes | str, source: str) -> list[Sheet]:
    """Every character in one file or pasted text. `source` names it, and any character who has no name."""
    try:
        files.check_size(content)
        if PureWindowsPath(source).suffix.lower() in (".gca", ".gca2", ".gca4"):
            raise KaradaError("gca.too_old")
        sheets = list(
            islice(_read(content, source, PureWindowsPath(source).stem or source), MOST_MEMBERS + 1)
        )
        if not sheets:
            raise KaradaError("sheet.no_character")
        if len(sheets) > MOST_MEMBERS:
            raise KaradaError("party.too_many", most=MOST_MEMBERS)
    except KaradaError as error:
        raise error.about(None, source) from None
    return sheets


def _read(content: bytes | str, source: str, unnamed: str) -> Iterator[Sheet]:
    if isinstance(content, str):
        yield from _read_text(_WRAPPING.sub("", content.removeprefix("\ufeff")), source, unnamed)
    elif files.is_zip(content):
        members = files.unzip(content)
        if xlsx.is_workbook(members):
            yield from xlsx.read(members, source, unnamed)
        else:
            for name, xml in members.items():
                if not name.startswith("__MACOSX") and not udonarium.is_chat(xml):
                    yield from _read_xml(xml_files.parse(files.decode(xml)), source, unnamed) or ()
    else:
        yield from _read(files.decode(content), source, unnamed)


def _read_text(text: str, source: str, unnamed: str) -> Iterator[Sheet]:
    if _is_xml(text):
        element = xml_files.parse(text)
        if (sheets := _read_xml(element, source, unnamed)) is None:
            raise KaradaError("sheet.other_xml", tag=quote(element.tag))
        yield from sheets
    elif _JSON.match(text) or _JSON_AFTER_WORDS.search(text):
        for root in documents(text):
            for item in root if isinstance(root.value, list) else [root]:
                yield from _read_json(item, source, unnamed)
    elif gca.is_older(text):
        raise KaradaError("gca.too_old")
    elif _PALETTE.search(text):
        raise KaradaError("sheet.palette")
    elif own.recognises(text, source):
        yield from own.read(files.parse_toml(text), source, unnamed)
    else:
        yield from _read_plain(_CONTROL.sub(" ", text), source, unnamed)


def _read_plain(text: str, source: str, unnamed: str) -> Iterator[Sheet]:
    if not (separator := grid.separator_of(text)):
        return typed.read(text, source, unnamed)
    try:
        return iter(list(table.read({"": grid.from_text(text, separator)}, source, unnamed, separator, text)))
    except KaradaError:
        if sheets := _one_as_text(text, source, unnamed):
            return iter(sheets)
        raise


def _one_as_text(text: str, source: str, unnamed: str) -> list[Sheet]:
    """What looked like a party may be one character. It must give every attribute."""
    try:
        sheets = list(islice(typed.read(text, source, unnamed), 2))
    except KaradaError:
        return []
    is_whole = len(sheets) == 1 and sheets[0].sources.keys() >= {*ATTRIBUTES}
    return sheets if is_whole and not grid.is_a_party(text) else []


def _is_xml(text: str) -> bool:
    """A typed sheet may open with <Swimming-12>, but it does not end by closing a tag."""
    may_be = (text.lstrip()[:1] == "<" and not re.match(HTML_TAG, text.lstrip())) or "<?xml" in text
    return bool(_XML.match(text) or (may_be and _CLOSING_TAG.search(text.rstrip()[-200:])))


def _read_xml(root: Element, source: str, unnamed: str) -> Iterator[Sheet] | None:
    """None if it is of no program that Karada knows."""
    if root.tag == "gca5":
        return gca.read(root, source, unnamed)
    if fantasy_grounds.recognises(root):
        return fantasy_grounds.read(root, source, unnamed)
    if root.tag == "character" and root.find("profile") is not None:
        raise KaradaError("gcs.xml")
    return udonarium.read(root, source, unnamed) if udonarium.recognises(root) else None


def _read_json(root: Node, source: str, unnamed: str) -> Iterator[Sheet]:
    if ccfolia.recognises(root):
        yield from ccfolia.read(root, source, unnamed)
    elif gcs.recognises(root):
        yield gcs.read(root, source, unnamed)
    elif foundry.recognises(root):
        yield foundry.read(root, source, unnamed)
