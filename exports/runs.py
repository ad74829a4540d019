"""Runs in and out of files: the one registry of their layouts."""

import re

import msgspec

from annot.errors import FileError
from annot.locale import Message
from exports.archives import unpack
from exports.benchmarks import json_runs, semdis_runs, swords, tsar
from exports.benchmarks.lines import first_lines, parse_lines, refuse_oversized
from exports.benchmarks.records import Run, RunLine, item_order
from exports.benchmarks.semdis_runs import write_run
from exports.files import File

__all__ = ["Run", "RunLine", "dump_run", "load_run", "read_runs", "write_run"]

_NOTES = re.compile(r"(^|[/:])(read_?me|lisez[-_]?moi)(\.\w+)?$", re.IGNORECASE)


def read_runs(file: File) -> list[Run]:
    """The run in a text file, or each run in an archive. Guesses are trimmed and in NFC, best first."""
    members = unpack(file)
    refuse_oversized(file.name, members)
    runs, ignored = [], []
    for member in members:
        if len(members) > 1 and _NOTES.search(member.name):
            continue
        text = _text_if_run(member) if len(members) > 1 else member.text()
        if first_lines(text):
            runs.append(_read(member.name, text))
        else:
            ignored.append(member.name)
    if not runs:
        no_run = Message(
            "there is no run here. A run is a text file with lines like “{example}”.",
            example=semdis_runs.EXAMPLE,
        )
        raise FileError(file.name, no_run)
    return [run._replace(ignored=tuple(ignored)) for run in runs]


def _read(name: str, text: str) -> Run:
    if swords.holds_run(text):
        return swords.read_run(name, text)
    if tsar.holds_sentences(text):
        return tsar.read_run(name, text)
    if json_runs.holds_run(text):
        return json_runs.read_run(name, text)
    return semdis_runs.read_run(name, text)


def _text_if_run(member: File) -> str:
    """A paper or a script may travel with a run. A run with a few bad lines is still a run, and an error."""
    text = member.text()
    lines = first_lines(text, 1000)
    like_a_run = sum(semdis_runs.is_run_line(line) or '"substitutes"' in line for line in lines)
    is_run = 0 < len(lines) <= 2 * like_a_run or swords.holds_run(text) or tsar.holds_sentences(text)
    return text if is_run else ""


def dump_run(run: Run) -> str:
    """For a campaign to keep. Any guess can be stored, and runs with the same guesses are stored alike."""
    lines = sorted(run.lines, key=lambda line: item_order(line.item))
    return msgspec.json.encode(
        [(line.item, line.target, line.written or line.guesses) for line in lines]
    ).decode()


def load_run(name: str, text: str) -> Run:
    """What `dump_run` or `write_run` wrote. It was checked before it was stored, and is not judged again."""
    if not text.startswith("[["):
        return Run(name, parse_lines(name, text, semdis_runs.run_line, None))
    lines = []
    for item, target, written in msgspec.json.decode(text, type=list[tuple[str, str, tuple[str, ...]]]):
        guesses = tuple(map(str.rstrip, written))
        lines.append(RunLine(item, target, guesses, written=written if written != guesses else ()))
    return Run(name, lines)
