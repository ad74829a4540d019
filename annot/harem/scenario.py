"""The inventories of labels, and the scenario that says which of them are scored."""

from collections.abc import Mapping
from typing import NamedTuple

from annot.errors import Refusal
from exports.harem.markup import fold
from exports.harem.records import AlignedDocument, Label, Selection

_FIRST = {
    "PESSOA": ("INDIVIDUAL", "CARGO", "MEMBRO", "GRUPOIND", "GRUPOCARGO", "GRUPOMEMBRO"),
    "ORGANIZACAO": ("ADMINISTRACAO", "INSTITUICAO", "EMPRESA", "SUB"),
    "TEMPO": ("DATA", "HORA", "PERIODO", "CICLICO"),
    "LOCAL": ("CORREIO", "ADMINISTRATIVO", "GEOGRAFICO", "VIRTUAL", "ALARGADO"),
    "OBRA": ("PRODUTO", "REPRODUZIDA", "ARTE", "PUBLICACAO"),
    "ACONTECIMENTO": ("EFEMERIDE", "ORGANIZADO", "EVENTO"),
    "ABSTRACCAO": ("DISCIPLINA", "MARCA", "ESTADO", "ESCOLA", "IDEIA", "PLANO", "OBRA", "NOME"),
    "COISA": ("OBJECTO", "SUBSTANCIA", "CLASSE"),
    "VALOR": ("CLASSIFICACAO", "QUANTIDADE", "MOEDA"),
    "VARIADO": ("OUTRO",),
}
INVENTORIES: Mapping[str, Mapping[str, tuple[str, ...]]] = {
    "first": _FIRST,
    "mini": _FIRST
    | {"OBRA": ("REPRODUZIDA", "ARTE", "PUBLICACAO"), "COISA": (*_FIRST["COISA"], "MEMBROCLASSE")},
}


class Scenario(NamedTuple):
    """What to score. No selection is the total scenario; a category with no types stands for all of it."""

    relative: bool = False
    selection: Selection | None = None
    inventory: str = "first"
    genre: str | None = None
    origin: str | None = None


class Scope(NamedTuple):
    """The labels in play. `types` spells them out, and gives each category its n."""

    types: Selection
    selection: Selection | None

    def keeps(self, label: Label) -> bool:
        if self.selection is None:
            return True
        types = self.selection.get(label.category)
        return types is not None and (not types or label.type in types)

    def size(self, category: str) -> int:
        """A category outside the inventory counts as having one type."""
        return len(self.types.get(category, ())) or 1


def scope_of(scenario: Scenario, filtered_by: Selection | None = None) -> Scope:
    """An alignment file may already be `filtered_by` a selection, which the scenario can only narrow."""
    inventory = INVENTORIES[scenario.inventory]
    available = _spelled_out(filtered_by, inventory) if filtered_by else inventory
    if not scenario.selection:
        total = not filtered_by or any(_same(available, whole) for whole in INVENTORIES.values())
        return Scope(available, None if total else filtered_by)
    for category, types in scenario.selection.items():
        if category not in available:
            raise _not_offered(category, ", ".join(available))
        if unknown := [name for name in types if name not in available[category]]:
            raise _not_offered(f"{category}/{unknown[0]}", ", ".join(available[category]))
    narrowed = {
        name: types or (filtered_by or {}).get(name, ()) for name, types in scenario.selection.items()
    }
    return Scope(_spelled_out(narrowed, available), narrowed)


def documents_of(scenario: Scenario, documents: list[AlignedDocument]) -> list[AlignedDocument]:
    """The documents of the scenario's genre and origin."""
    for field, wanted in (("genre", scenario.genre), ("origin", scenario.origin)):
        if wanted:
            values = [getattr(document.heading, field) for document in documents]
            documents = [one for one, its in zip(documents, values, strict=True) if fold(its) == fold(wanted)]
            if not documents:
                raise _not_offered(wanted, ", ".join(sorted(set(values) - {""})[:20]) or "–")
    return documents


def _spelled_out(selection: Selection, inventory: Selection) -> Selection:
    return {name: tuple(dict.fromkeys(types or inventory.get(name, ()))) for name, types in selection.items()}


def _same(one: Selection, other: Selection) -> bool:
    return one.keys() == other.keys() and all(set(one[name]) == set(other[name]) for name in one)


def _not_offered(name: str, choices: str) -> Refusal:
    return Refusal("{name} cannot be selected here. Choose among: {choices}.", name=name, choices=choices)
