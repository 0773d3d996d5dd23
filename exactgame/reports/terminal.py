"""Other people's text on a terminal."""


def printable(line: str) -> str:
    """The line with each control character spelled out, so that it cannot steer the terminal."""
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in line)
