"""BCDice-API version 2, so that existing dice clients can call Karada."""

import re
from typing import Any

from litestar import Response, Router, get, route
from litestar.concurrency import sync_to_thread
from litestar.params import FromPath

from karada import __version__
from karada.chat.pattern import command_pattern
from karada.chat.reply import Reply, reply_to
from karada.engine.dice import PASSING, Grade
from karada.language.dice import NotDice
from karada.language.lines import LONGEST_LINE, has_measure
from karada.language.reader import NoFeat
from karada.report.data import Json
from karada.server.guard import AnyRequest
from karada.words.catalogue import LANGUAGES
from karada.words.errors import KaradaError
from karada.words.phrase import Phrase

# Some clients start with DiceBot and offer no other, so it answers everything that Karada does.
_SYSTEMS = {
    "DiceBot": {"id": "DiceBot", "name": "DiceBot", "sort_key": "*たいすほつと"},
    "Karada": {"id": "Karada", "name": "Karada (からだ)", "sort_key": "からた"},
}
# An error repeats the word at fault, and some clients show a reply as HTML or ping on an @.
_INERT = str.maketrans("<>&@`", "＜＞＆＠｀")


def _refusal(reason: str) -> Response[Json]:
    return Response({"ok": False, "reason": reason}, status_code=400)


@get("/version", sync_to_thread=False)
def _version() -> Json:
    return {"api": "2.0.0", "bcdice": f"Karada {__version__}"}


@get("/admin", sync_to_thread=False)
def _admin() -> Json:
    return {"name": "Karada", "url": "", "email": ""}


@get("/game_system", sync_to_thread=False)
def _systems() -> Json:
    return {"game_system": list(_SYSTEMS.values())}


@get("/game_system/{system:str}", sync_to_thread=True)
def _system(system: FromPath[str]) -> Response[Json]:
    if system not in _SYSTEMS:
        return _refusal("unsupported game system")
    help_message = "\n\n".join(Phrase("chat.help").say(lang) for lang in reversed(LANGUAGES))
    return Response(
        {"ok": True, **_SYSTEMS[system], "command_pattern": command_pattern(), "help_message": help_message}
    )


@route("/game_system/{system:str}/roll", http_method=["GET", "POST"], status_code=200)
async def _roll(request: AnyRequest, system: FromPath[str]) -> Response[Json]:
    if system not in _SYSTEMS:
        return _refusal("unsupported game system")
    command: Any = request.query_params.get("command")
    if command is None and request.method == "POST":
        command = (await request.form()).get("command")
    reply = await sync_to_thread(_answer, command) if isinstance(command, str) else None
    if reply is None:
        return _refusal("unsupported command")
    return Response(
        {
            "ok": True,
            "text": reply.text,
            "secret": reply.secret,
            "success": reply.grade in PASSING,
            "failure": reply.grade in (Grade.FAILURE, Grade.FUMBLE),
            "critical": reply.grade is Grade.CRITICAL,
            "fumble": reply.grade is Grade.FUMBLE,
            "rands": [{"kind": "normal", "sides": sides, "value": value} for sides, value in reply.faces],
        }
    )


def _answer(line: str) -> Reply | None:
    """None for chatter. A mistyped feat gets its error as a reply, since clients show nothing for a 400."""
    if len(line) > LONGEST_LINE or not re.match(command_pattern(), line):
        return None
    try:
        return reply_to(line, {})
    except (NoFeat, NotDice):
        return None
    except KaradaError as error:
        message = Phrase("cli.error", message=error.message(error.lang or "ja")).say(error.lang or "ja")
        return Reply(message.translate(_INERT), dict) if has_measure(line) else None


def router() -> Router:
    return Router("/v2", route_handlers=[_version, _admin, _systems, _system, _roll], include_in_schema=False)
