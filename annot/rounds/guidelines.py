"""What annotators and raters read first: the rules, which follow the settings, and a text that can be edited.

The text is plain: `- ` starts a list item, and [brackets] mark a word.
"""

import hashlib
from typing import NamedTuple

from sqlite_utils import Database

from annot.locale import Message, Plural
from db.connection import writing
from db.people import Person
from db.settings import Settings


class Example(NamedTuple):
    sentence: str
    lemmas: tuple[str, ...]
    typed: tuple[str, ...]  # The same substitutes, inflected to fit the sentence.


# Model-written. For each language: a noun, then a verb.
_EXAMPLES = {
    "en": (
        Example("Both [matches] ended in a draw.", ("game", "contest"), ("games", "contests")),
        Example("She [drew] the curtains.", ("pull", "close"), ("pulled", "closed")),
    ),
    "fr": (
        Example("Le gardien a arrêté deux [tirs].", ("frappe", "ballon"), ("frappes", "ballons")),
        Example("Le beurre [fond] dans la poêle.", ("ramollir", "se liquéfier"), ("ramollit", "se liquéfie")),
    ),
    "de": (
        Example("Beide [Spiele] endeten unentschieden.", ("Partie", "Begegnung"), ("Partien", "Begegnungen")),
        Example("Sie [leitet] die Abteilung.", ("führen", "lenken"), ("führt", "lenkt")),
    ),
    "es": (
        Example("Los dos [partidos] acabaron en empate.", ("encuentro", "duelo"), ("encuentros", "duelos")),
        Example("Ella [lleva] la empresa.", ("dirigir", "gestionar"), ("dirige", "gestiona")),
    ),
    "it": (
        Example("Le due [partite] sono finite in parità.", ("gara", "sfida"), ("gare", "sfide")),
        Example("Lei [guida] la squadra.", ("dirigere", "condurre"), ("dirige", "conduce")),
    ),
    "pt": (
        Example("Os dois [jogos] acabaram empatados.", ("encontro", "duelo"), ("encontros", "duelos")),
        Example("Ela [dirige] a empresa.", ("gerir", "administrar"), ("gere", "administra")),
    ),
}
# Beside the noun's first substitute: one that is only possible, and one for another sense.
_POORER = {
    "en": ("event", "lighter"),
    "fr": ("essai", "fusillade"),
    "de": ("Veranstaltung", "Spielzeug"),
    "es": ("evento", "coalición"),
    "it": ("evento", "lotto"),
    "pt": ("evento", "brinquedo"),
}


def rules(settings: Settings, round_name: str) -> list[Message]:
    """What the settings demand. It is shown beside the text, so that no edit can leave it out of date."""
    if round_name == "ratings":
        low, high = settings.grades[0], settings.grades[-1]
        return [Message("Rate from {low} (impossible) to {high} (good).", low=low, high=high)]
    return [
        Message("Give one substitute.")
        if settings.max_words == 1
        else Plural(
            "Give up to {count} substitute, best first, with commas between them.",
            "Give up to {count} substitutes, best first, with commas between them.",
            count=settings.max_words,
        ),
        Message("Prefer a single word. Give a phrase only when no single word will do.")
        if settings.phrases
        else Message("Each substitute is a single word: no phrases."),
        Message("Write each substitute as it would stand in the sentence: in the plural or the past, say.")
        if settings.forms == "typed"
        else Message("Give the dictionary form. Ignore agreement and prepositions."),
    ]


def built_in(settings: Settings, round_name: str, tongue: str) -> str:
    """The default text, with examples in the sentences' language where there are some."""
    language = next(code for code in (settings.language, tongue, "en") if code in _EXAMPLES)
    message = _for_annotators(settings, language) if round_name == "answers" else _for_raters(language)
    return message.text(tongue)


def text(settings: Settings, round_name: str, tongue: str) -> str:
    """The organiser's text, even in another language: everyone must follow the same instructions."""
    own = _own(settings, round_name)
    return own.get(tongue) or own["en"] or own["fr"] or built_in(settings, round_name, tongue)


def stamp(settings: Settings, round_name: str) -> str:
    """Changes when the organiser changes the text or a rule, and is the same in every language."""
    content = [*map(str, rules(settings, round_name)), *_own(settings, round_name).values()]
    return hashlib.sha256(repr(content).encode()).hexdigest()[:16]


def last_read(db: Database, person: Person, round_name: str) -> str | None:
    """The stamp of the guidelines that this person last read."""
    sql = "SELECT stamp FROM guidelines_read WHERE person = ? AND round = ?"
    return next((row["stamp"] for row in list(db.query(sql, [person.n, round_name]))), None)


def mark_read(db: Database, person: Person, round_name: str, read: str) -> None:
    with writing(db, routine=True):
        db.execute("INSERT OR REPLACE INTO guidelines_read VALUES (?, ?, ?)", (person.n, round_name, read))


def _own(settings: Settings, round_name: str) -> dict[str, str]:
    return {code: getattr(settings, f"{round_name}_guidelines_{code}") for code in ("en", "fr")}


def _for_annotators(settings: Settings, language: str) -> Message:
    lines = []
    for example in _EXAMPLES[language]:
        words = example.typed if settings.forms == "typed" else example.lemmas
        lines.append(f"- {example.sentence} → {', '.join(words[: settings.max_words])}")
    return Message(
        "Give words that could replace the marked word in this sentence, keeping its meaning.\n\n"
        "- Keep the part of speech. One good substitute beats several poor ones.\n"
        "- Work alone and without a thesaurus.\n"
        "- If nothing fits, say so with “None fits”.\n\n"
        "Examples\n{examples}",
        examples="\n".join(lines),
    )


def _for_raters(language: str) -> Message:
    example = _EXAMPLES[language][0]
    return Message(
        "Say how well each word could replace the marked word in this sentence.\n\n"
        "- The lowest rating: impossible here, or the meaning changes.\n"
        "- The highest: a good substitute, with the same meaning.\n"
        "- In between: possible, but awkward or with a shift of meaning.\n"
        "- Ignore agreement, prepositions and the position of adjectives.\n"
        "- If you do not know the word, say so rather than guess.\n\n"
        "Example\n- {sentence} → {good}: good; {possible}: in between; {impossible}: impossible",
        sentence=example.sentence,
        good=example.lemmas[0],
        possible=_POORER[language][0],
        impossible=_POORER[language][1],
    )
