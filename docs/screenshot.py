"""Draw the README's picture from real rulings: python docs/screenshot.py"""

import io
import os
import re
import tempfile
from contextlib import redirect_stdout
from pathlib import Path

from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

from referee import cli

LINES = ("capture ger 467 rus 45L", "casualty saw --impact 8 --armour 4")

picture = Console(record=True, width=80, file=io.StringIO())
with tempfile.TemporaryDirectory() as home:
    os.environ.update(REFEREE_HOME=home, COLUMNS="80", FORCE_COLOR="1", TERM="xterm")
    for line in LINES:
        with redirect_stdout(io.StringIO()) as ruling:
            cli.run(line.split())
        picture.print(Text(f"$ referee {line}"), Text.from_ansi(ruling.getvalue()), sep="\n")

svg = picture.export_svg(title="referee", theme=MONOKAI, unique_id="ruling")
# The reader's own monospace font will do, so the picture fetches nothing.
svg = re.sub(r"\s*@font-face \{.*?\}|<!--.*?-->", "", svg, flags=re.DOTALL)
Path(__file__).with_name("ruling.svg").write_text(svg, "utf-8")
