"""A system's run: `aisé.a 2 :: libre ; facile`, SemEval's `:::`, or `RANKED` lines with scores."""

import math
import re
from collections.abc import Iterable, Sequence
from sys import intern

from annot.errors import Refusal
from annot.locale import Message
from exports.benchmarks.lines import first_lines, parse_lines, quoted, split_head, split_line, write_head
from exports.benchmarks.records import Run, RunLine, item_order, unquoted
from exports.problems import Problems

EXAMPLE = "aisé.a 2 :: libre ; facile ; souple"

_RANKED = re.compile(r'"?RANKED"? *\t', re.IGNORECASE)
_OTHER_SEPARATOR = re.compile(r"[^\W\d] *[,|\t] *\w")
_SCORE_INSIDE = re.compile(r"\s-?[0-9]+[.,][0-9]+[\s,;|]")
_ENDS_IN_A_NUMBER = re.compile(r"(^|[\s:])-?[0-9]+([.,][0-9]+)?$")
_WRAPPED = re.compile(r"""["'\[(«“].*["'\])»”]""")
_TOO_MANY_FOR_PHRASES = 20  # In a shorter run, most guesses may well be phrases.


def is_run_line(line: str) -> bool:
    return "::" in line or bool(_RANKED.match(line))


def read_run(name: str, text: str) -> Run:
    lines = parse_lines(name, text, run_line, lambda line: [line.target, *line.guesses])
    start = first_lines(text)
    if all(map(_RANKED.match, start)):
        return Run(name, lines, ranked=True, rules="semeval")
    if answered := [line for line in lines if line.guesses]:
        _refuse_lookalikes(name, answered)
    return Run(name, lines, rules="semeval" if all(":::" in line for line in start) else None)


def run_line(number: int, line: str) -> RunLine:
    if _RANKED.match(line):
        _, head, *entries = map(unquoted, line.split("\t"))
        scored = [_scored_guess(entry) for entry in entries if entry.strip()]
        scored.sort(key=lambda pair: -pair[1])  # Stable: equal scores keep the order of the file.
        written = tuple(guess for guess, _ in scored)
        trimmed = tuple(map(str.rstrip, written))
        return RunLine(*split_head(head), trimmed, number, written if written != trimmed else ())
    item, target, guesses = split_line(line, EXAMPLE)
    words = filter(None, map(str.strip, guesses.split(";")))
    return RunLine(item, target, tuple(map(intern, words)), number)  # One copy of each word.


def _scored_guess(entry: str) -> tuple[str, float]:
    guess, _, number = entry.strip().rpartition(" ")
    try:
        score = float(number.replace(",", "."))
    except ValueError:
        score = math.nan
    if not guess or math.isnan(score):
        raise Refusal("{entry} is not a word and its score. Write it like “riche 0.25”.", entry=quoted(entry))
    if _SCORE_INSIDE.search(f"{guess} "):
        raise Refusal("{entry} looks like several guesses. Separate them with tabs.", entry=quoted(entry))
    return guess, score


def _refuse_lookalikes(name: str, answered: Sequence[RunLine]) -> None:
    """Three mistakes give lines that can be read, and would then score zero without a word."""
    problems, first = Problems(name), answered[0].line
    if all(_ENDS_IN_A_NUMBER.search(guess) for line in answered for guess in line.guesses):
        numbers = Message(
            "every guess ends in a number, as in a gold. A run has words only: “{example}”.", example=EXAMPLE
        )
        raise problems.fatal(first, numbers)
    if all(_WRAPPED.fullmatch(guess) for line in answered for guess in line.guesses):
        wrapped = Message(
            "every guess is in quotes or brackets. Write bare words, separated by “;”: “{example}”.",
            example=EXAMPLE,
        )
        raise problems.fatal(first, wrapped)
    lone = [line for line in answered if len(line.guesses) == 1]
    lumped = [line for line in lone if _OTHER_SEPARATOR.search(line.guesses[0])]
    if len(lone) == len(answered) and not lumped:
        spaces = 1 if len(answered) >= _TOO_MANY_FOR_PHRASES else 4
        phrases = [line for line in lone if line.guesses[0].removeprefix("se ").count(" ") >= spaces]
        lumped = phrases if 2 * len(phrases) > len(answered) else []
    for line in lumped:
        found = quoted(line.guesses[0])
        problems.add(
            line.line, Message("{found} looks like several guesses. Separate them with “;”.", found=found)
        )
    problems.check()


def write_run(lines: Iterable[RunLine]) -> str:
    """The submission format, sentences by id. A sentence without a guess keeps its line."""
    return "".join(
        f"{write_head('run', line.item, line.target, line.guesses)} {' ; '.join(line.guesses)}".rstrip()
        + "\n"
        for line in sorted(lines, key=lambda line: item_order(line.item))
    )
