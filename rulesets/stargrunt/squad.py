"""A squad on the table: its figures, their weapons, and its markers (pp.8-9, 18-21)."""

from typing import Literal, NamedTuple, Self

from rulesets.stargrunt.tables import ARMOURS, QUALITIES, SUPPORT_WEAPONS, SupportWeapon

# "killed" is outright. "incapacitated" is trapped in a wrecked suit. "away" is evacuated or abandoned.
State = Literal["fit", "wounded", "stabilised", "incapacitated", "dead", "killed", "away"]
# A "recovered" weapon is waiting to be handed on, and is "unmanned" once nobody was free to take it.
WeaponState = Literal["in-action", "down", "recovered", "unmanned", "damaged", "lost"]
Role = Literal["leader", "second", "rifleman", "medic", "sniper"]

CONFIDENCE = ("confident", "steady", "shaken", "broken", "routed")
SEVERITY = ("fit", "incapacitated", "stabilised", "wounded", "dead", "killed")
MOST_MARKERS = 3


class Weapon(NamedTuple):
    kind: str
    state: WeaponState = "in-action"
    rounds: int | None = None
    handed_on: bool = False

    @classmethod
    def new(cls, kind: str) -> Self:
        return cls(kind, rounds=SUPPORT_WEAPONS[kind].rounds)

    @property
    def row(self) -> SupportWeapon:
        return SUPPORT_WEAPONS[self.kind]


class Figure(NamedTuple):
    number: int | None  # None until the squad has been counted
    state: State = "fit"
    role: Role = "rifleman"
    weapon: Weapon | None = None  # it stays with a casualty until it is handed on
    small_arm: str | None = None  # where he differs from his squad
    armour: str | None = None
    wrecked: bool = False  # his power suit
    was_medic: bool = False  # before he took command

    @property
    def medic(self) -> bool:
        return self.role == "medic" or self.was_medic

    @property
    def living(self) -> bool:
        """Alive and with the squad, and so among those whom a volley can hit."""
        return self.state not in ("dead", "killed", "away")

    @property
    def gunner(self) -> bool:
        return self.weapon is not None and self.weapon.state == "in-action"

    @property
    def waiting(self) -> bool:
        """Whether a Reorganise has anything to do for him or his weapon."""
        weapon_waits = self.weapon is not None and self.weapon.state in ("down", "recovered", "unmanned")
        return self.state in ("wounded", "incapacitated") or weapon_waits

    def worse_than(self, before: Self) -> bool:
        return SEVERITY.index(self.state) > SEVERITY.index(before.state)

    def promoted(self) -> Self:
        return self._replace(role="leader", was_medic=self.medic)

    def relieved(self) -> Self:
        """No longer the leader."""
        return self._replace(role="medic" if self.was_medic else "rifleman", was_medic=False)

    def with_weapon(self, state: WeaponState) -> Self:
        return self._replace(weapon=self.weapon._replace(state=state)) if self.weapon else self

    def becoming(self, state: State) -> Self:
        """A weapon goes down with its gunner, and comes back with him unless it is beyond use."""
        figure = self._replace(state=state, wrecked=self.wrecked or state == "incapacitated")
        if not self.weapon or self.weapon.state in ("damaged", "lost"):
            return figure
        if state == "fit":
            return figure.with_weapon("in-action")
        return figure.with_weapon("down") if self.gunner else figure

    def __str__(self) -> str:
        unnumbered = "Gunner" if self.weapon else "Trooper"
        who = f"Figure {self.number}" if self.number else unnumbered
        who += f", the {self.role}," if self.role in ("leader", "medic") else ""
        return f"{who} with the {self.weapon.row.name}" if self.weapon else who.rstrip(",")


class Threat(NamedTuple):
    """A confidence test that is owed."""

    level: int
    cause: str
    reported: int = 0  # its casualties, if they were given one at a time and so more may follow
    leader_fell: bool = False


class Squad(NamedTuple):
    tag: str
    figures: tuple[Figure, ...] = ()
    counted: bool = False  # whether those are all of its figures
    rostered: bool = False  # whether all of their weapons and roles are known too
    quality: int | None = None
    leadership: int | None = None
    motivation: str = "medium"
    fatigue: str = "fresh"
    small_arm: str | None = None
    launchers: bool = False
    armour: str | None = None
    armour_die: int | None = None  # given by number
    powered: bool = False
    aid: str | None = None  # medical help that is no figure of its own
    # Its markers.
    confidence: str = "confident"
    suppression: int = 0
    ever_suppressed: bool = False
    cover: str | None = None
    in_position: bool = False
    travelling: bool = False
    abandoned_wounded: bool = False
    fired_on_by: tuple[str, ...] = ()  # a blank stands for a firer with no tag
    tests_owed: tuple[Threat, ...] = ()
    leaders_owed: int = 0

    @property
    def name(self) -> str:
        return self.tag or "the squad"

    @property
    def subject(self) -> str:
        """Its name at the start of a sentence."""
        return self.tag or "The squad"

    @property
    def rating(self) -> str:
        return f"{QUALITIES.get(self.quality or 0, '?')}/{self.leadership or '?'}"

    @property
    def living(self) -> list[int]:
        """The places of the figures that a volley counts along."""
        return [place for place, figure in enumerate(self.figures) if figure.living]

    @property
    def waiting(self) -> list[int]:
        return [place for place, figure in enumerate(self.figures) if figure.waiting]

    @property
    def owed(self) -> list[str]:
        return [name for name, owed in (("confidence", self.tests_owed), ("leader", self.leaders_owed)) if owed]

    @property
    def nobody_fit(self) -> bool:
        return self.counted and not self.number_of("fit")

    def carrying(self, kind: str | None) -> dict[int, Weapon]:
        """Each weapon of that kind, in any state, by its figure's place."""
        return {place: f.weapon for place, f in enumerate(self.figures) if f.weapon and f.weapon.kind == kind}

    def number_of(self, *states: State) -> int:
        return sum(figure.state in states for figure in self.figures)

    def weapons(self, *states: WeaponState) -> list[str]:
        return sorted(f.weapon.kind for f in self.figures if f.weapon and f.weapon.state in states)

    def with_figure(self, place: int, figure: Figure) -> Self:
        return self._replace(figures=(*self.figures[:place], figure, *self.figures[place + 1 :]))

    def line(self, words: str) -> str:
        """What a player types to say this of it."""
        return f"{self.tag} {words}".strip()

    def with_markers(self, count: int) -> Self:
        return self._replace(suppression=min(count, MOST_MARKERS), ever_suppressed=self.ever_suppressed or count > 0)

    def with_marker(self) -> Self:
        return self.with_markers(self.suppression + 1)

    def with_confidence(self, change: int) -> Self:
        level = min(max(CONFIDENCE.index(self.confidence) - change, 0), len(CONFIDENCE) - 1)
        return self._replace(confidence=CONFIDENCE[level])

    def armour_of(self, figure: Figure) -> int | None:
        if figure.armour:
            return ARMOURS[figure.armour].die
        return self.armour_die or (ARMOURS[self.armour].die if self.armour else None)

    def in_a_suit(self, figure: Figure) -> bool:
        """Whether he has working power armour."""
        worn = figure.armour or self.armour
        return not figure.wrecked and (ARMOURS[worn].powered if worn else self.powered)
