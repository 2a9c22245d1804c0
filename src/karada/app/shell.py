"""A command that can be pasted into the user's shell."""

import os


def command_line(*words: str) -> str:
    if os.name == "nt":
        from subprocess import list2cmdline

        return list2cmdline(["karada", *words])
    from shlex import join

    return join(["karada", *words])
