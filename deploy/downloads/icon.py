"""The program's icon, drawn from the pages' own."""

from io import BytesIO
from pathlib import Path

from PIL import Image
from resvg_py import svg_to_bytes

from potion_client import STATIC


def write(file: Path) -> Path:
    """Its suffix names the format: .ico, .icns or .png."""
    drawing = svg_to_bytes(svg_path=str(STATIC / "art" / "favicon.svg"), width=1024, height=1024)
    Image.open(BytesIO(bytes(drawing))).save(file)
    return file
