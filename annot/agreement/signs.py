"""Signs of careless work in what a person typed, before any review. The rules are in docs/measures.md."""

import re
from collections.abc import Iterable, Iterator
from sys import intern
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import bdtr as binomial_cdf

from annot.agreement.arrays import combinations, encode, sums
from annot.gold.counted import Study
from annot.locale import Message, Plural
from db.answers import SEPARATOR

FEWEST_ANSWERS = 10
FEWEST_COMPARED = 8  # Of these, a few may be "none fits", or have nothing to be compared with.
RISK = 0.001  # That one rule flags one careful person by bad luck.
_RISK_ON_KNOWN = 0.01  # A person meets only a few sentences with known answers.
_RISK_IF_ASTRAY = 0.02
_FASTEST_SECONDS = 3

_AZERTY = ("azertyuiop", "qsdfghjklm", "wxcvbn")
_QWERTY_AND_QWERTZ = ("qwertyuiop", "qwertzuiop", "asdfghjkl", "zxcvbnm", "yxcvbnm")
_KEY_RUNS = {
    keys[start : start + 4] for keys in _AZERTY + _QWERTY_AND_QWERTZ for start in range(len(keys) - 3)
}
_MASHED = re.compile(
    "|".join([*_KEY_RUNS, *(run[::-1] for run in _KEY_RUNS), r"(\w)\1\1", "[bcdfghjklmnpqrstvwxz]{6}"])
)

Found = Iterator[tuple[int, Message]]


def work(study: Study) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Everyone's answers to the sentences in use, and the words of these answers.

    Answers with the same words, in any order, have the same `content`.
    A word is `shared` if someone else, who is not excluded, gave it for the same target word.
    """
    own = {sentence.n: sentence.own for sentence in study.active.values()}
    given = [answer for answer in study.answers if answer.sentence in own and answer.answered]
    worded = [answer for answer in given if answer.kind == "words"]
    columns = {
        "person": np.array([answer.person for answer in given], np.int32),
        "sentence": np.array([answer.sentence for answer in given], np.int32),
        "words": np.array(
            [a.lemmas.count(SEPARATOR) + 1 if a.kind == "words" else 0 for a in given], np.int32
        ),
        "only_target": np.array([answer.lemmas == own[answer.sentence] for answer in given], bool),
        "seconds": np.array([answer.ms for answer in given], float) / 1000,
        "typed_at": np.array([None if answer.imported else answer.at for answer in given], float),
        "pasted": np.array([answer.pasted for answer in given], bool),
    }
    answers = pd.DataFrame(columns)
    answers["target"] = pd.Series(encode(list(study.targets.values()))[1], own)[
        answers["sentence"]
    ].to_numpy()
    answers["excluded"] = answers["person"].isin([n for n, person in study.people.items() if person.excluded])
    words = answers[["person", "target", "excluded"]].iloc[np.repeat(answers.index, answers["words"])]
    vocabulary, word = encode([intern(lemma) for a in worded for lemma in a.lemmas.split(SEPARATOR)])
    words = words.reset_index(names="answer").assign(
        lemma=pd.Categorical.from_codes(word, pd.Index(vocabulary)),
        unknown=np.array([flag == "unknown" for a in worded for flag in a.flags.split(SEPARATOR)], bool),
    )
    hashes = pd.Series(pd.util.hash_array(word + 1))  # The hash of 0 is 0, which would add nothing.
    answers["content"] = hashes.groupby(words["answer"]).sum().reindex(answers.index, fill_value=0)
    entry = combinations(words["target"].to_numpy(), word)[2]
    vouches = ~words["excluded"] & ~words[["person"]].assign(entry=entry).duplicated()
    words["shared"] = sums(entry, vouches)[entry] > ~words["excluded"]
    return answers, words


def failed_checks(results: pd.DataFrame) -> Found:
    """An explicit check leaves no excuse. Anyone can miss a known answer, so these are judged against others."""
    results = results.assign(missed=~results["passed"])
    attention = results[results["kind"] == "attention"]
    found = _tally(attention["missed"], attention["person"])
    for person, values in rows(found[found["count"] > 0]):
        reason: Message = Plural(
            "Failed {count} attention check out of {total}.",
            "Failed {count} attention checks out of {total}.",
            **values,
        )
        yield person, reason
    known = results[results["kind"] == "known"]
    tried = known[known.groupby("person")["passed"].transform("any").astype(bool)]
    usual = known["exercise"].map(tried.groupby("exercise")["missed"].mean()).fillna(0)
    found = _tally(known["missed"], known["person"])
    luck = 1 - binomial_cdf(found["count"] - 1, found["total"], usual.groupby(known["person"]).mean())
    often = (found["count"] >= 2) & (found["count"] >= found["total"] / 2)
    for person, values in rows(found[often & (luck < _RISK_ON_KNOWN)]):
        reason = Message(
            "Gave no accepted word for {count} of {total} sentences with known answers.", **values
        )
        yield person, reason


def pasting(answers: pd.DataFrame) -> Found:
    for person, values in rows(_mostly(answers["pasted"], answers["person"], 1 / 2)):
        yield person, Message("Pasted text into {count} of {total} answers.", **values)


def too_fast(answers: pd.DataFrame) -> Found:
    times = answers.groupby("person")["seconds"].agg(count="count", seconds="median")
    fast = times[(times["count"] >= FEWEST_ANSWERS) & (times["seconds"] < _FASTEST_SECONDS)]
    for person, values in rows(fast.assign(usual=answers["seconds"].median())):
        reason = Message(
            "Too fast to have read the sentences: {seconds:.1f} s for a typical answer, against {usual:.1f} s "
            "in the whole campaign.",
            **values,
        )
        yield person, reason


def no_substitutes(answers: pd.DataFrame) -> Found:
    """Sentences for which the others found nothing either are held against nobody."""
    none = answers["words"] == 0
    others_none = _among_others(none, answers, "sentence")
    for person, values in rows(_mostly(none[~(others_none > 0.5)], answers["person"], 2 / 3)):
        yield person, Message("Answered “none fits” for {count} of {total} sentences.", **values)
    for person, values in rows(_mostly(answers["only_target"], answers["person"], 2 / 3)):
        yield person, Message("Gave back the target word itself for {count} of {total} sentences.", **values)


def one_word(answers: pd.DataFrame, words: pd.DataFrame) -> Found:
    """A careful person may give one word for all the sentences of a target word, and two targets may be alike."""
    uses = words.groupby(["person", "lemma"]).size().reset_index(name="uses")
    uses["total"] = uses["person"].map((answers["words"] > 0).groupby(answers["person"]).sum())
    uses = uses[(uses["total"] >= FEWEST_ANSWERS) & (uses["uses"] >= uses["total"] / 2)]
    favourites = words[words["person"].isin(uses["person"])].merge(uses).groupby(["person", "lemma", "total"])
    found = favourites.agg(
        count=("answer", "nunique"), targets=("target", "nunique"), shared=("shared", "any")
    )
    found = found.reset_index(names=["person", "word", "total"]).sort_values("count", ascending=False)
    nearly_always = (found["count"] >= 0.9 * found["total"]) & ((found["targets"] > 1) | ~found["shared"])
    found = found[(found["targets"] >= 4) | nearly_always].drop_duplicates("person")
    for person, values in rows(found.set_index("person")):
        yield person, Message("Gave the same word, “{word}”, in {count} of {total} answers.", **values)


def mashing(words: pd.DataFrame) -> Found:
    lemmas = words["lemma"].cat
    keys = np.array([bool(_MASHED.search(lemma.lower())) for lemma in lemmas.categories], bool)[lemmas.codes]
    no_word = (words["unknown"] & ~words["shared"]) | keys
    examples = words[no_word].groupby("person")["lemma"].first().rename("example")
    for person, values in rows(_mostly(no_word, words["person"], 2 / 3).join(examples)):
        reason = Message(
            "Seems to hit keys at random: {count} of {total} words are no known word, such as “{example}”.",
            **values,
        )
        yield person, reason


def random_words(answers: pd.DataFrame, words: pd.DataFrame) -> Found:
    """Judged on the target words for which the others gave at least as many answers as this person.

    An original person's own words are mostly new. Words that others gave, but only for other target words, tell more.
    """
    astray = ~words["shared"] & (words.groupby("lemma")["person"].transform("nunique") > 1)
    given = answers.loc[answers["words"] > 0, ["person", "target", "content", "excluded"]].assign(
        shared=words.groupby("answer")["shared"].any(), astray=astray.groupby(words["answer"]).mean()
    )
    given = given.drop_duplicates(["person", "target", "content"])  # One odd idea, repeated, is still one.
    given["expected"] = _among_others(given["shared"], given, "target")
    own = given.groupby(["target", "person"]).transform("size")
    given = given[(given.groupby("target").transform("size") >= 2 * own) & given["expected"].notna()]
    found = _tally(given["shared"], given["person"]).join(
        given.groupby("person")[["expected", "astray"]].mean()
    )
    luck = binomial_cdf(found["count"], found["total"], found["expected"])
    far_below = (found["count"] <= found["total"] * found["expected"] / 3) & (luck < RISK)
    misplaced = (found["astray"] >= 2 / 3) & (luck < _RISK_IF_ASTRAY)
    for person, values in rows(found[(found["total"] >= FEWEST_COMPARED) & (far_below | misplaced)]):
        reason = Message(
            "Seems to give words at random: {count} of {total} different answers had a word that someone else "
            "gave for the same target word. The others’ answers do {expected:.0%} of the time.",
            **values,
        )
        yield person, reason


def rows(found: pd.DataFrame) -> Iterable[tuple[Any, Any]]:
    """Each person of a table, with their values by name, for a message."""
    return found.to_dict("index").items()


def _tally(sign: "pd.Series[bool]", person: "pd.Series[int]") -> pd.DataFrame:
    """For each person, the `count` of times that the sign shows, out of a `total`."""
    return sign.to_frame("sign").groupby(person).agg(count=("sign", "sum"), total=("sign", "size"))


def _mostly(sign: "pd.Series[bool]", person: "pd.Series[int]", share: float) -> pd.DataFrame:
    found = _tally(sign, person)
    return found[(found["total"] >= FEWEST_ANSWERS) & (found["count"] >= share * found["total"])]


def _among_others(sign: "pd.Series[bool]", answers: pd.DataFrame, place: str) -> "pd.Series[float]":
    """For each answer, how often the sign shows among other people's answers in the same place."""
    votes = pd.DataFrame({"signs": sign & ~answers["excluded"], "total": ~answers["excluded"]})
    own = votes.groupby([answers[place], answers["person"]]).transform("sum")
    others = votes.groupby(answers[place]).transform("sum") - own
    return others["signs"] / others["total"]
