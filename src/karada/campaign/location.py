"""Where the campaign is. Every command asks, so this imports no database."""

import os
from pathlib import Path


def campaign_path(given: str | None) -> Path:
    chosen = given or os.environ.get("KARADA_CAMPAIGN")
    if chosen:
        return Path(chosen).expanduser()
    from platformdirs import user_data_dir

    return Path(user_data_dir("karada", appauthor=False), "campaign.sqlite3")


def is_campaign(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(15) == b"SQLite format 3"
