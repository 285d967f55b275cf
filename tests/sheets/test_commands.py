import subprocess
import sys

import pytest
from click.testing import CliRunner

from potion_server.sheets.commands import deck, roster


def check(group, path, locale="en_GB.UTF-8", charset="utf-8"):
    settings = {"LANGUAGE": None, "LC_ALL": locale}
    return CliRunner(charset=charset, env=settings).invoke(group, ["check", str(path)])


@pytest.fixture
def file(tmp_path):
    return tmp_path / "table.csv"


def test_roster_check_prints_the_names_and_nothing_else(file):
    file.write_text("First name,Password\nUma,acorn\nTeo,maple\n")
    result = check(roster, file)
    assert (result.exit_code, result.output) == (0, "Uma\nTeo\n")


def test_names_survive_an_output_encoding_that_lacks_their_letters(file):
    file.write_text("Глеб\nNoé\n", encoding="utf-8")
    result = check(roster, file, charset="cp1252")
    assert (result.exit_code, result.stdout_bytes.decode().split()) == (0, ["Глеб", "Noé"])


def test_deck_check_says_what_it_read_and_how_it_plays(file):
    file.write_text("kind,number,count\npotion,9,2\ncard,5\ncard,4\n")
    result = check(deck, file)
    assert result.exit_code == 0
    assert "1 potion and 2 cards" in result.stdout
    assert "100%" in result.stdout


def test_a_bad_deck_is_explained_in_the_language_of_the_locale(file):
    file.write_text("kind,number,count\npotion,9,5\n")
    result = check(deck, file, locale="ru_RU.UTF-8")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith("Строка 2:")


@pytest.mark.parametrize("group", [deck, roster])
def test_a_missing_file_or_a_folder_exits_with_1(group, file):
    for path, cause in ((file, "no file at"), (file.parent, "is a folder")):
        result = check(group, path)
        assert (result.exit_code, result.stdout) == (1, "")
        assert cause in result.stderr


def test_openpyxl_is_not_imported_until_a_workbook_is_read():
    modules = "potion_server.sheets.commands, potion_server.sheets.rosters, potion_server.sheets.deck_writing"
    code = f"import sys, {modules}; sys.exit('openpyxl' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
