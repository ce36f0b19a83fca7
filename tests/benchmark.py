"""Time every command through every interface: python tests/benchmark.py [REFEREE [STOCK_PYTHON]]

REFEREE is the installed script. STOCK_PYTHON has the newest typer, rich and questionary, for the baseline:
those three as their tutorials use them, printing one small table. Figures are medians, taken in turns with it.
"""

import io
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path

import pexpect
from support import icepool_model

from referee.commands import cli, table
from referee.commands.sitting import Sitting
from referee.games.stargrunt import grammar
from referee.games.topics import topic
from referee.kept import store
from referee.parse.words import as_words

REFEREE = sys.argv[1] if len(sys.argv) > 1 else shutil.which("referee")
BASELINE = """
import questionary, typer, rich.console, rich.table
app = typer.Typer()
@app.command()
def show(number: int = 1):
    sheet = rich.table.Table("A", "B", "C", "D")
    sheet.add_row("1", "2", "3", "4")
    rich.console.Console().print(sheet)
@app.command()
def ask(): ...
app(["show"])
"""
STOCK = [sys.argv[2] if len(sys.argv) > 2 else sys.executable, "-c", BASELINE]
HEAVIEST = "elite 6 gauss-rifle 3 agl battledress --range 12 --figures 12"
LIMIT = "elite 40 gauss-rifle 8 agl battledress --range 12 --figures 40"
COLD = [
    "capture rus 447 ger hmg",
    "capture rus 447 ger hmg --json",
    "capture ger hs sherman iii dd --target vehicle --range 30 --compare",
    "ger 467 9-1 fires rus mmg at squad in woods range 5",
    "ger crew fires rus 45L at rus T-34 M41 side range 7",
    "capture ger rus 45L at rus T-34 M41 side range 7 compare",
    "capture hs captured m3 halftrack mp19",
    "capture rus 447 ger hmg sustaned",
    "seize rus squad 9-1 ger PzIVH abandoned --escort squad",
    "casualty saw d10 v d6 soft",
    f"fire {HEAVIEST}",
    f"fire {LIMIT}",
    "confidence regular/2 threat 2",
    "antiarmour elite plasma armour 2 range 20",
    "rule bog",
    "counter pak 40",
    "counter ger tank",
    "chart rus ger",
    "chart rus axis-minor",
    "chart rus axis-minor --json",
    "counter ger tank --json",
    "--help",
    "capture --help",
    "--version",
    "TAB capture rus pa",
    "TAB fire --r",
]
KEPT = [
    "capture rus 447 ger hmg",
    "capture rus 447 ger hmg --tag mg",
    "sq1 fires at sq2 range 9",
    "game status",
    "game why",
    "game undo",
    "game log --last 20",
    "game log",
]
LINES = [
    "ger 467 rus 45L",
    "1 2",
    "compare",
    "ger hs sherman iii dd range 30 vs vehicle",
    "gun1: ger crew fires rus 57LL at us M4A1 side range 9",
    "compare",
    "1 2",
    "3 4",
    "again",
    "why",
    "rus squad ger PzIVH abandoned escort squad",
    "red2: saw 8 v 4",
    "red2: reorganise medic auto",
    f"fire {HEAVIEST}",
    "auto",
    "sq1 fires at sq2 range 9",
    "sq2 confidence threat 2",
    "sq1 fires plasma at vehicle armour 2 range 9",
    "sustaned",
    "rule bog",
    "rule",
    "help capture",
    "counter pak 40",
    "chart rus ger",
    "chart rus axis-minor",
    "counter ger tank",
    "status",
    "gun1 frnt",
    "yes",
    "impact of a gauss rifle",
    "germn 468 fires captued russian mmg at sqaud in orchard rnage 7",
    "yes",
    "is that captured?",
    "why",
    "3 4",
    "oops that was 3 5",
    "yes",
    "undo",
]


def milliseconds(action):
    start = time.perf_counter()
    action()
    return (time.perf_counter() - start) * 1000


def median(action, runs=9):
    return statistics.median(milliseconds(action) for _ in range(runs))


def process(command, **env):
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    return lambda: subprocess.run(command, env=os.environ | env, check=False, **quiet)


def cold(line):
    if not line.startswith("TAB"):
        return process([REFEREE, *line.split()])
    return process([REFEREE], _REFEREE_COMPLETE="complete_bash", COMP_WORDS=line, COMP_CWORD=str(line.count(" ")))


def first_prompt():
    child = pexpect.spawn(REFEREE, env=os.environ | {"PROMPT_TOOLKIT_NO_CPR": "1"})
    took = milliseconds(lambda: child.expect("Stargrunt|SG2"))
    child.close(force=True)
    return took


def quietly(sitting, line):
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        cli.run_line(line, sitting)


def open_game(folder, entries):
    """A table whose game has that many entries, about six squads and six Guns."""
    os.environ["REFEREE_HOME"] = str(folder)
    sitting = Sitting()
    sitting.is_open, sitting.can_ask, sitting.json = True, False, True
    sitting.stand_in = store.in_memory("game")  # only while filling it
    for tag in range(6):
        quietly(sitting, f"roster sq{tag} regular/2 8 advanced-rifle partial-light saw plasma")
    for number in range(entries // 2):
        quietly(sitting, f"gun{number % 6}: ger 467 rus 45L")
        quietly(sitting, f"sq{number % 6} suppression 0")
    folder.mkdir()
    (folder / "game.sqlite").write_bytes(sitting.stand_in.db.serialize())
    sitting.stand_in, sitting.json = None, False
    sitting.take_up()
    return sitting


def main(scratch):
    os.environ["REFEREE_HOME"] = str(scratch / "none")
    print("Cold, in ms, and how many times as fast as the baseline")
    for line in COLD:
        pairs = [(milliseconds(cold(line)), milliseconds(process(STOCK))) for _ in range(21)]
        ours, stock = map(statistics.median, zip(*pairs, strict=True))
        print(f"{ours:7.0f} {stock / ours:5.2f}  {line}")
    print(f"{statistics.median(first_prompt() for _ in range(5)):7.0f}        the first prompt")

    kept, open_table = {}, {}
    table.warm_up()
    for entries in (100, 10_000):
        sitting = open_game(scratch / str(entries), entries)
        kept[entries] = [median(cold(line)) for line in KEPT]
        rounds = [[milliseconds(lambda x=line, s=sitting: quietly(s, x)) for line in LINES] for _ in range(9)]
        open_table[entries] = [statistics.median(times) for times in zip(*rounds, strict=True)]
    for title, lines, times in (("Cold with a kept game", KEPT, kept), ("At the open table", LINES, open_table)):
        print(f"\n{title}, in ms: 100 entries, 10,000 entries")
        for line, few, many in zip(lines, *times.values(), strict=True):
            print(f"{few:7.1f} {many:7.1f}  {line}")

    print("\nA script, in ms a line")
    for count in (100, 1000):
        typed = "".join(f"gun{n % 10}: ger 467 rus 45L\n" if n % 2 else "saw killed\n" for n in range(count))
        env = os.environ | {"REFEREE_HOME": str(scratch / f"script{count}")}
        script = partial(subprocess.run, [REFEREE, "--json"], input=typed.encode(), env=env, capture_output=True)
        print(f"{milliseconds(script) / count:7.1f}  {count} lines")

    facts = grammar.read(topic("fire"), as_words([HEAVIEST])).facts
    ours = median(lambda: topic("fire").rule(facts))
    model = median(lambda: icepool_model.fire([12] * 5, 4, 12, 4, 12))
    print(f"\nThe heaviest real fire, in process: {ours:.1f} ms; the icepool model: {model:.1f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
