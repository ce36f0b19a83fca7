"""The help pages. A topic's words and options come from its questions, so they cannot go out of date."""

from rich.console import RenderableType

from referee.games import TOPICS, topic
from referee.terminal import lines, narrow, say, table, text
from rulesets.questions import Option
from rulesets.topic import Topic

Rows = list[tuple[str, str]]

# For each command: what it answers, examples, and what its questions cannot say.
PAGES: dict[str, tuple[str, list[str], Rows]] = {
    "": (
        "A referee for ASL captured equipment (A21) and Stargrunt II casualties.",
        ["", "capture ger 467 rus 45L", "casualty saw --impact 8 --armour 4", "capture --help"],
        [
            ("(nothing)", "Open the table: be guided, or type lines"),
            ("capture", "ASL: the numbers when a unit uses a weapon, Gun or vehicle"),
            ("seize", "ASL: whether a unit can take it, and on what roll"),
            ("casualty", "Stargrunt: what becomes of a gunner and his weapon"),
            ("fire", "Stargrunt: a squad's fire, from range to casualties"),
            ("reorganise", "Stargrunt: treat a tagged squad and recover its weapons"),
            ("rule", "Look up a rule by its number or a word"),
            ("counter", "Look up a counter, printed and captured"),
            ("chart", "One nation's SW and Guns in another's hands"),
            ("game", "The kept game: status, log, undo, house, new, open"),
            (
                "At the table",
                "Leave out the command. Add to the last ruling with a word (intensive, not "
                "pinned) or with dice (2 6). A tag (red2:) at the start keeps it apart. Also: status, undo, quit.",
            ),
            ("Also", "--version, --install-completion"),
        ],
    ),
    "capture": (
        "ASL: the numbers when this unit uses that weapon, Gun or vehicle.",
        [
            "capture rus 447 ger hmg",
            "capture ger 467 rus 45L --target vehicle --range 7 --roll 2,6",
            "capture rus hs ger PzIVH --start 4",
            "capture ger rus 45L --compare",
        ],
        [
            ("Order", "Any, but a nationality describes the thing after it."),
            ("Unit", "By size, or as 467, 4-6-7, 9-1"),
            ("Counter", "hmg, 50 mortar, 45L, pak 40, T-34/85, panther; or gun, tank, truck"),
            ("Printed", "B11, X10, rof2, mp13, circled, red-mp, open-topped: correct a counter, or stand in for one"),
        ],
    ),
    "seize": (
        "ASL: whether this unit can take that weapon, Gun or vehicle, and on what roll.",
        ["seize rus squad ger hmg night --roll 4", "seize rus squad 9-1 ger PzIVH abandoned --escort squad"],
        [
            ("Order", "Any, but a nationality describes the thing after it."),
            ("Unit", "By size, or as 467, 4-6-7, 9-1; one SMC may join"),
            ("Counter", "hmg, pak 40, PzIVH, opel blitz; or gun, tank, truck, with open-topped or unarmoured"),
        ],
    ),
    "casualty": (
        "Stargrunt II: what becomes of a gunner who is hit, and of his weapon. Enter at any step. The weapon's "
        "recovery is a house rule by Adrian Johnson and Thomas Barclay.",
        ["casualty saw 8 v 4", "casualty saw wounded medic --treatment 1 --salvage 4", "casualty plasma d10 v d6 soft"],
        [],
    ),
    "fire": (
        "Stargrunt II: a squad's fire, as far as the dice given.",
        [
            "fire regular 5 advanced-rifle saw partial-light soft --range 9 --figures 8",
            "fire veteran 4 smg battledress --range 6 --roll 7,9 --range-roll 2",
            "fire elite 6 gauss-rifle full-light --range 20 --figures 6 --gunner 2=saw auto",
        ],
        [("Counts", "A number counts what follows it: 5 advanced-rifle, 2 saw, 8 figures")],
    ),
    "reorganise": (
        "Stargrunt II: treat all of a squad's waiting casualties, roll for their weapons, and hand those out.",
        ["casualty saw wounded --tag red2", "reorganise medic --tag red2 --treatment 1 --salvage 5"],
        [],
    ),
    "rule": (
        "A rule in a few sentences, with our reading of it.",
        ["rule A21.13", "rule bog", "rule medic"],
        [("(nothing)", "List every rule"), ("--json", "Print JSON")],
    ),
    "counter": (
        "Printed values beside captured ones, for every counter that fits.",
        ["counter pak 40", "counter rus t-34"],
        [("--json", "Print JSON")],
    ),
    "chart": (
        "The second nation's SW and Guns in the hands of the first, for each kind of user.",
        ["chart rus ger", "chart ger rus --html sheet.html"],
        [
            ("--date", "The scenario's date"),
            ("--html FILE", "Write a sheet to print"),
            ("--force", "Replace FILE if it exists"),
            ("--json", "Print JSON"),
        ],
    ),
    "game": (
        "The kept game: everything ruled at the open table, and each ruling with --tag.",
        [
            "game status",
            "game log --markdown report.md",
            "game house capture-drm=off",
            "game house waive brit ita 75/27",
        ],
        [
            ("status", "What is live, with the next step for each (--json)"),
            ("log", "The rulings as they were given (--json, --last N, --markdown [FILE], --force)"),
            ("undo", "Take back the last entry"),
            ("house", "List the house rules; set NAME=on or NAME=off; or waive or unwaive a counter's penalty"),
            ("new [NAME]", "Start another game. No game is ever overwritten"),
            ("open [NAME]", "Go back to a game, or list them"),
        ],
    ),
}
COMMON = [
    ("--tag red2", "Keep the ruling in the game"),
    ("--seed 1", "Repeat what auto rolls"),
    ("--json", "Print JSON"),
]


def show_help(command: str) -> None:
    about, examples, rows = PAGES.get(command, PAGES[""])
    parts: list[RenderableType] = [lines(text(f"referee {example}".strip(), "cyan") for example in examples), "", about]
    if command in TOPICS:
        here = topic(command)
        options = [(f"--{q.name} {q.example}", q.prompt) for q in here.options.values()]
        parts += ["", _rows([*rows, ("Words", _words(here))]), "", _rows(options + COMMON)]
        parts += ["", "Any roll takes auto. What is missing is asked for."]
    else:
        parts += ["", _rows(rows)]
    say(*parts)


def _words(here: Topic) -> str:
    groups = ([a.word for a in q.answers] for q in here.questions if q.prompt and not isinstance(q, Option))
    return "; ".join(dict.fromkeys(", ".join(group) for group in groups if group))


def _rows(rows: Rows) -> RenderableType:
    if narrow():
        return lines(text(name, "bold") + text(f"  {about}") for name, about in rows)
    return table([text(name, "bold"), about] for name, about in rows)
