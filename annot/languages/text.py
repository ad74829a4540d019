"""The many ways of typing one word, brought to one. Nothing here needs a table."""

import re
import unicodedata

_APOSTROPHES = "’‘‛ʼ´`′＇"
_HYPHENS = "\u2010\u2011"
# Unicode files these with letters, marks and symbols, or nowhere, yet they draw nothing.
_BLANKS = "\u034f\u115f\u1160\u2800\u3164\ufe0e\ufe0f\uffa0\ufffe\uffff"
_UNIFIED = str.maketrans(dict.fromkeys(_APOSTROPHES, "'") | dict.fromkeys(_HYPHENS, "-"))
_UNIFIED.update(dict.fromkeys(map(ord, _BLANKS), ""))

# Between letters of the Arabic and Indic scripts, joiners are part of the spelling.
_JOINERS = "\u200c\u200d"
_STRAY_JOINER = re.compile(f"(?<![\u0600-\u0dff])[{_JOINERS}]|[{_JOINERS}](?![\u0600-\u0dff])")

_FRENCH_STRAYS = " .,;:!?…'\"«»‹›“”„*_/\\-–—•"
_BRACKETS = "()[]{}<>"
_ACCENTS = re.compile("[\u0300-\u036f]")
_PLAIN_WORD = re.compile("[a-zàâçéèêëîïôùûü]+")
_DOTTED_I = str.maketrans("İI", "iı")


def tidy(typed: str) -> str:
    """Trimmed, in NFC, with single spaces, plain apostrophes and no invisible character."""
    text = " ".join(typed.translate(_UNIFIED).split())
    if not text.isprintable():
        text = " ".join(_STRAY_JOINER.sub("", "".join(filter(_visible, text))).split())
    # Composing can itself yield an accent that stands for an apostrophe.
    return unicodedata.normalize("NFC", text).translate(_UNIFIED)


def fold(word: str) -> str:
    """The key under which near-duplicates meet: no accent, capital, ligature, hyphen or space."""
    plain = unaccented(_unligated(tidy(word).casefold()))
    return plain.replace("-", "").replace(" ", "")


def unaccented(text: str) -> str:
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", text)))


def written_form(typed: str, pos: str, language: str) -> str:
    """The word as a gold writes it, short of lemmatising it."""
    if _PLAIN_WORD.fullmatch(typed):
        return typed
    word = tidy(typed)
    if language == "de" and pos == "n":
        return word
    if language in ("tr", "az"):
        word = word.translate(_DOTTED_I)
    word = unicodedata.normalize("NFC", word.lower())
    if language == "fr":
        word = _unwrapped(unicodedata.normalize("NFC", _unligated(word)).replace("' ", "'"))
    return word


def _visible(character: str) -> bool:
    return character in _JOINERS or unicodedata.category(character) not in ("Cc", "Cf", "Cs")


def _unligated(word: str) -> str:
    return word.replace("œ", "oe").replace("æ", "ae")


def _unwrapped(word: str) -> str:
    """Without punctuation at either end. `(se) baser` keeps its brackets, which do not wrap it."""
    inner = word.strip(_FRENCH_STRAYS + _BRACKETS)
    return word.strip(_FRENCH_STRAYS) if any(bracket in inner for bracket in _BRACKETS) else inner
