"""French pronominal verbs and past participles, which a gold writes otherwise than systems do."""

import re

from annot.languages import french_tables
from annot.languages.tables import PARTICIPLES, table
from annot.languages.text import french_form, unaccented

# `s'en aller` and `s'y prendre` stay whole: without the pronoun they are not French.
_PRONOUN = re.compile(r"(?:se |s'|\(se\) |\(s'\) ?)+(?!(?:en|y) )(?=[^\W_])")
_PRONOUN_AFTER = re.compile(r"(?<=[^\W_]) \((?:se|s')\)$")
# Spelling does not show whether an h is mute, and neither table records it. These stems have a mute one.
_ELIDES = re.compile(
    "[aeiou]|y |h(?:abi[lt]|alein|alluc|amec|armon|eberg|ebet|ebra|eli|ellen|erb|erit|esit|ibern|is[pt]|iver"
    "|olo|omo|onor|or[mor]|osp|uil|um(?:an|ect|i[dfl])|y)"
)


def without_pronoun(word: str) -> str:
    """`se baser`, `(se) baser` and `baser (se)` as `baser`. The word is a written form."""
    if before := _PRONOUN.match(word):
        return french_form(word[before.end() :])
    return french_form(word[: after.start()]) if (after := _PRONOUN_AFTER.search(word)) else word


def pronominal(verb: str) -> str:
    """`se baser`, `s'appuyer`, `s'habiller`, `se hisser`."""
    bare = _bare(verb)
    if bare.startswith(("s'", "se ")):
        return bare
    return f"s'{bare}" if _ELIDES.match(unaccented(bare)) else f"se {bare}"


def infinitives(participle: str) -> tuple[str, ...]:
    """The verbs with this masculine singular participle, commonest first: `plu` has two."""
    head, space, rest = _bare(participle).partition(" ")
    verbs = [verb for verb in french_tables.listed_lemmas(head, "v") if head in _participles(verb)]
    return tuple(
        verb + space + rest for verb in sorted(verbs, key=lambda verb: -french_tables.frequency(verb, "v"))
    )


def _bare(typed: str) -> str:
    return without_pronoun(french_form(typed))


def _participles(verb: str) -> list[str]:
    return [form for (form,) in table("dicollecte").rows(PARTICIPLES, verb)]
