"""Lists as schools save them. Each example must read the same as typed, as a workbook and as a web page."""

import html
import re

import pytest

from potion_server.sheets.rosters import read_for_preview, read_roster
from tests.sheets.files import edited, refusal_of, with_hidden, xlsx

# Each holds Uma, Teo and Kit, and nobody else.
KINDS = {
    "side by side": [
        "1. Uma\t3. Kit\n2. Teo",
        "1. Uma;3. Kit;Glasses\n2. Teo",
        "1 Uma 3 Kit\n2 Teo",
        "1) Uma;2) Teo\n3) Kit",
        "Class 2C\n\n1;Uma;;3;Kit\n2;Teo",
        "No;Name;No;Name\n1;Uma;3;Kit\n2;Teo;4;",
        "№;Фамилия;Имя;;№;Фамилия;Имя\n1;Vale;Uma;;3;Orr;Kit\n2;Lund;Teo",
        "Name;Age;Name;Age\nUma;6;Kit;7\nTeo;6",
        ";Vorname;;Vorname\n1;Uma;3;Kit\n2;Teo",
        "1. Uma      3. Kit\n2. Teo",
    ],
    "under group headings": [
        "Girls;Boys\nUma;Teo\n;Kit",
        "2 «В» класс\nДевочки (1);Мальчики (2)\nUma;Teo\n;Kit",
        "Group A;Group B;Group C\nUma;Teo;Kit",
        "Tisch 1;;Tisch 2\nUma;;Kit\nTeo",
        "Red table;Blue table\nUma;Kit\nTeo;\nGreen table;Yellow table",
        "Girls;Age;Boys;Age;Remarks\nUma;6;Teo;7;Asthma\n;;Kit;6;Glasses",
        "Kestrels;Herons;Puffins\nUma;Teo;Kit",
        "Mrs Moss;Mr Ash\nUma;Kit\nTeo",
        "Red group\nUma\nTeo\nBlue group\nKit",
        "Owls;Foxes\nUma;Kit\nTeo",
        "1А;1Б\nUma;Kit\nTeo",
        "Filles;;Garçons;\n1;Uma;1;Teo\n;;2;Kit",
        "Niñas;;Niños;\nNombre;Apellido;Nombre;Apellido\nUma;Vale;Teo;Lund\n;;Kit;Orr",
        "Boys' names;Girls' names\nUma;Kit\nTeo\nTotal: 2;Total: 1",
    ],
    "repeated": [
        "UPN;Forename;Surname;Contact\nA1;Uma;Vale;Rita\nA1;Uma;Vale;Sam\nA2;Teo;Lund;Jo\nA3;Kit;Orr;Al",
        "Class ID;Pupil no.;Name\n1;7;Uma\n1;8;Teo\n2;7;Uma\n2;9;Kit",
        "ID;Student Number;Student\n1;7;Uma\n2;7;Uma\n3;8;Teo\n4;9;Kit",
        "Предмет;Имя;Номер личного дела\nЧтение;Uma;В-1\nЧтение;Teo;Л-2\nСчёт;Uma;В-1\nСчёт;Kit;О-3",
        "Kennziffer;Vorname;Kurs\n5501;Uma;Mathe\n5502;Teo;Mathe\n5501;Uma;Sport\n5503;Kit;Sport",
        "Name;Email;Course\nUma;u@x.example;Art\nTeo;t@x.example;Art\nUma;u@x.example;PE\nKit;k@x.example;PE",
        "id;name;status\n1;Uma;dropped\n1;Uma;active\n2;Teo;active\n3;Kit;active",
        "5501;Uma;3\n5502;Teo;3\n5501;Uma;4\n5503;Kit;4",
    ],
    "staff": [
        "Name;Role\nRita;Forest school lead\nUma;Pupil\nTeo;Pupil\nSam;Student teacher\nKit;",
        "Name;Account type [ACCOUNT_TYPE]\nRita;FACILITY_COACH\nUma;LEARNER\nTeo;LEARNER\nKit;LEARNER",
        "Имя;Роль пользователя\nRita;Завхоз\nUma;Ученица\nTeo;Староста\nKit;Обучающийся",
        "Vorname;Funktion\nRita;Schulbegleitung\nUma;Schülerin\nTeo;Schüler\nKit;Schüler",
        "Name;Category\nRita;Teacher\nUma;Student\nTeo;Student\nSam;Caretaker\nKit;Student",
        "Name;Position\nRita;Deputy head\nSam;HLTA\nUma;\nTeo;\nKit;",
        "Name;Year group\nRita;Staff\nUma;2\nTeo;2\nKit;2",
        "Name;is_staff\nRita;TRUE\nUma;FALSE\nTeo;FALSE\nKit;FALSE",
        "Name;Contact type;Teacher\nUma;Mother;Mrs Moss\nTeo;Father;Mrs Moss\nKit;Carer;Mrs Moss",
    ],
    "leavers": [
        "Name;Enrolment Status\nUma;On roll\nGus;Off roll\nTeo;Transferred in\nAda;Transferred out\nKit;",
        "Nombre;Estado de la matrícula\nUma;\nGus;Trasladada\nTeo;Activa\nAda;Baja\nKit;",
        "Имя;Статус ученика\nUma;учится\nGus;Выбыл 12.10\nTeo;переведён из 1Б\nKit;",
        "Name;Date of leaving\nUma;\nGus;03/04/2021\nAda;2021-04-03\nTeo;01/07/2099\nKit;",
        "Vorname;Abgangsdatum\nUma;\nGus;31.01.21\nTeo;\nKit;",
        "Name;Active\nUma;Yes\nGus;No\nTeo;Yes\nKit;Yes",
        "Name;Leaver\nUma;N\nGus;Y\nTeo;N\nKit;N",
        "Name;Notes\nUma;left-handed\nGus;Left\nTeo;withdrawn from swimming\nKit;",
        "Name;Hand;Lunch status\nUma;Left;Cancelled\nTeo;Right;\nKit;Left;",
        "Uma\nGus (left)\nTeo\nAda - выбыла\nKit",
        "First name;Last name\nUma;Vale\nTeo;Lund\nKit;Orr\nLeavers\nGus;Bell",
    ],
    "signed": [
        "№;Класс;Ф.И.О.\n1;2В;Uma\n2;2В;Teo\n3;2В;Kit\n\nДиректор школы;;Мосина Р. П.\nСоставила;;Зуева А.",
        "No;First name;Last name\n1;Uma;Vale\n2;Teo;Lund\n3;Kit;Orr\nClass teacher;Rita;Moss",
        "Nr;Name;Tage\n1;Uma;3\n2;Teo;4\n3;Kit;5\n\n;Rita Moss;Unterschrift",
        "Name;Days\nUma;3\nTeo;4\nKit;5\nTeacher's signature;__________",
        "Lp;Imię\n1;Uma\n2;Teo\n3;Kit\n\nSporządziła;Rita",
        "№;ФИО\n1;Uma\n2;Teo\n3;Kit\n\n;Мосина Р.П.",
        "Uma\nTeo\nKit\n\n________ /Мосина Р. П./",
        "No;Name;Mother's work\n1;Uma;Nurse\n2;Teo;Teacher\n\n;Kit;",
    ],
    "notes in headings": [
        "Given name [required];Family name [required]\nUma;Vale\nTeo;Lund\nKit;Orr",
        "(1) Surname;(2) Forename (as the teacher should say it)\nVale;Uma\nLund;Teo\nOrr;Kit",
        "Фамилия {обязательно};Имя {обязательно}\nVale;Uma\nLund;Teo\nOrr;Kit",
        "[Optional] Notes;[Required] Student name\nshy;Uma\n;Teo\n;Kit",
        "Full name （FULL_NAME）;Id\nUma;1\nTeo;2\nKit;3",
        "Name [parent];Name [child]\nRita;Uma\nSam;Teo\nJo;Kit",
    ],
    "preferred names": [
        "Preferred Surname;Preferred Forename\nVale;Uma\nLund;Teo\nOrr;Kit",
        "Legal Forename;Legal Surname;Preferred Forename\nUma;Vale;\nTeodor;Lund;Teo\nChristopher;Orr;Kit",
        "First name;Known as;Last name\nUma;n/a;Vale\nTeodor;Teo Lund;Lund\nChristopher;Kit;Orr",
        "Nom d'usage;Prénom usuel\nVale;Uma\nLund;Teo\nOrr;Kit",
        "Name;Vorname;Rufname\nVale;Uma Marie;Uma\nLund;Teo;\nOrr;Kit;",
        "Last name;First name (legal);First name (preferred)\nVale;Uma;\nLund;Teodor;Teo\nOrr;Kit;",
    ],
    "a header of two rows": [
        "Parent;;Pupil;\nFirst;Surname;First;Surname\nRita;Vale;Uma;Vale\nSam;Lund;Teo;Lund\n;;Kit;Orr",
        "№;Ребёнок;Мать;;Отец;\n;;Фамилия;Имя;Фамилия;Имя\n1;Uma;Vale;Rita;Vale;Al\n2;Teo;Lund;Jo\n3;Kit",
        "Nr;Schüler;;Eltern;\n;Name;Vorname;Name;Telefon\n1;Vale;Uma;Vale;1\n2;Lund;Teo;Lund;2\n3;Orr;Kit",
        "№;Сведения о ребёнке;;Сведения о родителях\n;ФИО;Пол;ФИО\n1;Uma;ж;Rita\n2;Teo;м;Jo\n3;Kit",
        "First;Last\nName;Name\nUma;Vale\nTeo;Lund\nKit;Orr",
        "Student details;;Doctor;\nName;Born;Name;Phone\nUma;2020;Dr Ash;1\nTeo;2020;Dr Ash;1\nKit;2020",
        "Legal;;Preferred\nForename;Surname;Forename\nUma;Vale;\nTeodor;Lund;Teo\nKit;Orr;",
        "Class 2C;;Teacher: Rita Moss\nNo;First name;Last name\n1;Uma;Vale\n2;Teo;Lund\n3;Kit;Orr",
        "First name;Last name\nИмя;Фамилия\nUma;Vale\nTeo;Lund\nKit;Orr",
    ],
    "central european headings": [
        "Lp.;Nazwisko ucznia;Imię ucznia\n1;Vale;Uma\n2;Lund;Teo\n3;Orr;Kit",
        "Příjmení;Jméno;Třída\nVale;Uma;1.A\nLund;Teo;1.A\nOrr;Kit;1.A",
        "Tanuló neve;Anyja neve\nUma;Rita\nTeo;Jo\nKit;Ada",
        "Prezime;Ime\nVale;Uma\nLund;Teo\nOrr;Kit",
        "Nume;Prenume\nVale;Uma\nLund;Teo\nOrr;Kit",
    ],
    "top marks": [
        "Name;Quiz 1;Quiz 2\nMax Score;20;10\nUma;18;10\nTeo;7;\nKit;20;3",
        "Last name;First name;Quiz\nVale;Uma;3\nLund;Teo;4\nOrr;Kit;5\nMax points;;5",
    ],
}


def cells(text):
    return [re.split("[;\t]", line) for line in text.split("\n")]


def as_web_page(text):
    rows = ("".join(f"<td>{html.escape(cell)}</td>" for cell in row) for row in cells(text))
    return "<meta charset=utf-8>\n<table>" + "".join(f"<tr>{row}</tr>\n" for row in rows) + "</table>"


@pytest.mark.parametrize(("kind", "index"), [(kind, n) for kind in KINDS for n in range(len(KINDS[kind]))])
def test_each_kind_of_list_gives_its_children(kind, index):
    text = KINDS[kind][index]
    files = [text.encode(), text.replace(";", ",").encode(), xlsx(*cells(text)), as_web_page(text).encode()]
    assert [sorted(read_roster(file)) for file in files] == [["Kit", "Teo", "Uma"]] * 4


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Uma Vale\tKit Orr\nTeo Lund\tGus Bell", "Uma Vale|Teo Lund|Kit Orr|Gus Bell"),
        ("Uma Vale\tKit Orr\nTeo Lund", "Uma Vale|Teo Lund|Kit Orr"),
        ("Uma Vale     Kit Orr\nTeo Lund     Gus Bell", "Uma Vale|Teo Lund|Kit Orr|Gus Bell"),
        ("Sunbeams;Comets\nUma Vale;Kit Orr\nTeo Lund;Gus Bell", "Uma Vale|Teo Lund|Kit Orr|Gus Bell"),
        ("1;Vale;Uma;3;Orr;Kit\n2;Lund;Teo;4;Bell;Gus", "Vale Uma|Lund Teo|Orr Kit|Bell Gus"),
        ("Class 2C;Room 4\nUma;Vale\nTeo;Lund", "Uma Vale|Teo Lund"),
        ("Vale Ruiz, Ana María\nLund Gil, Juan José", "Vale Ruiz, Ana María|Lund Gil, Juan José"),
        ("ID;Name\n1;Uma\n2;Uma\n1;Uma", "Uma|Uma"),
        ("Name;Class;Score\nUma;2C;100\nUma;2C;100\nTeo;2C;95", "Uma|Uma|Teo"),
        ("ID;First;Last\n1;Uma;Vale\n1;Uma;Vale\n2;Teo;Lund", "Uma|Teo"),
        ("Name;Leaving date\nUma;01/07/2099\nTeo;01/07/2099", "Uma|Teo"),
        ("Preferred last name;Preferred first name\nVale;Uma\nMoss;Uma", "Uma V.|Uma M."),
        ("James\tJones\nUma\tVale", "James Jones|Uma Vale"),
        ("Nev\nIme\nGiven\nUma", "Nev|Ime|Given|Uma"),
        ("Name\nUma Head\nMentor\nTa", "Uma Head|Mentor|Ta"),
        ("Max Score\nUma Vale", "Max Score|Uma Vale"),
        ("Name\nMax Score\nUma Vale", "Max Score|Uma Vale"),
        ("First name;Last name;Quiz\nMax;Score;20\nUma;Vale;3", "Max|Uma"),
        ("Name;Quiz\nMax Score;17\nUma Vale;18", "Max Score|Uma Vale"),
        ("Name;Age\nMax Score;7\nUma Vale;6", "Max Score|Uma Vale"),
        ("№;Name;Quiz\n1;Uma Vale;3\n2;Max Score;9", "Uma Vale|Max Score"),
    ],
)
def test_what_only_looks_like_one_of_those_kinds(text, names):
    assert read_roster(text.encode()) == names.split("|")


def test_parents_under_the_same_headings_are_not_taken_for_more_children():
    text = "First;Last;First;Last\nUma;Vale;Rita;Vale\nTeo;Lund;Sam;Lund"
    assert refusal_of(read_roster, text).code == "roster_column_twice"


def test_hidden_rows_are_left_out_and_make_no_namesakes():
    rows = [["First", "Last"], ["Uma", "Vale"], ["Uma", "Moss"], [], ["Gus", "Orr"], ["Teo", "Lund"]]
    workbook = with_hidden(rows, 3, 5)
    page = "<table><tr><th>Name<tr><td>Uma<tr style='display: none'><td>Gus<tr hidden><td>Al<tr><td>Teo"
    others = [edited(workbook, 'hidden="1"', 'hidden="true"'), with_hidden([["Uma"], ["Gus"], ["Teo"]], 2)]
    for file in (workbook, page.encode(), *others):
        assert read_roster(file) == ["Uma", "Teo"]


def test_excels_old_xml_and_a_page_in_a_code_page_are_read():
    xml = """<?xml version="1.0"?><Workbook><Worksheet ss:Name="2C"><Table>
    <Row><Cell ss:Index="2"><Data ss:Type="String">Name</Data></Cell></Row>
    <Row><Cell><Data>1</Data></Cell><Cell><Data>Uma</Data><Comment><Data>Asthma</Data></Comment></Cell></Row>
    <Row ss:Hidden="1"><Cell/><Cell><Data>Gus</Data></Cell></Row></Table></Worksheet></Workbook>"""
    assert read_roster(xml.encode()) == ["Uma"]
    page = "Список класса<br><table><tr><td>Фамилия<td>Имя<tr><td>Зуев<td>Глеб</table>"
    assert read_roster(page.encode("cp1251")) == ["Глеб"]


def shown(text, source=""):
    return [(row.shown, row.left_out) for row in read_for_preview(text.encode(), source).names]


def test_the_preview_says_why_each_row_was_left_out():
    rows = ["1;Uma;Vale;pupil;", "1;Uma;Vale;pupil;", "2;Uma;Moss;teacher;", "3;Gus;Orr;pupil;left", ";Total"]
    text = "\n".join(["Id;First;Last;Role;Status", *rows, f"4;{'a' * 61};Orr;pupil"])
    assert shown(text) == [
        ("Uma", None),
        ("Uma V.", "repeat"),
        ("Uma M.", "adult"),
        ("Gus", "left"),
        ("Total", "label"),
        ("a" * 20 + "…", "too_long"),
    ]
    assert shown("Class 2C\nUma\nMrs Moss") == [("Uma", None), ("Class 2C", "label"), ("Mrs Moss", "adult")]


def test_a_list_that_is_refused_can_be_read_from_the_column_that_the_teacher_chooses():
    text = "Ref;Barn;Lösenord\n17;Uma;acorn\n18;Teo;maple"
    reading = read_for_preview(text.encode())
    assert (reading.names, reading.problem.code) == ([], "roster_no_name_column")
    assert [(each.id, each.heading) for each in reading.sources] == [
        ("0.1", "Barn"),
        ("0.2", "Lösenord"),
        ("0.all", ""),
    ]
    assert shown(text, "0.1") == [("Uma", None), ("Teo", None), ("Barn", "label")]
    assert [name for name, _ in shown("Uma\tKit\nTeo\tGus", "0.all")] == ["Uma", "Teo", "Kit", "Gus"]
    assert refusal_of(lambda data: read_for_preview(data, "0.9"), text).code == "roster_no_such_column"


def test_a_chosen_column_keeps_what_the_others_say():
    text = "First;Last;Known as;Role\nUma;Vale;Umi;pupil\nUma;Moss;;pupil\nRita;Orr;;teacher"
    assert shown(text, "0.0") == [("Uma V.", None), ("Uma M.", None), ("Rita", "adult")]


def test_one_of_several_classes_in_a_workbook_can_be_chosen():
    workbook = xlsx(Owls=[["Name"], ["Uma"]], Larks=[["Name"], ["Teo"]])
    larks = next(each for each in read_for_preview(workbook).sources if each.sheet == "Larks")
    assert [row.shown for row in read_for_preview(workbook, larks.id).names] == ["Teo"]


def test_a_whole_school_is_not_previewed_unless_it_is_filtered():
    rows = [["Name"], *([f"Child {number}"] for number in range(300))]
    assert read_for_preview(xlsx(*rows)).problem.code == "roster_too_long"
    names = read_for_preview(with_hidden(rows, *range(4, 302))).names
    assert [row.left_out for row in names] == [None] * 2 + ["hidden"] * 200
