"""Signs of careless work in what a person typed, before any review. The rules are in docs/measures.md."""

import re
from collections.abc import Iterator
from sys import intern

import numpy as np
import pandas as pd
from scipy.special import bdtr as binomial_cdf

from annot.agreement.arrays import combinations, encode, ratio, sums
from annot.gold.counted import Study
from annot.locale import Message, Plural
from db.answers import SEPARATOR

FEWEST_ANSWERS = 10
FEWEST_COMPARED = 8  # Of these, a few may be "none fits", or have nothing to be compared with.
RISK = 0.001  # That one rule flags one careful person by bad luck.
_RISK_ON_KNOWN = 0.01  # A person meets only a few sentences with known answers.
_RISK_IF_ASTRAY = 0.02
_FASTEST_SECONDS = 3

_KEY_ROWS = (
    "qwertyuiop",
    "qwertzuiop",
    "azertyuiop",
    "asdfghjkl",
    "qsdfghjklm",
    "zxcvbnm",
    "yxcvbnm",
    "wxcvbn",
)
_KEY_RUNS = {keys[start : start + 4] for keys in _KEY_ROWS for start in range(len(keys) - 3)}
_MASHED = re.compile(
    "|".join([*_KEY_RUNS, *(run[::-1] for run in _KEY_RUNS), r"(\w)\1\1", "[bcdfghjklmnpqrstvwxz]{6}"]),
    re.IGNORECASE,
)

Found = Iterator[tuple[int, Message]]


def work(study: Study) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Everyone's answers to the sentences in use, and the words of these answers.

    A word is `shared` if someone else, who is not excluded, gave it for the same target word.
    """
    given = [
        answer
        for answer in study.answers
        if answer.answered and not study.sentences[answer.sentence].withdrawn
    ]
    sentences = [study.sentences[answer.sentence] for answer in given]
    worded = [answer for answer in given if answer.kind == "words"]
    excluded = [n for n, person in study.people.items() if person.excluded]
    answers = pd.DataFrame(
        {
            "person": np.array([answer.person for answer in given], int),
            "sentence": np.array([answer.sentence for answer in given], int),
            "target": encode([sentence.target for sentence in sentences])[1],
            "words": np.array(
                [a.lemmas.count(SEPARATOR) + 1 if a.kind == "words" else 0 for a in given], int
            ),
            "content": encode([SEPARATOR.join(sorted(a.lemmas.split(SEPARATOR))) for a in given])[1],
            "only_target": np.array([a.lemmas == s.own for a, s in zip(given, sentences, strict=True)], bool),
            "seconds": np.array([answer.ms for answer in given], float) / 1000,
            "typed_at": np.array([None if answer.imported else answer.at for answer in given], float),
            "pasted": np.array([answer.pasted for answer in given], bool),
        }
    )
    answers["excluded"] = answers["person"].isin(excluded)
    words = answers[["person", "target", "excluded"]].iloc[np.repeat(answers.index, answers["words"])]
    vocabulary, word = encode([intern(lemma) for a in worded for lemma in a.lemmas.split(SEPARATOR)])
    words = words.reset_index(names="answer").assign(
        lemma=pd.Categorical.from_codes(word, pd.Index(vocabulary)),
        unknown=np.array([flag == "unknown" for a in worded for flag in a.flags.split(SEPARATOR)], bool),
        entry=combinations(words["target"].to_numpy(), word)[2],
    )
    vouches = ~words["excluded"] & ~words.duplicated(["person", "entry"])
    words["shared"] = vouches.groupby(words["entry"]).transform("sum") > ~words["excluded"]
    return answers, words


def failed_checks(results: pd.DataFrame) -> Found:
    """An explicit check leaves no excuse. Anyone can miss a known answer, so these are judged against others."""
    missed = results.assign(missed=~results["passed"])
    attention = missed[missed["kind"] == "attention"].groupby("person")["missed"].agg(["sum", "size"])
    for person, count, total in attention[attention["sum"] > 0].itertuples():
        reason: Message = Plural(
            "Failed {count} attention check out of {total}.",
            "Failed {count} attention checks out of {total}.",
            count=count,
            total=total,
        )
        yield person, reason
    known = missed[missed["kind"] == "known"]
    tried = known[known.groupby("person")["passed"].transform("any").astype(bool)]
    known = known.assign(usual=known["exercise"].map(tried.groupby("exercise")["missed"].mean()).fillna(0))
    found = known.groupby("person").agg(
        count=("missed", "sum"), total=("missed", "size"), usual=("usual", "mean")
    )
    unlikely = 1 - binomial_cdf(found["count"] - 1, found["total"], found["usual"]) < _RISK_ON_KNOWN
    found = found[(found["count"] >= 2) & (found["count"] >= found["total"] / 2) & unlikely]
    for person, count, total, _ in found.itertuples():
        reason = Message(
            "Gave no accepted word for {count} of {total} sentences with known answers.",
            count=count,
            total=total,
        )
        yield person, reason


def pasting(answers: pd.DataFrame) -> Found:
    for person, count, total in _mostly(answers["pasted"], answers["person"], 1 / 2):
        yield person, Message("Pasted text into {count} of {total} answers.", count=count, total=total)


def too_fast(answers: pd.DataFrame) -> Found:
    times = answers.groupby("person")["seconds"].agg(["count", "median"])
    usual = answers["seconds"].median()
    fast = times[(times["count"] >= FEWEST_ANSWERS) & (times["median"] < _FASTEST_SECONDS)]
    for person, seconds in zip(fast.index, fast["median"], strict=True):
        reason = Message(
            "Too fast to have read the sentences: {seconds:.1f} s for a typical answer, against {usual:.1f} s "
            "in the whole campaign.",
            seconds=seconds,
            usual=usual,
        )
        yield person, reason


def no_substitutes(answers: pd.DataFrame) -> Found:
    """Sentences for which the others found nothing either are held against nobody."""
    none = answers["words"] == 0
    others_none = _among_others(none, answers, "sentence")
    for person, count, total in _mostly(none[~(others_none > 0.5)], answers["person"], 2 / 3):
        reason = Message("Answered “none fits” for {count} of {total} sentences.", count=count, total=total)
        yield person, reason
    for person, count, total in _mostly(answers["only_target"], answers["person"], 2 / 3):
        reason = Message(
            "Gave back the target word itself for {count} of {total} sentences.", count=count, total=total
        )
        yield person, reason


def one_word(answers: pd.DataFrame, words: pd.DataFrame) -> Found:
    """A careful person may give one word for all the sentences of a target word, and two targets may be alike."""
    uses = words.groupby(["person", "lemma"], observed=True).size().rename("uses").reset_index()
    uses["total"] = uses["person"].map(answers[answers["words"] > 0].groupby("person").size())
    uses = uses[(uses["total"] >= FEWEST_ANSWERS) & (uses["uses"] >= uses["total"] / 2)]
    favourites = words.merge(uses).groupby(["person", "lemma", "total"], observed=True)
    found = favourites.agg(
        count=("answer", "nunique"), targets=("target", "nunique"), shared=("shared", "mean")
    )
    for row in found.reset_index().sort_values("count", ascending=False).to_dict("records"):
        nearly_always = row["count"] >= 0.9 * row["total"]
        if row["targets"] >= 4 or (nearly_always and (row["targets"] > 1 or row["shared"] == 0)):
            reason = Message(
                "Gave the same word, “{word}”, in {count} of {total} answers.",
                word=row["lemma"],
                count=row["count"],
                total=row["total"],
            )
            yield row["person"], reason


def mashing(words: pd.DataFrame) -> Found:
    lemmas = words["lemma"].cat
    keys = np.array([bool(_MASHED.search(lemma)) for lemma in lemmas.categories], bool)[lemmas.codes]
    no_word = (words["unknown"] & ~words["shared"]) | keys
    examples = words[no_word].groupby("person")["lemma"].first()
    for person, count, total in _mostly(no_word, words["person"], 2 / 3):
        reason = Message(
            "Seems to hit keys at random: {count} of {total} words are no known word, such as “{example}”.",
            count=count,
            total=total,
            example=examples[person],
        )
        yield person, reason


def random_words(answers: pd.DataFrame, words: pd.DataFrame) -> Found:
    """Judged on the target words for which the others gave at least as many answers as this person.

    An original person's own words are mostly new. Words that others gave, but only for other target words, tell more.
    """
    astray = ~words["shared"] & (words.groupby("lemma", observed=True)["person"].transform("nunique") > 1)
    given = answers[answers["words"] > 0].assign(
        shared=words.groupby("answer")["shared"].any(), astray=astray.groupby(words["answer"]).mean()
    )
    given = given.drop_duplicates(["person", "target", "content"])  # One odd idea, repeated, is still one.
    given["expected"] = _among_others(given["shared"], given, "target")
    own = given.groupby(["target", "person"])["words"].transform("size")
    given = given[(given.groupby("target")["words"].transform("size") >= 2 * own) & given["expected"].notna()]
    found = given.groupby("person").agg(
        count=("shared", "sum"),
        total=("shared", "size"),
        expected=("expected", "mean"),
        astray=("astray", "mean"),
    )
    luck = binomial_cdf(found["count"], found["total"], found["expected"])
    far_below = (found["count"] <= found["total"] * found["expected"] / 3) & (luck < RISK)
    misplaced = (found["astray"] >= 2 / 3) & (luck < _RISK_IF_ASTRAY)
    for row in (
        found[(found["total"] >= FEWEST_COMPARED) & (far_below | misplaced)].reset_index().to_dict("records")
    ):
        reason = Message(
            "Seems to give words at random: {count} of {total} different answers had a word that someone else gave for "
            "the same target word. The others’ answers do {expected:.0%} of the time.",
            count=row["count"],
            total=row["total"],
            expected=row["expected"],
        )
        yield row["person"], reason


def _mostly(
    sign: "pd.Series[bool]", person: "pd.Series[int]", share: float
) -> Iterator[tuple[int, int, int]]:
    """Each person who shows the sign at least that often, with how many times and out of how many."""
    found = sign.groupby(person).agg(["sum", "size"])
    found = found[(found["size"] >= FEWEST_ANSWERS) & (found["sum"] >= share * found["size"])]
    return zip(found.index, found["sum"], found["size"], strict=True)


def _among_others(sign: "pd.Series[bool]", answers: pd.DataFrame, place: str) -> "pd.Series[float]":
    """For each answer, how often the sign shows among other people's answers in the same place."""
    whole = answers[place].to_numpy()
    own = combinations(whole, answers["person"].to_numpy())[2]
    signs, total = (
        sums(whole, values, 0)[whole] - sums(own, values, 0)[own]
        for values in (sign & ~answers["excluded"], ~answers["excluded"])
    )
    return pd.Series(ratio(signs, total), answers.index)
