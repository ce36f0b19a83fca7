"""The questionary prompts. Each returns None for Escape, and raises KeyboardInterrupt for Ctrl-C."""

from collections.abc import Callable, Sequence
from typing import Any

import questionary
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.completion import Completer
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent, merge_key_bindings
from prompt_toolkit.layout import Dimension
from questionary.prompts.common import InquirerControl

from referee.screen.terminal import complain, console, visible
from rulesets.questions import BadInput, Facts
from rulesets.situation import Choice, Missing

STYLE = questionary.Style([("highlighted", "bold"), ("instruction", "italic"), ("selected", "bold noreverse")])
ASIDES = ("cancel", "undo", "back", "status", "help", "?", "quit", "exit")  # every prompt takes these
BACK = "Esc goes back"
FILTERED: dict[str, Any] = {"style": STYLE, "use_search_filter": True, "use_jk_keys": False}


class Aside(Exception):
    """The player typed one of ASIDES in place of an answer."""


def _ask(question: questionary.Question, keys: KeyBindings) -> Any:
    app = question.application

    @keys.add("escape", eager=True)
    def back(event: KeyPressEvent) -> None:
        event.app.erase_when_done = True
        event.app.exit(result=None)

    app.key_bindings = merge_key_bindings([app.key_bindings or KeyBindings(), keys])
    app.ttimeoutlen = 0.05
    for window in app.layout.find_all_windows():
        if isinstance(window.content, InquirerControl):
            window.height = Dimension(max=max(console().height - 6, 3))  # a long list scrolls under its question
    try:
        return question.unsafe_ask()
    except EOFError:
        raise KeyboardInterrupt from None


def _options(choices: Sequence[Choice]) -> list[questionary.Choice]:
    """Questionary would cut a long label off with no mark. The end of a name tells the most."""
    room = console().width - 5
    labels = (visible(choice.label) for choice in choices)
    fitted = (label if len(label) <= room else f"{label[: room // 2 - 2]}..{label[-(room // 2) :]}" for label in labels)
    return [questionary.Choice(label, place) for place, label in enumerate(fitted)]


def _list_of(question: questionary.Question) -> InquirerControl:
    [menu] = [each for each in question.application.layout.find_all_controls() if type(each) is InquirerControl]
    return menu


def _menu(
    question: questionary.Question, choices: Sequence[Choice], picked: Callable[[KeyPressEvent, int], None]
) -> Any:
    """Ask a list that typing narrows. Enter then takes the choice that has that word, or else the one pointed at."""
    menu = _list_of(question)
    keys = KeyBindings()

    @keys.add("enter", eager=True, filter=Condition(lambda: bool(menu.search_filter)))
    def enter(event: KeyPressEvent) -> None:
        typed = (menu.search_filter or "").strip().lower()
        named = [place for place, choice in enumerate(choices) if choice.words.lower().split()[-1:] == [typed]]
        if typed in ASIDES:
            event.app.erase_when_done = True
            event.app.exit(exception=Aside(typed))
        elif named or (menu.filtered_choices and menu.found_in_search):
            place: Any = named[0] if named and not menu.pointed_at else menu.get_pointed_at().value
            menu.search_filter, menu.pointed_at = None, place
            picked(event, place)
        else:
            run_in_terminal(lambda: complain(f"Nothing matches '{typed}'."))
            menu.search_filter = None

    return _ask(question, keys)


def _then_enter(event: KeyPressEvent, place: int) -> None:
    event.key_processor.feed(event.key_sequence[0], first=True)


def choose(missing: Missing) -> Facts | None:
    options = _options(missing.choices)
    question = questionary.select(visible(missing.prompt), options, instruction=f"({BACK})", **FILTERED)
    place = _menu(question, missing.choices, _then_enter)
    return None if place is None else missing.choices[place].facts


def tick(prompt: str, choices: Sequence[Choice], check: Callable[[list[Choice]], object]) -> list[Choice] | None:
    """Any number of the choices."""
    valid = _validator(lambda places: check([choices[place] for place in places]))
    hint = f"(Space ticks, Enter goes on, {BACK})"
    question = questionary.checkbox(prompt, _options(choices), instruction=hint, validate=valid, **FILTERED)
    menu = _list_of(question)

    def ticked(event: KeyPressEvent, place: int) -> None:
        menu.selected_options = list(dict.fromkeys([*menu.selected_options, place]))
        _then_enter(event, place)

    places = _menu(question, choices, ticked)
    return None if places is None else [choices[place] for place in places]


def type_in(prompt: str, read: Callable[[str], Facts], hint: str, completer: Completer | None = None) -> Facts | None:
    """Whatever `read` makes of the text. If it objects, the player is told why and asked again."""
    placeholder = [("italic", f"{hint}; {BACK}")]
    while True:
        typed = _ask(questionary.text(prompt, style=STYLE, completer=completer, placeholder=placeholder), KeyBindings())
        if typed and typed.strip().lower() in ASIDES:
            raise Aside(typed.strip().lower())
        try:
            return None if typed is None else read(typed)
        except BadInput as error:
            complain(str(error))


def _validator(check: Callable[[Any], object]) -> Callable[[Any], bool | str]:
    def valid(answer: Any) -> bool | str:
        try:
            check(answer)
        except BadInput as error:
            return visible(str(error))
        return True

    return valid
