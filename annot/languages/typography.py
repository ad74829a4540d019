"""Showing a tokenised sentence as it would be printed. What is stored and exported never changes."""

import re
from functools import lru_cache

_NARROW = "\u202f"
_START, _END = "\ufffe", "\uffff"  # Non-characters, which no sentence can hold, stand for the target's edges.
_EDGE = f"[{_START}{_END}]?"


def _rules(*pairs: tuple[str, str]) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern, re.IGNORECASE), replacement) for pattern, replacement in pairs]


_ANY_LANGUAGE = _rules(
    (r" (?=[,)\]]|\.+(?!\w)|…)", ""),
    (r"(?<=[(\[]) ", ""),
)
_OTHER = _rules((r" (?=[;:!?](?: |$))", ""))
_ENGLISH = _rules((r" (?=(?:['’](?:s|re|ve|ll|d|m|t)|n['’]t)\b)", ""))
_FRENCH = _rules(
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
    (r" (?=-(?:t-)?(?:je|tu|ils?|elles?|on|[nv]ous|ce|moi|toi|lui|leur|les?|la|en|y|là|ci|mêmes?)\b)", ""),
    (r"\.\.\.", "…"),
    (r"« ?", f"«{_NARROW}"),
    (r" ?»", f"{_NARROW}»"),
    (rf"(?<=[^\s!?(]) ?(?=[;!?]+(?:[\s){_NARROW}]|$))", _NARROW),
    (r"(?<=\S) ?(?=:(?: |$))| (?=%)", "\u00a0"),
)
_QUOTED = re.compile(r'"\s*([^"]*?)\s?"')


@lru_cache(maxsize=2**15)
def display(before: str, form: str, after: str, language: str) -> tuple[str, str, str]:
    """The text before the target, the target, and the text after it."""
    lead, trail = form[: len(form) - len(form.lstrip())], form[len(form.rstrip()) :]
    text = " ".join(f"{before}{lead}{_START}{form.strip()}{_END}{trail}{after}".split())
    if language == "fr" and text.count('"') % 2 == 0:  # An odd one could open or close: leave them all.
        text = _QUOTED.sub(r"«\1»", text)
    own = {"fr": _FRENCH, "en": _OTHER + _ENGLISH}.get(language, _OTHER)
    for pattern, replacement in _ANY_LANGUAGE + own:
        text = pattern.sub(replacement, text)
    before, _, rest = text.partition(_START)
    form, _, after = rest.partition(_END)
    return before, form, after
