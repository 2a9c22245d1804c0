"""Renders the templates."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from karada import __version__
from karada.page.exchange import Reply, Request
from karada.page.form_values import filled_in, link, offer_link
from karada.page.statuses import status_of
from karada.report import characters
from karada.words.errors import KaradaError
from karada.words.numbers import percent
from karada.words.phrase import Phrase, say

_TEMPLATES = Environment(
    loader=PackageLoader("karada.page"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals.update(
    version=__version__,
    percent=percent,
    offer_link=offer_link,
    kind_of=lambda block: type(block).__name__,
    load_text=characters.load_text,
    skills_text=characters.skills_text,
)
_HEADERS = {"content-type": "text/html; charset=utf-8", "cache-control": "no-store"}


def render(
    request: Request,
    template: str,
    error: KaradaError | None = None,
    *,
    status: int | None = None,
    headers: Mapping[str, str] | None = None,
    **context: Any,
) -> Reply:
    lang = request.lang
    other = "en" if lang == "ja" else "ja"
    here = "/" if request.path == "/roll" else request.path
    query = filled_in(request.query) | ({"who": context["who"].name} if "who" in context else {})
    html = _TEMPLATES.get_template(template).render(
        {"values": {}, "notice": []} | context,
        error=error,
        lang=lang,
        path=request.path,
        other_language=(other, link(here, query | {"lang": other})),
        link=link,
        say=partial(say, lang=lang),
        t=lambda key, **values: Phrase(key, **values).say(lang),
    )
    return Reply(
        status or (status_of(error) if error else 200),
        {**_HEADERS, **(headers or {})},
        html.encode(errors="replace"),  # text from a browser can hold half a surrogate pair
    )


def error_page(
    request: Request, error: KaradaError, status: int | None = None, headers: Mapping[str, str] | None = None
) -> Reply:
    return render(request, "error.html", error, status=status, headers=headers)
