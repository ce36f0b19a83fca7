"""p.10, p.21: losing the leader, and the threat of the confidence test that casualties call for."""

from rulesets.stargrunt.squad import Squad, Threat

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
    """One more marker, and another figure takes over for good. His LV is still to be rolled."""
    figures = tuple(figure._replace(role="rifleman") if figure.role == "leader" else figure for figure in squad.figures)
    squad = squad._replace(figures=figures).with_marker()
    fit = [place for place, figure in enumerate(figures) if figure.state == "fit"]
    if not fit:
        return squad
    # A gunner is no rifleman, so he comes after them.
    place = min(fit, key=lambda p: (figures[p].role != "second", figures[p].gunner, SUCCESSION.index(figures[p].role)))
    medic_leads = figures[place].role == "medic"
    squad = squad._replace(leaders_owed=squad.leaders_owed + 1, aid=squad.aid or ("medic" if medic_leads else None))
    return squad.with_figure(place, figures[place]._replace(role="leader"))


def after_casualties(squad: Squad, causes: list[str], bombarded: bool = False) -> Squad:
    """The leader's successor first, and then the test."""
    if leader_down(squad):
        squad, causes = succeeded(squad), [*causes, "the leader is a casualty"]
    owed = threat(squad, causes, bombarded)
    nobody_left = squad.counted and not squad.number_of("fit")
    return squad._replace(tests_owed=(*squad.tests_owed, owed)) if owed and not nobody_left else squad


def owed_steps(squad: Squad) -> list[str]:
    """What a squad has still to roll, in the words that roll it."""
    prefix = f"{squad.tag} " if squad.tag else ""
    steps = [f"Roll a d6 for its new leader: {prefix}new leader N."] if squad.leaders_owed else []
    return steps + [f"Test confidence at threat {test.level}: {prefix}confidence N." for test in squad.tests_owed[:1]]
