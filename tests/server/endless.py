"""A job for a worker, in a module that is quick to import."""

import os
import time
from pathlib import Path


def work_for_ever(upload, language):
    """The upload names the file in which it leaves its process's id."""
    note = Path(f"{upload.decode()}.partial")
    note.write_text(str(os.getpid()))
    note.replace(upload.decode())
    time.sleep(600)
