"""A release's data sheet: its protocol, counts, agreement and credit, in Markdown, ready for a paper."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Any

from annot.locale import Translator
from annot.reports.labels import MEASURE_NAMES, POS_NAMES
from exports.markdown import literal, write_markdown_table

Facts = Mapping[str, Any]


def write(facts: Facts, tongue: str) -> str:
    return "\n\n".join(_Sheet(facts, tongue).blocks()) + "\n"


class _Sheet:
    def __init__(self, facts: Facts, tongue: str) -> None:
        self.facts, self.settings, self.t = facts, facts["settings"], Translator(tongue)

    def blocks(self) -> Iterator[str]:
        t, facts = self.t, self.facts
        day = datetime.fromtimestamp(facts["at"] / 1000, UTC).date()
        yield f"# {literal(self.settings['title'] or 'lexgold')}, {t('release')} {literal(facts['name'])}"
        yield t(
            "Lexical substitution gold standard, frozen on {day} with lexgold {lexgold}.",
            day=day,
            lexgold=facts["lexgold"],
        )
        yield t("## Sentences")
        yield self._table(
            (t("Language"), self.settings["language"]),
            (t("Credit"), self.settings["credit"] or t("not stated")),
            ("Licence", self.settings["licence"] or t("not stated")),
        )
        if facts.get("imported"):
            yield t(
                "This gold was imported as published. Its protocol and agreement are its authors' to report."
            )
        if facts.get("answers"):
            yield from self._first_round(facts["answers"])
        if facts.get("gold"):
            yield "## Gold"
            yield self._gold(facts["gold"], (t("Responses"), facts["gold"]["weight"]))
        if facts.get("ratings"):
            yield from self._second_round(facts["ratings"])
        if facts.get("graded"):
            yield t("## Graded gold")
            yield self._gold(facts["graded"])

    def _first_round(self, answers: Facts) -> Iterator[str]:
        t, rules = self.t, self.settings
        # Settings can change during a campaign, so the answers have the last word.
        most = max(rules["max_words"], answers["most_words"])
        coverage = "–".join(map(str, dict.fromkeys(answers["per_sentence"])))
        yield t("## Protocol")
        lemmas = t("Words were lemmatised by part of speech, with Lexique 3.83 and Dicollecte.")
        sentences = [
            t("Annotators gave up to {most} substitutes for a target word in a sentence.", most=most),
            t("Phrases were allowed.")
            if rules["phrases"] or answers["has_phrases"]
            else t("Phrases were not allowed."),
            t("Answers per sentence: {coverage}.", coverage=coverage),
            lemmas if rules["language"] == "fr" else t("Words count as typed."),
            t(
                "The target itself and repeats do not count. A weight is the number of annotators "
                "who gave a substitute, after review; the gold keeps weights of {min_judges} or more.",
                min_judges=rules["min_judges"],
            ),
            t("It leaves phrases out.") if rules["single_words"] else "",
        ]
        yield " ".join(filter(None, sentences))
        yield self._table(
            (t("Sentences"), answers["sentences"]),
            (t("Sentences withdrawn"), answers["withdrawn"]),
            (t("Annotators"), answers["annotators"]),
            (t("Annotators excluded"), answers["excluded"]),
            (t("Answers"), answers["answers"]),
            (t("of which “none fits”"), answers["none_fits"]),
            (t("Review decisions"), answers["decisions"]),
            (t("Flagged words not reviewed"), answers["unreviewed"]),
        )
        figures = answers["agreement"]
        yield t("## Agreement")
        yield t(
            "Over {items} sentences with two answers or more ({pairs} pairs of answers; "
            "{items_with_mode} sentences with a mode). Parentheses give 95% intervals.",
            items=figures["items"],
            pairs=figures["pairs"],
            items_with_mode=figures["items_with_mode"],
        )
        yield self._agreement(figures)

    def _second_round(self, ratings: Facts) -> Iterator[str]:
        t, rules = self.t, self.settings
        yield t("## Ratings")
        yield t(
            "Substitutes were rated in context on the scale {scale}. A weight is the mean rating; "
            "the graded gold leaves out means of 0.",
            scale=rules["scale"],
        )
        yield self._table(
            (t("Raters"), ratings["raters"]),
            (t("Ratings"), ratings["ratings"]),
            (t("Pairs pooled"), ratings["pairs"]),
            (
                t("Pairs rated twice or more"),
                ratings["agreement"]["rated"],
            ),
            (t("Pairs rated 0 by all"), ratings["rated_zero"]),
            (t("Pairs never rated"), ratings["never_rated"]),
        )
        yield self._agreement(ratings["agreement"])

    def _gold(self, gold: Facts, *more: tuple[str, object]) -> str:
        t = self.t
        by_pos = ", ".join(
            f"{t(POS_NAMES[pos]) if pos in POS_NAMES else pos} {n}" for pos, n in gold["targets"].items()
        )
        return self._table(
            (t("Sentences"), gold["sentences"]),
            (t("Target words"), f"{sum(gold['targets'].values())} ({by_pos})"),
            (t("Entries"), gold["entries"]),
            (t("of which phrases"), gold["phrases"]),
            (t("Entries per sentence"), f"{gold['entries'] / gold['sentences']:.2f}"),
            *more,
            ("SHA-256", gold["sha256"]),
        )

    def _agreement(self, figures: Facts) -> str:
        rows = []
        for name in (name for name in MEASURE_NAMES if name in figures):
            value = self.t("undefined") if figures[name] is None else f"{figures[name]:.3f}"
            if interval := figures["intervals"].get(name):
                value += f" ({interval[0]:.3f} {self.t('to')} {interval[1]:.3f})"
            rows.append((self.t(MEASURE_NAMES[name]), value))
        return self._table(*rows)

    def _table(self, *rows: tuple[str, object]) -> str:
        return write_markdown_table(["", self.t("Value")], rows)
