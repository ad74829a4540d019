"""A release's data sheet: its protocol, counts, agreement and credit, in Markdown, ready for a paper."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Any

from annot.campaign import groups
from annot.locale import Translator
from annot.reports.labels import MEASURE_NAMES, pos_name, with_interval
from exports.markdown import literal, quotation, write_markdown_table

Facts = Mapping[str, Any]


def write(facts: Facts, tongue: str, *, dated: bool = True) -> str:
    return "\n\n".join(_Sheet(facts, tongue).blocks(dated)) + "\n"


def title(facts: Facts, t: Translator) -> str:
    campaign = facts["settings"]["title"] or t("Lexical substitution gold standard")
    return (
        t("{title}, release {name}", title=campaign, name=facts["name"]) if facts["name"] else str(campaign)
    )


def has_models(facts: Facts) -> bool:
    """Whether a model's answers or ratings count."""
    return any((facts.get(part) or {}).get("models") for part in ("answers", "ratings"))


def lemmatiser(facts: Facts) -> str:
    """The resources that gave the answers their lemmas, if any did."""
    if not facts.get("answers"):
        return ""
    # A release without a procedure is from when French alone was lemmatised.
    former = "Lexique 3.83, Dicollecte" if facts["settings"]["language"] == "fr" else ""
    return str(facts.get("procedure", {}).get("lemmatiser", former))


def guidelines(facts: Facts, tongue: str) -> Iterator[str]:
    """Those of each round, as Markdown blocks."""
    t = Translator(tongue)
    headings = {"answers": t("Guidelines for annotators"), "ratings": t("Guidelines for raters")}
    for name, texts in facts.get("procedure", {}).get("guidelines", {}).items():
        yield f"## {headings[name]}"
        yield quotation(texts[tongue])


class _Sheet:
    def __init__(self, facts: Facts, tongue: str) -> None:
        self.facts, self.settings, self.t = facts, facts["settings"], Translator(tongue)

    def blocks(self, dated: bool) -> Iterator[str]:
        t, facts = self.t, self.facts
        yield f"# {literal(title(facts, t))}"
        if dated:
            yield t(
                "Lexical substitution gold standard, frozen on {day} with lexgold {lexgold}.",
                day=datetime.fromtimestamp(facts["at"] / 1000, UTC).date(),
                lexgold=facts["lexgold"],
            )
        if has_models(facts):
            yield t(
                "**This gold is model-labelled, in whole or in part.** The tables below count the models."
            )
        yield t("## Sentences")
        yield self._table(
            (t("Language"), self.settings["language"]),
            (t("Credit"), self.settings["credit"] or t("not stated")),
            (t("Licence"), self.settings["licence"] or t("not stated")),
        )
        if facts.get("imported"):
            yield t(
                "This gold was imported as published. Its protocol and agreement are its authors' to report."
            )
        if facts.get("gold_from"):
            yield t("The counted gold was imported as published. Only the ratings were collected here.")
        if facts.get("answers"):
            yield from self._first_round(facts["answers"])
        if facts.get("gold"):
            yield t("## Gold")
            yield self._gold(facts["gold"], (t("Responses"), facts["gold"]["weight"]))
        if facts.get("ratings"):
            yield from self._second_round(facts["ratings"])
        if facts.get("graded"):
            yield t("## Graded gold")
            yield self._gold(facts["graded"])
        if facts.get("procedure"):
            yield from self._people(facts["procedure"])
            yield from guidelines(facts, t.tongue)

    def _first_round(self, answers: Facts) -> Iterator[str]:
        t, rules = self.t, self.settings
        # Settings can change during a campaign, so the answers have the last word.
        most = max(rules["max_words"], answers["most_words"])
        coverage = "–".join(map(str, dict.fromkeys(answers["per_sentence"])))
        yield t("## Protocol")
        tools = lemmatiser(self.facts)
        sentences = [
            t.plural(
                "Annotators gave {count} substitute for a target word in a sentence.",
                "Annotators gave up to {count} substitutes for a target word in a sentence.",
                count=most,
            ),
            t("Phrases were allowed.")
            if rules["phrases"] or answers["has_phrases"]
            else t("Phrases were not allowed."),
            t("Answers per sentence: {coverage}.", coverage=coverage),
            t("Words were lemmatised by the target’s part of speech, with: {tools}.", tools=tools)
            if tools
            else t("Words were not lemmatised: each counts in the form that was typed."),
            t(
                "The target itself and repeats do not count. A weight is the number of annotators "
                "who gave a substitute, after review; the gold keeps weights of {min_judges} or more.",
                min_judges=rules["min_judges"],
            ),
            t("It leaves out substitutes that hold a space; hyphenated words stay.")
            if rules["single_words"]
            else "",
        ]
        yield " ".join(filter(None, sentences))
        yield self._table(
            (t("Sentences"), answers["sentences"]),
            (t("Sentences withdrawn"), answers["withdrawn"]),
            (t("Annotators"), answers["annotators"]),
            *self._models(answers),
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
            *self._models(ratings),
            (t("Ratings"), ratings["ratings"]),
            (t("Pairs pooled"), ratings["pairs"]),
            (t("Pairs rated twice or more"), ratings["agreement"]["rated"]),
            (t("Pairs rated 0 by all"), ratings["rated_zero"]),
            (t("Pairs never rated"), ratings["never_rated"]),
        )
        yield self._agreement(ratings["agreement"])

    def _people(self, procedure: Facts) -> Iterator[str]:
        t, outcomes = self.t, procedure["outcomes"]
        rows = [
            (t("Annotators and raters whose work counts"), procedure["people"]),
            (t("of whom came by the study link"), procedure["enrolled_counted"]),
            (t("People who entered by the study link"), procedure["enrolled"]),
            (t("of whom screened out by a question"), outcomes.get("screened_out")),
            (t("of whom failed the practice"), outcomes.get("failed_practice")),
            (t("of whom left before the end"), outcomes.get("abandoned")),
            (t("Sentences for each person, at most"), self.settings["per_person"]),
            (t("Practice sentences"), procedure["practice"]),
            (t("Pass mark of the practice (%)"), procedure["practice"] and self.settings["pass_mark"]),
            (t("Checks mixed into the work"), procedure["checks"]),
            (t("Answers imported from files"), procedure["imported"]),
        ]
        for group in procedure["groups"]:
            name = groups.label(group["name"], group["models"])
            outside = t("Group {name}, not in the gold", name=name)
            rows.append((t("Group {name}", name=name) if group["counts"] else outside, group["size"]))
        yield t("## Annotators")
        yield self._table(*(row for row in rows if row[1]))
        if procedure["imported"]:
            yield t(
                "Imported answers were given outside lexgold, perhaps under other guidelines than those below."
            )
        for question, replies in procedure["make_up"].items():
            yield write_markdown_table([question, t("Annotators")], replies.items())
        for consent in procedure["consents"]:
            yield t.plural(
                "{count} person accepted this consent text:",
                "{count} people accepted this consent text:",
                count=consent["people"],
            )
            yield quotation(consent["text"])

    def _models(self, counts: Facts) -> list[tuple[str, object]]:
        return [(self.t("of which models"), counts["models"])] if counts.get("models") else []

    def _gold(self, gold: Facts, *more: tuple[str, object]) -> str:
        t = self.t
        by_pos = ", ".join(f"{pos_name(t, pos)} {n}" for pos, n in gold["targets"].items() if pos)
        return self._table(
            (t("Sentences"), gold["sentences"]),
            (t("Target words"), f"{sum(gold['targets'].values())} ({by_pos})".removesuffix(" ()")),
            (t("Entries"), gold["entries"]),
            (t("of which phrases"), gold["phrases"]),
            (t("Entries per sentence"), t.value(gold["entries"] / gold["sentences"], ".2f")),
            *more,
            ("SHA-256", gold["sha256"]),
        )

    def _agreement(self, figures: Facts) -> str:
        rows = [
            (self.t(label), with_interval(self.t, figures[name], *figures["intervals"].get(name, ())))
            for name, label in MEASURE_NAMES.items()
            if name in figures
        ]
        return self._table(*rows)

    def _table(self, *rows: tuple[str, object]) -> str:
        return write_markdown_table(["", self.t("Value")], rows)
