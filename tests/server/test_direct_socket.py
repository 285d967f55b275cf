import pytest

from potion_server.web import direct_socket
from tests.support.server import running_server


@pytest.mark.parametrize("tested", [("",), ()], ids=["short cut", "another uvicorn"])
async def test_frames_of_every_size_pass_in_order_either_way(tested, monkeypatch, tmp_path, clock):
    monkeypatch.setattr(direct_socket, "TESTED_UVICORN", tested)
    async with running_server(tmp_path, clock) as server:
        room = await server.staged_room("7/2 9/2", "4 3 1")
        mia = await room.connect()
        await mia.send("join", protocol=1)
        assert await mia.move("pass") == "refused not_playing"
        (link,) = server.services.registry.loaded[room.code].holders
        assert (link.write_at_once is not None) == bool(tested)

        await room.start(mia, cards=2)
        assert await mia.shout(7, "4 3") == "brewed"
        sizes = [*range(100, 130), 70_000, 65_000, 1]
        for size in sizes:
            link.send({"type": "filler", "text": "x" * size})
        await mia.next("filler", len(sizes) - 1)
        assert [len(message["text"]) for message in mia.of_type("filler")] == sizes
