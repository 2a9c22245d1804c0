"""Parsing XML as other programs write it, within the limits."""

import re
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from karada.words.errors import KaradaError
from karada.words.phrase import quote

_MOST_TAGS = 150_000
# XML forbids these, but Udonarium saves whatever was typed or pasted.
_CONTROL = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|&#(?:[0-8]|1[124-9]|2[0-9]|3[01]|x0?[0-8bcef]|x1[0-9a-f]);",
    re.I,
)


def parse(xml: str) -> Element:
    """The root element. Tags lose their namespaces."""
    if xml.count("<") > _MOST_TAGS:
        raise KaradaError("file.too_intricate")
    try:
        root: Element = fromstring(_CONTROL.sub(" ", xml).lstrip())
    except (ParseError, DefusedXmlException) as error:
        raise KaradaError("file.bad_syntax", format="XML", detail=quote(error)) from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root
