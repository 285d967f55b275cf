import re
import struct
import zipfile

import openpyxl
import pytest

from potion_server.sheets.reader import MAX_FILE_BYTES, read_tables
from potion_server.sheets.workbook import MAX_UNPACKED_BYTES
from tests.sheets.files import SHEET, edited, refusal_of, saved, unzipped, xlsx, zipped

OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(64)
SMALL = xlsx(["a", "b"], ["c", 7])


def rows_of(data: bytes | str) -> dict[int, list[str]]:
    (table,) = read_tables(data.encode() if isinstance(data, str) else data)
    return {row.number: row.filled for row in table.rows}


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_rows_keep_their_numbers_with_any_delimiter_and_line_end(delimiter, line_end):
    lines = ["A title", "", "a~b", "~", ' c ~ "d,;"']
    text = line_end.join(lines).replace("~", delimiter)
    assert rows_of(text) == {1: ["A title"], 3: ["a", "b"], 5: ["c", "d,;"]}


def test_a_cell_of_two_lines_is_one_row():
    assert rows_of('"a\nb",c\nd,e') == {1: ["a b", "c"], 2: ["d", "e"]}


def test_a_sep_line_names_the_delimiter():
    assert rows_of("sep=,\r\na;b,c") == {2: ["a;b", "c"]}


def test_decimal_commas_do_not_split_a_semicolon_file():
    assert rows_of("a;7,0\nb;8,5") == {1: ["a", "7,0"], 2: ["b", "8,5"]}


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251"]
)
@pytest.mark.parametrize("name", ["Ян", "Ия", "Юля Ёж", "Aлла", "Їжак", "Eva и Женя"])
def test_one_short_russian_name_is_enough_to_tell_the_encoding(name, encoding):
    assert rows_of(name.encode(encoding)) == {1: [name]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("name", ["Noé", "Åsa", "Conceição", "Þór", "Ääri", "Œil", "D’Arcy", "Bo", "Groß"])
def test_one_short_western_name_is_enough_to_tell_the_encoding(name, encoding):
    assert rows_of(name.encode(encoding)) == {1: [name]}


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Imię;Nazwisko\nPaweł;Żak\nMałgosia;Śliwa", "cp1250"),
        ("Paweł\nOla", "cp1250"),
        ("Jméno;Příjmení\nJiří;Dvořák\nAnežka;Černá", "cp1250"),
        ("Név\nSzőke Győző\nSzűcs Enikő", "cp1250"),
        ("Ime;Prezime\nĐuro;Perić\nNeža;Kovač", "cp1250"),
        ("Imię;Nazwisko\nStaś;Wąsik\nMałgosia;Śliwa", "iso8859_2"),
        ("Adı;Soyadı\nAyşe;Yılmaz\nÇağla;Doğan", "cp1254"),
        ("Vardas;Pavardė\nUgnė;Žukaitė\nRūta;Šimkutė", "cp1257"),
        ("Όνομα\nΕλένη\nΓιώργος", "cp1253"),
        ("Марина\nАртём", "koi8_r"),
        ("Марина\nАртём", "cp866"),
        ("Günter\nRené", "mac_roman"),
        ("First name,Last name\nZoë,Hart\nTom,Webb\nSiobhán,Kerr", "cp1252"),
        ("Nombre;Curso\nIñigo;1º\nMª José;2º", "cp1252"),
    ],
)
def test_code_pages_are_told_apart(text, encoding):
    assert rows_of(text.encode(encoding)) == rows_of(text)


def test_the_code_page_is_told_from_an_accent_far_down_a_long_file():
    text = ("Tom;" + "x" * 60 + "\n") * 2000 + "Paweł;Śliwa\nMałgosia;Żak"
    assert rows_of(text.encode("cp1250"))[2001] == ["Paweł", "Śliwa"]


def test_text_that_is_garbled_in_every_code_page_is_refused():
    assert refusal_of(read_tables, b"a\x81\x98b\xffc\xd7d\xdbe").code == "file_encoding"


def test_a_web_page_gives_its_cells_where_a_spreadsheet_would_put_them():
    page = """<!doctype html><style>td { color: red }</style><script>"<td>no</td>"</script><h1>Not a row</h1>
    <TABLE><tr><th rowspan=2>a<th colspan="2">b&amp;<b>c</b><th>d<br>e
    <tr><td>f<td>&nbsp;<td>&#1071;<script>no</script></table><![if !x]><table><tr><td>g"""
    page += f'&#{"9" * 5000}<img src="data:image/png;base64,{"A" * 50_000}">'
    (table,) = read_tables(page.encode())
    assert [row.cells for row in table.rows] == [("a", "b&c", "", "d e"), ("", "f", "", "Я"), ("g",)]


def test_a_row_in_another_encoding_is_named():
    refusal = refusal_of(read_tables, "Глеб\nДаша\n".encode() + "Noé".encode("cp1252"))
    assert (refusal.code, refusal.details) == ("file_mixed_encodings", {"row": 3})


def test_an_open_quote_is_refused_rather_than_swallowing_the_rest():
    assert str(refusal_of(read_tables, 'a\n"b\nc\n')) == "Row 2 opens a quotation mark that is never closed."


REFUSED = {
    "file_empty": [b"", b" \r\n,,\n", b"\xef\xbb\xbf", xlsx([])],
    "file_is_xls": [OLD_OFFICE, zipped({"xl/workbook.bin": ""})],
    "workbook_locked": [OLD_OFFICE + "EncryptedPackage".encode("utf-16-le")],
    "file_is_document": [OLD_OFFICE + "WordDocument".encode("utf-16-le"), zipped({"word/document.xml": ""})],
    "file_is_ods": [
        zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": ""})
    ],
    "file_is_numbers": [zipped({"Index/Document.iwa": ""})],
    "file_is_pdf": [b"%PDF-1.7\n"],
    "file_is_picture": [b"\x89PNG\r\n", b"\xff\xd8\xff\xe0"],
    "file_is_archive": [zipped({"users.csv": "Name"})],
    "file_is_markup": [b"<html><p>Uma", b"<html><table></table>", b'[{"name": "Uma"}]'],
    "file_not_a_table": [bytes(range(256)), b"\x7fELF\x02\x01\x01" + bytes(40) + b"\x03"],
    "workbook_damaged": [
        SMALL[:-200],
        edited(SMALL, "</sheetData>", ""),
        edited(SMALL, "<worksheet", '<!DOCTYPE w [<!ENTITY a "aaaa">]><worksheet'),
        zipped(unzipped(SMALL), zipfile.ZIP_BZIP2),
    ],
    "file_too_large": [b"a" * (MAX_FILE_BYTES + 1)],
    "file_cell_too_long": [b"a" * 200_000],
    "workbook_too_large": [zipped(unzipped(SMALL) | {SHEET: b" " * MAX_UNPACKED_BYTES})],
    "table_too_large": [
        b"a\n" * 5001,
        b"a," * 1001,
        b"<table>" + b"<tr><td>a" * 5001,
        b"<table>" + b"<worksheet><row><cell>a" * 2000,
        b"<table><tr>" + b"<td>" * 1001,
        b"<table><tr><td>a" + b"<b>" * 300_000,
        b"<table><tr><td " + b"a " * 20_000,
        b"<table>" + b"<tr><td colspan=999999999>" * 1600,
        (b"a," * 500 + b"\n") * 201,
        edited(SMALL, '<row r="2"', '<row r="2000000000"'),
        edited(SMALL, "</sheetData>", "<row/>" * 300_000 + "</sheetData>"),
        edited(SMALL, 'r="B2"', 'r="XFD2"'),
        edited(SMALL, "</sheetData>", '<row><c r="XFD3"/></row>' * 1000 + "</sheetData>"),
    ],
}


@pytest.mark.parametrize(
    ("code", "index"), [(code, n) for code in REFUSED for n in range(len(REFUSED[code]))]
)
def test_what_cannot_be_read_is_refused_by_name(code, index):
    assert refusal_of(read_tables, REFUSED[code][index]).code == code


def test_a_part_that_lies_about_its_size_is_not_unpacked():
    data = zipped(unzipped(SMALL) | {SHEET: b" " * 9_000_000})
    lying = data.replace(struct.pack("<I", 9_000_000), struct.pack("<I", 900))
    assert refusal_of(read_tables, lying).code == "workbook_damaged"


def test_one_large_part_named_as_many_sheets_is_refused():
    large = edited(SMALL, "<dimension", " " * 2_000_000 + "<dimension")
    entry = re.search("<sheet .*?/>", unzipped(large)["xl/workbook.xml"].decode())[0]
    many = "".join(entry.replace('"Sheet"', f'"S{n}"') for n in range(500))
    assert refusal_of(read_tables, edited(large, entry, many, "xl/workbook.xml")).code == "workbook_too_large"


@pytest.mark.parametrize("declared", ["A1:A1", "A1:XFD1048576"])
def test_declared_dimensions_are_not_believed(declared):
    assert rows_of(edited(SMALL, "A1:B2", declared)) == {1: ["a", "b"], 2: ["c", "7"]}


def test_a_formula_gives_its_saved_value_and_without_one_its_text():
    cells = (
        '<c><f>3+4</f><v>6.9999999999999991</v></c><c t="str"><f>""</f><v></v></c><c><f>1+1</f><v></v></c>'
    )
    workbook = edited(SMALL, "</sheetData>", f'<row r="4">{cells}</row></sheetData>')
    assert rows_of(workbook)[4] == ["7", "=1+1"]


def test_merged_titles_are_read_and_hidden_or_empty_sheets_are_not():
    workbook = openpyxl.Workbook()
    shown = workbook.create_sheet("Shown")
    shown["B2"], shown["B4"] = "A title", 7.0
    shown.merge_cells("B2:E2")
    hidden = workbook.create_sheet("Hidden")
    hidden["A1"], hidden.sheet_state = "x", "hidden"
    assert rows_of(saved(workbook)) == {2: ["A title"], 4: ["7"]}
