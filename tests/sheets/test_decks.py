import pytest

from potion_engine.cards import Deck, DeckCard, DeckPotion
from potion_engine.decks import all_levels
from potion_server.sheets.deck_reading import DeckFile, read_deck
from potion_server.sheets.deck_summary import summarise
from potion_server.sheets.deck_writing import deck_csv, deck_xlsx, level_deck
from tests.sheets.files import refusal_of, xlsx

HEADER = "kind,number,count,colour,points,copies\n"
DECK = Deck(
    (DeckPotion(9, 2, "orange", 12),), (DeckCard(5, "red"), DeckCard(5, "red"), DeckCard(4, "yellow"))
)
POTIONS = [["Kind", "Number", "Count", "Colour", "Points"], ["potion", 9.0, 2, "orange", 12]]
CARDS = [["Kind", "Value", "Colour", "Copies"], ["card", 5, "red", 2], ["card", "4", "yellow"]]
SAME_DECK = {
    "clean": HEADER + "potion,9,2,orange,12,1\ncard,5,,red,,2\ncard,4,,yellow,,",
    "any case and order": "COPIES\tColor\tKind\tPoints\tCount\tNumber\n\tORANGE\tPotion\t12\t2\t9\n"
    "2\tRed\tCARD\t\t\t5\n\tyellow\tcard\t\t\t4",
    "a title and gaps": "My box, shelf 2, number 4\n\n,,,\n" + HEADER + "potion,9.0,2.00,orange,12,\n,,\n"
    "# cards, by colour\ncard,05,-,red,N/A,+2\n" + HEADER + "card,'4,,yellow\nTotal,,,,,4",
    "russian": "Моя колода\nВид;Число;Количество карт;Цвет;Очки;Количество\n"
    "Зелье;9,0;2;Оранжевое;12;\n"
    "карта;5;;красная;;2\nкарточка;4;;желтый;;1".encode("cp1251"),
    "number beside value": "type,number,value,cards,color,points,qty\npotion,9,,2,orange,12,\n"
    "card,,5,,red,,2\ncard,,4,,yellow,,",
    "copied from a chat": f"```csv\n{HEADER}potion,9E+00,2,orange,1.2e1\ncard,5,,red,,2\ncard,4,,yellow\n```",
    "two sheets": xlsx(Notes=[["Colour", "Points"]], Potions=POTIONS, Cards=CARDS),
}


@pytest.mark.parametrize("form", SAME_DECK)
def test_a_deck_as_people_save_it_reads_like_a_clean_one(form):
    data = SAME_DECK[form]
    assert read_deck(data.encode() if isinstance(data, str) else data).deck == DECK


def test_a_space_may_mark_thousands():
    assert read_deck(f"{HEADER}potion,9,2,,1\u00a0000\ncard,5".encode()).potions[0].points == 1000


def test_colour_points_and_copies_may_be_left_out():
    assert read_deck(b"kind,number,count\npotion,9,2\ncard,5").deck == Deck(
        (DeckPotion(9, 2),), (DeckCard(5),)
    )


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("spell,9,2", "must be potion or card, not “spell”"),
        (",9,2", "“kind” is empty"),
        ("potion,9", "“count” is empty"),
        ("potion,9,4", "“count” must be a whole number from 1 to 3, not “4”"),
        ("potion,301,2", "from 0 to 300"),
        ("card,2.5", "from 0 to 100, not “2.5”"),
        ("card,-1", "not “-1”"),
        ("card,five", "not “five”"),
        ("card,5,,green", "red, yellow or blue, not “green”"),
        ("potion,9,2,red", "green, orange or purple, not “red”"),
        ("potion,9,2,,1.000", "one or a thousand"),
        ("card,5,4", "only for potions"),
        ("card,5,,red,4", "only for potions"),
        ("card,5,0,,red,,1", "more cells than the header"),
        ("card;5;;red", "must be potion or card"),
        ("card,5,,,,999999999", "from 1 to 600"),
        ("card,5,,,,600", "too many cards"),
        ("potion,9,2,,,200", "too many potions"),
    ],
)
def test_a_bad_row_is_named_with_its_cause(row, cause):
    message = str(refusal_of(read_deck, f"A title\n{HEADER}potion,9,2\n\ncard,4\n{row}"))
    assert message.startswith("Row 6")
    assert cause in message


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("potion,9,2\ncard,4", "No header row"),
        ("number,count\n9,2", "no “kind” column"),
        ("kind,count\npotion,2", "no “number” column"),
        ("kind,number\npotion,9", "no “count” column"),
        ("kind,number,count,number\npotion,9,2,8", "they disagree"),
        (HEADER + "card,4", "no potions"),
        (HEADER + "potion,9,2", "no cards"),
        (xlsx(Old=POTIONS, New=[POTIONS[0], ["potion", 8, 2]], Cards=CARDS), "Old, New"),
        (xlsx(Potions=POTIONS, Cards=[*CARDS, ["card", 1, "red", "=1+1"]]), "Sheet “Cards”. Row 4"),
    ],
    ids=lambda value: value if isinstance(value, str) else "xlsx",
)
def test_a_bad_deck_is_refused_with_its_cause(data, cause):
    assert cause in str(refusal_of(read_deck, data))


@pytest.mark.parametrize("write", [deck_csv, deck_xlsx])
@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_written_deck_reads_back_the_same_and_in_order(write, language):
    own = Deck(
        (DeckPotion(9, 2, None, 0), DeckPotion(300, 3, "green", 1000)), tuple(map(DeckCard, (5, 4, 5, 5)))
    )
    for deck in (own, *map(level_deck, all_levels())):
        assert read_deck(write(deck, language)) == DeckFile(list(deck.potions), list(deck.cards))


def test_a_level_is_the_same_deck_each_time():
    deck = level_deck("to-10")
    level_deck.cache_clear()
    assert level_deck("to-10") == deck
    assert len(deck.potions) == 24


def test_the_summary_points_out_what_cannot_be_brewed_and_what_was_not_read():
    text = "kind,number,count,colour,copys\npotion,9,2,orange\npotion,9,2,green\npotion,20,3,green\nsee lid\n"
    summary = summarise(read_deck(f"{text}card,5,,red,2\ncard,4,,yellow".encode()), "en")
    assert summary.unbrewable == [DeckPotion(20, 3, "green")]
    assert summary.playability.brewed_share == pytest.approx(1 / 3)
    assert {
        "The deck has 3 potions and 2 cards.",
        "Potions: 9 from 2 (×2), 20 from 3.",
        "Columns that were not used: copys.",
        "Rows that were passed over as notes: 5.",
        "No cards in this deck can brew: 20 from 3 (green).",
        "With colours on, no cards can brew: 9 from 2 (green).",
    } <= set(summary.sentences)


def test_the_largest_deck_is_still_played():
    cards = [DeckCard(value) for value in range(1, 101)] * 6
    summary = summarise(DeckFile([DeckPotion(9, 2)], cards), "ru")
    assert summary.playability.brewed_share == 1
    assert summary.sentences[0] == "В колоде 1 зелье и 600 карт."
