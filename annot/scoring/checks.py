"""Whether a run is valid, judged from the sentences alone: participants read these messages."""

from collections.abc import Iterator, Mapping, Sequence

from annot.errors import FileError
from annot.locale import Message
from annot.scoring.rules import OOT_GUESSES, Rules
from exports.benchmarks.lines import quoted
from exports.problems import listed
from exports.runs import Run, RunLine


def check_run(run: Run, targets: Mapping[str, str], rules: Rules = "semdis") -> list[Message]:
    """One warning for each kind of fault, or a FileError if any score would be a guess.

    `targets` gives the target of each sentence id.
    """
    known = [line for line in run.lines if line.item in targets]
    mismatched = [line for line in known if line.target.lower() != targets[line.item].lower()]
    first: dict[str, RunLine] = {}
    repeated = [line for line in known if first.setdefault(line.item, line) is not line]
    # SemEval's rules settle both cases: the id alone counts, and so does a sentence's first line.
    if rules == "semdis" and (errors := [*_mismatches(mismatched, targets), *_conflicts(repeated, first)]):
        raise FileError(run.name, sorted(errors, key=lambda error: error.line or 0))
    if not any(line.guesses for line in first.values()):
        raise FileError(run.name, _nothing_to_score(run, known, targets))
    return [
        *_ignored_files(run),
        *_missing([item for item in targets if item not in first], len(targets)),
        *_on_lines(
            [line for line in run.lines if line.item not in targets],
            Message("unknown sentences"),
            Message("They are ignored."),
        ),
        *_on_lines(
            repeated,
            Message("repeated sentences"),
            Message("Only the first line of each counts."),
        ),
        *_on_lines(
            mismatched,
            Message("targets that do not match their id"),
            Message("SemEval’s rules go by the id alone."),
        ),
        *_guess_warnings(list(first.values()), run.ranked),
    ]


def _mismatches(lines: Sequence[RunLine], targets: Mapping[str, str]) -> Iterator[Message]:
    for line in lines:
        item, expected, found = quoted(line.item), quoted(targets[line.item]), quoted(line.target)
        yield Message(
            "the target of sentence {item} is {expected}, not {found}. Correct the line, or check "
            "that the run was made for these sentences.",
            item=item,
            expected=expected,
            found=found,
        ).at(line.line or None)


def _conflicts(repeated: Sequence[RunLine], first: Mapping[str, RunLine]) -> Iterator[Message]:
    for line in repeated:
        earlier, item = first[line.item], quoted(line.item)
        if line.guesses != earlier.guesses:
            yield Message(
                "sentence {item} is repeated, with other guesses than on line {line}. Keep one.",
                item=item,
                line=earlier.line,
            ).at(line.line or None)


def _nothing_to_score(run: Run, known: Sequence[RunLine], targets: Mapping[str, str]) -> Message:
    if known or not run.lines:
        return Message("no sentence has a guess. List the guesses after “::”, separated by “;”.")
    found, expected = listed([line.item for line in run.lines]), listed(list(targets))
    return Message(
        "all of its sentences are unknown: it has the ids {found} instead of {expected}. Check that "
        "the run was made for these sentences.",
        found=found,
        expected=expected,
    ).at(run.lines[0].line or None)


def _ignored_files(run: Run) -> Iterator[Message]:
    if run.ignored:
        names = listed([name.rpartition("/")[2] for name in run.ignored])
        yield Message(
            "files of the archive that were not read as runs: {count} ({names}).",
            count=len(run.ignored),
            names=names,
        )


def _missing(items: Sequence[str], total: int) -> Iterator[Message]:
    if items:
        yield Message(
            "missing sentences: {count} of {total} ({items}). They score nothing.",
            count=len(items),
            total=total,
            items=listed(items),
        )


def _guess_warnings(lines: Sequence[RunLine], ranked: bool) -> Iterator[Message]:
    yield from _on_lines(
        [line for line in lines if not line.guesses],
        Message("sentences without a guess"),
        Message("They score nothing."),
    )
    yield from _on_lines(
        [line for line in lines if len(set(line.guesses)) < len(line.guesses)],
        Message("sentences with repeated guesses"),
        Message("A guess counts once."),
    )
    yield from _on_lines(
        [line for line in lines if not "".join(line.guesses).isprintable()],
        Message("sentences with a tab, a no-break space or a hidden character in a guess"),
        Message("It will not match."),
    )
    yield from _on_lines(
        [line for line in lines if len(line.guesses) > OOT_GUESSES and not ranked],
        Message("sentences with more than {oot_guesses} guesses", oot_guesses=OOT_GUESSES),
        Message("Only the first ten distinct ones count in oot."),
    )


def _on_lines(lines: Sequence[RunLine], fault: Message, effect: Message) -> Iterator[Message]:
    """One warning for all the lines with a fault, given as its name and its consequence."""
    if lines:
        others = listed([line.line for line in lines[1:] if line.line])
        also = Message(" (also on line {others})", others=others) if others else ""
        yield Message(
            "{fault}: {count}{also}. {effect}", fault=fault, count=len(lines), also=also, effect=effect
        ).at(lines[0].line or None)
