"""One line of evaluated alignment: `GOLD ---> [SYSTEM, …]:[VERDICT, …]`."""

import re
from typing import NamedTuple

from exports.harem import markup
from exports.harem.markup import BadMarkup
from exports.harem.records import Entity

# An entity's text may hold any punctuation, so it ends only at the next named tag.
_ENTITY = re.compile(
    rf"\s*+<({markup.TAG_NAME})({markup.TAG_ATTRIBUTES})>((?:[^<]++|<(?!/?[^\W\d]))*+)</\1\s*+>\s*+",
    re.IGNORECASE,
)
_ARROW = re.compile(r"--->\s*+\[")
_NULL = re.compile(r"\s*+(?:null\s*+)?+", re.IGNORECASE)
_VERDICTS = re.compile(r"\]\s*+::?+\s*+\[(.*)\]\Z")
_NUMBER = r"\s*+(\d++(?:[.,]\d++)?+(?:E-?\d++)?+)\s*+"
_VERDICT = re.compile(
    r"\s*+(?:(?P<correct>Correc?to)|(?P<missing>Em[_ ]?Falta)|(?P<spurious>Esp[uú]rio)"
    rf"|Parcialmente_Correc?to_por_(?:Excesso|Defeito)\s*+\({_NUMBER};[^()]*+\)"
    rf"|\{{(?>[^{{}}]*?Peso\(){_NUMBER}\)[^{{}}]*+\}})\s*+(?:,|\Z)",
    re.IGNORECASE,
)
_OCCURRENCE = re.compile(r"</?\d++>")


class Mention(NamedTuple):
    """An entity as one line shows it. `identity` is its ID or its numbered tokens, if it has either."""

    entity: Entity
    identity: str | None


class Line(NamedTuple):
    """`gold` is None in a spurious record."""

    gold: Entity | None
    system: list[tuple[Mention, float]]


def read_line(text: str, number: int) -> Line:
    gold, position = _mention(text, 0, number)
    arrow = _ARROW.match(text, position)
    if not arrow:
        raise _expected("---> [", text, position)
    system, position = _system(text, arrow.end(), number)
    verdicts = _VERDICTS.match(text, position)
    if not verdicts:
        raise _expected("]:[Correcto]", text, position)
    spurious = any(label.category == "ESPURIO" for label in gold.entity.labels)
    shape = "spurious" if spurious else "correct" if system else "missing"
    weights = _weights(verdicts[1], shape)
    if len(weights) != max(len(system), 1) or (spurious and not system):
        raise BadMarkup(
            "system entities: {entities}; verdicts: {verdicts}. Give one verdict for each entity.",
            entities=len(system),
            verdicts=len(weights),
        )
    return Line(None if spurious else gold.entity, list(zip(system, weights, strict=False)))


def _mention(text: str, position: int, number: int) -> tuple[Mention, int]:
    match = _ENTITY.match(text, position)
    if not match:
        raise _expected('<LOCAL TIPO="…">…</LOCAL>', text, position)
    name = markup.fold(match[1])
    attributes = markup.read_attributes(name, match[2])
    plain, numbered = _OCCURRENCE.subn("", match[3])
    entity = markup.make_entity(number, markup.unescape(plain), markup.read_labels(name, attributes), number)
    return Mention(entity, match[3] if numbered else attributes.get("ID") or None), match.end()


def _system(text: str, position: int, number: int) -> tuple[list[Mention], int]:
    null = _NULL.match(text, position)
    if null and text.startswith("]", null.end()):
        return [], null.end()
    mentions = []
    while True:
        mention, position = _mention(text, position, number)
        mentions.append(mention)
        if not text.startswith(",", position):
            return mentions, position
        position += 1


def _weights(text: str, shape: str) -> list[float]:
    """Only the weight is read from Emir's verdicts: labels and CSC follow from the tags."""
    weights = []
    position = 0
    while position < len(text):
        match = _VERDICT.match(text, position)
        if not match:
            raise _expected("Correcto, Em_Falta, Espurio, Parcialmente_…(…; …), {… Peso(…)}", text, position)
        written = match[4] or match[5]
        weight = float(written.replace(",", ".")) if written else float(shape == "correct")
        if weight > 1 or (match.lastgroup and match.lastgroup != shape):
            raise BadMarkup(
                "the verdict {match} does not fit this record. A pair weighs from 0 to 1; only "
                "[null] is Em_Falta and only <ESPURIO> is Espurio.",
                match=match[0].strip()[-60:],
            )
        weights.append(weight)
        position = match.end()
    return weights


def _expected(example: str, text: str, position: int) -> BadMarkup:
    found = text[position : position + 40]
    return BadMarkup(
        "expected something like {example} but found {found!r}. Write each evaluated alignment on "
        "one line, as GOLD ---> [SYSTEM]:[VERDICT].",
        example=example,
        found=found,
    )
