"""Swords (Lee et al. 2021): one JSON object of contexts, targets, substitutes and their labels."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal, TypeVar

import msgspec

from annot.errors import FileError, Refusal
from annot.locale import Message
from exports.benchmarks.lines import in_nfc, quoted
from exports.benchmarks.records import (
    Context,
    Gold,
    GoldLine,
    Placed,
    Run,
    RunLine,
    added_up,
    as_votes,
    item_order,
    lemma_and_pos,
)
from exports.problems import Problems

_POS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
_GOLD_KEY = re.compile(r'"substitute_labels"\s*:')
_RUN_KEY = re.compile(r'"substitutes"\s*:\s*\{')

_Label = Literal["TRUE", "FALSE", "UNSURE", "TRUE_IMPLICIT", "FALSE_IMPLICIT"]
T = TypeVar("T")


class _Context(msgspec.Struct):
    context: str


class _Extra(msgspec.Struct, omit_defaults=True):
    coinco_lemma: str | None = None
    lemma: str | None = None


class _Target(msgspec.Struct):
    context_id: str
    target: str
    offset: int
    pos: str | None = None
    extra: _Extra | None = None


class _Substitute(msgspec.Struct):
    target_id: str
    substitute: str


class _Benchmark(msgspec.Struct):
    contexts: dict[str, _Context]
    targets: dict[str, _Target]
    substitutes: dict[str, _Substitute]
    substitute_labels: dict[str, list[_Label]]
    substitutes_lemmatized: bool | None = True


class _Result(msgspec.Struct):
    substitutes: dict[str, list[tuple[str, float]]]


def holds_sentences(text: str) -> bool:
    return text.lstrip().startswith("{") and bool(_GOLD_KEY.search(text))


def holds_run(text: str) -> bool:
    return text.lstrip().startswith("{") and bool(_RUN_KEY.search(text))


def read_contexts(name: str, text: str) -> list[Context]:
    return _contexts(name, _decoded(name, text, _Benchmark))


def read_gold(name: str, text: str) -> Gold:
    benchmark = _decoded(name, text, _Benchmark)
    contexts = {context.id: context for context in _contexts(name, benchmark)}
    judged: dict[str, list[tuple[str, tuple[int, int]]]] = {item: [] for item in contexts}
    for key, substitute in benchmark.substitutes.items():
        if substitute.target_id not in judged:
            raise FileError(name, Message("the substitute {key} belongs to no target.", key=quoted(key)))
        labels = benchmark.substitute_labels.get(key, ())
        yeses = [label.startswith("TRUE") for label in labels if label != "UNSURE"]
        if yeses and (word := in_nfc(name, substitute.substitute.strip())):
            judged[substitute.target_id].append((word, (sum(yeses), len(yeses))))
    votes = {item: added_up(words) for item, words in judged.items()}
    _refuse_garbled(name, votes.values())
    lines = [
        GoldLine(item, contexts[item].target, tuple((word, yes) for word, (yes, _) in words.items() if yes))
        for item, words in votes.items()
    ]
    forms = {item: in_nfc(name, target.target) for item, target in benchmark.targets.items()}
    return Gold("labelled", lines, "swords", contexts, forms, votes)


def read_run(name: str, text: str) -> Run:
    """Words go by falling score, with ties in the order given."""
    lines = []
    for item, scored in _decoded(name, text, _Result).substitutes.items():
        words = (in_nfc(name, word.strip()) for word, _ in sorted(scored, key=lambda pair: -pair[1]))
        lines.append(RunLine(item, "", tuple(filter(None, words))))
    _refuse_garbled(name, (line.guesses for line in lines))
    return Run(name, lines, ranked=True, rules="swords")


def write_gold(gold: Gold, sentences: Mapping[str, Placed]) -> str:
    """Targets keep their sentences' ids. Without votes, each judge who gave a word is one TRUE."""
    if gold.graded and not gold.votes:
        raise Refusal("The Swords layout needs each judge’s label, and this gold has only mean ratings.")
    names = {letter: name for name, letter in _POS.items()}
    benchmark = _Benchmark({}, {}, {}, {})
    for item, target, weights in sorted(gold, key=lambda line: item_order(line.item)):
        sentence, (lemma, pos) = sentences[item], lemma_and_pos(target)
        benchmark.contexts[f"c:{item}"] = _Context(sentence.before + sentence.form + sentence.after)
        benchmark.targets[item] = _Target(
            f"c:{item}", sentence.form, len(sentence.before), names.get(pos), _Extra(lemma=lemma)
        )
        votes = gold.votes.get(item) or as_votes(weights)
        for number, (word, (yes, judges)) in enumerate(sorted(votes.items()), 1):
            key = f"s:{item}:{number}"
            benchmark.substitutes[key] = _Substitute(item, word)
            benchmark.substitute_labels[key] = ["TRUE" if judge < yes else "FALSE" for judge in range(judges)]
    return msgspec.json.encode(benchmark).decode() + "\n"


def _decoded(name: str, text: str, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, RecursionError) as error:
        raise FileError(
            name, Message("this is not in the Swords layout: {cause}", cause=str(error))
        ) from error


def _refuse_garbled(name: str, lists: Iterable[Iterable[str]]) -> None:
    problems = Problems(name)
    for words in lists:
        problems.refuse_garbled(None, words)
    problems.check()


def _contexts(name: str, benchmark: _Benchmark) -> list[Context]:
    contexts = []
    for item, target in benchmark.targets.items():
        text = benchmark.contexts.get(target.context_id, _Context("")).context
        start, end = target.offset, target.offset + len(target.target)
        if text[start:end].lower() != target.target.lower() or not target.target:
            raise FileError(
                name, Message("the target {item} is not at its offset in its context.", item=quoted(item))
            )
        extra, pos = target.extra or _Extra(), _POS.get(target.pos or "")
        lemma = extra.lemma or extra.coinco_lemma or target.target
        named = f"{lemma}.{pos}" if pos else lemma
        contexts.append(Context(item, named, text[:start], text[start:end], text[end:], has_pos=bool(pos)))
    return contexts
