"""Which languages a person asks for, in an `Accept-Language` header or a locale such as `pt_BR.UTF-8`."""

import re
from collections.abc import Iterator, Sequence

_LONGEST = 500
_TAG = re.compile(r"\s*([a-z0-9-]+)")
_WEIGHT = re.compile(r";\s*q\s*=\s*([01](?:\.[0-9]*)?)")


def matching(preferences: str, codes: Sequence[str]) -> Iterator[str]:
    """The codes that would do, best first: for `pt-PT` itself, then `pt`, then any other region's."""
    for tag in _tags(preferences):
        language = tag.partition("-")[0]
        kin = [code for code in codes if code.lower().partition("-")[0] == language]
        yield from sorted(kin, key=lambda code: (code.lower() != tag, code.lower() != language))


def _tags(preferences: str) -> list[str]:
    """The most wanted first. A weight of 0 means "not this one"."""
    weighed = []
    for preference in preferences[:_LONGEST].lower().replace("_", "-").split(","):
        tag, weight = _TAG.match(preference), _WEIGHT.search(preference)
        if tag:
            weighed.append((tag[1], float(weight[1]) if weight else 1))
    return [tag for tag, weight in sorted(weighed, key=lambda each: -each[1]) if weight]
