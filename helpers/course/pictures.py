"""The pictures that a refreshed notebook stores: all small, with a still of each live figure."""

import base64
import io
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from PIL import Image

from helpers._mime import VEGA
from helpers.course import converter

PNG = "image/png"


def still(spec: dict[str, Any]) -> bytes:
    """A live figure as it starts, at twice its size, for GitHub and for print."""
    from matplotlib import get_data_path

    vl_convert = converter.loaded()
    vl_convert.register_font_directory(str(Path(get_data_path(), "fonts", "ttf")))
    return vl_convert.vega_to_png(spec, scale=2, allowed_base_urls=[])


def with_palette(picture: Image.Image) -> str:
    """A picture in 256 colours, which takes a third of the room and looks the same."""
    file = io.BytesIO()
    flat = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    flat.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE).save(file, "png", optimize=True)
    return base64.b64encode(file.getvalue()).decode()


def store(notebook: NotebookNode) -> None:
    for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
        data = output.get("data", {})
        if VEGA in data:
            picture = Image.open(io.BytesIO(still(data[VEGA])))
            output.metadata[PNG] = {"width": picture.width // 2, "height": picture.height // 2}
            data[PNG] = with_palette(picture)
        elif data.get("text/plain", "").startswith("<Figure") and PNG in data:  # not a photograph
            data[PNG] = with_palette(Image.open(io.BytesIO(base64.b64decode(data[PNG]))))
