"""Which alignments count: the scenario's filters (Véus), then each ALT's winner (AltinaID, AltinaSem)."""

from collections.abc import Callable, Iterable, Sequence, Set

from annot.harem.measures import Measure, classification, identification
from annot.harem.scenario import Scope
from exports.harem.records import AlignedAlt, Alignment, Entity, Pair

Parts = Sequence[Alignment | AlignedAlt]
_Merit = Callable[[list[Alignment]], tuple[float, float]]

# Scores that differ by rounding alone are ties.
_DIGITS = 12


def selected(records: Iterable[Alignment], scope: Scope) -> list[Alignment]:
    """Remove the labels outside the selection, and the entities left with none. Weights stay."""

    def kept(entity: Entity | None) -> Entity | None:
        labels = tuple(filter(scope.keeps, entity.labels)) if entity else ()
        return entity._replace(labels=labels) if entity and labels else None

    remaining = []
    for record in records:
        pairs = tuple(Pair(system, pair.weight) for pair in record.pairs if (system := kept(pair.system)))
        if gold := kept(record.gold):
            remaining.append(Alignment(gold, pairs))
        else:
            remaining.extend(Alignment.spurious(pair.system) for pair in pairs)
    return remaining


def selected_parts(parts: Parts, scope: Scope) -> Parts:
    if scope.selection is None:
        return parts
    kept: list[Alignment | AlignedAlt] = []
    for part in parts:
        if isinstance(part, Alignment):
            kept.extend(selected([part], scope))
        else:
            kept.append(AlignedAlt([selected(records, scope) for records in part.alternatives]))
    return kept


def for_identification(parts: Parts) -> list[Alignment]:
    def merit(records: list[Alignment]) -> tuple[float, float]:
        totals = identification(records)
        return _padded_f(totals), -(totals.cases - totals.correct) / (totals.cases + 1)

    return _settle(parts, merit, relative=False)


def for_classification(parts: Parts, scope: Scope, relative: bool) -> list[Alignment]:
    def merit(records: list[Alignment]) -> tuple[float, float]:
        totals = classification(records, scope)
        return _padded_f(totals.categories), totals.combined.correct

    return _settle(parts, merit, relative)


def _padded_f(totals: Measure) -> float:
    """F with one imaginary correct pair, which gives an alternative without entities a score."""
    return 2 * (totals.correct + 1) / (totals.gold + totals.system + 2)


def _settle(parts: Parts, merit: _Merit, relative: bool) -> list[Alignment]:
    """Ties go to the alternative with more records, then to the later one."""
    paired_outside = _paired(part for part in parts if isinstance(part, Alignment))

    def counted(records: list[Alignment], elsewhere: Set[int]) -> list[Alignment]:
        if relative:
            return [record for record in records if record.gold and record.pairs]
        return _truly_spurious(records, elsewhere)

    def rank(records: list[Alignment]) -> tuple[float, ...]:
        return *(round(value, _DIGITS) for value in merit(records)), len(records)

    chosen = []
    for part in parts:
        if isinstance(part, Alignment):
            chosen.append(part)
        else:
            rivals = [counted(records, paired_outside) for records in reversed(part.alternatives)]
            chosen.extend(max(rivals, key=rank))
    return counted(chosen, paired_outside)


def _paired(records: Iterable[Alignment]) -> set[int]:
    return {pair.system.key for record in records if record.gold for pair in record.pairs}


def _truly_spurious(records: list[Alignment], paired_elsewhere: Set[int]) -> list[Alignment]:
    """Keep a spurious record once, and only if no gold entity has its system entity."""
    listed = _paired(records)
    kept = []
    for record in records:
        if record.gold:
            kept.append(record)
        elif (key := record.pairs[0].system.key) not in listed and key not in paired_elsewhere:
            listed.add(key)
            kept.append(record)
    return kept
