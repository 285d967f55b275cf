import os

import pytest


def need(present, what):
    """Skips a test that needs a tool which is not installed. In CI every tool must be there."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
