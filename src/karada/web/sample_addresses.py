"""Each language's sample has the whole page under an address of its own.

So every link and form names its campaign, and no tab can reach the other one by mistake.
"""

import re

from karada.records import replace
from karada.web.http import Reply
from karada.words.catalogue import LANGUAGES

PREFIXES = {lang: f"/sample-{lang}" for lang in LANGUAGES}
# A user's text cannot match, since its quotation marks are escaped.
_OWN_ADDRESS = re.compile(
    rb'(?<!data-outside) (?:href|action|formaction|data-address|data-copy-link)="(?=/(?!static/))'
)


def split(path: str) -> tuple[str | None, str]:
    """The language of the sample that a path is in, if any, and the path within the page."""
    for lang, prefix in PREFIXES.items():
        if f"{path}/".startswith(f"{prefix}/"):
            return lang, path.removeprefix(prefix) or "/"
    return None, path


def kept_inside(reply: Reply, lang: str) -> Reply:
    """Leads the reply's addresses to the sample, but for one that comes right after `data-outside`."""
    prefix = PREFIXES[lang]
    if location := reply.headers.get("location"):
        return replace(reply, headers={**reply.headers, "location": prefix + location})
    if not reply.headers["content-type"].startswith("text/html"):
        return reply
    return replace(reply, body=_OWN_ADDRESS.sub(lambda found: found[0] + prefix.encode(), reply.body))
