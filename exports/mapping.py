"""The mapping that is applied to runs before scoring: `se baser(fonder.v)-->baser`."""

import re
from collections.abc import Mapping

from annot.errors import Refusal
from exports.benchmarks.lines import parse_lines, quoted, refuse_oversized
from exports.files import File

EXAMPLE = "se baser(fonder.v)-->baser"

_COMMENT = re.compile(r"#(?<!\S#)")  # At the start, or after a space.


def read_mapping(file: File) -> dict[tuple[str, str], str]:
    """The replacement for each (target, guess). An empty file is an empty mapping."""
    refuse_oversized(file.name, [file])
    return _parse(file.name, file.text(), checked=False)


def load_mapping(text: str) -> dict[tuple[str, str], str]:
    """A stored mapping, whose words are not judged again."""
    return _parse("mapping", text, checked=True)


def _parse(name: str, text: str, checked: bool) -> dict[tuple[str, str], str]:
    mapping: dict[tuple[str, str], str] = {}

    def add(_: int, line: str) -> tuple[str, ...]:
        if line.startswith("#"):
            return ()
        rule = _rule(line)
        if rule is None:
            raise Refusal(
                "{line} is not a rule. Write it like “{example}”, or start it with “#”.",
                line=quoted(line),
                example=EXAMPLE,
            )
        target, guess, replacement = rule
        if (earlier := mapping.setdefault((target, guess), replacement)) != replacement:
            raise Refusal(
                "{guess} already becomes {earlier} for this target. Keep one rule.",
                guess=quoted(guess),
                earlier=quoted(earlier),
            )
        return rule

    parse_lines(name, text, add, None if checked else iter)
    return mapping


def _rule(line: str) -> tuple[str, str, str] | None:
    left, _, replacement = _COMMENT.split(line, maxsplit=1)[0].partition("-->")
    guess, _, target = left.rstrip().rpartition("(")
    rule = target[:-1].strip(), guess.strip(), replacement.strip()
    return rule if target.endswith(")") and all(rule) and "-->" not in replacement else None


def write_mapping(mapping: Mapping[tuple[str, str], str]) -> str:
    """One rule a line, by target. A rule that would be read back as another is left out."""
    lines = ["# guess(target)-->replacement, applied to a run before it is scored"]
    for (target, guess), replacement in sorted(mapping.items()):
        line = f"{guess}({target})-->{replacement}"
        if line.splitlines() == [line] and _rule(line) == (target, guess, replacement):
            lines.append(line)
    return "\n".join(lines) + "\n"
