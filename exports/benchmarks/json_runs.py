"""A run as JSON Lines: `{"id": "2", "substitutes": ["libre", "facile"]}`, best first."""

import msgspec

from annot.errors import Refusal
from exports.benchmarks.lines import first_lines, in_nfc, parse_lines
from exports.benchmarks.records import Run, RunLine

EXAMPLE = '{"id": "2", "substitutes": ["libre", "facile"]}'


class _Line(msgspec.Struct):
    id: str | int
    substitutes: list[str]


def holds_run(text: str) -> bool:
    return any(
        line.startswith(("{", "[")) and "::" not in line.partition('"')[0] for line in first_lines(text, 3)
    )


def read_run(name: str, text: str) -> Run:
    def parse(number: int, line: str) -> RunLine:
        try:
            found = msgspec.json.decode(line, type=_Line)
        except (msgspec.DecodeError, RecursionError) as error:
            raise Refusal(
                "{cause}. Write each line like {example}", cause=str(error), example=EXAMPLE
            ) from error
        guesses = (in_nfc(name, guess.strip()) for guess in found.substitutes)
        return RunLine(str(found.id).strip(), "", tuple(filter(None, guesses)), number)

    return Run(name, parse_lines(name, text, parse, lambda line: line.guesses))
