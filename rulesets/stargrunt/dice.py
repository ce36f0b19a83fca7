"""The ladder of dice (p.6). A die is its number of faces."""

LADDER = (4, 6, 8, 10, 12)


def read_die(text: str) -> int:
    if text.removeprefix("1d").removeprefix("d") not in map(str, LADDER):
        raise ValueError("d4, d6, d8, d10 or d12")
    return int(text.rpartition("d")[2])


def name(die: int) -> str:
    return f"d{die}"


def covering(number: float) -> int:
    """The smallest die with that many faces, d12 at most."""
    return next((die for die in LADDER if die >= number), LADDER[-1])


def open_shift(die: int, opposing: int, steps: int) -> tuple[int, int]:
    """Raise a die. Each step past d12 lowers the opposing die instead, though not below d4."""
    raised = die + 2 * steps
    return min(raised, 12), max(opposing - max(raised - 12, 0), 4)
