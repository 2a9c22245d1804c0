"""Console transcripts: `$ karada ...` lines, each followed by what it prints."""

import re


def sessions(text):
    """Each command with its expected output."""
    return [
        (found[1], found[2].rstrip("\n"))
        for found in re.finditer(r"^\$ karada ?(.*)\n((?:(?!\$ |```).*\n)*)", text, re.M)
    ]


def matches(output, expected):
    """A line of three dots stands for any lines. With nothing expected, any output will do."""
    pattern = "".join(
        r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line) + "\n" for line in expected.split("\n")
    )
    return not expected or re.fullmatch(pattern, output)
