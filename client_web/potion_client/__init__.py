"""The pages, their art and the text catalogues, shipped as package data."""

from pathlib import Path

_ROOT = Path(__file__).parent
STATIC = _ROOT / "static"
PAGES = _ROOT / "pages"
LOCALES = _ROOT / "locales"
