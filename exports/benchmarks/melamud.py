"""Melamud's sentences for SemEval-2007 and CoInCo: `thin.a TAB 12 TAB 2 TAB a very thin slice`."""

import re

from annot.errors import Refusal
from exports.benchmarks.lines import first_lines, parse_lines, quoted
from exports.benchmarks.records import Context

_LINE = re.compile(r"([^\t]+\.[A-Za-z])\t([^\t]+)\t([0-9]{1,6})\t([^\t]+)")
# Quotes of the sentence's own are tokens: they have a space beside them, and are never doubled.
_QUOTED_BY_A_SPREADSHEET = re.compile(r'"(?! [^"]*"$)((?:[^"]|"")*+)"')


def holds_sentences(text: str) -> bool:
    return any(_LINE.fullmatch(_plain(line)) for line in first_lines(text, 1))


def read_contexts(name: str, text: str) -> list[Context]:
    return parse_lines(name, text, _context, lambda context: [context.target])


def _plain(line: str) -> str:
    """With single spaces, and without the quotes that a spreadsheet adds."""
    cells = []
    for cell in map(str.strip, line.split("\t")):
        wrapped = _QUOTED_BY_A_SPREADSHEET.fullmatch(cell)
        cells.append(wrapped[1].replace('""', '"').strip() if wrapped else cell)
    return re.sub(" {2,}", " ", "\t".join(cells))


def _context(number: int, line: str) -> Context:
    found = _LINE.fullmatch(_plain(line))
    if not found or int(found[3]) > found[4].count(" "):
        raise Refusal(
            "{line} is not a target, an id, the target’s place from 0 and a sentence, with tabs between them.",
            line=quoted(line),
        )
    tokens, place = found[4].split(" "), int(found[3])
    before, after = " ".join([*tokens[:place], ""]), " ".join(["", *tokens[place + 1 :]])
    return Context(found[2], found[1], before, tokens[place], after, number)
