"""TSAR-2022, MLSP-2024, ALEXSIS and LexMTurk: `sentence TAB target TAB word TAB word`, without quoting.

The files have no ids, so their sentences are numbered from 1.
"""

import re
from collections import Counter
from collections.abc import Mapping

from annot.errors import Refusal
from annot.locale import Plural
from exports.benchmarks.lines import first_lines, parse_lines, quoted
from exports.benchmarks.records import (
    Context,
    Gold,
    GoldLine,
    Placed,
    Run,
    RunLine,
    item_order,
    text_key,
    unquoted,
)

_MLSP_NAME = re.compile("mlsp|multilex|multils", re.IGNORECASE)


def holds_sentences(text: str) -> bool:
    """Most lines have their second cell within their first, and the first line is no header."""
    lines = first_lines(text)
    rows = [[unquoted(cell.strip()).casefold() for cell in line.split("\t")] for line in lines]
    fitting = [len(row) > 1 and 0 < len(row[1]) < len(row[0]) and row[1] in row[0] for row in rows]
    if 2 * sum(fitting) <= len(rows) or any("<head>" in line or "RANKED\t" in line for line in lines):
        return False
    return fitting[0] or (len(rows[0]) > 1 and len(rows[0][0].split()) > 3)


def read_contexts(name: str, text: str) -> list[Context]:
    return [context for context, _ in _distinct(_rows(name, text))]


def read_gold(name: str, text: str) -> Gold:
    rows = _rows(name, text)
    distinct = _distinct(rows)
    shown = "mlsp" if _MLSP_NAME.search(name) else "tsar"
    repeated = Plural(
        "{count} line repeats a sentence and its target. Their responses are added up.",
        "{count} lines repeat a sentence and its target. Their responses are added up.",
        count=len(rows) - len(distinct),
    )
    return Gold(
        "counted",
        [GoldLine(context.id, context.target, tuple(Counter(words).items())) for context, words in distinct],
        shown,
        contexts={context.id: context for context, _ in distinct},
        forms={context.id: context.target for context, _ in distinct},
        warnings=[repeated] if repeated.count else [],
    )


def read_run(name: str, text: str) -> Run:
    rows = _rows(name, text)
    lines = [RunLine("", "", tuple(words), at.line, text_key=text_key(at)) for at, words in rows]
    return Run(name, lines, rules="tsar")


def write_gold(gold: Gold, sentences: Mapping[str, Placed]) -> str:
    """A word is written once for each judge who gave it. Tabs and line breaks become spaces."""
    if gold.graded:
        raise Refusal("The TSAR layout counts responses, and cannot hold mean ratings. Use the counted gold.")
    rows = []
    for line in sorted(gold, key=lambda line: item_order(line.item)):
        sentence = sentences[line.item]
        ranked = sorted(line.weights, key=lambda entry: (-entry[1], entry[0]))
        if words := [word for word, weight in ranked for _ in range(int(weight))]:
            cells = [sentence.before + sentence.form + sentence.after, sentence.form, *words]
            rows.append("\t".join(re.sub(r"[\t\r\n]+", " ", cell).strip() for cell in cells) + "\n")
    return "".join(rows)


def _rows(name: str, text: str) -> list[tuple[Context, list[str]]]:
    return parse_lines(name, text, _row, lambda row: [row[0].target, *row[1]])


def _row(number: int, line: str) -> tuple[Context, list[str]]:
    sentence, *cells = map(str.strip, line.split("\t"))
    if not cells or not unquoted(cells[0]):
        raise Refusal(
            "{line} has no target. Write the sentence, the target and the words, with tabs between them.",
            line=quoted(line),
        )
    target, all_quoted = unquoted(cells[0]), cells[0].startswith('"')
    # A spreadsheet quotes every cell, or those with a comma. Other quotes are the word's own.
    words = [unquoted(cell) if all_quoted or "," in cell else cell for cell in cells[1:]]
    return Context("", target, *_cut(sentence, target), number, has_pos=False), list(filter(None, words))


def _cut(sentence: str, target: str) -> tuple[str, str, str]:
    """At the target's first place, a whole word if possible. A target that is absent follows in brackets."""
    for text, word in ((sentence, target), (sentence.lower(), target.lower())):
        start = text.find(word) if len(text) == len(sentence) else -1
        while start >= 0:
            end = start + len(word)
            if not text[start - 1 : start].isalnum() and not text[end : end + 1].isalnum():
                return sentence[:start], sentence[start:end], sentence[end:]
            start = text.find(word, start + 1)
    return sentence.partition(target) if target in sentence else (f"{sentence} (", target, ")")


def _distinct(rows: list[tuple[Context, list[str]]]) -> list[tuple[Context, list[str]]]:
    found: dict[str, tuple[Context, list[str]]] = {}
    for context, words in rows:
        found.setdefault(text_key(context), (context._replace(id=str(len(found) + 1)), []))[1].extend(words)
    return list(found.values())
