import shutil
import stat
import sys
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from potion_server.cli import main
from potion_server.storage.backups import back_up, restore
from potion_server.storage.database import FILE_NAME, Database, checked_format
from potion_server.storage.migrating import known_formats
from potion_server.words.refusal import Refusal
from tests.server.test_formats import FORMATS, assert_opens_whole
from tests.support.disks import files_holding
from tests.support.server import running_server


@pytest.fixture
async def crashed(server, tmp_path):
    """A data folder as a crash leaves it, with a class that is only in its log."""
    await server.room(name="Hedgehogs")
    folder = shutil.copytree(tmp_path / "data", tmp_path / "crashed")
    assert files_holding(folder, "Hedgehogs") == [f"{FILE_NAME}-wal"]
    return folder


def holds_the_class(path, scratch):
    back_up(path, scratch)
    return b"Hedgehogs" in scratch.read_bytes()


async def test_an_old_backup_is_restored_over_a_crashed_database_which_is_kept_until_an_erase(
    crashed, tmp_path, clock
):
    backup = shutil.copy(FORMATS / "0001.sqlite3", tmp_path / "backup")
    result = CliRunner().invoke(main, ["restore", str(backup), "--data", str(crashed)])
    kept = crashed / "potion-rush.replaced-1.sqlite3"
    assert (result.exit_code, str(kept) in result.output) == (0, True)
    assert backup.read_bytes() == (FORMATS / "0001.sqlite3").read_bytes()
    assert holds_the_class(kept, tmp_path / "scratch")
    assert restore(backup, crashed / FILE_NAME) == crashed / "potion-rush.replaced-2.sqlite3"
    async with running_server(crashed, clock) as server:
        await assert_opens_whole(server)
        await (await server.room()).api("DELETE")
        assert list(crashed.glob("*replaced*")) == []


def test_a_backup_is_restored_over_a_damaged_database_and_into_a_new_folder(tmp_path):
    backup, damaged = FORMATS / "0002.sqlite3", tmp_path / FILE_NAME
    damaged.write_bytes(b"\xff" * 5000)
    assert restore(backup, damaged).read_bytes() == b"\xff" * 5000
    assert restore(backup, tmp_path / "new" / FILE_NAME) is None
    assert checked_format(damaged) == checked_format(tmp_path / "new" / FILE_NAME) == known_formats()[-1]


async def test_a_restore_that_is_refused_or_fails_loses_nothing(crashed, tmp_path, monkeypatch):
    good, live = FORMATS / "0002.sqlite3", crashed / FILE_NAME
    (tmp_path / "cut").write_bytes(good.read_bytes()[:10_000])
    for backup, place, cause in (
        (tmp_path / "cut", live, "is damaged"),
        (tmp_path / "absent", live, "is missing"),
        (good, tmp_path / "data" / FILE_NAME, "is running"),
    ):
        with pytest.raises(Refusal, match=cause):
            restore(backup, place)

    replace = Path.replace
    for failing in (FILE_NAME, "potion-rush.restoring.sqlite3"):

        def fail(path, target, failing=failing):
            if path.name == failing:
                raise OSError("No space left on device")
            return replace(path, target)

        monkeypatch.setattr(Path, "replace", fail)
        with pytest.raises(Refusal, match="nothing was changed: No space"):
            restore(good, live)
        assert list(crashed.glob("potion-rush.re[ps]*")) == []
    monkeypatch.undo()
    assert holds_the_class(live, tmp_path / "scratch")


@pytest.mark.skipif(sys.platform == "win32", reason="a file there takes the rights of its folder")
def test_only_its_owner_can_read_the_database_or_a_backup(tmp_path):
    with closing(Database(tmp_path / FILE_NAME)):
        back_up(tmp_path / FILE_NAME, tmp_path / "backup")
        for name in (FILE_NAME, f"{FILE_NAME}-wal", "backup"):
            assert stat.S_IMODE((tmp_path / name).stat().st_mode) == 0o600
