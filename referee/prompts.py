"""The questionary prompts. Each returns None for Escape, and raises KeyboardInterrupt for Ctrl-C."""

from collections.abc import Callable, Sequence
from typing import Any

import questionary
from prompt_toolkit.completion import Completer
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent, merge_key_bindings
from prompt_toolkit.layout import Dimension
from questionary.prompts.common import InquirerControl

from referee.errors import complain
from referee.terminal import console, visible
from rulesets.questions import BadInput, Facts
from rulesets.situation import Choice, Missing

STYLE = questionary.Style([("highlighted", "bold"), ("instruction", "italic"), ("selected", "bold noreverse")])


def _ask(question: questionary.Question, keys: KeyBindings | None = None) -> Any:
    keys, app = keys or KeyBindings(), question.application

    @keys.add("escape", eager=True)
    def back(event: KeyPressEvent) -> None:
        event.app.erase_when_done = True
        event.app.exit(result=None)

    app.key_bindings = merge_key_bindings([app.key_bindings or KeyBindings(), keys])
    app.ttimeoutlen = 0.05
    for window in app.layout.find_all_windows():
        if isinstance(window.content, InquirerControl):
            window.height = Dimension(max=max(console().height - 5, 3))  # a long list scrolls under its question
    try:
        return question.unsafe_ask()
    except EOFError:
        raise KeyboardInterrupt from None


def _fitted(label: str) -> str:
    """Questionary would cut a long label off with no mark. The end of a name tells the most."""
    room = console().width - 5
    label = visible(label)
    return label if len(label) <= room else f"{label[: room // 2 - 2]}..{label[-(room // 2) :]}"


def choose(missing: Missing) -> Facts | None:
    """One of the choices. Typing narrows the list."""
    choices = [questionary.Choice(_fitted(choice.label), place) for place, choice in enumerate(missing.choices)]
    question = questionary.select(
        visible(missing.prompt), choices, style=STYLE, use_search_filter=True, use_jk_keys=False, instruction=" "
    )
    [menu] = [
        control for control in question.application.layout.find_all_controls() if type(control) is InquirerControl
    ]
    keys = KeyBindings()
    # With a filter that matches nothing, Enter would pick the first choice.
    keys.add("enter", eager=True, filter=Condition(lambda: bool(menu.search_filter) and not _matches(menu)))(
        lambda _: None
    )
    place = _ask(question, keys)
    return None if place is None else missing.choices[place].facts


def _matches(menu: InquirerControl) -> bool:
    return bool(menu.filtered_choices) and menu.found_in_search


def tick(prompt: str, choices: Sequence[Choice], check: Callable[[list[Choice]], object]) -> list[Choice] | None:
    """Any number of the choices."""
    boxes = [questionary.Choice(_fitted(choice.label), place) for place, choice in enumerate(choices)]
    valid = _validator(lambda places: check([choices[place] for place in places]))
    hint = "(Space ticks, Enter goes on)"
    places = _ask(questionary.checkbox(prompt, boxes, style=STYLE, instruction=hint, validate=valid))
    return None if places is None else [choices[place] for place in places]


class Several(BadInput):
    """The text fits several of the completions."""


def type_in(prompt: str, read: Callable[[str], Facts], hint: str, completer: Completer | None = None) -> Facts | None:
    """Whatever `read` makes of the text. If it objects, the player is told why and asked again."""
    keys = KeyBindings()

    @keys.add("enter")
    def accept(event: KeyPressEvent) -> None:
        event.current_buffer.validate_and_handle()
        if event.current_buffer.validation_error:
            event.current_buffer.start_completion()  # keep the candidates in view

    while True:
        # A validator has one line for its message, so only a short one goes there.
        typing: dict[str, Any] = {"completer": completer, "placeholder": [("italic", hint)]}
        valid = _validator(read, Several)
        typed = _ask(questionary.text(prompt, style=STYLE, validate=valid, validate_while_typing=False, **typing), keys)
        try:
            return None if typed is None else read(typed)
        except BadInput as error:
            complain(str(error))


def _validator(read: Callable[[Any], object], kind: type[BadInput] = BadInput) -> Callable[[Any], bool | str]:
    def valid(answer: Any) -> bool | str:
        try:
            read(answer)
        except BadInput as error:
            return visible(str(error)) if isinstance(error, kind) else True
        return True

    return valid
