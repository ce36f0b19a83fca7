"""The examples in the README and the docs run, and print what they show."""

import re
import runpy
from html import unescape

import pytest
from support.program import ROOT, run, set_width

from referee.games.topics import GAMES
from rulesets.rulebook import not_covered

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=[page.name for page in PAGES])
def test_a_page(page, say):
    set_width(80)
    text = page.read_text("utf-8")
    for link in re.findall(r"\]\((?!https:)(.+?)\)", text):
        assert (page.parent / link).exists()
    for block in re.findall(r"```console\n(.*?)```", text, re.DOTALL):
        for command, shown in re.findall(r"\$ referee (.*)\n([^$]*)", block):
            printed = "".join(f"{line.rstrip()}\n" for line in run(command).out.splitlines())
            assert re.fullmatch(re.escape(shown).replace(re.escape("...\n"), ".+"), printed, re.DOTALL), printed
    for block in re.findall(r"```table\n(.*?)```", text, re.DOTALL):
        for line, verdict in re.findall(r"> (.*)\n(.*)", block):
            assert say(line).startswith(verdict)
    for command in re.findall(r"`referee ([a-z][^`]*)`", text):
        assert "NAME" in command or run(command).code == 0, command


def test_the_picture_shows_todays_verdicts(say):
    picture = unescape(
        re.sub(r"<.*?>|&#160;|\s", "", (ROOT / "docs" / "table.svg").read_text("utf-8"), flags=re.DOTALL)
    )
    script = runpy.run_path(str(ROOT / "docs" / "screenshot.py"))
    for line in (*script["SET_UP"], *script["LINES"]):
        verdict = "".join(say.data(line).get("verdict", "").split())
        assert line in script["SET_UP"] or verdict in picture


def test_the_manual_lists_every_rule_that_is_declined():
    rows = re.findall(r"^\| (.+?) \| (.+?) \|$", (ROOT / "docs" / "not-covered.md").read_text("utf-8"), re.MULTILINE)
    declined = [(entry.rule, entry.title) for game in GAMES for entry in not_covered(game)]
    assert [row for row in rows if row[0] not in ("Rule", "Page")] == declined
