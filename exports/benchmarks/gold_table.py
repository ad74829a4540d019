"""A gold as a table, with a row for each substitute: item, target, substitute, weight."""

from collections import defaultdict

from annot.locale import Message
from exports.benchmarks.lines import in_nfc, quoted
from exports.benchmarks.records import Gold, GoldLine
from exports.benchmarks.semdis_gold import read_weight
from exports.files import File
from exports.tables import read_table

HEADER = "item,target,substitute,weight"
_MEANS = ("mean", "moyenne")
_WEIGHTS = ("weight", "poids", *_MEANS)


def read_gold(file: File) -> Gold:
    """Graded if a weight has decimals, or if its column is called `mean`."""
    table = read_table(file)
    names = [name.casefold() for name in table.names]
    weight_column = next((index for index, name in enumerate(names) if name in _WEIGHTS), None)
    if weight_column is None:
        raise table.missing("weight", HEADER)
    roles = (("item", "id"), ("target",), ("substitute", "word"))
    columns = [*(table.require(*role, expected=HEADER) for role in roles), weight_column]
    sentences: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
    for line, cells in table.cells(columns):
        item, target, word, number = (in_nfc(file.name, cell.strip()) for cell in cells)
        if not (item and target and word) or (weight := read_weight(number)) is None:
            table.problems.add(line, Message("a row needs an id, a target, a substitute and its weight."))
        elif word in sentences[item, target]:
            table.problems.add(
                line, Message("{word} is listed twice. Give it one weight.", word=quoted(word))
            )
        elif not table.problems.refuse_garbled(line, [target, word]):
            sentences[item, target][word] = weight
    table.problems.check()
    lines = [GoldLine(item, target, tuple(weights.items())) for (item, target), weights in sentences.items()]
    decimals = any(isinstance(weight, float) for line in lines for _, weight in line.weights)
    return Gold("graded" if decimals or names[weight_column] in _MEANS else "counted", lines)
