"""Addresses as children and teachers mistype them. No class is looked up, so none is given away."""

import re
import unicodedata

_JOINING = re.compile(r"/(?:join)?[/-]*(?P<code>[0-9][0-9/.-]{0,20})?")
_OTHER_PAGES = re.compile(r"/(check|signin|teacher(/keys|/report/[0-9]+)?|projector/[0-9]+)")


def meant_path(typed: str) -> str | None:
    """The page's own path, if `typed` is a slip for one."""
    tidy = "".join(unicodedata.normalize("NFKC", typed).lower().split())
    tidy = re.sub("/+", "/", tidy).rstrip("/.,") or "/"
    if joining := _JOINING.fullmatch(tidy):
        code = re.sub("[^0-9]", "", joining["code"] or "")
        meant = f"/join/{code}" if code else "/"
    elif _OTHER_PAGES.fullmatch(tidy):
        meant = tidy
    else:
        return None
    return None if meant == typed else meant
