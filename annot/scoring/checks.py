"""Whether a run is valid, judged from the sentences alone: teams read these messages."""

from collections.abc import Container, Iterator, Sequence
from functools import cached_property

from annot.errors import FileError
from annot.locale import Message
from annot.scoring.rule_set import TEN, RuleSet
from exports.benchmarks.lines import quoted
from exports.benchmarks.records import Placed, target_key, text_key
from exports.problems import Problems, listed
from exports.runs import Run, RunLine

# Persian, among others, is spelt with these.
_WITHOUT_JOINERS = str.maketrans("", "", "\u200c\u200d")


class Sentences:
    """Finds the sentence that a line of a run is about."""

    def __init__(self, sentences: Sequence[Placed]) -> None:
        self.all = sentences
        self._by_id = {sentence.id: position for position, sentence in enumerate(sentences)}
        self._ids_restart = len(self._by_id) < len(sentences)

    def find(self, line: RunLine) -> int | None:
        """Its position. The id tells, unless ids restart for each target or the line gives the text."""
        if line.text_key:
            return self._by_text.get(line.text_key)
        if self._ids_restart:
            return self._by_id_and_target.get((line.item, target_key(line.target)))
        return self._by_id.get(line.item)

    def first_lines(self, run: Run) -> dict[int, RunLine]:
        lines: dict[int, RunLine] = {}
        for line in run.lines:
            if (position := self.find(line)) is not None:
                lines.setdefault(position, line)
        return lines

    @cached_property
    def _by_text(self) -> dict[str, int]:
        return {text_key(sentence): position for position, sentence in enumerate(self.all)}

    @cached_property
    def _by_id_and_target(self) -> dict[tuple[str, str], int]:
        return {(sentence.id, target_key(sentence.target)): at for at, sentence in enumerate(self.all)}


def check_run(run: Run, sentences: Sentences, rules: RuleSet) -> list[Message]:
    """One warning for each kind of fault, or a FileError if any score would be a guess."""
    first: dict[int, RunLine] = {}
    unknown, mismatched, repeated = [], [], []
    # SemEval's rules settle both doubts: the id alone counts, and so does a sentence's first line.
    doubts, strict = Problems(run.name), rules.name != "semeval"
    for line in run.lines:
        if (position := sentences.find(line)) is None:
            unknown.append(line)
            continue
        target = sentences.all[position].target
        if target and line.target not in ("", target) and target_key(line.target) != target_key(target):
            mismatched.append(line)
            if strict:
                doubts.add(line.line, _mismatch(line, target))
        if (earlier := first.setdefault(position, line)) is not line:
            repeated.append(line)
            # TSAR's files repeat a line here and there, and a system answers each as it comes.
            if strict and line.guesses != earlier.guesses and not line.text_key:
                doubts.add(line.line, _conflict(line, earlier))
    doubts.check()
    if not any(line.guesses for line in first.values()):
        raise FileError(run.name, _nothing_to_score(run, bool(first), sentences))
    return [
        *_file_warnings(run, sentences.all, first),
        *_on_lines(unknown, Message("unknown sentences"), Message("They are ignored.")),
        *_on_lines(repeated, Message("repeated sentences"), Message("Only the first line of each counts.")),
        *_on_lines(
            mismatched,
            Message("targets that do not match their id"),
            Message("SemEval’s rules go by the id alone."),
        ),
        *_guess_warnings(list(first.values()), run.ranked or "oot" not in rules.measures),
    ]


def _mismatch(line: RunLine, target: str) -> Message:
    return Message(
        "the target of sentence {item} is {expected}, not {found}. Correct the line, or check "
        "that the run was made for these sentences.",
        item=quoted(line.item),
        expected=quoted(target),
        found=quoted(line.target),
    )


def _conflict(line: RunLine, earlier: RunLine) -> Message:
    return Message(
        "sentence {item} is repeated, with other guesses than on line {line}. Keep one.",
        item=quoted(line.item),
        line=earlier.line,
    )


def _nothing_to_score(run: Run, some_known: bool, sentences: Sentences) -> Message:
    if some_known or not run.lines:
        return Message("no sentence has a guess. List each sentence’s guesses after it, best first.")
    if run.lines[0].text_key:
        return Message(
            "none of its sentences has a known text. Check that the run was made for these sentences."
        )
    return Message(
        "all of its sentences are unknown: it has the ids {found} instead of {expected}. Check that "
        "the run was made for these sentences.",
        found=listed(line.item for line in run.lines),
        expected=listed(sentence.id for sentence in sentences.all),
    ).at(run.lines[0].line)


def _file_warnings(run: Run, sentences: Sequence[Placed], given: Container[int]) -> Iterator[Message]:
    if run.ignored:
        yield Message(
            "files of the archive that were not read as runs: {count} ({names}).",
            count=len(run.ignored),
            names=listed(name.rpartition("/")[2] for name in run.ignored),
        )
    if missing := [sentence.id for position, sentence in enumerate(sentences) if position not in given]:
        yield Message(
            "missing sentences: {count} of {total} ({items}). They score nothing.",
            count=len(missing),
            total=len(sentences),
            items=listed(missing),
        )


def _guess_warnings(lines: Sequence[RunLine], any_length: bool) -> Iterator[Message]:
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
        [line for line in lines if not _is_visible("".join(line.guesses))],
        Message("sentences with a tab, a no-break space or a hidden character in a guess"),
        Message("It will not match."),
    )
    yield from _on_lines(
        [line for line in lines if len(line.guesses) > TEN and not any_length],
        Message("sentences with more than {oot_guesses} guesses", oot_guesses=TEN),
        Message("Only the first ten distinct ones count in oot."),
    )


def _is_visible(text: str) -> bool:
    return text.isprintable() or text.translate(_WITHOUT_JOINERS).isprintable()


def _on_lines(lines: Sequence[RunLine], fault: Message, effect: Message) -> Iterator[Message]:
    """One warning for all the lines with a fault, given as its name and its consequence."""
    if lines:
        others = listed([line.line for line in lines[1:] if line.line])
        also = Message(" (also on line {others})", others=others) if others else ""
        yield Message(
            "{fault}: {count}{also}. {effect}", fault=fault, count=len(lines), also=also, effect=effect
        ).at(lines[0].line)
