"""The one file of pinned versions, against the ranges in pyproject.toml."""

import tomllib
from itertools import chain
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]


def test_every_library_is_pinned_within_its_range_and_to_no_address():
    lines = (ROOT / "deploy" / "constraints.txt").read_text().splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    assert [pin for pin in pins if pin.url or [each.operator for each in pin.specifier] != ["=="]] == []
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for wanted in map(
        Requirement, chain(project["dependencies"], *project["optional-dependencies"].values())
    ):
        name = canonicalize_name(wanted.name)
        pinned = [each.version for pin in pins if pin.name == name for each in pin.specifier]
        is_met = pinned and all(version in wanted.specifier for version in pinned)
        assert is_met or name == project["name"], f"{wanted}: run python3 deploy/pin.py"
