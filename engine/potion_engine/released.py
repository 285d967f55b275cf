"""Lets a program read, give and replace the two printed games' own fields as if they were `Round`'s.

A release offered that, so it stays. It is added from outside, so that the type checker still keeps this
project's code from looking into a game's own part.
"""

from typing import Any

from potion_engine.fast import FAST
from potion_engine.games import game_of
from potion_engine.rules import Rules
from potion_engine.slow import SLOW
from potion_engine.state import Round

_UNPLAYED: dict[str, object] = {**FAST.begin(Rules())._asdict(), **SLOW.begin(Rules())._asdict()}
_SHARED = Round._fields.index("own")


def lend_fields(kind: Any) -> None:
    make, replace, as_dict = kind.__new__, kind._replace, kind._asdict

    def replacing(state: Round, /, **fields: object) -> Any:
        if _UNPLAYED.keys().isdisjoint(fields):
            return replace(state, **fields)
        part: Any = state.own
        part = part._replace(**{name: fields[name] for name in fields.keys() & part._fields})
        return replace(state, own=part, **{name: fields[name] for name in fields.keys() - _UNPLAYED.keys()})

    def making(cls: type, *values: object, **fields: object) -> Any:
        # Where `own` now stands, the games' fields began, with a number.
        if len(values) > _SHARED and isinstance(values[_SHARED], int):
            values, fields = values[:_SHARED], dict(zip(_UNPLAYED, values[_SHARED:], strict=False)) | fields
        lent = {name: fields.pop(name) for name in fields.keys() & _UNPLAYED.keys()}
        state = make(cls, *values, **fields)
        if state.own is None:
            state = replace(state, own=game_of(state).begin(state.rules))
        return replacing(state, **lent)

    kind.__new__, kind._replace = staticmethod(making), replacing
    kind._asdict = lambda state: as_dict(state) | {name: getattr(state, name) for name in _UNPLAYED}
    for name, unplayed in _UNPLAYED.items():
        setattr(kind, name, _lent(name, unplayed))


def _lent(name: str, unplayed: object) -> property:
    return property(lambda state: getattr(state.own, name, unplayed))
