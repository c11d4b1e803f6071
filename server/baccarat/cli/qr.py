"""A QR code in a terminal."""

import io
import sys

import segno
from rich.console import Console
from rich.text import Text

# These two colours are outside the sixteen colours that a terminal's theme changes.
_DARK, _LIGHT = "color(16)", "color(231)"
_BORDER = 2


def print_qr(url: str) -> None:
    """Print the code dark on light in any terminal. NO_COLOR is ignored, since scanning needs the colours."""
    code = segno.make_qr(url)
    console = Console(force_terminal=True, color_system="256", no_color=False, soft_wrap=True)
    try:
        "▀▄█".encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        for row in code.matrix_iter(border=_BORDER):
            console.print(Text.assemble(*(("  ", f"on {_DARK if dark else _LIGHT}") for dark in row)))
    else:
        # segno draws the light modules, and leaves the dark ones to the background.
        blocks = io.StringIO()
        code.terminal(blocks, compact=True, border=_BORDER)
        for line in blocks.getvalue().splitlines():
            console.print(Text(line, f"{_LIGHT} on {_DARK}"))
    print()
