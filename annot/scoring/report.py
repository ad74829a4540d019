"""From files to the records of `lexgold score --json`, for the command and for notebooks."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from annot.errors import Refusal
from annot.locale import Message
from annot.scoring import rules as rule_sets
from annot.scoring import semdis
from annot.scoring.checks import check_run
from annot.scoring.hints import near_misses
from annot.scoring.rule_set import RuleSet
from annot.scoring.scorer import Scorer
from annot.scoring.scores import GROUPINGS, Grouping, Score, by_column
from annot.scoring.significance import compare_runs
from exports.files import File, read_file
from exports.gold import Gold, read_gold
from exports.mapping import read_mapping
from exports.runs import Run, read_runs

if TYPE_CHECKING:
    from annot.languages import Language

Source = Path | Mapping[Any, Sequence[str]]
"""A file of runs, or one run as each sentence id's guesses."""
Record = dict[str, Any]


class Report:
    """Without `rules`, they are those that the files show. Without a `mapping`, it is the one beside the gold."""

    def __init__(
        self,
        gold: Path,
        runs: Sequence[Source],
        *,
        rules: str | None = None,
        mapping: Path | None = None,
        no_mapping: bool = False,
        single_words: bool = False,
        lemmatise: str | None = None,
        warn: Callable[[str], object] = print,
    ) -> None:
        language = _language(lemmatise) if lemmatise else None
        self._sources, self._warn, self._asked = runs, warn, rules is not None
        self._code = language.code if language else None
        read = read_gold(self._file(gold))
        self._tell(gold.name, read.warnings)
        shown = rule_sets.named(rules) if rules else rule_sets.shown_by(read, self._runs())
        self.rules: RuleSet = shown or semdis.RULES
        self.rules_shown = shown is not None and not self._asked
        if not self._asked:
            self._tell(gold.name, _doubt(read, gold))
        self.mapping = None if no_mapping else mapping or mapping_beside(gold)
        replacements = read_mapping(self._file(self.mapping)) if self.mapping else None
        self.scorer = Scorer(read, self.rules, replacements, language=language, single_words=single_words)

    def records(
        self, by: str | None = None, compared: Sequence[str] = (), sentences: Path | None = None
    ) -> list[Record]:
        """One for each run. `compared` names the measures that get intervals and paired tests.

        `by` is one of GROUPINGS, or a column of the file `sentences`.
        """
        group_of = _grouping(by, sentences) if by else None
        records: list[Record] = []

        def scores() -> Iterator[Score]:
            for score in map(self._score, self._runs()):
                records.append({"run": score.run, **score.figures, "signature": score.signature})
                if by and group_of:
                    records[-1]["by"] = _groups(score, by, group_of)
                if compared:
                    yield score

        for measure, comparison in compare_runs(scores(), compared).items():
            for record, interval, p_values in zip(records, *comparison, strict=True):
                record.setdefault("intervals", {})[measure] = interval and list(interval)
                record.setdefault("p_values", {})[measure] = p_values
        return records

    def _runs(self) -> Iterator[Run]:
        """One file at a time, so that memory does not grow with their number."""
        for source in self._sources:
            yield from read_runs(self._file(source)) if isinstance(source, Path) else [run_of(source)]

    def _score(self, run: Run) -> Score:
        self._tell(run.name, check_run(run, self.scorer.known, self.rules))
        if run.rules == "semeval" and self.rules is semdis.RULES and not self._asked:
            other = Message(
                "this run is in SemEval’s layout, and the gold is not. For its rules, add --rules semeval."
            )
            self._tell(run.name, [other])
        self._tell(run.name, near_misses(run, self.scorer))
        return self.scorer.score(run)

    def _file(self, path: Path) -> File:
        return read_file(path).in_language(self._code)

    def _tell(self, name: str, warnings: Iterable[Message]) -> None:
        for warning in warnings:
            self._warn(f"{name}: {warning.text()}")


def mapping_beside(gold: Path) -> Path | None:
    """As with the official script, a `mapping.txt` beside a gold goes with it.

    The browser's downloads carry their release's name: `mapping-v1.txt` goes with `gold-v1.txt` first.
    """
    names = [f"mapping-{gold.stem.partition('-')[2]}.txt", "mapping.txt"]
    return next((beside for beside in map(gold.with_name, names) if beside.is_file()), None)


def _language(name: str) -> "Language":
    from annot import languages  # Slow to import, and most scoring does without it.

    language = languages.load(languages.code_of(name))
    if not language.has_lemmas:
        raise Refusal("lexgold has no lemmas for this language: {language}.", language=language.name)
    return language


def _doubt(gold: Gold, path: Path) -> Iterator[Message]:
    """TSAR and MLSP share a layout, and differ only where a response is the target itself."""
    unnamed = gold.rules == "tsar" and "tsar" not in path.name.lower()
    if unnamed and any(line.target in dict(line.weights) for line in gold):
        yield Message(
            "responses equal to the target were dropped, as in TSAR-2022. MLSP-2024 has the same layout and "
            "keeps them: for its rules, add --rules mlsp."
        )


def run_of(guesses: Mapping[Any, Sequence[str]]) -> Run:
    """From each sentence id's guesses, best first, which are checked like those of a file."""
    lines = (
        json.dumps({"id": str(item), "substitutes": words if isinstance(words, str) else list(words)})
        for item, words in guesses.items()
    )
    return read_runs(File("run", "\n".join(lines).encode()))[0]


def _grouping(by: str, sentences: Path | None) -> Grouping:
    if by in GROUPINGS:
        return GROUPINGS[by]
    from exports.sentences import read_sentences  # Spreadsheet libraries are slow to import.

    read = read_sentences(read_file(sentences)).sentences if sentences else []
    values = {sentence.id: value for sentence in read for name, value in sentence.extra if name == by}
    if not values:
        raise Refusal("“{by}” is not pos, word, item, or a column of the file given to --sentences.", by=by)
    return by_column(values)


def _groups(score: Score, by: str, group_of: Grouping) -> list[Record]:
    if by == "item":  # Ids may restart for each target.
        rows = zip(score.sentences, score.by_sentence(), strict=True)
        return [{"item": sentence.item, "word": sentence.target, **figures} for sentence, figures in rows]
    return [{by: group, **figures} for group, figures in score.breakdown(group_of).items()]
