import shutil
import sys

from downloads import linux, macos, windows
from downloads.tools import BUILD, DIST

MOST_BYTES = 50_000_000
BUILDERS = {"windows": windows.build, "linux": linux.build, "macos": macos.build}

if __name__ == "__main__":
    work = BUILD / sys.argv[1]
    shutil.rmtree(work, ignore_errors=True)
    work.mkdir(parents=True)
    DIST.mkdir(exist_ok=True)
    for download in BUILDERS[sys.argv[1]](work):
        size = download.stat().st_size
        print(f"{download}: {size / 1e6:.1f} MB", flush=True)
        if size > MOST_BYTES:
            sys.exit(f"That is more than the {MOST_BYTES / 1e6:.0f} MB that a download may be.")
    shutil.rmtree(work)
