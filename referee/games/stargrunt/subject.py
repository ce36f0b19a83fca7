"""Which of Stargrunt's topics a sentence is about."""

import re
from itertools import pairwise

from referee.games.request import Action
from referee.games.stargrunt.grammar import ALIASES, MEN, ROLLS, VEHICLES
from referee.games.stargrunt.verbs import BEING, Sentence, is_quality
from referee.games.topics import topic
from referee.parse.english import JOINERS, NUMBERS
from referee.parse.options import options_of
from referee.parse.text import is_dice
from referee.parse.words import VERB, Word, phrases, recognise, word_at
from rulesets.questions import BadInput, by_word, squash
from rulesets.stargrunt.described import LEVEL
from rulesets.stargrunt.firing.firers import declined
from rulesets.stargrunt.squad import MOST_MARKERS, Squad

# The verbs that are a topic and one of its words.
WITH_A_WORD = {"leave-position": ("position", "leave"), "advance": ("confidence", "advance")}
WITH_A_WORD |= {"leave-cover": ("confidence", "leaves-cover"), "abandon": ("overrule", "abandons-wounded")}
TESTS = ("confidence", "rally", "position", "remove-suppression")
LATER = {"impact", "treatment", "salvage"}  # a casualty's rolls
PLAIN = JOINERS | {"armour"}  # these are options only before a number


def topic_of(said: Sentence, last: Action | None, squad: Squad | None) -> tuple[str, list[Word]]:
    """The topic, and the words for its grammar. `last` and `squad` are those of its tag, or of the tag in hand."""
    words = said.words
    typed = [squash(word.text.partition("=")[0]) for word in words]
    if said.verb in WITH_A_WORD:
        name, word = WITH_A_WORD[said.verb]
        return name, [Word(word), *words]
    if said.verb == "reorganise" and not (squad and squad.waiting) and facts_of_a_man(words) >= {"carries", "hit"}:
        return "casualty", [Word("treatment") if word.key in ROLLS else word for word in words]
    if said.verb == "recover" and {"enemy", "enemys"} & set(typed):
        raise declined("crew-served weapons and re-arming")
    if said.verb == "recover":
        return _recovery(words, squad)
    names_a_vehicle = not said.object and set(typed) & set(VEHICLES)
    if names_a_vehicle and said.verb in ("fire", None) and set(typed) & {"rifles", "smallarms"}:
        raise declined("small arms and SAWs at vehicles")
    is_aimed = said.verb is None and {"at", "vs", "against"} & set(typed) and "carries" in facts_of_a_man(words)
    if names_a_vehicle and (said.verb == "fire" or is_aimed):
        return "antiarmour", words
    if said.verb or not words:
        return said.verb or "reorganise", words
    if said.object or (typed[0] in ("just", "only") and "has" not in typed):
        return "fire", words
    if said.subject and _describes_a_squad(words, typed, squad):
        return "roster", words
    told = [word for word in words if not word.joins]
    if said.subject and squad and squad.rostered and len(told) == 2 and told[1].key in (*MEN, "figures"):
        return "overrule", words
    if not said.subject and typed[0] == "suppression" and any(map(is_quality, words)):
        return "remove-suppression", words[1:]
    if last and typed[0] == "roll" and last.pending and "roll" not in last.pending and last.topic != "fire":
        return last.topic, [Word(next(iter(last.pending))), *words[1:]]
    if last and "on" in last.pending and typed[0] == "figure" and all(map(str.isdecimal, typed[1:])):
        return "fire", [Word("on"), *words[1:]]
    if squad and squad.rostered and not squad.waiting and [key for key in typed if key not in JOINERS] == ["medic"]:
        raise BadInput(f"Which figure is the medic? Say it as in {squad.tag} 4=medic.")
    # While a volley waits for its first die, what is said of its target corrects it.
    if last and last.topic == "fire" and last.pending and not last.rolled and typed[0] in BEING:
        if said.subject and any(map(is_quality, words)):
            return "overrule", words  # in a volley, a quality is the firer's
        words, typed = words[1:] or words, typed[1:] or typed
    test_is_over = last is not None and last.topic in TESTS and last.rolled and not last.pending
    if test_is_over and squad and squad.tag and by_word(LEVEL.answers).keys() & set(typed):
        return "overrule", words
    name = _by_its_words(words, typed, last.topic if last else None, bool(said.subject or (squad and squad.tag)))
    return name, _with_markers_counted(words, squad) if name == "overrule" else words


def facts_of_a_man(words: list[Word]) -> set[str]:
    known = recognise(words, phrases(topic("casualty")))
    return {word.question.name for word in known if word.question and word.question is not VERB}


def _recovery(words: list[Word], squad: Squad | None) -> tuple[str, list[Word]]:
    """A weapon is recovered in its squad's Reorganise. With no squad, the line is about its gunner."""
    is_a_casualty = facts_of_a_man(words) & {"hit", "treated"} or any(word.key == "hit" for word in words)
    if is_a_casualty or not (squad and (squad.waiting or squad.tag)):
        return "casualty", words
    named = recognise(
        words, {key: meaning for key, meaning in phrases(topic("casualty")).items() if meaning[0].name == "carries"}
    )
    lost = set(squad.weapons("lost", "damaged")) - set(squad.weapons("down", "unmanned", "recovered"))
    if squad.waiting and (gone := next((word.text for word in named if word.value in lost), None)):
        raise BadInput(f"That {gone} is lost for good. To see to the other casualties, say {squad.tag} reorganises.")
    return "reorganise", [word for word in named if not word.question]


def _describes_a_squad(words: list[Word], typed: list[str], squad: Squad | None) -> bool:
    """A quality and a size, with no range, and with something that a volley does not say."""
    qualities = [word for word in words if is_quality(word)]
    aims = {"range", "at", "inches", "roll"} & set(typed) or any(word.text.rstrip(",").endswith('"') for word in words)
    rated = any(word.key[-1].isdecimal() for word in qualities) or any(
        key.startswith(("lv", "leadership")) for key in typed
    )
    has_size = any(key.isdecimal() or key in NUMBERS for key in typed)
    introduced = rated or typed[0] in BEING or bool({*MEN, "figures", "figs"} & set(typed) and not squad)
    return bool(qualities) and not aims and introduced and (has_size or not squad)


def _by_its_words(words: list[Word], typed: list[str], in_hand: str | None, tagged: bool) -> str:
    """With no verb, the topic that knows the most of the words. On a tie, the likeliest."""
    of_a_man = facts_of_a_man(words)
    about_a_man = bool(of_a_man & {"carries", "hit", "treated", "aid", "power-armour"})
    opposed = any(is_dice(word.text) and "v" in word.key for word in words) and not {"hit", "roll"} & set(typed[:1])
    in_a_volley = in_hand in ("fire", "antiarmour") and not all(is_dice(word.text) for word in words)
    if opposed and "range" not in typed and (about_a_man or not in_a_volley):
        return "casualty"
    if of_a_man & {"hit", "treated"} and not {"figure", "fig"} & set(typed):
        return "casualty"
    order = []
    if tagged and ("figure" in typed or (typed[0] in BEING and not about_a_man)):
        order.append("overrule")
    if in_hand and in_hand not in ("roster", "overrule"):
        order.append(in_hand)
    if about_a_man or LATER & set(typed):
        order += ["casualty", "fire", "overrule"]
    else:
        order += ["overrule", "fire", "casualty"]
    return max((name for name in order if tagged or name != "overrule"), key=lambda name: _known(name, words, typed))


def _known(name: str, words: list[Word], typed: list[str]) -> int:
    here = topic(name)
    in_phrases = sum(len(word.text.split()) for word in recognise(words, phrases(here)) if word.question)
    valued = [key for key, after in pairwise([*typed, ""]) if key not in PLAIN or after.lstrip("d")[:1].isdecimal()]
    options = sum(squash(ALIASES.get(key, key)) in options_of(here) and key not in phrases(here) for key in valued)
    measured = "range" in here.options and any(
        word.text.rstrip(",").endswith('"') or word.key == "inches" for word in words
    )
    placed = "gunner" in here.options and any("=" in word.text for word in words)
    return in_phrases + options + measured + placed


def _with_markers_counted(words: list[Word], squad: Squad | None) -> list[Word]:
    """A signed number adds to the markers that it has. A number may also come first."""
    for place, word in enumerate(words):
        before, after = word_at(words, place - 1), word_at(words, place + 1)
        if word.key == "suppression" and re.fullmatch(r"[+-]\d", after.text):
            markers = min(max((squad.suppression if squad else 0) + int(after.text), 0), MOST_MARKERS)
            return [*words[: place + 1], Word(str(markers)), *words[place + 2 :]]
        if word.key in ("suppression", "suppressions") and before.key.isdecimal() and not after.key.isdecimal():
            return [*words[: place - 1], Word("suppression"), before, *words[place + 1 :]]
    return words
