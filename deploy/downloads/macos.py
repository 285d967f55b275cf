"""An app for Macs with Apple silicon. It has never been run."""

import plistlib
from collections.abc import Iterator
from pathlib import Path

from downloads import icon, licences, runtime
from downloads.tools import DIST, HERE

_ABOUT = {
    "CFBundleExecutable": "PotionRush",
    "CFBundleIconFile": "icon.icns",
    "CFBundleIdentifier": "potion-rush.server",
    "CFBundleName": "Potion Rush",
    "CFBundlePackageType": "APPL",
    "CFBundleShortVersionString": runtime.VERSION,
    "CFBundleVersion": runtime.VERSION,
    "LSMinimumSystemVersion": "13.0",
    # Or macOS takes an app that begins with a script for an Intel one, and asks for Rosetta.
    "LSArchitecturePriority": ["arm64"],
    "LSUIElement": True,  # it has no window, so no place in the Dock
    "NSLocalNetworkUsageDescription": "The children's tablets connect to this computer to play.",
}


def build(work: Path) -> Iterator[Path]:
    app, packages = work / "Potion Rush.app", runtime.python_packages("osx-arm64")
    resources, launcher = app / "Contents" / "Resources", app / "Contents" / "MacOS" / "PotionRush"
    inside = resources / "runtime"  # an app is always replaced whole
    runtime.add_unix_python(inside, packages)
    runtime.add_libraries(inside, "aarch64-apple-darwin")
    licences.write(resources, packages.values(), inside / runtime.LIBRARIES)
    icon.write(resources / "icon.icns")
    (app / "Contents" / "Info.plist").write_bytes(plistlib.dumps(_ABOUT))
    launcher.parent.mkdir()
    launcher.write_bytes((HERE / "launch_macos.sh").read_bytes())
    launcher.chmod(0o755)
    yield runtime.pack_tar(app, DIST / "potion-rush-macos-untested.tar.xz")
