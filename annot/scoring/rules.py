"""The rule sets, and the choice of one from what the files show."""

from collections.abc import Iterable

from annot.errors import Refusal
from annot.scoring import semdis, semeval, swords, tsar
from annot.scoring.rule_set import RuleSet
from exports.gold import Gold
from exports.runs import Run

RULES = {rules.name: rules for rules in (semdis.RULES, semeval.RULES, tsar.TSAR, tsar.MLSP, swords.RULES)}


def named(name: str) -> RuleSet:
    if name not in RULES:
        raise Refusal(
            "There are no rules called “{name}”. Choose among {names}.", name=name, names=", ".join(RULES)
        )
    return RULES[name]


def shown_by(gold: Gold, runs: Iterable[Run] = ()) -> RuleSet | None:
    """The gold's word comes first: one benchmark's runs are often written in another's layout."""
    name = gold.rules or next((run.rules for run in runs if run.rules), None)
    return RULES[name] if name else None


def suited_to(gold: Gold) -> list[RuleSet]:
    """SemEval counts responses and Swords counts votes: a mean rating is neither."""
    unsuited = ("semeval", "swords") if gold.graded else ()
    return [rules for rules in RULES.values() if rules.name not in unsuited]
