import pytest

from potion_server.sheets.rosters import read_roster
from tests.sheets.files import refusal_of, xlsx

UMA_AND_TEO = {
    "google classroom": "Last Name,First Name,Email Address,Shapes\nDate,,,4 May\n"
    "Points,,,20\nClass average,,,17\n"
    "Vale,Uma,uma@school.example,18\nLund,Teo,teo@school.example,",
    "labels under the given name": "First Name,Last Name,Quiz\nDate,,4 May\nPoints,,20\n"
    "Uma,Vale,1\nTeo,Lund,2",
    "unknown labels": "Last Name,First Name,Quiz\nTopic,,Shapes\nVale,Uma,1\nLund,Teo,2\nTotal,,3",
    "seesaw": "Student First Name,Student Last Name,Student ID,Parent First Name\n"
    "Uma,Vale,1,Rita\nTeo,Lund,2,Sam",
    "classdojo": "Student,Positive,Needs work\nUma,12,1\nTeo,9,0\nTotal,21,1",
    "parents first": "Parent name,Name (guardian),Child's name\nRita,Rita,Uma\nSam,Sam,Teo",
    "oneroster": "sourcedId,status,role,givenName,familyName,middleName\na,active,student,Uma,Vale,Jo\n"
    "b,,aide,Rita,Moss,\nc,tobedeleted,student,Gus,Orr,\nd,,guardian,Sam,Lund,\ne,,Student,Teo,Lund,",
    "uk register": "UPN,Legal Surname,Legal Forename,Reg\nA1,Vale,Uma,2C\nA2,Lund,Teo,2C\n"
    "Boys: 1,,,\nPrinted 4 May,,,",
    "snake case": "id,LAST_NAME,first_name\n1,Vale,Uma\n2,Lund,Teo",
    "name and surname": "Name,Surname\nUma,Vale\nTeo,Lund",
    "whole name too": "Name,First name,Last name\nUma Vale,Uma,Vale\nTeo Lund,Teo,Lund",
    "german": "Klasse 1c;;\nNr.;Name;Vorname\n1;Vale;Uma\n2;Lund;Teo\n;Anzahl: 2;",
    "french": "Nom de l'élève;Prénom de l'élève;Né(e) le\nVALE;Uma;01/02/2020\nLUND;Teo;03/04/2020",
    "spanish": "Apellidos;Nombre;Nombre del tutor\nVale Ruiz;Uma;Rita\nLund Gil;Teo;Sam",
    "russian": "№ п/п;Фамилия ученика;Имя ученика;ФИО родителя\n1;Vale;Uma;Rita\n2;Lund;Teo;Sam\n"
    ";Классный руководитель: Мосина Р. П.;;\n;Итого;2;",
    "an id headed student": "Student,Name\n1001,Uma\n1002,Teo",
    "a title like a header": "Students\nName:,Class 2C\n\nFirst name,Last name\nUma,Vale\nTeo,Lund",
    "a header of two rows": "Name,,Born\nLast,First,\nVale,Uma,2020\nLund,Teo,2020",
    "a header on each page": "Name,Age\nUma,6\nPage 1,\nName,Age\nTeo,6",
    "remarks in the header": "First name (required),Last name *\nUma,Vale\nTeo,Lund",
    "semicolons in notes": "Name,Notes\nUma,a; b; c\nTeo,d; e; f",
    "teacher in the column": "Name\nMrs Moss\nUma\nRita Moss (teacher)\nTeo\n2",
    "a lone header": "Pupils:\nUma\nTeo",
    "copied from a chat": "```\nUma\nTeo\n```",
    "a bare class as title": "2C\nUma\nTeo\n2 pupils",
    "student further along": "Roll,Student,Quiz 1\n1,Uma,3\n2,Teo,4",
    "roles without a header": "1,Uma,student\n2,Rita,teacher\n3,Teo,student",
    "bullets": "• Uma\n- Teo",
    "word's bullets": "\uf0b7\tUma\n\uf0b7\tTeo",
    "numbers": "Our sunbeams\n1.Uma\n(2) Teo",
    "numbers and tabs": "1.\tUma\n2.\tTeo",
    "bare numbers": "1 Uma\n2 Teo",
    "one line": "Uma, Teo",
    "one line with semicolons": "Uma;Teo;",
    "trailing commas": "Uma,\nTeo",
    "titles and totals": "Class 2C, spring\nTeacher: Rita Moss\n\nGirls\nUma\nBoys\nTeo\n-----\nTotal: 2",
    "details beside": "Uma <uma@school.example>\nTeo 03.04.2020",
    "cells without a header": "1\tUma\tF\t2020-01-02\t2C\n2\tTeo\tM\t2020-03-04\t2C",
    "notes without a header": "Uma, nut allergy\nTeo, wears glasses",
    "a score that is missing": "Uma,9\nTeo,",
}


@pytest.mark.parametrize("kind", UMA_AND_TEO)
def test_lists_as_teachers_bring_them(kind):
    assert read_roster(UMA_AND_TEO[kind].encode()) == ["Uma", "Teo"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Vale, Uma\nLund, Teo\nKit", "Vale, Uma|Lund, Teo|Kit"),
        ("de Vale, Uma\nLund, teo\nOrr, Kit", "de Vale, Uma|Lund, teo|Orr, Kit"),
        ("1. Vale, Uma\n2. Lund, Teo", "Vale, Uma|Lund, Teo"),
        ("Name\nVale, Uma\nLund, Teo", "Vale, Uma|Lund, Teo"),
        ("Name;Class\nVale, Uma;2C\nLund, Teo;2C", "Vale, Uma|Lund, Teo"),
        ('Student,ID,Section\n  Points Possible,,\n"Vale, Uma",7,A\n"Student, Test",8,A', "Vale, Uma"),
        ("Uma Vale, Teo Lund and Kit.", "Uma Vale|Teo Lund|Kit"),
        ("Uma, Teo, Kit,\nGus, Ada", "Uma|Teo|Kit|Gus|Ada"),
        ("Uma\tVale\nTeo\tLund", "Uma Vale|Teo Lund"),
        ("№;Ф.И.О. учащегося;Пол\n1;Зуев Глеб Ильич;м", "Зуев Глеб Ильич"),
        ("№;Фамилия, имя, отчество;Класс\n1;Зуев Глеб Ильич;2", "Зуев Глеб Ильич"),
        ("Фамилия Имя\nЗуев Глеб\nЛосева Даша", "Зуев Глеб|Лосева Даша"),
        ("Зуев\tГлеб\tИльич\nЛосева\tДарья\tОлеговна", "Глеб|Дарья"),
        ("Список 2 «В» класса\nГлеб\nДаша\nВсего: 2", "Глеб|Даша"),
        ("Uma\nUma\nO\n明\nMax\nGrace Page\nKit (class 2)", "Uma|Uma|O|明|Max|Grace Page|Kit (class 2)"),
        ("Grace Page\nLi Page", "Grace Page|Li Page"),
        ("Mark\nÅge", "Mark|Åge"),
        ("Student 1\nStudent 2", "Student 1|Student 2"),
        ("Name\n=2+2\n<i>Kit</i>\n@kit\n-1+x", "=2+2|<i>Kit</i>|@kit|-1+x"),
        ("Name\nU\u202ema\u00a0 Vale\nNoe\u0301", "Uma Vale|Noé"),
        ("Surname\nVale\nLund", "Vale|Lund"),
        ("First,Last\nUma,\n,Lund", "Uma|Lund"),
    ],
)
def test_a_single_name_column_is_kept_as_typed(text, names):
    assert read_roster(text.encode()) == names.split("|")


@pytest.mark.parametrize(
    ("families", "names"),
    [
        ("Vale Moss Mori", "Uma V.|Uma Mos.|Uma Mor."),
        ("Li Lin Lindt", "Uma Li|Uma Lin|Uma Lind."),
        ("O'Hara O'Dea", "Uma O'H.|Uma O'D."),
        ("Orr Orr-Vale", "Uma Orr|Uma Orr-V."),
        ("Vale Vale", "Uma V.|Uma V."),
        ("vale Voss", "Uma va.|Uma Vo."),
    ],
)
def test_namesakes_get_as_much_of_the_family_name_as_tells_them_apart(families, names):
    text = "First name,Last name\nTeo,Vale\n" + "".join(f"Uma,{family}\n" for family in families.split())
    assert read_roster(text.encode()) == ["Teo", *names.split("|")]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Ref,Result\n17,4\n18,5", "roster_no_name_column"),
        ("Id,Team,Score\n17,Red,4\n18,Blue,5", "roster_no_name_column"),
        ("Username,Password\numav,acorn\nteol,maple", "roster_no_name_column"),
        ("Parent name,Phone\nRita,555\nSam,556", "roster_no_name_column"),
        ("Student ID,Mark\nS17,4", "roster_no_name_column"),
        ("Email\numa@school.example", "roster_no_name_column"),
        ("17\n18", "roster_no_name_column"),
        ("S-017\nS-018", "roster_no_name_column"),
        ("kind,number,count\npotion,7,2", "roster_no_name_column"),
        ("Uma\tVale\tAsthma\nTeo\tLund\tNone", "roster_needs_header"),
        ("First name,Last name", "roster_empty"),
        ("Name,Age,Name\nUma,6,Rita", "roster_column_twice"),
        ("Name\n" + "a" * 61, "roster_name_too_long"),
    ],
)
def test_a_list_that_would_need_a_guess_is_refused(text, code):
    assert refusal_of(read_roster, text).code == code


@pytest.mark.parametrize(("one", "other"), [("Артём", "Артем"), ("Uma", "UMA."), ("Uma", "Ｕｍａ")])
def test_namesakes_are_found_however_they_were_typed(one, other):
    assert read_roster(f"First,Last\n{one},Vale\n{other},Moss".encode()) == [f"{one} V.", f"{other} M."]


def test_the_list_is_found_among_other_sheets():
    workbook = xlsx(
        Notes=[["Bring glue"], ["Bring string"]],
        Teachers=[["Name"], ["Rita Moss"]],
        Autumn=[["Class 2C"], [], [None, "FORENAME", "SURNAME"], [1, "Uma", "Vale"], [2, "Teo", "Lund"]],
        Spring=[["Name"], ["Teo"], ["Uma"]],
    )
    assert read_roster(workbook) == ["Uma", "Teo"]


def test_two_classes_in_one_workbook_are_named():
    refusal = refusal_of(read_roster, xlsx(Owls=[["Name"], ["Uma"]], Larks=[["Name"], ["Teo"]]))
    assert "Owls, Larks" in str(refusal)
