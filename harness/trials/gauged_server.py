"""The `potion-rush` command, with a thread that counts what is alive inside it when it is asked to."""

import asyncio
import gc
import json
import os
import threading
import time
from itertools import chain
from operator import call
from pathlib import Path

from potion_server import cli
from potion_server.room import registry
from potion_server.room.room import Room
from potion_server.table.link import Link
from potion_server.table.table import Table
from potion_server.words.lists import listed

QUESTION, ANSWER = "gauge.question", "gauge.json"


def count():
    # All in C, so no other thread runs meanwhile: a half-built tuple could not grow while it is held, and
    # the server would freeze the objects out of sight again.
    steps = map(call, (gc.unfreeze, gc.get_objects))
    gc.unfreeze()
    gc.collect()
    kinds = list(map(type, chain.from_iterable(filter(None, steps))))
    counted = {"tasks": asyncio.Task, "rooms": Room, "tables": Table, "links": Link}
    return {name: kinds.count(kind) for name, kind in counted.items()} | {"objects": len(kinds)}


def answer_questions(folder):
    while True:
        if (folder / QUESTION).exists():
            (folder / ANSWER).write_text(json.dumps(count()))
            (folder / QUESTION).unlink()
        time.sleep(0.05)


def main():
    # The first report that lists something loads Babel's data for good, and play decides when that is.
    listed("en", "ab")
    registry.PUT_AWAY_AFTER_MS = int(os.environ["SOAK_PUT_AWAY_MS"])
    threading.Thread(target=answer_questions, args=[Path(os.environ["SOAK_FOLDER"])], daemon=True).start()
    cli.main()


if __name__ == "__main__":
    main()
