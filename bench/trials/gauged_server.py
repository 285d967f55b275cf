"""The `potion-rush` command, with a thread that counts what is alive inside it when it is asked to."""

import asyncio
import gc
import json
import os
import threading
import time
from pathlib import Path

from potion_server import cli
from potion_server.play import registry
from potion_server.play.link import Link
from potion_server.play.room import Room
from potion_server.play.table import Table

QUESTION, ANSWER = "gauge.question", "gauge.json"


def count():
    gc.collect()
    objects = gc.get_objects()
    return {
        "tasks": sum(type(each) is asyncio.Task and not each.done() for each in objects),
        "rooms": sum(type(each) is Room for each in objects),
        "tables": sum(type(each) is Table for each in objects),
        "links": sum(type(each) is Link for each in objects),
        "objects": len(objects),
    }


def answer_questions(folder):
    while True:
        if (folder / QUESTION).exists():
            (folder / ANSWER).write_text(json.dumps(count()))
            (folder / QUESTION).unlink()
        time.sleep(0.05)


def main():
    registry.PUT_AWAY_AFTER_MS = int(os.environ["SOAK_PUT_AWAY_MS"])
    threading.Thread(target=answer_questions, args=[Path(os.environ["SOAK_FOLDER"])], daemon=True).start()
    cli.main()


if __name__ == "__main__":
    main()
