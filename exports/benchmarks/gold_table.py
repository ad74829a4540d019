"""A gold as a table, with a row for each substitute: item, target, substitute, weight. The target may be left out."""

import re
from collections import defaultdict

from annot.locale import Message
from exports.benchmarks.lines import in_nfc, quoted
from exports.benchmarks.records import Gold, GoldLine
from exports.benchmarks.semdis_gold import read_weight
from exports.files import File
from exports.tables import read_table

HEADER = "item,target,substitute,weight"
_MEANS = ("mean", "moyenne")
_WHOLE_MEAN_IN_JSON = re.compile(rb'"weight": ?[0-9]+\.0')  # As a cell, it has lost its decimal.
_WEIGHTS = ("weight", "poids", *_MEANS)


def read_gold(file: File) -> Gold:
    """Graded if a weight has decimals, or if a column is called `mean`."""
    table = read_table(file)
    names = [name.casefold() for name in table.names]
    weight_column = next((index for index, name in enumerate(names) if name in _WEIGHTS), None)
    if weight_column is None:
        raise table.missing("weight", HEADER)
    targets = table.columns("target")[:1]
    columns = [table.require(*roles, expected=HEADER) for roles in (("item", "id"), ("substitute", "word"))]
    means = any(name in _MEANS for name in names)
    sentences: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
    for line, cells in table.cells([*columns, weight_column, *targets]):
        item, word, number, *named = (in_nfc(file.name, cell.strip()) for cell in cells)
        target = "".join(named)
        if means and not number:  # In the pool, a word that nobody rated.
            continue
        if not (item and word and all(named)) or (weight := read_weight(number)) is None:
            table.problems.add(line, Message("a row needs an id, a target, a substitute and its weight."))
        elif word in sentences[item, target]:
            table.problems.add(
                line, Message("{word} is listed twice. Give it one weight.", word=quoted(word))
            )
        elif not table.problems.refuse_garbled(line, [target, word]):
            sentences[item, target][word] = weight
    table.problems.check()
    decimals = any(isinstance(weight, float) for words in sentences.values() for weight in words.values())
    graded = means or decimals or bool(_WHOLE_MEAN_IN_JSON.search(file.data))
    lines = [
        GoldLine(item, target, kept)
        for (item, target), words in sentences.items()
        if (kept := tuple((word, float(n) if graded else n) for word, n in words.items() if n))
    ]
    return Gold("graded", lines, "semdis") if graded else Gold("counted", lines)
