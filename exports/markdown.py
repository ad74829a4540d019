"""Markdown in which people's text stays text."""

import re
from collections.abc import Iterable, Sequence

_SPECIAL = re.compile(r"[\\`*_\[\]<>|#$&~!]|(?<=\w):(?=\S)|:(?=\w+:)|^[-+=]")


def literal(text: str) -> str:
    """On one line, with nothing left that could start markup, a link, an image or a formula."""
    return _SPECIAL.sub(r"\\\g<0>", " ".join(text.split()))


def quotation(text: str) -> str:
    """Several lines, kept apart."""
    return "\n".join(f"> {literal(line)}  " if line.strip() else ">" for line in text.splitlines())


def write_markdown_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [[literal(column) for column in columns], ["---"] * len(columns)]
    lines += [[literal(str(cell)) for cell in row] for row in rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
