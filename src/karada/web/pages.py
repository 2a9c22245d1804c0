"""Renders the templates."""

from functools import partial
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined
from litestar import Response
from litestar.datastructures import FormMultiDict, MultiDict

from karada import __version__
from karada.app.setting import NoCampaign, Setting
from karada.campaign.database import CampaignError
from karada.report import characters
from karada.web.guard import AnyRequest, campaign_for, language_for
from karada.words.errors import KaradaError
from karada.words.numbers import percent
from karada.words.phrase import Phrase, say

_TEMPLATES = Environment(
    loader=PackageLoader("karada.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals.update(
    version=__version__,
    percent=percent,
    kind_of=lambda block: type(block).__name__,
    load_text=characters.load_text,
    skills_text=characters.skills_text,
)
_LISTS = ("who",)
_PRIVATE = ("token", "lang")


def form_values(sent: MultiDict[Any] | FormMultiDict) -> dict[str, Any]:
    """What a form sent, less its empty fields."""
    values: dict[str, Any] = {}
    for name, value in sent.multi_items():
        if isinstance(value, str) and value.strip() and name not in _PRIVATE:
            values[name] = [*values.get(name, ()), value] if name in _LISTS else value
    return values


def link(path: str, values: dict[str, Any]) -> str:
    return f"{path}?{urlencode(values, doseq=True, errors='replace')}" if values else path


def setting_for(request: AnyRequest) -> Setting:
    return Setting(campaign_for(request))


def status_of(error: KaradaError) -> int:
    return 403 if isinstance(error, NoCampaign) else 409 if isinstance(error, CampaignError) else 400


def page(
    request: AnyRequest, template: str, error: KaradaError | None = None, status: int = 0, **context: Any
) -> Response[str]:
    lang = language_for(request)
    other = "en" if lang == "ja" else "ja"
    here = "/" if request.scope["path"] == "/roll" else request.scope["path"]
    query = form_values(request.query_params) | ({"who": context["who"].name} if "who" in context else {})
    html = _TEMPLATES.get_template(template).render(
        {"values": {}, "notice": []} | context,
        error=error,
        lang=lang,
        path=request.scope["path"],
        other_language=(other, link(here, query | {"lang": other})),
        link=link,
        say=partial(say, lang=lang),
        t=lambda key, **values: Phrase(key, **values).say(lang),
    )
    headers = {"cache-control": "no-store"}
    return Response(
        html,
        media_type="text/html",
        headers=headers,
        status_code=status or (status_of(error) if error else 200),
    )
