"""Which language each page, refusal and file is in, and names that run the other way."""

import io
import re
from types import SimpleNamespace

import pytest

from potion_engine.decks import LEVELS
from potion_server.reports.report import name_of
from potion_server.sheets.deck_reading import read_deck
from potion_server.sheets.deck_writing import deck_csv, deck_xlsx, level_deck
from potion_server.words import console, texts
from potion_server.words.bidi import for_spreadsheets
from potion_server.words.lists import listed
from potion_server.words.preferences import matching
from tests.reports.stored import listed_room
from tests.sheets.test_routes import DECK_FILE

LAYLA, URI = "ليلى", "אורי"


@pytest.mark.parametrize(
    ("preferences", "for_a_child", "for_a_teacher"),
    [
        ("pt-BR", "pt-BR", "en"),
        ("PT-br", "pt-BR", "en"),
        ("pt_BR.UTF-8", "pt-BR", "en"),
        ("pt", "pt-BR", "en"),
        ("pt-PT,es;q=0.8", "pt-BR", "es"),
        ("es-MX", "es", "es"),
        ("de_DE@euro", "de", "en"),
        ("ar-EG, fr;q=0.9, ru;q=0.8, en;q=0.7", "ar", "ru"),
        ("en;q=0.2, es ; q=0.5, uk", "uk", "es"),
        ("es;q=0, ja", "en", "en"),
        ("ja, en, es", "en", "en"),
        ("*, ;q=x,, fr;q=nan", "fr", "en"),
        (None, "en", "en"),
    ],
)
def test_the_most_wanted_language_that_has_the_page(preferences, for_a_child, for_a_teacher):
    assert texts.choose_language(preferences, "child") == for_a_child
    assert texts.choose_language(preferences, *texts.FOR_TEACHERS) == for_a_teacher


def test_a_region_goes_before_the_bare_language_and_that_before_another_region():
    assert [*matching("pt-pt", ["en", "pt-BR", "pt", "pt-PT"])] == ["pt-PT", "pt", "pt-BR"]


@pytest.mark.parametrize("language", ["uk", "ar", "fr"])
@pytest.mark.parametrize("count", [0, 1, 21])
def test_an_english_entry_that_stands_in_is_wholly_english(language, count):
    values = {"name": "Ada", "count": count}
    key = "report.child_answers"
    assert texts.say(language, key, **values) == texts.say("en", key, **values)


async def test_texts_say_which_language_and_direction_the_page_gets(server):
    async def page(sections, browser, language=""):
        query = {"sections": sections, "language": language}
        answer = (
            await server.stranger.get("/texts", params=query, headers={"accept-language": browser})
        ).json()
        assert answer["entries"]["common.language"] == texts.say(answer["language"], "common.language")
        return answer["language"], answer["direction"]

    assert await page("common,child", "ar") == ("ar", "rtl")
    assert await page("common,child,unheard-of", "ar", "pt-br") == ("pt-BR", "ltr")
    assert await page("common,teacher", "ar") == ("en", "ltr")
    assert await page("common,teacher", "de,es;q=0.5", "ar") == ("es", "ltr")


async def test_every_language_is_for_tablets_and_the_whole_ones_for_teachers(server):
    languages = (await server.api("GET", "/api/server"))["languages"]
    assert [each["code"] for each in languages if each["for_teachers"]] == ["en", "es", "ru"]
    for each in languages:
        await server.room(language=each["code"])


async def test_refusals_files_and_printouts_are_never_a_mixture(server):
    room, arabic = await listed_room(server, "Ada"), {"accept-language": "ar,es;q=0.5"}
    for path in ("/api/rooms/000000", f"{room.path}/report.csv", f"{room.path}/pictures.html"):
        spanish = await server.http.get(path, headers={"accept-language": "es"})
        assert (await server.http.get(path, headers=arabic)).text == spanish.text

    browser = {"accept": "text/html", "accept-language": "ar"}
    assert '<html lang="en" dir="ltr">' in (await server.stranger.get("/teacher", headers=browser)).text
    lost = (await server.stranger.get("/game", headers=browser)).text
    assert ('<html lang="ar" dir="rtl">' in lost, "<p>" in lost) == (True, False)


@pytest.mark.parametrize(("setting", "language"), [("uk_UA.UTF-8", "en"), ("ar:es_MX", "es")])
def test_the_console_takes_a_language_that_has_its_texts(monkeypatch, setting, language):
    monkeypatch.setenv("LANGUAGE", setting)
    assert console.language() == language


@pytest.mark.parametrize("language", texts.languages("sheet"))
def test_a_deck_reads_back_in_every_language(language):
    for deck in (read_deck(DECK_FILE).deck, *map(level_deck, LEVELS)):
        assert read_deck(deck_csv(deck, language)).deck == deck
    assert read_deck(deck_xlsx(deck, language)).deck == deck


async def test_each_family_gets_its_own_language_unless_one_is_asked_for(server):
    room = await listed_room(server, "Ada", "Bia", LAYLA)
    await room.api("PATCH", "/players/2", {"language": "pt-BR"})
    await room.api("PATCH", "/players/3", {"language": "ar"})

    async def written(query):
        """The bar, and then each sheet."""
        page = (await server.http.get(f"{room.path}/parents.html?{query}")).text
        return [" ".join(each) for each in re.findall(r'lang="([\w-]+)" dir="(\w+)"', page)], page

    assert (await written(""))[0] == ["en ltr", "en ltr", "pt-BR ltr", "ar rtl"]
    assert (await written("language=xx"))[0] == ["en ltr", "en ltr", "pt-BR ltr", "ar rtl"]
    assert (await written("language=ar&default_language=es"))[0] == ["es ltr", *["ar rtl"] * 3]
    assert (await written("language=ru"))[0] == ["ru ltr"] * 4
    languages, page = await written("default_language=ru")
    assert languages == ["ru ltr", "ru ltr", "pt-BR ltr", "ar rtl"]
    assert 'href="?paper=letter&amp;default_language=ru"' in page


def test_a_name_that_runs_the_other_way_is_set_apart():
    def score(name):
        return texts.say("en", "report.child_score", name=name, right=3, count=10)

    assert score("Anna B.") == "Anna B. (3 of 10 right)"
    assert score(LAYLA) == f"\u2068{LAYLA}\u2069 (3 of 10 right)"
    assert for_spreadsheets(score(LAYLA)) == f"{LAYLA}\u200e (3 of 10 right)"
    assert "\u2068Anna B.\u2069" in texts.say("ar", "parents.title", name="Anna B.")
    assert listed("en", [LAYLA, URI, "Anna B."]) == f"\u2068{LAYLA}\u2069, \u2068{URI}\u2069, and Anna B."
    assert listed("pt-BR", [1, 2]) == "1 e 2"
    console.write([score(URI)], terminal := io.StringIO())
    assert terminal.getvalue() == f"{URI} (3 of 10 right)\n"


def test_a_pairs_name_is_data_and_has_no_marks():
    children = {1: SimpleNamespace(name=LAYLA), 2: SimpleNamespace(name=URI)}
    assert name_of((1, 2), children, "en") == f"{LAYLA} and {URI}"
