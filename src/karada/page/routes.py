"""The page's addresses, and the one function that answers them."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from karada.page import static_files
from karada.page.exchange import Reply, Request
from karada.page.rendering import error_page
from karada.page.screens import card, export, feat, log, member, party, resume, roll, rules
from karada.words.errors import KaradaError


class Route(NamedTuple):
    method: str
    path: str
    answer: Callable[[Request], Reply]
    is_folder: bool = False  # it answers every address that starts with its path
    takes_uploads: bool = False

    def covers(self, path: str) -> bool:
        return path.startswith(self.path) if self.is_folder else path == self.path


ROUTES = (
    Route("GET", "/", feat.show),
    Route("POST", "/roll", roll.play),
    Route("GET", "/resume", resume.show),
    Route("POST", "/resume", resume.play),
    Route("GET", "/party", party.show),
    Route("POST", "/party", party.change, takes_uploads=True),
    Route("GET", "/member", member.show),
    Route("POST", "/member", member.save),
    Route("GET", "/export", export.send),
    Route("GET", "/log", log.show),
    Route("GET", "/log.md", log.send_report),
    Route("GET", "/rules", rules.show),
    Route("POST", "/rules", rules.save),
    Route("GET", "/card", card.show),
    Route("GET", static_files.PREFIX, static_files.send, is_folder=True),
    Route("HEAD", static_files.PREFIX, static_files.send, is_folder=True),
)


def respond(request: Request) -> Reply:
    """Whatever is wrong with the request comes back as a page that says so."""
    request = replace(request, path="/" + request.path.strip("/"))
    by_method = {route.method: route for route in ROUTES if route.covers(request.path)}
    if not by_method:
        return error_page(request, KaradaError("request.not_found"), 404)
    if request.method not in by_method:
        return error_page(request, KaradaError("request.wrong_method"), 405, {"allow": ", ".join(by_method)})
    try:
        return by_method[request.method].answer(request)
    except KaradaError as error:
        return error_page(request, error)
    except (RecursionError, UnicodeError):
        return error_page(request, KaradaError("request.unreadable"))
