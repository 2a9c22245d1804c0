"""Where the campaign is. Every command asks, so this imports no database."""

import os
import sys


def campaign_path(given: str | None) -> str:
    if chosen := given or os.environ.get("KARADA_CAMPAIGN"):
        from pathlib import Path  # as opening it will

        return str(Path(chosen).expanduser())
    return os.path.expanduser(os.path.join(_data_folder(), "karada", "campaign.sqlite3"))


def _data_folder() -> str:
    """A test holds this to platformdirs, which would add a tenth to a plain feat's time."""
    if sys.platform == "win32":
        return os.environ.get("LOCALAPPDATA") or r"~\AppData\Local"
    if os.path.isabs(folder := os.environ.get("XDG_DATA_HOME", "")):
        return folder
    return "~/Library/Application Support" if sys.platform == "darwin" else "~/.local/share"


def is_campaign(path: str) -> bool:
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        return file.read(15) == b"SQLite format 3"
