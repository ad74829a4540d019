"""German."""

from annot.languages import typography
from annot.languages.generic import Language
from annot.languages.text import tidy, unwrapped


class German(Language):
    typography = typography.GERMAN

    def normalise(self, typed: str, pos: str) -> str:
        word = unwrapped(tidy(typed))
        return word if pos in ("n", "") or " " in word else word.lower()
