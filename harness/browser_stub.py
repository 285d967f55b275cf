"""Stands in for the teacher's default browser, and notes each address that it is asked to open."""

import asyncio
import sys
from pathlib import Path

from harness.process import READY_WITHIN_S


class BrowserStub:
    """Give `command` to a server as its BROWSER variable."""

    def __init__(self, folder, windows=sys.platform == "win32"):
        self._opened, self._taken = Path(folder, "opened"), 0
        self._opened.touch()
        script = Path(folder, "browser.cmd" if windows else "browser")
        script.write_text(
            '@>>"%~dp0opened" echo %*\r\n' if windows else '#!/bin/sh\necho "$1" >>"${0%/*}/opened"\n'
        )
        script.chmod(0o700)
        self.command = str(script)

    async def next_address(self):
        async with asyncio.timeout(READY_WITHIN_S):
            while len(lines := self._opened.read_text().split("\n")[:-1]) <= self._taken:
                await asyncio.sleep(0.02)
        self._taken += 1
        return lines[self._taken - 1].strip(' "')
