"""The nationalities, their sides, and the counter lists that they draw on."""

from typing import NamedTuple

from rulesets.questions import Answer, Context, Question
from rulesets.situation import Situation


class Nation(NamedTuple):
    name: str
    words: str
    lists: tuple[str, ...]  # the counter lists that are its own; its Infantry come from the first
    axis: bool

    def owns(self, listed: str, country: str) -> bool:
        """A Minor's counter with no country serves every country of that list."""
        return listed in self.lists and (country in ("", self.name) or self.name == listed)


def _nation(name: str, words: str, *lists: str, axis: bool = False) -> Nation:
    return Nation(name, words, lists or (name,), axis)


COMMONWEALTH = "commonwealth canadian australian aussie anzac nz new-zealand kiwi gurkha indian south-african english"
NATIONALITIES = (
    _nation("German", "german ger germany heer ss waffen-ss dak afrika-korps wehrmacht fallschirmjager", axis=True),
    _nation("Russian", "russian rus russ russia soviet sov ussr guards red-army nkvd"),
    _nation("American", "american us usa america amer ami yank usmc marine us-marine"),
    _nation("British", f"british brit britain uk {COMMONWEALTH}"),
    _nation("French", "french fr fre fra france"),
    _nation("Italian", "italian ita ital italy", axis=True),
    _nation("Japanese", "japanese jpn jap japan ija snlf", axis=True),
    _nation("Finnish", "finnish finn fin finland", axis=True),
    _nation("Chinese", "chinese china gmd"),
    _nation("Partisan", "partisan"),
    _nation("Free French", "free-french", "British", "French"),
    _nation("Vichy French", "vichy vichy-french", "French", axis=True),
    _nation("Axis Minor", "axis-minor", axis=True),
    _nation("Romanian", "romanian rumanian romania rom", "Axis Minor", axis=True),
    _nation("Hungarian", "hungarian hungary hun", "Axis Minor", axis=True),
    _nation("Slovakian", "slovakian slovak slovakia", "Axis Minor", axis=True),
    _nation("Croatian", "croatian croat croatia", "Axis Minor", axis=True),
    _nation("Bulgarian", "bulgarian bulgaria", "Axis Minor", axis=True),
    _nation("Allied Minor", "allied-minor"),
    _nation("Polish", "polish pol poles poland", "Allied Minor"),
    _nation("Belgian", "belgian belgium", "Allied Minor"),
    _nation("Dutch", "dutch netherlands", "Allied Minor"),
    _nation("Danish", "danish danes denmark", "Allied Minor"),
    _nation("Norwegian", "norwegian norway", "Allied Minor"),
    _nation("Greek", "greek greece", "Allied Minor"),
    _nation("Yugoslavian", "yugoslavian yugoslav yugoslavia", "Allied Minor"),
    _nation("Ethiopian", "ethiopian ethiopia abyssinian", "Ethiopian", "Allied Minor"),
)
NATIONS = {nation.name: nation for nation in NATIONALITIES}
ELITE_FORCES = ("ss", "waffenss", "guards")  # for their ammunition (C8.2)
CLASS_OF_FORCE = dict.fromkeys((*ELITE_FORCES, "usmc", "gurkha"), "elite") | {"nkvd": "2nd-line"}
MINORS = ("Axis Minor", "Allied Minor")

ANSWERS = [Answer(nation.name, nation.words, nation.name) for nation in NATIONALITIES]
NATION: Question[str] = Question("nation", "What nationality is the unit?", *ANSWERS)
OWNER: Question[str] = Question("owner", "Whose equipment is it?", *ANSWERS)
SIDES: Context[tuple[tuple[str, ...], ...]] = Context("sides", ())  # the scenario's nations, side by side


def nation_of(situation: Situation, question: Question[str]) -> Nation | None:
    return NATIONS.get(situation.get(question) or "")


def in_scenario(situation: Situation) -> list[Nation]:
    return [NATIONS[name] for side in situation.ask(SIDES) for name in side]


def side_of(situation: Situation, nation: Nation) -> int | None:
    """Which of the scenario's sides a nation is on, if the scenario says."""
    for place, side in enumerate(situation.ask(SIDES)):
        if nation.name in side:
            return place
    return None


def enemies_of(situation: Situation, nation: Nation | None) -> list[Nation]:
    """A nation's enemies in the scenario."""
    side = side_of(situation, nation) if nation else None
    return [] if side is None else [other for other in in_scenario(situation) if side_of(situation, other) != side]
