"""What is kept of a child's row in a class list, so that the next list finds her under any later name."""

import hashlib
import re
import unicodedata
from dataclasses import dataclass

from potion_server.protocol.class_lists import ListedName
from potion_server.storage.rooms import Player
from potion_server.words.names import clean_name
from potion_server.words.refusal import Refusal

_STORED = re.compile(r"([0-9a-f]{8}|):(.*)")


@dataclass(frozen=True, slots=True)
class ListKey:
    shown: str  # the name as the list gave it, before the teacher changed it
    digest: str = ""  # of the whole name, where the list had a family name, which is itself never kept

    @classmethod
    def of_row(cls, row: ListedName) -> "ListKey":
        whole = row.registered or f"{row.given} {row.family}"
        return cls(row.shown, digest_of(whole) if row.family else "")

    @classmethod
    def of_child(cls, child: Player) -> "ListKey":
        """A child whom no list has keyed goes by her name."""
        return cls.parse(child.list_key) if child.list_key else cls(child.name)

    @classmethod
    def parse(cls, text: str) -> "ListKey":
        if not (parts := _STORED.fullmatch(text)):
            raise Refusal("bad_body", cause="a row's `key` is not one that a preview gave")
        return cls(clean_name(parts[2]), parts[1])

    def given_to(self, child: Player) -> "ListKey":
        """A list that says less than the last one takes nothing from what is known of the child."""
        known = ListKey.of_child(child)
        if self.digest:
            return self
        return known if self.shown == child.name else ListKey(self.shown, known.digest)

    def __str__(self) -> str:
        return f"{self.digest}:{self.shown}"


def name_words(name: str) -> tuple[str, ...]:
    """Without case, accents, commas or full stops. Chloé and Chloe are one name to a class."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name).casefold()).replace("’", "'")
    return tuple(re.findall(r"[^\s,.]+", plain)) or (plain,)


def digest_of(whole_name: str) -> str:
    """The same for "Vale, Uma" as for "Uma Vale"."""
    return hashlib.sha256(" ".join(sorted(name_words(whole_name))).encode()).hexdigest()[:8]
