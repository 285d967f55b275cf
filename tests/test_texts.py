"""The catalogues against each other, and against the code that uses them."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

from potion_client import LOCALES
from potion_server.words import texts

ROOT = Path(__file__).parents[1]
ENGLISH = texts.catalogue("en")
SECTIONS = "|".join({key.split(".")[0] for key in ENGLISH})
PYTHON, SCRIPTS = (
    "\n".join(path.read_text(encoding="utf-8") for pattern in patterns for path in ROOT.glob(pattern))
    for patterns in (
        ["server/**/*.py", "engine/**/*.py", "deploy/**/*.py"],
        ["client_web/potion_client/**/*.js"],
    )
)
SOURCE = PYTHON + SCRIPTS
WHOLE_KEYS = set(
    re.findall(rf"""["'`]((?:{SECTIONS})\.[\w.-]+)(?<!\.js)(?<!\.json)(?<!\.html)["'`]""", SOURCE)
)
# A key may also be written as a prefix and one variable, as in `teacher.level.${level}`.
PREFIXES = tuple(set(re.findall(rf"""["'`]((?:{SECTIONS})\.[\w.-]*)\$?{{""", SOURCE)) - {"error."})


WHOLE = ("en", "es", "ru")
FOR_CHILDREN = {"book", "child", "common", "parents", "picture", "plain", "projector"}


def placeholders(text):
    return set(re.findall(r"{(\w+)}", text))


def forms(entry):
    return entry if isinstance(entry, dict) else {"other": entry}


def own_entries(language):
    return json.loads((LOCALES / f"{language}.json").read_bytes())


def test_which_language_has_what():
    partial = dict.fromkeys(("ar", "de", "fr", "pt-BR", "uk"), FOR_CHILDREN)
    whole = dict.fromkeys(WHOLE, texts.sections("en"))
    assert {language: texts.sections(language) for language in texts.languages()} == whole | partial


@pytest.mark.parametrize("language", texts.languages())
def test_a_section_is_whole_or_absent(language):
    expected = {key for key in ENGLISH if key.partition(".")[0] in texts.sections(language)}
    assert own_entries(language).keys() == expected


@pytest.mark.parametrize("language", texts.languages())
def test_entries_have_englishs_placeholders_and_their_own_plural_forms(language):
    rule = texts.locale_of(language).plural_form
    # A form that stands for one number, or for 0 and 1, may say it in a word.
    numbers_of = Counter(map(rule, range(200)))
    for key, entry in own_entries(language).items():
        wanted = placeholders(forms(ENGLISH[key])["other"])
        if isinstance(entry, dict):
            assert entry.keys() == {*rule.tags, "other"}, key
            assert isinstance(ENGLISH[key], dict) or "count" in wanted, key
        for form, text in forms(entry).items():
            optional = {"count"} if isinstance(entry, dict) and numbers_of[form] <= 2 else set()
            allowed = wanted | ({"count"} if isinstance(ENGLISH[key], dict) else set())
            assert wanted - optional <= placeholders(text) <= allowed, (key, form)


@pytest.mark.parametrize("language", texts.languages())
def test_digits_are_those_on_the_cards(language):
    assert re.findall(r"(?![0-9])\d", json.dumps(own_entries(language), ensure_ascii=False)) == []


def test_no_text_is_missing():
    refusals = {f"error.{code}" for code in re.findall(r'Refusal\(\s*"(\w+)"', PYTHON)}
    assert (WHOLE_KEYS | refusals) - ENGLISH.keys() == set()
    assert [prefix for prefix in PREFIXES if not any(key.startswith(prefix) for key in ENGLISH)] == []


def test_no_text_is_unused():
    known = set(re.findall(r"\w+", SOURCE))

    def is_used(key):
        if key in WHOLE_KEYS:
            return True
        if key.startswith("error."):
            code = key.removeprefix("error.")
            return f'"{code}"' in PYTHON or f'"{code.rpartition("_")[0]}_{{' in PYTHON
        # Behind a prefix, the rest must still be a word that the code knows.
        endings = [key.removeprefix(prefix) for prefix in PREFIXES if key.startswith(prefix)]
        words = [re.sub(r"^(robot-|mistake_)", "", ending) for ending in endings]
        return any(word in known or re.search(rf"\b{re.escape(word)}\b", SOURCE) for word in words)

    assert [key for key in ENGLISH if not is_used(key)] == []


@pytest.mark.parametrize(
    ("count", "words"), [(1, "1 очко"), (3, "3 очка"), (11, "11 очков"), (21, "21 очко")]
)
def test_russian_plurals(count, words):
    assert texts.say("ru", "common.points", count=count) == words
