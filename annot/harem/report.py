"""An evaluation as Ida2Sem's Portuguese report, or as JSON."""

from collections.abc import Mapping
from typing import Any

from annot.harem.evaluation import Evaluation
from annot.harem.measures import Classification, Counts, Identification, Measure
from exports.harem.selection import write_selection

_RATIOS = {
    "spurious": "Espúrios",
    "missing": "Em Falta",
    "precision": "Precisão",
    "recall": "Abrangência",
    "f": "Medida F",
    "over_generation": "Sobre-geração",
    "under_generation": "Sub-geração",
}
_IDENTIFICATION = {
    "gold": "Total de EMs na CD",
    "system": "Total de EMs identificadas pelo sistema",
    "correct": "Total correctamente identificadas",
    "exact_pairs": "Pares correctos",
    "partial_pairs": "Pares parcialmente correctos",
    **_RATIOS,
    "combined_error": "Erro combinado",
}
_COUNTS = {
    "gold": "Total de EMs classificadas na CD",
    "system": "Total de EMs classificadas pelo sistema",
    "correct": "Total correctamente identificadas",
    **_RATIOS,
}
_COMBINED = {
    "gold": "Valor máximo possível para a Classificação Semântica Combinada na CD",
    "system": "Valor máximo possível para a Classificação Semântica Combinada do sistema",
    "correct": "Valor da Classificação Semântica Combinada do sistema",
    "precision": "Precisão Máxima do Sistema",
    "recall": "Abrangência Máxima na CD",
    "f": "Medida F",
}
_LABELS = {Identification: _IDENTIFICATION, Counts: _COUNTS, Measure: _COMBINED}
_TITLES = {"categories": "por Categorias", "types": "por Tipos", "combined": "Combinada", "flat": "Plana"}
_UNDEFINED = "n/d"


def as_text(evaluation: Evaluation) -> str:
    sections = [_section("Identificação", evaluation.identification), _scenario(evaluation)]
    for name, title in _TITLES.items():
        sections.append(_section(f"Classificação Semântica {title}", getattr(evaluation, name)))
    return "\n\n".join(sections) + "\n"


def as_json(evaluation: Evaluation, *, by_category: bool = False, alignments: bool = False) -> dict[str, Any]:
    """Plain values for `json.dumps`: the five measures and, on request, what lies behind them."""
    identification = evaluation.identification
    result: dict[str, Any] = {
        "identification": {**_figures(identification), "muc": _figures(identification.muc)},
        **_semantic(evaluation),
    }
    if by_category:
        result["by_category"] = {name: _semantic(one) for name, one in evaluation.by_category().items()}
    if alignments:
        result["alignments"] = [row._asdict() for row in evaluation.alignments()]
    return result


def _semantic(totals: Evaluation | Classification) -> dict[str, Mapping[str, float | None]]:
    return {name: _figures(getattr(totals, name)) for name in Classification._fields}


def _figures(measure: Measure) -> Mapping[str, float | None]:
    return {name: getattr(measure, name) for name in _LABELS[type(measure)]}


def _section(title: str, measure: Measure) -> str:
    labels = _LABELS[type(measure)]
    lines = (f"{labels[key]}: {_UNDEFINED if one is None else one}" for key, one in _figures(measure).items())
    return "\n".join([f"Avaliação Global - {title}", *lines])


def _scenario(evaluation: Evaluation) -> str:
    scenario, scope = evaluation.scenario, evaluation.scope
    kind = f"{'selectivo' if scope.selection else 'total'} {'relativo' if scenario.relative else 'absoluto'}"
    details = {
        "Cenário": kind,
        # A total scenario spells its inventory out; a selection may only say `*`.
        "Inventário": scope.selection and scenario.inventory,
        "Género": scenario.genre,
        "Origem": scenario.origin,
    }
    lines = [f"{key}: {value}" for key, value in details.items() if value]
    labels = write_selection(scope.selection or scope.types)
    return "\n    ".join(["Descrição do cenário avaliado:", labels, *lines])
