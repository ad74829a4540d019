"""A system's run: `aisé.a 2 :: libre ; facile`, SemEval's `:::`, or `RANKED` lines with scores."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from annot.errors import FileError
from annot.locale import Message
from exports.archives import unpack
from exports.files import File
from exports.gold import item_order
from exports.semdis_lines import (
    UnreadableLine,
    numbered_lines,
    parse_lines,
    quoted,
    refuse_oversized,
    split_head,
    split_line,
    write_head,
)

EXAMPLE = "aisé.a 2 :: libre ; facile ; souple"

_RANKED = re.compile(r"RANKED *\t", re.IGNORECASE)
_OTHER_SEPARATOR = re.compile(r"[,|\t]")
_NOT_BARE_WORDS = [
    (
        re.compile(r"[\s:]-?[0-9]+([.,][0-9]+)?$").search,
        Message(
            "every guess ends in a number, as in a gold. A run has words only: “{example}”.", example=EXAMPLE
        ),
    ),
    (
        re.compile(r"""["'\[(«“].*["'\])»”]""").fullmatch,
        Message(
            "every guess is in quotes or brackets. Write bare words, separated by “;”: “{example}”.",
            example=EXAMPLE,
        ),
    ),
]
_TOO_MANY_FOR_PHRASES = 20  # In a shorter run, most guesses may well be phrases.
_NOTES = re.compile(r"(^|[/:])(read_?me|lisez[-_]?moi)(\.\w+)?$", re.IGNORECASE)


class RunLine(NamedTuple):
    item: str
    target: str
    guesses: tuple[str, ...]
    line: int = 0


class Run(NamedTuple):
    name: str
    lines: list[RunLine]
    ranked: bool = False
    """A ranking of candidates for GAP, which may well be longer than ten."""
    ignored: tuple[str, ...] = ()
    """Files of the same archive that are neither a run nor a README."""


def read_runs(file: File) -> list[Run]:
    """The run in a text file, or each run in an archive. Guesses are trimmed and in NFC, best first."""
    members = unpack(file)
    if len(members) == 1:
        return [_read_run(members[0].name, numbered_lines(members[0]))]
    refuse_oversized(file.name, members)
    runs, ignored = [], []
    for member in members:
        if _NOTES.search(member.name):
            continue
        if lines := _lines_if_run(member):
            runs.append(_read_run(member.name, lines))
        else:
            ignored.append(member.name)
    if not runs:
        raise _no_run(file.name)
    return [run._replace(ignored=tuple(ignored)) for run in runs]


def _lines_if_run(member: File) -> list[tuple[int, str]]:
    """A paper or a script may travel with a run. A run with a few bad lines is still a run, and an error."""
    try:
        lines = numbered_lines(member)
    except FileError:
        return []
    like_a_run = sum("::" in line or bool(_RANKED.match(line)) for _, line in lines)
    return lines if 2 * like_a_run >= len(lines) else []


def _no_run(name: str) -> FileError:
    return FileError(
        name,
        Message("there is no run here. A run is a text file with lines like “{example}”.", example=EXAMPLE),
    )


def _read_run(name: str, numbered: Sequence[tuple[int, str]]) -> Run:
    if not numbered:
        raise _no_run(name)
    lines = parse_lines(name, numbered, _run_line)
    ranked = all(_RANKED.match(line) for _, line in numbered)
    if not ranked:
        _refuse_lookalikes(name, [line for line in lines if line.guesses])
    return Run(name, lines, ranked)


def _run_line(number: int, line: str) -> RunLine:
    if _RANKED.match(line):
        _, head, *entries = line.split("\t")
        scored = [_scored_guess(entry) for entry in entries if entry.strip()]
        scored.sort(key=lambda pair: -pair[1])  # Stable: equal scores keep the order of the file.
        return RunLine(*split_head(head), tuple(guess for guess, _ in scored), number)
    item, target, guesses = split_line(line, EXAMPLE)
    return RunLine(item, target, tuple(filter(None, map(str.strip, guesses.split(";")))), number)


def _scored_guess(entry: str) -> tuple[str, float]:
    guess, _, number = entry.strip().rpartition(" ")
    try:
        score = float(number.replace(",", "."))
    except ValueError:
        score = math.nan
    if not guess or math.isnan(score):
        raise UnreadableLine(
            "{entry} is not a word and its score. Write it like “riche 0.25”.", entry=quoted(entry)
        )
    return guess.strip(), score


def _refuse_lookalikes(name: str, answered: Sequence[RunLine]) -> None:
    """Three mistakes give lines that can be read, and would then score zero without a word."""
    if not answered:
        return
    for fits, message in _NOT_BARE_WORDS:
        if all(fits(guess) for line in answered for guess in line.guesses):
            raise FileError(name, message.at(answered[0].line))
    if all(len(line.guesses) == 1 for line in answered):
        spaces = 1 if len(answered) >= _TOO_MANY_FOR_PHRASES else 4
        lumped = [line for line in answered if _is_several(line.guesses[0], spaces)]
        if 2 * len(lumped) > len(answered):
            found = quoted(lumped[0].guesses[0])
            raise FileError(
                name,
                Message("{found} looks like several guesses. Separate them with “;”.", found=found).at(
                    lumped[0].line
                ),
            )


def _is_several(guess: str, spaces: int) -> bool:
    return guess.removeprefix("se ").count(" ") >= spaces or _OTHER_SEPARATOR.search(guess) is not None


def write_run(lines: Iterable[RunLine]) -> str:
    """The submission format, sentences by id. A sentence without a guess keeps its line."""
    return "".join(
        f"{write_head('run', item, target, guesses)} {' ; '.join(guesses)}".rstrip() + "\n"
        for item, target, guesses, _ in sorted(lines, key=lambda line: item_order(line.item))
    )
