"""The names that people give to columns, in English and French."""

import re
import unicodedata
from collections.abc import Iterable

HEADER_SEARCH_ROWS = 50
_LONGEST_NAME = 60

# Written as `fold` leaves them; a plural in -s is understood too.
_NAMES = {
    "id": "id identifier identifiant no num numero number",
    "item": "item itemid iditem sentenceid idsentence idphrase phraseid instance instanceid "
    "sentenceno sentencenumber phraseno nophrase nodephrase numphrase numerophrase numerodephrase",
    "lemma": "lemma lemme targetlemma lemmecible",
    "target": "target targetword cible motcible lexelt",
    "word": "word mot",
    "pos": "pos upos partofspeech category categorie cat categoriegrammaticale partiedudiscours nature",
    "sentence": "sentence phrase context contexte text texte",
    "annotator": "annotator annotatorid annotateur annotatrice judge juge rater evaluateur evaluatrice",
    "substitute": "substitute substitut substitution answer response reponse",
    "rating": "rating score note evaluation jugement",
    "respondent": "respondent respondentid responseid participant participantid workerid prolificpid "
    "email emailaddress adresseemail name nom",
    "seconds": "seconds secondes",
    "group": "group groupe",
    "typed": "typed",
    "status": "status statut",
    "source": "source",
    "previous": "previous previoussentence phraseprecedente precedente",
    "next": "next nextsentence phrasesuivante suivante",
    "aside": "comment commentaire remark remarque form forme language langue date time",
}
# The columns that give each of these exports away.
_EXPORTS = {
    "gold": {"item", "target", "substitute", "weight"},
    "pool": {"item", "substitute", "mean", "ratings"},
    "history": {"annotator", "item", "kind", "typed"},
    "decisions": {"annotator", "decision", "action", "undone_at"},
    "people": {"id", "group_counts"},
}
MAIN_ROLES = {"lemma", "target", "word", "pos", "sentence", "annotator", "substitute", "rating"}
_ROLES = {
    name + plural: role for role, names in _NAMES.items() for name in names.split() for plural in ("", "s")
}


def fold(name: str) -> str:
    """Without case, accents, spaces or punctuation: `Catégorie grammaticale` is `categoriegrammaticale`."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


def role_of(name: str) -> str | None:
    """What a column of this name holds. Only words may be numbered: `judge1` is a person."""
    if len(name) > _LONGEST_NAME:
        return None
    folded = fold(re.sub(r"\(.*\)", "", name).replace("°", "o"))  # N° is an id, but N an annotator
    numbered = _ROLES.get(folded.rstrip("0123456789"))
    return numbered if numbered in ("substitute", "word") else _ROLES.get(folded)


def export_of(names: Iterable[str]) -> str | None:
    """The export that has these columns. With an annotator, a gold's columns are those of answers."""
    found = set(map(str.lower, names))
    kinds = (kind for kind, columns in _EXPORTS.items() if columns <= found)
    return next((kind for kind in kinds if "annotator" not in found - _EXPORTS[kind]), None)
