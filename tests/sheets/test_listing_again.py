"""Giving a class list again: nobody is added twice, and nobody gets another's history."""

from dataclasses import replace

import pytest

from potion_server.protocol.class_lists import CheckedList, CheckedRow
from potion_server.protocol.requests import ChildChange
from potion_server.protocol.settings import Settings
from potion_server.room.changes.children import change_child
from potion_server.room.changes.listing import add_listed, save_checked
from potion_server.room.list_preview import compare
from potion_server.room.roster import Roster
from potion_server.sheets.rosters import read_for_preview
from potion_server.words.refusal import Refusal


def class_of(*names, **fields):
    """Children with no key, as are those who joined by picture or were listed by an earlier release."""
    roster = Roster(name="", settings=Settings(), active_at=0)
    for name in names:
        roster = roster.with_players(replace(roster.new_player(name), **fields))
    return roster


def columns(*children):
    return "\n".join(["First;Last", *(child.replace(" ", ";") for child in children)])


def preview(roster, text):
    return compare(read_for_preview(text.encode()).names, list(roster.children.values()))


def found(roster, text):
    """Each row's name with its child's id, and for each child in doubt the rows that might be hers."""
    rows, children = preview(roster, text)
    return [(row.name, row.player) for row in rows], {
        each.id: [*each.maybe] for each in children if each.maybe
    }


def given(roster, text, corrected=None):
    rows, children = preview(roster, text)
    assert not any(child.maybe for child in children)
    checked = [CheckedRow((corrected or {}).get(row.name, row.name), row.key, row.player) for row in rows]
    return save_checked(roster, CheckedList(checked, roster.next_player))


def names(roster):
    return [child.name for child in roster.children.values()]


def test_a_namesake_arrives_and_another_leaves():
    roster = given(class_of(), columns("Uma Vale", "Teo Lund"))
    roster = given(roster, columns("Uma Moss", "Teo Lund", "Uma Vale"))
    assert names(roster) == ["Uma V.", "Teo", "Uma M."]
    roster = given(roster, columns("Uma Mori", "Uma Moss", "Teo Lund", "Uma Vale"))
    assert names(roster) == ["Uma V.", "Teo", "Uma Mos.", "Uma Mor."]
    assert names(given(roster, columns("Uma Moss", "Teo Lund"))) == ["Uma V.", "Teo", "Uma", "Uma Mor."]


def test_a_namesake_who_comes_as_the_other_goes_is_a_new_child():
    roster = given(given(class_of(), columns("Uma Vale")), columns("Uma Moss"))
    assert names(roster) == names(given(roster, columns("Uma Moss"))) == ["Uma", "Uma M."]
    gone = change_child(given(class_of(), columns("Uma Vale")), 1, ChildChange(removed=True))
    assert found(gone, columns("Uma Moss")) == ([("Uma", None)], {})


@pytest.mark.parametrize("text", ["Uma\nTeo", columns("Uma Vale", "Teo Lund")])
def test_a_name_that_the_teacher_changed_or_corrected_stays_hers(text):
    roster = change_child(given(class_of(), text, {"Teo": "Theo"}), 1, ChildChange(name="Umi"))
    for again in (text, "Umi\nTheo", text, columns("Umi Vale", "Theo Lund")):
        roster = given(roster, again)
        assert names(roster) == ["Umi", "Theo"]


def test_a_renamed_child_is_not_taken_for_a_newcomer_with_her_new_name():
    roster = change_child(given(class_of(), "Uma"), 1, ChildChange(name="Kit"))
    assert found(roster, "Kit\nUma") == ([("Kit", None), ("Kit", 1)], {})


def test_a_child_with_no_key_is_found_after_a_rename():
    roster = change_child(class_of("Uma", listed=True), 1, ChildChange(name="Umi"))
    assert found(roster, columns("Uma Vale")) == ([("Umi", 1)], {})


def test_a_name_that_gains_its_accent_is_the_same_child():
    assert found(given(class_of(), "Chloe\nUma"), "Chloé\nUma") == ([("Chloé", 1), ("Uma", 2)], {})


def test_the_list_may_come_in_another_form():
    roster = given(class_of(), columns("Uma Vale", "Пётр Зуев"))
    roster = given(roster, "VALE, Uma\nЗуев Петр")
    assert names(given(roster, columns("Uma Vale", "Пётр Зуев"))) == ["Uma", "Пётр"]
    assert found(roster, "First;Last;Known as\nUma;Vale;Umi") == ([("Umi", 1)], {})


@pytest.mark.parametrize(
    "text", ["Lee Kim\nKim Lee\nUma\nUma", columns("Lee Kim", "Kim Lee", *["Uma Vale"] * 2)]
)
def test_children_whose_names_are_alike_keep_their_places(text):
    rows, doubts = found(given(class_of(), text), text)
    assert ([id for _, id in rows], doubts) == ([1, 2, 3, 4], {})


@pytest.mark.parametrize(
    ("known", "text", "rows", "doubts"),
    [
        (["Uma"], columns("Uma Vale"), [("Uma", 1)], {}),
        (["Uma V.", "Uma M."], columns("Uma Moss"), [("Uma", 2)], {}),
        (["Uma", "Uma M."], columns("Uma Moss"), [("Uma M.", 2)], {}),
        (["Uma", "Uma M"], columns("Uma Moss", "Uma Vale"), [("Uma M.", 2), ("Uma V.", 1)], {}),
        (["Uma V."], columns("Uma Moss"), [("Uma", None)], {}),
        (["Child 1"], "Child 10", [("Child 10", None)], {}),
        (["Uma"], columns("Uma Moss", "Uma Vale"), [("Uma M.", None), ("Uma V.", None)], {1: [0, 1]}),
        (["Uma M."], columns("Uma Moss", "Uma Mori"), [("Uma Mos.", None), ("Uma Mor.", None)], {1: [0, 1]}),
        (["Uma V.", "Uma M."], "Uma", [("Uma", None)], {1: [0], 2: [0]}),
        (["Uma", "Uma"], "Uma", [("Uma", None)], {1: [0], 2: [0]}),
        (["Глеб"], "Зуев Глеб Ильич", [("Зуев Глеб Ильич", None)], {1: [0]}),
    ],
)
def test_children_with_no_key_are_found_by_name_or_asked_about(known, text, rows, doubts):
    assert found(class_of(*known, listed=True), text) == (rows, doubts)


def test_a_child_who_joined_by_picture_and_was_named_becomes_listed():
    roster = class_of("", "", provisional=True, table=1)
    roster = given(roster.with_players(replace(roster.player(2), name="uma")), columns("Uma Vale"))
    assert [(p.name, p.listed, p.provisional, p.table) for p in roster.players.values()] == [
        ("", False, True, 1),
        ("Uma", True, False, 1),
    ]


def test_a_removed_child_comes_back_without_a_table():
    child = given(class_of("Uma", removed=True, table=2), "Uma").player(1)
    assert (child.removed, child.table) == (False, None)


def test_a_row_that_is_left_out_knows_the_child_who_was_made_from_it():
    roster = given(class_of(), "Uma\nMiss Lee")
    rows, _ = preview(roster, "Uma\nMiss Lee")
    assert [(row.player, row.left_out) for row in rows] == [(1, None), (2, "adult")]


def test_saving_twice_adds_nobody_twice():
    rows, _ = preview(class_of(), "Uma\nUma\nTeo")
    checked = CheckedList([*(CheckedRow(row.name + "!", row.key) for row in rows), CheckedRow("Kit")], 1)
    once = save_checked(class_of(), checked)
    assert (len(once.players), save_checked(once, checked)) == (4, once)


@pytest.mark.parametrize(
    ("checked", "code"),
    [
        (CheckedList([CheckedRow("Uma", player=9)], 2), "roster_changed"),
        (CheckedList([CheckedRow("Uma", player=1)], 2, remove=[1]), "bad_body"),
        (CheckedList([CheckedRow("Teo", key="anything")], 2), "bad_body"),
        (CheckedList([CheckedRow("Teo", key=":" + "a" * 61)], 2), "name_too_long"),
        (CheckedList([CheckedRow("Teo")] * 48, 2), "too_few_pictures"),
    ],
)
def test_a_checked_list_that_makes_no_sense_is_refused(checked, code):
    with pytest.raises(Refusal) as raised:
        save_checked(class_of("Uma"), checked)
    assert raised.value.code == code


@pytest.mark.parametrize(
    ("first", "second", "after"),
    [
        ("Uma|Teo", "Uma V.|Teo|Uma M.", "Uma|Teo|Uma M."),
        ("Teo|Uma", "Uma M.|Teo|Uma V.", "Teo|Uma|Uma M."),
        ("Uma V.|Uma M.", "Uma", "Uma V.|Uma M."),
        ("Uma M.|Uma V.", "Uma Mos.|Uma V.|Uma Mor.", "Uma M.|Uma V.|Uma Mor."),
        ("Uma", "Uma M.", "Uma|Uma M."),
        ("Uma Marie", "Uma", "Uma Marie|Uma"),
    ],
)
def test_a_script_that_gives_only_names_adds_nobody_twice_and_renames_nobody(first, second, after):
    roster = add_listed(add_listed(class_of(), first.split("|")), second.split("|"))
    assert names(roster) == names(add_listed(roster, second.split("|"))) == after.split("|")


def test_a_script_finds_a_renamed_child():
    roster = change_child(add_listed(class_of(), ["Uma"]), 1, ChildChange(name="Umi"))
    assert names(add_listed(roster, ["Uma"])) == names(add_listed(roster, ["Umi"])) == ["Umi"]


async def test_the_routes_keep_the_name_shown_and_nothing_else(server, tmp_path):
    room = await server.room()

    async def give(text, remove=()):
        answer = await server.http.post(f"{room.path}/roster/preview", content=text)
        assert "Valentine" not in answer.text
        assert "acorn" not in answer.text
        rows = [{field: row[field] for field in ("name", "key", "player")} for row in answer.json()["rows"]]
        body = {"rows": rows, "remove": remove, "next_player": answer.json()["next_player"]}
        return await room.api("POST", "/roster/checked", body)

    header = "First;Last;Password\n"
    assert await give(header + "Uma;Valentine;acorn\nTeo;Lund;") == {"added": 2, "renamed": 0, "removed": 0}
    saved = await give(header + "Uma;Moss;\nUma;Valentine;acorn", remove=[2])
    assert saved == {"added": 1, "renamed": 1, "removed": 1}
    players = {each["id"]: each["name"] for each in (await room.api("GET"))["players"]}
    assert players == {1: "Uma V.", 3: "Uma M."}
    kept = b"".join(path.read_bytes() for path in (tmp_path / "data").iterdir()).lower()
    assert b"uma v." in kept
    assert b"valentine" not in kept
    assert b"acorn" not in kept

    path, russian = f"{room.path}/roster/preview", {"accept-language": "ru"}
    answer = (await server.http.post(path, content="Id;Team\n1;Red", headers=russian)).json()
    assert (answer["rows"], answer["sources"][0]["heading"]) == ([], "Team")
    assert "Имя" in answer["problem"]
    assert (await server.stranger.post(path, content="Uma")).status_code == 401
