"""The shape of the project."""

import ast
import re
import sys
from collections import Counter
from graphlib import TopologicalSorter

from support.cases import REFERENCES
from support.program import ROOT

from referee.games.topics import TOPICS, topic
from rulesets.rulebook import rules

SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): ast.parse(path.read_text("utf-8"))
    for package in ("referee", "rulesets")
    for path in (ROOT / package).rglob("*.py")
}
RULES = {name: tree for name, tree in SOURCES.items() if name.startswith("rulesets")}
LAYERS = ("rulesets", "referee.errors", "referee.record", "referee.parse", "referee.kept", "referee.screen")
LAYERS += ("referee.games", "referee.commands", "referee")


def imports(tree):
    """Those inside functions too."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in SOURCES else node.module for name in names)


def layer(module):
    return next(place for place, name in enumerate(LAYERS) if module.startswith(name))


def test_imports_run_one_way():
    graph = {name: {module for module in imports(tree) if module in SOURCES} for name, tree in SOURCES.items()}
    TopologicalSorter(graph).prepare()
    assert [(name, other) for name in graph for other in graph[name] if layer(other) > layer(name)] == []


def test_no_game_imports_the_other_and_the_shared_layers_import_neither():
    for name, tree in SOURCES.items():
        named = {part for module in imports(tree) for part in module.split(".")} & {"asl", "stargrunt"}
        assert named <= set(name.split(".")) or name.startswith("referee.commands"), name


def test_no_folder_is_crowded():
    assert max(Counter(name.rpartition(".")[0] for name in SOURCES if "__init__" not in name).values()) <= 16


def test_the_rules_stand_on_the_standard_library_and_never_print():
    for name, tree in RULES.items():
        assert {module.split(".")[0] for module in imports(tree)} <= {*sys.stdlib_module_names, "rulesets"}, name
        assert not any(getattr(node, "id", "") in ("print", "input") for node in ast.walk(tree)), name


def test_every_reference_in_the_rules_has_an_entry():
    reference = re.compile(r"\b(?:[A-G]\d*\.\d+|C[35]|p\.\d+|house \d)\b")
    for name, tree in RULES.items():
        docstrings = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        texts = [
            str(node.value) for node in ast.walk(tree) if isinstance(node, ast.Constant) and id(node) not in docstrings
        ]
        assert {found for text in texts for found in reference.findall(text)} <= REFERENCES, name
    assert {neighbour for rule in rules().values() for neighbour in rule.see} <= rules().keys()


def test_each_fact_of_a_topic_is_stored_under_a_name_of_its_own():
    for name in TOPICS:
        questions = set(topic(name).questions)
        assert len({question.name for question in questions}) == len(questions), name
