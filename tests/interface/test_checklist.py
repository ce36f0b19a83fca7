"""What the guided checklist offers."""

from referee.commands.guide import Guide
from referee.games.stargrunt import grammar
from referee.games.topics import topic
from referee.parse.words import as_words
from rulesets.stargrunt.described import SQUAD
from rulesets.stargrunt.squad import Squad

VOLLEY = "regular 5 smg battledress range 6"


def ruled(name, line, squad):
    return topic(name).rule(grammar.read(topic(name), as_words([line])).facts | {SQUAD: squad})


def offered(name, line, squad):
    return [choice.words for choice in Guide(0, print)._offers(topic(name), ruled(name, line, squad))]


def test_a_squads_size_is_offered_only_until_it_is_known():
    [counted] = ruled("roster", "regular/2 6 smg battledress saw", Squad("red1")).things
    assert "figures" in offered("fire", VOLLEY, Squad("red1"))
    assert "figures" not in offered("fire", VOLLEY, counted)


def test_having_nobody_fit_is_offered_only_where_the_figures_are_not_known():
    [counted] = ruled("roster", "regular/2 6 smg battledress saw", Squad("red1")).things
    assert "nobody-fit" in offered("casualty", "saw wounded", Squad("red1"))
    assert "nobody-fit" not in offered("casualty", "saw wounded", counted)
