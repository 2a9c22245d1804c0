import sys
import tempfile
from pathlib import Path

from sitebuild import downloads, pages, runtime


def main(arguments: list[str]) -> None:
    if len(arguments) != 1:
        sys.exit("Usage: python start.py --site DIR")
    folder = Path(arguments[0])
    try:
        folder.mkdir(parents=True, exist_ok=True)
        downloaded = downloads.fetch_all()
        with tempfile.TemporaryDirectory() as scratch:
            parts = runtime.parts_from(downloaded, Path(scratch))
        pages.write(folder, parts, downloads.licences(downloaded))
    except (downloads.BuildError, OSError) as error:
        sys.exit(f"The site was not built: {error}")
    for name in ("index.html", "Karada.html"):
        print(folder / name)


main(sys.argv[1:])
