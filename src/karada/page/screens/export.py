"""Characters as a file for another tool."""

from karada.app import lookups
from karada.page.exchange import Reply, Visit, download
from karada.page.form_values import filled_in, names_in
from karada.page.route import Route


def send(visit: Visit) -> Reply:
    values = filled_in(visit.query)
    with visit.setting.opened():
        who = names_in(values, visit)
        content, suffix = lookups.export(values.get("to"), who, visit.setting, visit.lang)
    return download(content, (who[0] if len(who) == 1 else "party") + suffix)


ROUTES = [Route("GET", "/export", send)]
