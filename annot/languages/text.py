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

_STRAYS = ' .,;:!?…"«»‹›“”„‚*_/\\-–—•¿¡。、，；：！？「」『』،؛؟۔।॥'
_BRACKETS = "()[]{}<>（）"
# What a spreadsheet shows for a broken formula, in any of its languages: #NAME?, #VALEUR!, #N/A.
_FORMULA_ERROR = re.compile(r"#(?:[^a-z]+[!?]|N/?[ADV])")
_ABBREVIATION = re.compile(r"(?:[^\W\d_]\.){2,}")
_ACCENTS = re.compile("[\u0300-\u036f]")


def tidy(typed: str) -> str:
    """Trimmed, in NFC, with single spaces, plain apostrophes and no invisible character."""
    text = " ".join(typed.translate(_UNIFIED).split())
    if not text.isprintable():
        text = " ".join(_STRAY_JOINER.sub("", "".join(filter(_visible, text))).split())
    # Composing can itself yield an accent that stands for an apostrophe.
    return unicodedata.normalize("NFC", text).translate(_UNIFIED)


def fold(word: str) -> str:
    """The key under which near-duplicates meet: no accent, capital, ligature, hyphen or space."""
    plain = unaccented(unligated(tidy(word).casefold()))
    return plain.replace("-", "").replace(" ", "")


def unaccented(text: str) -> str:
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", text)))


def _visible(character: str) -> bool:
    return character in _JOINERS or unicodedata.category(character) not in ("Cc", "Cf", "Cs")


def unligated(word: str) -> str:
    return word.replace("œ", "oe").replace("æ", "ae")


def unwrapped(word: str, strays: str = "") -> str:
    """Without punctuation at either end; empty if it is no word. `(se) baser` and `po'` are not wrapped."""
    if _FORMULA_ERROR.fullmatch(word) or not any(map(str.isalnum, word)):
        return ""
    if _ABBREVIATION.fullmatch(word):
        return word
    strays += _STRAYS + ("'" if word.lstrip(_STRAYS + _BRACKETS).startswith("'") else "")
    inner = word.strip(strays + _BRACKETS)
    return word.strip(strays) if any(bracket in inner for bracket in _BRACKETS) else inner


def french_form(typed: str) -> str:
    """A French word as the tables and the gold write it."""
    word = unwrapped(tidy(typed), "'").lower()
    return unicodedata.normalize("NFC", unligated(word)).replace("' ", "'")
