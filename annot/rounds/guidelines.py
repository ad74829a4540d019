"""What annotators and raters read first. Plain text: `- ` starts a list item, [brackets] mark a word."""

from db.settings import Settings

_ANSWERS = {
    "en": """\
Give words that could replace the marked word in this sentence, keeping its meaning.

- Give up to {max_words}, best first, with commas between them. One good substitute beats several poor ones.
- Give the dictionary form, with the same part of speech. Ignore agreement and prepositions.
- {phrases}
- Work alone and without a thesaurus. If nothing fits, say so with “None fits”.

Examples
{examples}""",
    "fr": """\
Proposez des mots qui pourraient remplacer le mot marqué dans cette phrase, sans en changer le sens.

- Donnez-en jusqu’à {max_words}, le meilleur d’abord, séparés par des virgules. Un bon substitut vaut mieux \
que plusieurs médiocres.
- Donnez la forme du dictionnaire, de même catégorie. Ne tenez pas compte des accords ni des prépositions.
- {phrases}
- Travaillez sans aide ni dictionnaire de synonymes. Si rien ne convient, choisissez « Aucun ne convient ».

Exemples
{examples}""",
}
_PHRASES = {
    ("en", True): "Prefer single words. Give a phrase only when no single word will do.",
    ("en", False): "Give single words only.",
    ("fr", True): "Préférez les mots simples. Ne donnez une locution qu’à défaut de mot simple.",
    ("fr", False): "Ne donnez que des mots simples.",
}
_ANSWER_EXAMPLES = {
    "fr": """\
- Le gardien a arrêté deux [tirs]. → frappe, ballon
- Le beurre [fond] dans la poêle. → se liquéfier, ramollir""",
    "en": """\
- The [match] ended in a draw. → game, contest
- She [drew] the curtains. → pull, close""",
}
_RATINGS = {
    "en": """\
Say how well each word could replace the marked word in this sentence.

- {low}: impossible here, or the meaning changes.
- {high}: a good substitute, with the same meaning.
- In between: possible, but awkward or with a shift of meaning.
- Ignore agreement, prepositions and the position of adjectives.
- If you do not know the word, say so rather than guess.

Example
{examples}""",
    "fr": """\
Dites dans quelle mesure chaque mot pourrait remplacer le mot marqué dans cette phrase.

- {low} : impossible ici, ou le sens change.
- {high} : bon substitut, le sens est conservé.
- Entre les deux : possible, mais maladroit ou avec un glissement de sens.
- Ne tenez pas compte des accords, des prépositions ni de la place des adjectifs.
- Si vous ne connaissez pas le mot, dites-le plutôt que de deviner.

Exemple
{examples}""",
}
_RATING_EXAMPLES = {
    "fr": "- Le gardien a arrêté deux [tirs]. → frappe : {high} ; essai : {middle} ; fusillade : {low}",
    "en": "- The [match] ended in a draw. → game: {high}; event: {middle}; lighter: {low}",
}


def built_in(settings: Settings, round_name: str, tongue: str) -> str:
    """The default text, with examples in the campaign's language where there are some."""
    examples = settings.language if settings.language in _ANSWER_EXAMPLES else tongue
    if round_name == "answers":
        phrases = _PHRASES[tongue, settings.phrases]
        return _ANSWERS[tongue].format(
            max_words=settings.max_words, phrases=phrases, examples=_ANSWER_EXAMPLES[examples]
        )
    grades = settings.grades
    marks = {"low": grades[0], "middle": grades[(len(grades) - 1) // 2], "high": grades[-1]}
    return _RATINGS[tongue].format(examples=_RATING_EXAMPLES[examples].format(**marks), **marks)


def text(settings: Settings, round_name: str, tongue: str) -> str:
    """The organiser's text, even in the other language: everyone must follow the same instructions."""
    own = {other: getattr(settings, f"{round_name}_guidelines_{other}") for other in _ANSWERS}
    return str(own[tongue] or own["fr"] or own["en"] or built_in(settings, round_name, tongue))
