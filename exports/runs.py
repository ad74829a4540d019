"""Runs in and out of files: the one registry of their layouts."""

import re
from collections.abc import Callable

import msgspec

from annot.errors import FileError
from annot.locale import Message
from exports.archives import unpack
from exports.benchmarks import json_runs, semdis_runs, swords, tsar
from exports.benchmarks.lines import first_lines, refuse_oversized
from exports.benchmarks.records import Run, RunLine, item_order
from exports.benchmarks.semdis_runs import write_run
from exports.files import File

__all__ = ["Run", "RunLine", "dump_run", "load_run", "read_runs", "write_run"]

_NOTES = re.compile(r"(^|[/:])(read_?me|lisez[-_]?moi)(\.\w+)?$", re.IGNORECASE)


def read_runs(file: File) -> list[Run]:
    """The run in a text file, or each run in an archive. Guesses are trimmed and in NFC, best first."""
    members = unpack(file)
    refuse_oversized(file.name, members)
    if len(members) == 1:
        name, text = members[0].name, members[0].text()
        if not first_lines(text):
            raise _no_run(name)
        return [_reader(text)(name, text)]
    runs, ignored = [], []
    for member in members:
        if _NOTES.search(member.name):
            continue
        if text := _text_if_run(member):
            runs.append(_reader(text)(member.name, text))
        else:
            ignored.append(member.name)
    if not runs:
        raise _no_run(file.name)
    return [run._replace(ignored=tuple(ignored)) for run in runs]


def _reader(text: str) -> Callable[[str, str], Run]:
    for holds, read in (
        (swords.holds_run, swords.read_run),
        (tsar.holds_sentences, tsar.read_run),
        (json_runs.holds_run, json_runs.read_run),
    ):
        if holds(text):
            return read
    return semdis_runs.read_run


def _text_if_run(member: File) -> str:
    """A paper or a script may travel with a run. A run with a few bad lines is still a run, and an error."""
    try:
        text = member.text()
    except FileError:
        return ""
    lines = first_lines(text, 1000)
    like_a_run = sum(semdis_runs.is_run_line(line) or '"substitutes"' in line for line in lines)
    is_run = 0 < len(lines) <= 2 * like_a_run or swords.holds_run(text) or tsar.holds_sentences(text)
    return text if is_run else ""


def _no_run(name: str) -> FileError:
    example = semdis_runs.EXAMPLE
    return FileError(
        name,
        Message("there is no run here. A run is a text file with lines like “{example}”.", example=example),
    )


def dump_run(run: Run) -> str:
    """For a campaign to keep. Any guess can be stored, and runs with the same guesses are stored alike."""
    lines = sorted(run.lines, key=lambda line: item_order(line.item))
    return msgspec.json.encode(
        [(line.item, line.target, line.written or line.guesses) for line in lines]
    ).decode()


def load_run(name: str, text: str) -> Run:
    """What `dump_run` or `write_run` wrote. It was checked before it was stored, and is not judged again."""
    if not text.startswith("[["):
        return semdis_runs.load_run(name, text)
    lines = []
    for item, target, written in msgspec.json.decode(text, type=list[tuple[str, str, tuple[str, ...]]]):
        guesses = tuple(map(str.rstrip, written))
        lines.append(RunLine(item, target, guesses, written=written if written != guesses else ()))
    return Run(name, lines)
