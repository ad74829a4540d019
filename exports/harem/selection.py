"""The scenario line of HAREM's filter, Véus: `#PESSOA(CARGO;MEMBRO):LOCAL(*)`."""

import re

from annot.locale import Message
from exports.harem.markup import MAX_TAG_LENGTH, BadMarkup, check_limit, fold
from exports.harem.records import Selection

_CATEGORY = re.compile(r"\s*+(\w++)\s*+(?:\(([\w\s;,*]*+)\))?+\s*+(?:[:;,]|\Z)")


def read_selection(line: str) -> Selection:
    """Also takes what people type: no `#`, any letter case, `LOCAL` for `LOCAL(*)`, commas for colons."""
    check_limit(len(line), MAX_TAG_LENGTH, Message("characters in a scenario"))
    source = line.strip().removeprefix("#")
    chosen: dict[str, list[str]] = {}
    position = 0
    while match := _CATEGORY.match(source, position):
        chosen.setdefault(fold(match[1]), []).extend(re.findall(r"\w+|\*", fold(match[2] or "")) or ["*"])
        position = match.end()
    if not chosen or position < len(source):
        raise BadMarkup(
            "cannot read the scenario {source!r}. Write it like PESSOA(CARGO;MEMBRO):LOCAL(*).",
            source=source[:60],
        )
    return {name: () if "*" in types else tuple(dict.fromkeys(types)) for name, types in chosen.items()}


def write_selection(selection: Selection) -> str:
    return "#" + ":".join(f"{name}({';'.join(types) or '*'})" for name, types in selection.items())
