"""Where the campaign is. Every command asks, so this imports no database."""

import os
from pathlib import Path


def campaign_path(given: str | None) -> Path:
    chosen = given or os.environ.get("KARADA_CAMPAIGN")
    if chosen:
        return Path(chosen).expanduser()
    from platformdirs import user_data_dir

    return Path(user_data_dir("karada", appauthor=False), "campaign.sqlite3")
