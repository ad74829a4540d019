"""Showing a tokenised sentence as it would be printed. What is stored and exported never changes."""

import re
from functools import lru_cache

_NARROW = "\u202f"
_START, _END = "\ufffe", "\uffff"  # Non-characters, which no sentence can hold, stand for the target's edges.
_EDGE = f"[{_START}{_END}]?"
_QUOTED = re.compile(r'"\s*([^"]*?)\s?"')

Rules = tuple[tuple[re.Pattern[str], str], ...]


def _rules(*pairs: tuple[str, str]) -> Rules:
    return tuple((re.compile(pattern, re.IGNORECASE), replacement) for pattern, replacement in pairs)


def _quotes(opening: str, closing: str) -> Rules:
    return ((_QUOTED, rf"{opening}\1{closing}"),)


_ANY_LANGUAGE = _rules(
    (r" (?=[,)\]]|\.+(?!\w)|…)", ""),
    (r"(?<=[(\[]) ", ""),
)
TIGHT = _ANY_LANGUAGE + _rules((r" (?=[;:!?،؛؟]+(?: |$|[»”“]))| (?=[»”])|(?<=[«„¿¡]) ", ""))
ENGLISH = (
    _quotes("“", "”")
    + TIGHT
    + _rules((r" (?=(?:['’](?:s|re|ve|ll|d|m|t)|n['’]t)\b)|(?<=[“$£]) |(?<=\d) (?=%)", ""))
)
GERMAN = _quotes("„", "“") + TIGHT + _rules((r" (?=“)", ""), (r"(?<=\d) (?=%)", "\u00a0"))
IBERIAN = _quotes("“", "”") + TIGHT + _rules((r"(?<=“) ", ""))
ITALIAN = IBERIAN + _rules(
    (
        rf"\b([cdlmnstv]|un|\w*ll|quest|quant|tutt|anch|senz|[dc]o[vms]|nessun|qual) ?['’] ?(?={_EDGE}\w)",
        r"\1’",
    ),
    (rf"(?<=['’]{_END}) ", ""),
)
FRENCH = (
    _quotes("«", "»")
    + _ANY_LANGUAGE
    + _rules(
        (rf"\b([cdjlmnst]|\w*qu|aujourd) ?['’] ?(?={_EDGE}\w)", r"\1’"),
        (rf"(?<=\w)'(?={_EDGE}\w)", "’"),
        # A spaced hyphen is a dash, unless its neighbours show that the tokeniser cut a word in two.
        (r" - t - ", "-t-"),
        (rf"(?<=[td])({_EDGE}) - (?=(?:ils?|elles?|on)\b)", r"\1-"),
        (rf"(?<=ez)({_EDGE}) - (?=(?:vous|nous|moi|lui|leur|les?|la|en|y)\b)", r"\1-"),
        (r"(?<=ons) - (?=nous\b)|(?<=\best) - (?=ce\b)|(?<=\bpeut) - (?=être\b)|(?<=\d) - (?=\d)", "-"),
        (r" - (?=(?:ci|mêmes?)\b)| - (?=là(?! o))", "-"),
        (r" - (?!\d)", " – "),
        (r"(?<!\S)' ([^']+) '(?!\w)", r"«\1»"),
        (
            r" (?=-(?:t-)?(?:je|tu|ils?|elles?|on|[nv]ous|ce|moi|toi|lui|leur|les?|la|en|y|là|ci|mêmes?)\b)",
            "",
        ),
        (r"\.\.\.", "…"),
        (r"« ?", f"«{_NARROW}"),
        (r" ?»", f"{_NARROW}»"),
        (rf"(?<=[^\s!?(]) ?(?=[;!?]+(?:[\s){_NARROW}]|$))", _NARROW),
        (r"(?<=\S) ?(?=:(?: |$))| (?=%)", "\u00a0"),
    )
)


@lru_cache(maxsize=2**15)
def display(pieces: tuple[str, ...], rules: Rules) -> tuple[str, ...]:
    """The pieces are in turn plain and marked, and as many come back."""
    text = " ".join("".join(_marked(p) if at % 2 else p for at, p in enumerate(pieces)).split())
    unpaired = text.count('"') % 2  # Then any straight quote could open or close: all stay.
    for pattern, replacement in rules:
        if not (unpaired and pattern is _QUOTED):
            text = pattern.sub(replacement, text)
    return tuple(re.split(f"[{_START}{_END}]", text))


def _marked(piece: str) -> str:
    lead, trail = piece[: len(piece) - len(piece.lstrip())], piece[len(piece.rstrip()) :]
    return f"{lead}{_START}{piece.strip()}{_END}{trail}"
