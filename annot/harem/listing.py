"""The alignments behind the totals, one row for each pair and for each entity left alone."""

from collections.abc import Iterator
from typing import NamedTuple

from annot.harem.measures import csc
from annot.harem.scenario import Scope
from exports.harem.records import Alignment, Entity
from exports.harem.tokens import words


class Settled(NamedTuple):
    """The records of one document that count for each task, which makes its own choice among ALTs."""

    document: str
    identified: list[Alignment]
    classified: list[Alignment]


class Row(NamedTuple):
    """`task` is `both`, `identification` or `classification`: the totals that this row counts in."""

    document: str
    gold: str | None
    gold_labels: str | None
    gold_line: int | None
    system: str | None
    system_labels: str | None
    system_line: int | None
    verdict: str
    weight: float
    csc: float
    task: str


def rows(settled: Settled, scope: Scope) -> Iterator[Row]:
    identified, classified = set(settled.identified), set(settled.classified)
    for record in dict.fromkeys([*settled.identified, *settled.classified]):
        task = "classification"
        if record in identified:
            task = "both" if record in classified else "identification"
        gold = record.gold
        if not record.pairs:
            yield Row(settled.document, *_shown(gold), *_shown(None), "Em_Falta", 0.0, 0.0, task)
        for system, weight in record.pairs:
            score = csc(gold, system, scope) if gold else 0.0
            verdict = _verdict(gold, system, weight)
            yield Row(settled.document, *_shown(gold), *_shown(system), verdict, weight, score, task)


def _shown(entity: Entity | None) -> tuple[str | None, str | None, int | None]:
    return (entity.text, "|".join(map(str, entity.labels)), entity.line) if entity else (None, None, None)


def _verdict(gold: Entity | None, system: Entity, weight: float) -> str:
    if gold is None:
        return "Espurio"
    if weight == 1:
        return "Correcto"
    longer = len(words(system.text)) >= len(words(gold.text))
    return "Parcialmente_Correcto_por_" + ("Excesso" if longer else "Defeito")
