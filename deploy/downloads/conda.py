"""Gets packages from conda-forge, with no conda installed. Run it through `tools.py`."""

import asyncio
import os
import shutil
import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import rattler
from rattler.package_streaming import download_and_extract

CHANNELS = ["conda-forge"]
# Nothing published later is taken, so that a build can be repeated. Move it on before a release.
AS_OF = datetime(2026, 12, 29, tzinfo=UTC)
# The oldest systems that the downloads are for.
SYSTEMS = {
    "win-64": {"__win": "10"},
    "linux-64": {"__unix": "0", "__linux": "4", "__glibc": "2.28"},
    "osx-arm64": {"__unix": "0", "__osx": "13"},
}


async def install(spec: str, folder: Path) -> None:
    """Ready to run on this machine."""
    here = rattler.VirtualPackage.detect()
    records = await rattler.solve(CHANNELS, [spec], virtual_packages=here, exclude_newer=AS_OF)
    await rattler.install(records, folder, show_progress=False)


async def unpack(spec: str, folder: Path, platform: Any) -> None:
    """Each package in a folder of its name. Installing would rewrite files, and so break their signatures."""
    system = [
        rattler.GenericVirtualPackage(
            rattler.PackageName(name), rattler.Version(version), rattler.BuildString("0")
        )
        for name, version in SYSTEMS[platform].items()
    ]
    records = await rattler.solve(
        CHANNELS, [spec], platforms=[platform, "noarch"], virtual_packages=system, exclude_newer=AS_OF
    )
    client = rattler.Client.default_client()
    for record in records:
        await download_and_extract(client, record.url, folder / record.name.normalized, record.sha256)


if __name__ == "__main__":
    spec, folder, platform = sys.argv[1], Path(sys.argv[2]), sys.argv[3:]
    shutil.rmtree(folder, ignore_errors=True)
    asyncio.run(unpack(spec, folder, *platform) if platform else install(spec, folder))
    os._exit(0)  # rattler's threads can crash an interpreter that is shutting down
