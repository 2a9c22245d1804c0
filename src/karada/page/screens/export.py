"""Characters as a file for another tool."""

from karada.app import lookups
from karada.app.setting import Setting
from karada.page.exchange import Reply, Request, download
from karada.page.form_values import filled_in
from karada.page.route import Route


def send(request: Request) -> Reply:
    values = filled_in(request.query)
    who = values.get("who", [])
    content, suffix = lookups.export(values.get("to"), who, Setting(request.campaign), request.lang)
    return download(content, (who[0] if len(who) == 1 else "party") + suffix)


ROUTES = [Route("GET", "/export", send)]
