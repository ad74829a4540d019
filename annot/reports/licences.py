"""Licences as people write them: which one is meant, and whether one is looser than another."""

import re

from annot.locale import Joined, Message

# SPDX names. Hugging Face writes the same in lower case.
COMMON = (
    *(f"CC-BY{terms}-{version}" for terms in ("", "-SA", "-NC", "-NC-SA") for version in ("4.0", "3.0")),
    "CC-BY-NC-ND-4.0",
    "CC0-1.0",
    "MIT",
    "Apache-2.0",
)
_COPYLEFT = "[al]?gpl|cecill|odbl"
# Each condition, with the words that impose it.
_CONDITIONS = {
    Message("attribution"): f"cc by|^by|attribution|paternité|mit|apache|bsd|{_COPYLEFT}|etalab|ouverte",
    Message("no commercial use"): "nc|non ?commerciale?|pas d utilisation commerciale",
    Message("sharing under the same terms"): f"sa|share ?alike|mêmes conditions|{_COPYLEFT}",
    Message("no derived works"): "nd|no ?deriv[a-z]*|pas de modification",
}
_FREE = "cc ?0|public domain|domaine public|unlicense"


def spdx(licence: str) -> str | None:
    return next((name for name in COMMON if _words(name) == _words(licence)), None)


def conflict(sentences: str, annotations: str) -> Message | None:
    """Why the annotations' licence may promise more than the sentences' allows."""
    if not sentences or not annotations or _words(sentences) == _words(annotations):
        return None
    theirs, ours = _conditions(sentences), _conditions(annotations)
    if theirs is None or (theirs and ours is None):
        return Message(
            "lexgold cannot compare the licence “{annotations}” with the sentences’, “{sentences}”. "
            "Check that it is not looser.",
            annotations=annotations,
            sentences=sentences,
        )
    if dropped := [condition for condition in theirs if condition not in (ours or [])]:
        return Message(
            "The licence “{annotations}” is looser than the sentences’, “{sentences}”, which also demands: "
            "{conditions}.",
            annotations=annotations,
            sentences=sentences,
            conditions=Joined(dropped, ", "),
        )
    return None


def _conditions(licence: str) -> list[Message] | None:
    """None for a licence that is not recognised."""
    found = [condition for condition, signs in _CONDITIONS.items() if _says(licence, signs)]
    return found if found or _says(licence, _FREE) else None


def _says(licence: str, signs: str) -> bool:
    return re.search(rf"\b({signs})(v?\d)?\b", " ".join(_words(licence))) is not None


def _words(licence: str) -> list[str]:
    return re.findall(r"[^\W_]+", licence.lower())
