"""What Lexique and Dicollecte, taken together, say of a French form.

Dicollecte's paradigms are complete and have fewer slips, so it decides which lemmas a form has.
Lexique ranks them, and speaks for the forms that Dicollecte lacks.
"""

from annot.languages.tables import OTHER_POS, PARTS_OF_SPEECH, table

# In both tables an empty lemma stands for the form itself, and this for a plural given with no singular.
NO_SINGULAR = "?"


def lemmas(form: str, pos: str) -> list[str]:
    """The lemmas of a form, likeliest first. A form that is itself a lemma has no other."""
    listed = listed_lemmas(form, pos)
    if form in listed:
        return [form]
    counted = form_frequencies(form, pos)
    found = [lemma for lemma in listed if lemma != NO_SINGULAR]
    if listed and not found:
        # `yeux` has a singular that Dicollecte knows; `représailles` has one in Lexique alone.
        found = [lemma for lemma in counted if lemma in listed_lemmas(lemma, pos)] or [form]
    elif not found:
        # A lemma of Lexique's may itself be a form to Dicollecte.
        found = [form] if form in counted else list(dict.fromkeys(lemmas(lemma, pos)[0] for lemma in counted))
    if len(found) > 1:
        # A lemma that no corpus attests is a rarity or a second spelling (`connaitre`), not a rival.
        found = [lemma for lemma in found if form_frequencies(lemma, pos)] or found
        found.sort(key=lambda lemma: (-counted.get(lemma, 0), -frequency(lemma, pos)))
    return found


def is_lemma(word: str, pos: str) -> bool:
    return lemmas(word, pos) == [word]


def is_word(form: str) -> bool:
    return any(listed_lemmas(form, pos) or form_frequencies(form, pos) for pos in PARTS_OF_SPEECH + OTHER_POS)


def frequency(lemma: str, pos: str) -> float:
    """Occurrences per million words of all the lemma's forms, in Lexique's books and films."""
    return next((float(total) for of, _, total in table("lexique").rows(pos, lemma) if not of), 0.0)


def listed_lemmas(form: str, pos: str) -> list[str]:
    """Every lemma that Dicollecte gives the form."""
    return [lemma or form for (lemma,) in table("dicollecte").rows(pos, form)]


def form_frequencies(form: str, pos: str) -> dict[str, float]:
    """Occurrences per million words of the form, under each lemma that Lexique gives it."""
    return {lemma or form: float(count) for lemma, count, _ in table("lexique").rows(pos, form)}
