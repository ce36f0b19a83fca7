"""p.10, p.20: losing the leader, and the threat of the confidence test that casualties call for."""

from rulesets.questions import Answer, Question
from rulesets.stargrunt.squad import Figure, Squad, Threat

MOTIVATIONS = ("low", "medium", "high")
# fmt: off
CAUSES = {
    #                                        Low  Medium  High
    "first suppressed":                     (2,   1,      None),
    "casualties":                           (2,   1,      None),
    "casualties outnumber the survivors":   (4,   3,      1),
    "the leader is a casualty":             (4,   3,      2),
}
ADDITIONS = {
    "under artillery or air attack":        (2,   1,      0),
    "each untreated casualty":              (1,   0,      0),
    "wounded abandoned":                    (3,   2,      1),
}
# fmt: on
CAUSE: Question[tuple[str, ...]] = Question(
    "cause",
    "What calls for the test?",
    Answer(("first suppressed",), "first-suppressed first-suppression first-time-suppressed"),
    Answer(("casualties",), "casualties casualty first-casualties first-casualty"),
    Answer(("casualties outnumber the survivors",), "heavy-casualties more-casualties-than-survivors"),
    Answer(("the leader is a casualty",), "leader-casualty leader-down leader-killed leader-dead leader-wounded"),
    default=(),
    many=True,
)
SUCCESSION = ("second", "rifleman", "sniper", "medic")


def threat(squad: Squad, causes: list[str], bombarded: bool = False) -> Threat | None:
    """The highest cause, plus every addition. None if no cause calls for a test at this motivation."""
    column = MOTIVATIONS.index(squad.motivation)
    levels = {cause: level for cause in causes if (level := CAUSES[cause][column]) is not None}
    if not levels:
        return None
    cause = max(reversed(levels), key=levels.__getitem__)
    times = (bombarded, squad.number_of("wounded"), squad.abandoned_wounded)
    added = {name: row[column] * count for (name, row), count in zip(ADDITIONS.items(), times, strict=True)}
    parts = [f"{levels[cause]}, {cause}", *(f"+{level} for {name}" for name, level in added.items() if level)]
    return Threat(levels[cause] + sum(added.values()), f"{'; '.join(parts)}, at {squad.motivation.title()} motivation")


def leader_down(squad: Squad) -> bool:
    return any(figure.role == "leader" and figure.state != "fit" for figure in squad.figures)


def succeeded(squad: Squad) -> Squad:
    """Another figure takes over for good. His LV is still to be rolled."""
    figures = tuple(figure.relieved() if figure.role == "leader" else figure for figure in squad.figures)
    squad = squad._replace(figures=figures)
    if squad.nobody_fit:
        return squad
    squad = squad._replace(leaders_owed=squad.leaders_owed + 1)
    # Until a squad is counted, its riflemen are not among its figures.
    heirs = [p for p, f in enumerate(figures) if f.state == "fit" and (squad.counted or f.role == "second")]
    if not heirs:
        return squad
    place = min(heirs, key=lambda place: _seniority(figures[place]))
    return squad.with_figure(place, figures[place].promoted())


def _seniority(figure: Figure) -> tuple[bool, bool, int]:
    """A gunner is no rifleman, so he comes after them."""
    return figure.role != "second", figure.gunner, SUCCESSION.index(figure.role)


def casualty_causes(squad: Squad, casualties: int) -> list[str]:
    causes = ["casualties"] if casualties else []
    if squad.counted and casualties > squad.number_of("fit"):
        causes.append("casualties outnumber the survivors")
    return causes


def after_casualties(squad: Squad, causes: list[str], bombarded: bool = False) -> Squad:
    """The marker and the successor for a fallen leader first, and then the test."""
    if leader_down(squad):
        squad, causes = succeeded(squad).with_marker(), [*causes, "the leader is a casualty"]
    owed = threat(squad, causes, bombarded)
    return squad._replace(tests_owed=(*squad.tests_owed, owed)) if owed and not squad.nobody_fit else squad


def after_one_casualty(squad: Squad) -> Squad:
    """Casualties that are given one at a time share one test, until it is rolled."""
    earlier = [test for test in squad.tests_owed if test.reported]
    others = tuple(test for test in squad.tests_owed if not test.reported)
    casualties = 1 + sum(test.reported for test in earlier)
    leader_fell = leader_down(squad) or any(test.leader_fell for test in earlier)
    causes = casualty_causes(squad, casualties)
    if leader_fell:
        causes.append("the leader is a casualty")
    squad = after_casualties(squad._replace(tests_owed=()), causes)
    shared = (test._replace(reported=casualties, leader_fell=leader_fell) for test in squad.tests_owed)
    return squad._replace(tests_owed=(*others, *shared))


def owed_steps(squad: Squad) -> list[str]:
    """What a squad has still to roll, in the words that roll it."""
    steps = [f"Roll a d6 for its new leader: {squad.line('new leader N')}."] if squad.leaders_owed else []
    tests = [f"Test confidence at threat {test.level}: {squad.line('confidence N')}." for test in squad.tests_owed]
    return steps + tests[:1]
