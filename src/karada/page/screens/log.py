"""The campaign's log: on the screen, and as a play report."""

from karada.app import history
from karada.app.setting import Setting
from karada.page.exchange import Reply, Request, download
from karada.page.rendering import render
from karada.page.route import Route

_ENTRIES_SHOWN = 50


def show(request: Request) -> Reply:
    entries = history.log(_ENTRIES_SHOWN, Setting(request.campaign), newest_first=True)
    return render(request, "log.html", blocks=entries.blocks())


def send_report(request: Request) -> Reply:
    return download(history.play_report(None, Setting(request.campaign), request.lang), "karada-log.md")


ROUTES = [Route("GET", "/log", show), Route("GET", "/log.md", send_report)]
