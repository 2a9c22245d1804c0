"""The commands that reach the players: say and serve."""

from karada.books.shelf import BOOK
from karada.campaign.location import campaign_path
from karada.chat.reply import reply_to
from karada.cli import terminal
from karada.cli.command import Command
from karada.cli.given_files import setting_from
from karada.cli.options import CAMPAIGN, JSON, Option, Values, option_for
from karada.cli.spelling import by_position
from karada.inputs.declare import default, loose, pick
from karada.inputs.kinds import Whole
from karada.scenes.options import Options, inputs_named
from karada.words.phrase import Phrase

_PORT = loose("port", default(Whole(0, 65535), 8000))


def _say(words: list[str], values: Values, lang: str) -> None:
    reply = reply_to(" ".join(words), pick(Options, values), setting_from(values, lang))
    if values["json"]:
        terminal.show_json(reply.data())  # for a feat, the command line's JSON with the reply as `text`
    else:
        terminal.write(reply.text)


def _serve(words: list[str], values: Values, lang: str) -> None:
    from karada.server.listening import Server

    by_position(words, [])
    server = Server(
        values["host"],
        _PORT.read(values["port"]),
        campaign_path(values["campaign"]),
        values["allow_host"],
        lang,
        values["new_token"],
    )
    said = [
        Phrase("serve.ready", links=server.links),
        Phrase("serve.how_to_share" if server.is_private else "serve.keep_it"),
        Phrase("serve.players", links=server.players_links),
        Phrase("serve.way_back", link=server.own_link) if server.is_private else None,
        Phrase("serve.bot", address=server.bot_address),
        None if server.tokens.are_kept else Phrase("serve.not_kept"),
        None if server.is_private else Phrase("serve.scan"),
    ]
    terminal.write("\n".join(each.say(lang) for each in said if each))
    if not server.is_private:
        terminal.write(server.qr_code())
    server.run(open_browser=values["open"])


def build(name: str) -> Command:
    key = f"command.{name}"
    if name == "say":
        options = [option_for(field) for field in inputs_named("seed", "dice", "exact", "why")]
        groups = {"help.options": options, "help.general": [option_for(BOOK), CAMPAIGN, JSON]}
        return Command(name, key, '"LINE"', _say, {**groups})
    own = [
        option_for(_PORT),
        Option("host", "ADDRESS"),
        Option("allow_host", "NAME", many=True),
        Option("open"),
        Option("new_token"),
    ]
    return Command(name, key, "", _serve, {"help.options": own, "help.general": [CAMPAIGN]})
