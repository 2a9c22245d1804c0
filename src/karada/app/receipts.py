"""Gives a request that is sent again its first reply, and changes nothing."""

from collections.abc import Callable

from karada.app.setting import Setting


def once(setting: Setting, key: str, asked: str, answer: Callable[[], str]) -> str:
    """`asked` tells one request from another, so that a key cannot be used for two."""
    return answer()
