"""The columns `op` and `given`, and zero."""

import pytest

from potion_engine.cards import Deck, DeckCard, DeckPotion
from potion_server.sheets.deck_reading import read_deck
from potion_server.sheets.deck_summary import summarise
from potion_server.sheets.deck_writing import deck_csv, deck_xlsx
from tests.sheets.files import refusal_of, xlsx

HEADER = "kind,number,count,op,given\n"
DECK = Deck(
    (
        DeckPotion(7, 2),
        DeckPotion(4, 1, given=0),
        DeckPotion(5, 1, op="take", given=9),
        DeckPotion(0, 2, op="take"),
    ),
    (DeckCard(0), DeckCard(4)),
)
SAME_DECK = {
    "clean": HEADER
    + "potion,7,2,add,\npotion,4,1,add,0\npotion,5,1,take,9\npotion,0,2,take,\ncard,0\ncard,4",
    "only what is needed": HEADER + "potion,7,2\npotion,4,,,0\npotion,5,,-,9\npotion,0,,-\ncard,0\ncard,4",
    "dashes for empty cells": "Kind,Number,Count,+/-,Starting number\n"
    "potion,7,2,+,-\npotion,4,-,+,'0\npotion,5,-,-,9.0\npotion,0,-,-,-\ncard,0,-,-,-\ncard,4,-,-,-",
    "the op first": "Operation (add or take),Given,Kind,Number,Count\nsum,,potion,7,2\nsum,0,potion,4\n"
    "#take,8,potion,5\ntake,9,potion,5\ndifference,,potion,0\n,,card,0\n,,card,4\nSum,,,20",
    "russian": "Вид;Число;Карт;Действие;Дано\nзелье;7;2;Сложение;\nзелье;4;;плюс;0\nзелье;5;;вычесть;9,0\n"
    "зелье;0;;–;\nкарта;0\nкарта;4".encode("cp1251"),
    "a workbook": xlsx(
        ["kind", "number", "count", "sign", "given"],
        ["potion", 7, 2, "+"],
        ["potion", 4, None, "+", 0],
        ["potion", 5, None, "-", 9.0],
        ["potion", 0, None, "−"],
        ["card", 0],
        ["card", 4],
    ),
}


@pytest.mark.parametrize("form", SAME_DECK)
def test_recipes_as_people_type_them_read_like_clean_ones(form):
    data = SAME_DECK[form]
    assert read_deck(data.encode() if isinstance(data, str) else data).deck == DECK


@pytest.mark.parametrize(
    ("op", "spellings"),
    [
        ("add", ["", "+", "'+", '="+"', "➕", "ADD", "plus", "Addition (+)", "n/a", "прибавить"]),
        ("take", ["-", "−", "—", "'-", '="-"', "minus", "Take away", "take-away", "subtract", "Минус (−)"]),
    ],
)
def test_the_ways_to_write_an_op(op, spellings):
    rows = [["potion", 5, 2, f" {spelling}"] for spelling in spellings]
    read = read_deck(xlsx(HEADER.strip().split(","), *rows, ["card", 1]))
    assert [potion.op for potion in read.potions] == [op] * len(spellings)


def test_a_deck_needs_no_count_column_if_each_potion_implies_its_count():
    read = read_deck(b"kind,number,op,given\npotion,7,,4\npotion,5,take,\ncard,3")
    assert [potion.count for potion in read.potions] == [1, 2]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("potion,6,2,times", "“op” must be add or take (+ or −), not “times”"),
        ("potion,6,2,×", "not “×”"),
        ("potion,6,2,+/-", "not “+/-”"),
        ("potion,6,2,add -", "not “add -”"),
        ("potion,6,2,take 2", "not “take 2”"),
        ("potion,6,2,-2", "not “-2”"),
        ("potion,6,2,#NAME?", "not “#NAME?”"),
        ("potion,6,,add,four", "“given” must be a whole number from 0 to 100, not “four”"),
        ("potion,6,,take,-9", "not “-9”"),
        ("potion,6,,take,101", "not “101”"),
        ("potion,6,,add", "“count” is empty"),
        ("potion,6,2,add,0", "with a given number takes 1 card"),
        ("potion,6,1", "1 card needs a given number"),
        ("potion,6,3,take", "Taking away needs 2 cards"),
        ("potion,6,,,9", "bigger than the potion's"),
        ("potion,6,,take,0", "smaller than the potion's"),
        ("card,6,,take", "a card has “take” under “op”"),
        ("card,6,,,0", "a card has “0” under “given”"),
    ],
)
def test_a_bad_recipe_is_named_with_its_row_and_cause(row, cause):
    message = str(refusal_of(read_deck, f"{HEADER}potion,9,2\ncard,4\n{row}"))
    assert message.startswith("Row 4")
    assert cause in message


@pytest.mark.parametrize("other", ["potion,5,2,take,-", "potion,7,1,add,4"])
def test_a_dash_that_may_be_an_empty_cell_is_not_taken_for_a_minus(other):
    message = str(refusal_of(read_deck, f"{HEADER}{other}\npotion,7,2,-,-\ncard,4,-,-,-"))
    assert message.startswith("Row 3: the dash under “op” could be a minus or an empty cell")


async def test_an_upload_names_the_sheet_of_a_bad_recipe(server):
    potions = [["kind", "number", "op", "given"], ["potion", 6, "take", 2]]
    book = xlsx(Potions=potions, Cards=[["kind", "number"], ["card", 4]])
    response = await server.http.post("/api/decks/read?language=ru", content=book)
    assert response.status_code == 400
    assert "Лист «Potions». Строка 2. Данное число меньше" in response.text


async def test_an_uploaded_deck_is_taken_as_the_setting_and_downloads_the_same(server):
    read = (await server.http.post("/api/decks/read", content=SAME_DECK["a workbook"])).json()
    room = await server.room(deck=read["deck"])
    assert read_deck((await server.http.get(f"{room.path}/deck.csv")).content).deck == DECK


@pytest.mark.parametrize("write", [deck_csv, deck_xlsx])
def test_a_given_zero_alone_is_enough_for_the_new_columns_to_be_written(write):
    deck = Deck((DeckPotion(0, 1, given=0),), (DeckCard(0),))
    assert read_deck(write(deck, "en")).deck == deck


def test_a_deck_that_only_adds_is_written_without_the_new_columns():
    written = deck_csv(Deck((DeckPotion(9, 2),), (DeckCard(0),)), "en").decode("utf-8-sig")
    assert written.split() == ["kind,number,count,colour,points,copies", "potion,9,2,,,1", "card,0,,,,1"]


def test_the_summary_names_each_recipe():
    assert {
        "Potions: 0 + ? = 4, ? + ? = 7, ? − ? = 0, 9 − ? = 5.",
        "Cards: 0, 4.",
        "No cards in this deck can brew: ? + ? = 7, ? − ? = 0.",
    } <= set(summarise(read_deck(SAME_DECK["clean"].encode()), "en").sentences)


def test_the_summary_says_which_colour_a_given_number_needs():
    file = read_deck(b"kind,number,given,colour\npotion,7,4,green\ncard,3,,blue")
    told = " ".join(summarise(file, "en").sentences)
    assert "no cards can brew: 4 + ? = 7 (green). A given number brings one colour" in told
