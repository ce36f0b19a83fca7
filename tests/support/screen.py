"""The real program on a real pty, seen through a terminal emulator."""

import os
import shlex
import sys
import time

import pyte
import pytest

if sys.platform == "win32":
    pytest.skip("Windows has no pty", allow_module_level=True)

import pexpect

UP, DOWN, ENTER, ESCAPE, TAB, CTRL_C, CTRL_D = "\x1b[A", "\x1b[B", "\r", "\x1b", "\t", "\x03", "\x04"


class Screen:
    def __init__(self, args="", columns=80, rows=400):
        env = {key: value for key, value in os.environ.items() if key not in ("COLUMNS", "LINES")}
        env |= {"PROMPT_TOOLKIT_NO_CPR": "1", "TERM": "xterm-256color", "PYTHONUTF8": "1"}
        command = ["-m", "referee", *shlex.split(args)]
        self.child = pexpect.spawn(sys.executable, command, env=env, dimensions=(rows, columns), encoding="utf-8")
        self.child.delaybeforesend = None
        self.screen = pyte.Screen(columns, rows)
        self.stream = pyte.Stream(self.screen)
        self.top = 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    def rows(self, top=0):
        buffer, columns = self.screen.buffer, range(self.screen.columns)
        return ["".join(buffer[y][x].data for x in columns).rstrip() for y in range(top, max(buffer, default=0) + 1)]

    @property
    def text(self):
        """What has appeared since the line on which the last keys were typed."""
        return " ".join(" ".join(self.rows(self.top)).replace("│", " ").split())

    def _until(self, condition, what):
        deadline = time.monotonic() + 15
        while not condition():
            assert time.monotonic() < deadline, f"no {what!r} in:\n" + "\n".join(self.rows()).rstrip()
            try:
                self.stream.feed(self.child.read_nonblocking(65536, 0.05))
            except pexpect.TIMEOUT:
                continue
            except pexpect.EOF:
                deadline = 0

    def sees(self, *texts):
        for text in texts:
            self._until(lambda text=text: text in self.text, text)
        return self

    def press(self, keys):
        self.top = max(self.screen.cursor.y - 1, 0) if keys == ESCAPE else self.top
        self.child.send(keys)
        return self

    def answer(self, prompt, keys):
        """Wait for a prompt that is still open, and answer it."""
        self._until(lambda: any(prompt in row for row in self.rows(self.top)), prompt)
        self.top += max(place for place, row in enumerate(self.rows(self.top)) if row.startswith("? "))
        self.child.send(keys + ENTER)
        return self

    def line(self, typed, *texts):
        """Type a line at the open table, and wait for its answer and the next prompt."""
        self.at_prompt()
        self.top = self.screen.cursor.y
        self.child.send(typed + ENTER)
        self._until(lambda: self.screen.cursor.y > self.top, "an answer")
        return self.sees(*texts).at_prompt()

    def at_prompt(self):
        self._until(
            lambda: self.rows(self.screen.cursor.y)[:1] and self.rows(self.screen.cursor.y)[0].endswith(">"), ">"
        )
        return self

    def exit_code(self):
        self.child.expect(pexpect.EOF)
        self.stream.feed(self.child.before)
        self.child.close()
        return self.child.exitstatus
