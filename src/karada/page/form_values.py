"""What was typed into a form: read from a request, and written into a link."""

from typing import Any
from urllib.parse import urlencode

from karada.inputs.declare import given_inputs
from karada.page.exchange import Pairs
from karada.report.blocks import Offer

Values = dict[str, Any]
_LISTS = ("who",)
_NEVER_PASSED_ON = ("token", "lang")


def filled_in(sent: Pairs) -> Values:
    """What a form sent, less its empty fields."""
    values: Values = {}
    for name, value in sent:
        if value.strip() and name not in _NEVER_PASSED_ON:
            values[name] = [*values.get(name, ()), value] if name in _LISTS else value
    return values


def link(path: str, values: Values) -> str:
    return f"{path}?{urlencode(values, doseq=True, errors='replace')}" if values else path


def as_typed(record: object) -> Values:
    return {field.name: field.kind.write(value) for field, value in given_inputs(record)}


def offer_link(offer: Offer) -> str:
    who = {} if not offer.who else {"who": offer.who.name} if offer.who.name else as_typed(offer.who)
    return link("/", {"feat": offer.subject, **offer.values, **who})
