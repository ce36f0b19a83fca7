"""The small words by which a line refers to the ruling before it."""

from referee.parse.words import VERB, Word, word_at
from rulesets.asl.pieces.units import SMC, UNIT
from rulesets.questions import Context

JOINS: Context[bool] = Context("joins", False)  # the SMC that is named joins the unit
ALONE: Context[bool] = Context("alone", False)  # he acts in its place
INSTEAD: Context[bool] = Context("instead", False)  # the equipment makes the same attack as the last
THAT_ONE: Context[bool] = Context("that-one", False)  # "the gun" is the piece in hand
OF_FIRER: Context[bool] = Context("of-firer", False)  # said outright
REFERENCES = (JOINS, ALONE, INSTEAD, THAT_ONE, OF_FIRER)

JOINING = ("with", "plus", "add", "and", "helping", "directs", "directed", "directing")
REPLACING = ("instead", "meant", "mean", "about", "same", "rather", "make", "switch", "change", "actually")
SORTS = ("gun", "mortar", "tank", "truck", "halftrack", "mg")


def references(words: list[Word], is_a_shot: bool) -> list[Word]:
    keys = [word.key for word in words]
    has_a_go = not is_a_shot and ("instead" in keys or keys[:2] == ["try", "with"])
    joins = any(key in JOINING for key in keys) and not has_a_go
    acts = "alone" in keys or has_a_go or any(word.question is VERB for word in words)
    said = {
        JOINS: joins and any(word.question is UNIT for word in words),
        OF_FIRER: any(word.text.lower().startswith("firer") for word in words),
        ALONE: acts and not joins and names_only_smc(words),
        INSTEAD: (keys[:1] == ["and"] or any(key in REPLACING for key in keys)) and any(w.unknown for w in words),
        THAT_ONE: any(
            key in SORTS and word_at(words, place - 1).key in ("the", "that") for place, key in enumerate(keys)
        ),
    }
    return [Word(reference.name, reference, True) for reference, is_said in said.items() if is_said]


def names_only_smc(words: list[Word]) -> bool:
    named = [name for word in words if word.question is UNIT for name in word.value]
    return bool(named) and set(named) <= set(SMC)
