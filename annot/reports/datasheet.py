"""A release's data sheet: its protocol, counts, agreement and credit, in Markdown, ready for a paper."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Any

from annot.reports.labels import MEASURE_NAMES, POS_NAMES
from exports.markdown import literal, write_markdown_table

Facts = Mapping[str, Any]


def write(facts: Facts, tongue: str) -> str:
    return "\n\n".join(_Sheet(facts, tongue).blocks()) + "\n"


class _Sheet:
    def __init__(self, facts: Facts, tongue: str) -> None:
        self.facts, self.settings, self.french = facts, facts["settings"], tongue == "fr"

    def t(self, en: str, fr: str) -> str:
        return fr if self.french else en

    def blocks(self) -> Iterator[str]:
        t, facts = self.t, self.facts
        day = datetime.fromtimestamp(facts["at"] / 1000, UTC).date()
        yield f"# {literal(self.settings['title'] or 'lexgold')}, {t('release', 'version')} {literal(facts['name'])}"
        yield t(
            f"Lexical substitution gold standard, frozen on {day} with lexgold {facts['lexgold']}.",
            f"Gold de substitution lexicale, figé le {day} avec lexgold {facts['lexgold']}.",
        )
        yield t("## Sentences", "## Phrases")
        yield self._table(
            (t("Language", "Langue"), self.settings["language"]),
            (t("Credit", "Source"), self.settings["credit"] or t("not stated", "non précisée")),
            ("Licence", self.settings["licence"] or t("not stated", "non précisée")),
        )
        if facts.get("imported"):
            yield t(
                "This gold was imported as published. Its protocol and agreement are its authors' to report.",
                "Ce gold a été importé tel que publié. Son protocole et son accord relèvent de ses auteurs.",
            )
        if facts.get("answers"):
            yield from self._first_round(facts["answers"])
        if facts.get("gold"):
            yield "## Gold"
            yield self._gold(facts["gold"], (t("Responses", "Réponses cumulées"), facts["gold"]["weight"]))
        if facts.get("ratings"):
            yield from self._second_round(facts["ratings"])
        if facts.get("graded"):
            yield t("## Graded gold", "## Gold gradué")
            yield self._gold(facts["graded"])

    def _first_round(self, answers: Facts) -> Iterator[str]:
        t, rules = self.t, self.settings
        # Settings can change during a campaign, so the answers have the last word.
        most = max(rules["max_words"], answers["most_words"])
        coverage = "–".join(map(str, dict.fromkeys(answers["per_sentence"])))
        yield t("## Protocol", "## Protocole")
        lemmas = t(
            "Words were lemmatised by part of speech, with Lexique 3.83 and Dicollecte.",
            "Les mots ont été lemmatisés selon leur catégorie, avec Lexique 3.83 et Dicollecte.",
        )
        sentences = [
            t(
                f"Annotators gave up to {most} substitutes for a target word in a sentence.",
                f"Les annotateurs ont donné jusqu’à {most} substituts d’un mot cible en contexte.",
            ),
            t("Phrases were allowed.", "Les locutions étaient admises.")
            if rules["phrases"] or answers["has_phrases"]
            else t("Phrases were not allowed.", "Les locutions n’étaient pas admises."),
            t(f"Answers per sentence: {coverage}.", f"Réponses par phrase : {coverage}."),
            lemmas
            if rules["language"] == "fr"
            else t("Words count as typed.", "Les mots comptent tels que saisis."),
            t(
                "The target itself and repeats do not count. A weight is the number of annotators who gave a "
                f"substitute, after review; the gold keeps weights of {rules['min_judges']} or more.",
                "Le mot cible et les répétitions ne comptent pas. Un poids est le nombre d’annotateurs ayant "
                f"donné un substitut, après révision ; le gold garde les poids d’au moins {rules['min_judges']}.",
            ),
            t("It leaves phrases out.", "Il écarte les locutions.") if rules["single_words"] else "",
        ]
        yield " ".join(filter(None, sentences))
        yield self._table(
            (t("Sentences", "Phrases"), answers["sentences"]),
            (t("Sentences withdrawn", "Phrases retirées"), answers["withdrawn"]),
            (t("Annotators", "Annotateurs"), answers["annotators"]),
            (t("Annotators excluded", "Annotateurs exclus"), answers["excluded"]),
            (t("Answers", "Réponses"), answers["answers"]),
            (t("of which “none fits”", "dont « aucun ne convient »"), answers["none_fits"]),
            (t("Review decisions", "Décisions de révision"), answers["decisions"]),
            (t("Flagged words not reviewed", "Mots signalés non révisés"), answers["unreviewed"]),
        )
        figures = answers["agreement"]
        yield t("## Agreement", "## Accord")
        yield t(
            f"Over {figures['items']} sentences with two answers or more ({figures['pairs']} pairs of answers; "
            f"{figures['items_with_mode']} sentences with a mode). Parentheses give 95% intervals.",
            f"Sur {figures['items']} phrases à deux réponses ou plus ({figures['pairs']} paires de réponses ; "
            f"{figures['items_with_mode']} phrases avec un mode). Entre parenthèses, l’intervalle à 95 %.",
        )
        yield self._agreement(figures)

    def _second_round(self, ratings: Facts) -> Iterator[str]:
        t, rules = self.t, self.settings
        yield t("## Ratings", "## Notes")
        yield t(
            f"Substitutes were rated in context on the scale {rules['scale']}. "
            "A weight is the mean rating; the graded gold leaves out means of 0.",
            f"Les substituts ont été notés en contexte sur l’échelle {rules['scale']}. "
            "Un poids est la note moyenne ; le gold gradué écarte les moyennes nulles.",
        )
        yield self._table(
            (t("Raters", "Juges"), ratings["raters"]),
            (t("Ratings", "Notes"), ratings["ratings"]),
            (t("Pairs pooled", "Paires à noter"), ratings["pairs"]),
            (
                t("Pairs rated twice or more", "Paires notées au moins deux fois"),
                ratings["agreement"]["rated"],
            ),
            (t("Pairs rated 0 by all", "Paires notées 0 par tous"), ratings["rated_zero"]),
            (t("Pairs never rated", "Paires jamais notées"), ratings["never_rated"]),
        )
        yield self._agreement(ratings["agreement"])

    def _gold(self, gold: Facts, *more: tuple[str, object]) -> str:
        t = self.t
        by_pos = ", ".join(f"{t(*POS_NAMES.get(pos, (pos, pos)))} {n}" for pos, n in gold["targets"].items())
        return self._table(
            (t("Sentences", "Phrases"), gold["sentences"]),
            (t("Target words", "Mots cibles"), f"{sum(gold['targets'].values())} ({by_pos})"),
            (t("Entries", "Entrées"), gold["entries"]),
            (t("of which phrases", "dont locutions"), gold["phrases"]),
            (t("Entries per sentence", "Entrées par phrase"), f"{gold['entries'] / gold['sentences']:.2f}"),
            *more,
            ("SHA-256", gold["sha256"]),
        )

    def _agreement(self, figures: Facts) -> str:
        rows = []
        for name in (name for name in MEASURE_NAMES if name in figures):
            value = self.t("undefined", "non défini") if figures[name] is None else f"{figures[name]:.3f}"
            if interval := figures["intervals"].get(name):
                value += f" ({interval[0]:.3f} {self.t('to', 'à')} {interval[1]:.3f})"
            rows.append((self.t(*MEASURE_NAMES[name]), value))
        return self._table(*rows)

    def _table(self, *rows: tuple[str, object]) -> str:
        return write_markdown_table(["", self.t("Value", "Valeur")], rows)
