"""The catalogues against each other, and against the code that uses them."""

import json
import re
from pathlib import Path

import pytest
from babel import Locale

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


def placeholders(entry):
    return set(re.findall(r"{(\w+)}", json.dumps(entry))) - {"count"}


@pytest.mark.parametrize("language", texts.languages())
def test_a_language_has_every_entry_with_its_placeholders_and_plural_forms(language):
    entries = json.loads((LOCALES / f"{language}.json").read_bytes())
    assert entries.keys() == ENGLISH.keys()
    for key, entry in entries.items():
        assert placeholders(entry) == placeholders(ENGLISH[key]), key
        if isinstance(entry, dict):
            assert entry.keys() == {*Locale(language).plural_form.tags, "other"}, key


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
