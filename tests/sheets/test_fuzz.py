"""Any bytes give a result or a refusal that can be put into words."""

import random

import pytest

from potion_server.sheets.deck_reading import read_deck
from potion_server.sheets.rosters import read_for_preview, read_roster
from potion_server.words.refusal import Refusal
from tests.sheets.files import unzipped, xlsx, zipped
from tests.sheets.test_decks import CARDS, POTIONS, SAME_DECK
from tests.sheets.test_roster_kinds import KINDS
from tests.sheets.test_rosters import UMA_AND_TEO

TEXTS = [text for text in (*UMA_AND_TEO.values(), *SAME_DECK.values()) if isinstance(text, str)]
TEXTS += [text for examples in KINDS.values() for text in examples]
SPLINTERS = [
    *'",;\t\n\r|:(=0 \x00\uffff\u202e²٣ё',
    "sep=",
    "<td rowspan=2>",
    "<![",
    "Name",
    "1. ",
    "9" * 30,
    "1e999",
    '""',
    "\n\n",
    "",
]
WORKBOOK = unzipped(xlsx(Potions=POTIONS, Cards=CARDS, Children=[["Name"], ["Uma"], ["=1+1"]]))


def mutated(data: bytes, rng: random.Random) -> bytes:
    for _ in range(rng.randint(1, 5)):
        at = rng.randint(0, len(data))
        insert = rng.randbytes(1) if rng.random() < 0.1 else rng.choice(SPLINTERS).encode()
        data = data[:at] + insert + data[at + rng.choice([0, 0, 1, 3, 20]) :]
    return data


def any_text(rng: random.Random) -> bytes:
    encoding = rng.choice(["utf-8"] * 8 + ["utf-16", "utf-16-be", "cp1251"])
    return mutated(rng.choice(TEXTS).encode(encoding, errors="replace"), rng)


def any_workbook(rng: random.Random) -> bytes:
    if rng.random() < 0.3:
        return mutated(zipped(WORKBOOK), rng)
    part = rng.choice(sorted(WORKBOOK))
    return zipped(WORKBOOK | {part: mutated(WORKBOOK[part], rng)})


def read_from_each_source(data: bytes):
    reading = read_for_preview(data)
    return [reading, *(read_for_preview(data, source.id) for source in reading.sources[-2:])]


@pytest.mark.parametrize(
    ("make", "runs", "read"),
    [
        *((any_text, 1200, read) for read in (read_deck, read_roster)),
        *((any_workbook, 50, read) for read in (read_deck, read_roster)),
        (any_text, 200, read_from_each_source),
    ],
)
def test_a_mangled_file_is_read_or_refused(make, runs, read):
    rng = random.Random(7)
    messages = []
    for _ in range(runs):
        try:
            assert read(make(rng))
        except Refusal as refusal:
            messages.append((refusal.message("en") + refusal.message("ru")).encode())
    assert 0 < len(messages) < runs
