"""Installs Potion Rush if need be, and runs it. Arguments go to the `potion-rush` command."""

import os
import sys

from environment import PYTHON, install, run

if __name__ == "__main__":
    install()
    command = [str(PYTHON), "-m", "potion_server", *sys.argv[1:]]
    if sys.platform == "win32":
        sys.exit(run(*command))
    # The server takes this process's place, so that signals reach it.
    os.execv(PYTHON, command)
