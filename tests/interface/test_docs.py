"""The examples in the README and the docs run, and print what they show."""

import re
from pathlib import Path

import pytest
from conftest import run, set_width

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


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


def test_the_picture_shows_todays_rulings():
    set_width(80)
    picture = re.sub(r"<.*?>|&#160;|\s", "", (ROOT / "docs" / "ruling.svg").read_text("utf-8"), flags=re.DOTALL)
    for command in ("capture ger 467 rus 45L", "casualty saw --impact 8 --armour 4"):
        assert "".join(run(command).out.split()) in picture
