"""Records what a release promises: `python -m tests.released.record`.

Run it only on the commit that is released, once the tests pass with the fixtures of the release before.
"""

import asyncio
import json
import tempfile
from pathlib import Path

from tests.released import engine_names, shapes
from tests.released.lesson import hear_a_lesson
from tests.support.clock import MovableClock
from tests.support.server import running_server


async def record_shapes():
    with tempfile.TemporaryDirectory() as folder:
        async with running_server(Path(folder), MovableClock()) as server:
            return shapes.shapes_of(await hear_a_lesson(server))


def main():
    # A name that has become a re-export is no longer found where it was defined, but is still promised.
    earlier = engine_names.FIXTURE.read_text("utf-8").splitlines() if engine_names.FIXTURE.exists() else []
    names = {line.partition("(")[0]: line for line in (*earlier, *engine_names.public_names())}
    engine_names.FIXTURE.write_text("".join(f"{names[path]}\n" for path in sorted(names)), "utf-8")
    shapes.FIXTURE.write_text(json.dumps(asyncio.run(record_shapes()), indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    main()
