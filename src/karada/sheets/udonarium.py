"""Udonarium's pieces and room saves, in and out."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element, ParseError, SubElement, indent, tostring

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from karada.characters.character import Character
from karada.sheets import piece
from karada.sheets.draft import Draft, Sheet
from karada.sheets.labels import label_of
from karada.words.errors import KaradaError
from karada.words.phrase import Phrase, quote

_MOST_TAGS = 150_000


def read(xml: str, source: str, unnamed: str) -> Iterator[Sheet]:
    if xml.count("<") > _MOST_TAGS:
        raise KaradaError("file.too_intricate")
    try:
        root = fromstring(xml.lstrip())
    except (ParseError, DefusedXmlException) as error:
        raise KaradaError("file.bad_syntax", format="XML", detail=quote(error)) from None
    if root.tag == "character" and root.find("profile") is not None:
        raise KaradaError("gcs.xml")
    for character in [root] if root.tag == "character" else root.findall("character"):
        draft = Draft(source)
        name = character.findtext("data/data[@name='common']/data[@name='name']", "")
        draft.set("name", name, "name")
        for value in character.iterfind("data/data[@name='detail']//data"):
            if len(value) == 0:
                _put(draft, value, quote(name))
        for variable, text in re.findall(
            r"^[/／]{2}([^=＝\n]{1,40})[=＝](\d+)\s*$", character.findtext("chat-palette", ""), re.M
        ):
            if (label := label_of(variable)) and label.field not in draft.values:
                piece.put_parameter(draft, variable, text, quote(name))
        if piece.is_ours(draft):
            yield draft.finish(unnamed)


def _put(draft: Draft, value: Element, place: str) -> None:
    heading, text = value.get("name", ""), value.text or ""
    if value.get("type") == "numberResource":
        piece.put_gauge(draft, heading, value.get("currentValue", ""), text, place)
    else:
        piece.put_parameter(draft, heading, text, place)


def write(pieces: Iterable[tuple[Character, str]], lang: str) -> bytes:
    """Characters with their palettes. Udonarium loads each XML file in a zip as a piece."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for index, (who, palette) in enumerate(pieces):
            archive.writestr(f"data{index or ''}.xml", _piece(who, palette, lang))
    return packed.getvalue()


def _piece(who: Character, palette: str, lang: str) -> bytes:
    root = Element("character", {"location.name": "table", "location.x": "0", "location.y": "0", "posZ": "0"})
    data = SubElement(root, "data", name="character")
    SubElement(SubElement(data, "data", name="image"), "data", type="image", name="imageIdentifier")
    common = SubElement(data, "data", name="common")
    SubElement(common, "data", name="name").text = who.name
    SubElement(common, "data", name="size").text = "1"
    detail = SubElement(data, "data", name="detail")
    pools = SubElement(detail, "data", name=Phrase("export.group.pools").say(lang))
    for label, left, most in piece.gauges(who):
        SubElement(pools, "data", type="numberResource", currentValue=str(left), name=label).text = str(most)
    scores = SubElement(detail, "data", name=Phrase("export.group.scores").say(lang))
    for label, value in piece.parameters(who, lang):
        SubElement(scores, "data", name=label).text = value
    SubElement(root, "chat-palette", dicebot="GURPS").text = palette
    indent(root)
    xml: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return xml
