"""Which row of a class list is which child of the class, and where that cannot be told."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto

from potion_server.protocol.class_lists import ListedName
from potion_server.room.changes.list_keys import ListKey, digest_of, name_words
from potion_server.storage.rooms import Player


class _Likeness(IntEnum):
    """From the best evidence to the weakest."""

    SAME_ROW = auto()
    WHOLE_NAME = auto()  # in any order
    START_OF_FAMILY = auto()  # the child is "Anna B.", and the row Anna Birch
    GIVEN_NAME = auto()  # the child is "Anna", and the row Anna Birch
    TEACHERS_NAME = auto()  # the row has the name that the teacher gave the child
    PERHAPS = auto()  # "Anna" and "Anna B.", with no family name to go by


@dataclass(frozen=True)
class Matches:
    sure: dict[int, Player]  # by row, from 0
    maybe: dict[int, tuple[int, ...]]  # by child's id, the rows that might be hers


@dataclass(frozen=True, slots=True)
class _Name:
    words: tuple[str, ...]
    digest: str
    is_cut_short: bool

    @classmethod
    def of(cls, text: str) -> "_Name":
        words = name_words(text)
        is_initial = words[-1].isalpha() and len(words[-1]) == 1
        return cls(words, digest_of(text), len(words) > 1 and (text.endswith(".") or is_initial))

    def begins(self, other: "_Name") -> bool:
        *first, last = self.words
        if len(other.words) < len(self.words) or other.words[: len(first)] != tuple(first):
            return False
        word = other.words[len(first)]
        return word.startswith(last) if self.is_cut_short else word == last


class _Row:
    def __init__(self, row: ListedName) -> None:
        self.digest = ListKey.of_row(row).digest
        self.shown = _Name.of(row.shown)
        self.given = _Name.of(row.given)
        self.whole = _Name.of(f"{row.given} {row.family}".strip())


class _Child:
    def __init__(self, player: Player) -> None:
        key = ListKey.of_child(player)
        self.player = player
        self.digest = key.digest
        self.listed = _Name.of(key.shown)
        self.own = _Name.of(player.name) if player.name and player.name != key.shown else None


def match(rows: Sequence[ListedName], players: Iterable[Player]) -> Matches:
    named = [_Row(row) for row in rows]
    children = {player.id: _Child(player) for player in players if player.name or player.list_key}
    # One who is in the class comes before a namesake who was removed.
    pairs: dict[tuple[_Likeness, bool], list[tuple[int, int]]] = defaultdict(list)
    for id, child in children.items():
        for index, row in enumerate(named):
            if likeness := _likeness(row, child):
                pairs[likeness, child.player.removed].append((index, id))

    found = Matches({}, {})
    for (likeness, _), alike in sorted(pairs.items()):
        taken = {player.id for player in found.sure.values()} | found.maybe.keys()
        doubted = {index for indexes in found.maybe.values() for index in indexes}
        open_pairs = [(index, id) for index, id in alike if index not in found.sure and id not in taken]
        claims = Counter(index for index, _ in open_pairs)
        for indexes, ids in _by_rows(open_pairs).items():
            # Rows that cannot be told apart go to such children in order, unless a child would be left over.
            is_clear = (
                likeness != _Likeness.PERHAPS
                and len(ids) <= len(indexes)
                and len({named[index].whole for index in indexes}) == 1
                and all(claims[index] == len(ids) and index not in doubted for index in indexes)
            )
            if is_clear:
                found.sure.update(zip(indexes, (children[id].player for id in ids), strict=False))
            else:
                found.maybe.update(dict.fromkeys(ids, indexes))
    return found


def _by_rows(pairs: Iterable[tuple[int, int]]) -> dict[tuple[int, ...], list[int]]:
    """The ids of the children who are paired with the very same rows."""
    rows_of: dict[int, list[int]] = defaultdict(list)
    for index, id in pairs:
        rows_of[id].append(index)
    children: dict[tuple[int, ...], list[int]] = defaultdict(list)
    for id, indexes in rows_of.items():
        children[tuple(indexes)].append(id)
    return children


def _likeness(row: _Row, child: _Child) -> _Likeness | None:
    if (child.digest, child.listed.words) == (row.digest, row.shown.words):
        return _Likeness.SAME_ROW
    if child.digest and child.digest in (row.digest, row.whole.digest):
        return _Likeness.WHOLE_NAME
    listed, is_another = child.listed, bool(row.digest and child.digest)
    if not is_another and listed.digest in (row.digest, row.whole.digest):
        return _Likeness.WHOLE_NAME
    if row.digest and not is_another:
        if listed.words == row.given.words:
            return _Likeness.GIVEN_NAME
        if len(listed.words) > len(row.given.words) and listed.begins(row.whole):
            return _Likeness.START_OF_FAMILY
    if child.own and child.own.digest in (row.shown.digest, row.given.digest, row.whole.digest):
        return _Likeness.TEACHERS_NAME
    if not is_another and (listed.begins(row.whole) or row.whole.begins(listed) or _is_within(listed, row)):
        return _Likeness.PERHAPS
    return None


def _is_within(listed: _Name, row: _Row) -> bool:
    """As "Uma" is in "Vale, Uma", and "Глеб" in "Зуев Глеб Ильич"; or the other way round."""
    short, long = sorted((listed.words, row.whole.words), key=len)
    return short[0] in long and all(word in long for word in short)


def guess(rows: Sequence[ListedName], players: Sequence[Player], found: Matches) -> dict[int, Player]:
    """For a script, which cannot be asked: by row, those of `found.maybe` whose name grew or shrank."""
    names = [_Name.of(row.shown) for row in rows]
    listed = {player.id: _Name.of(ListKey.of_child(player).shown) for player in players}
    in_list, in_class = (Counter(name.words[0] for name in each) for each in (names, listed.values()))

    def is_likely(row: _Name, child: _Name) -> bool:
        # A name grows only beside a namesake. A lone "Anna K." is somebody's way to add a second Anna.
        if row.begins(child):
            return row == child or child.is_cut_short or in_class[child.words[0]] > 1
        return child.begins(row) and in_list[row.words[0]] > 1

    def out_of_order(pair: tuple[int, Player]) -> int:
        """Children got their ids in the order of the last list, and lists keep their order."""
        index, player = pair
        return sum((other < index) != (known.id < player.id) for other, known in found.sure.items())

    pairs = [
        (index, player)
        for player in players
        for index in found.maybe.get(player.id, ())
        if index not in found.sure and is_likely(names[index], listed[player.id])
    ]
    guessed: dict[int, Player] = {}
    taken = set()
    for index, player in sorted(pairs, key=lambda pair: (pair[1].removed, out_of_order(pair))):
        if index not in guessed and player.id not in taken:
            taken.add(player.id)
            guessed[index] = player
    return guessed
