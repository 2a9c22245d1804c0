"""What was typed into a form: read from a request, and written into a link."""

from typing import Any
from urllib.parse import urlencode

from karada.page.exchange import Pairs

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
