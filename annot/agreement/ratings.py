"""Agreement on ratings: by part of the campaign, by rater, and by pair of a sentence and a substitute."""

import math
from collections.abc import Iterable, Iterator, Mapping

import krippendorff
import numpy as np
import pandas as pd
import scipy
from sqlite_utils import Database

from annot.agreement.arrays import Floats, Ints, combinations, encode
from annot.gold import releases
from annot.gold.graded import Graded
from exports.gold import GoldLine

MEASURES = ("alpha_ordinal", "alpha_interval", "spearman")
_CO_RATINGS_AT_ONCE = 500_000

Given = Mapping[tuple[str, str], Mapping[str, int]]


def listed(given: Given) -> pd.DataFrame:
    """A row for each rating, in an order that owes nothing to the input's. `pair` numbers the pairs."""
    pairs = sorted(given)
    number = np.repeat(np.arange(len(pairs)), [len(given[pair]) for pair in pairs]).astype(int)
    return (
        pd.DataFrame(pairs, columns=["item", "substitute"])
        .iloc[number]
        .reset_index(names="pair")
        .assign(
            rater=[rater for pair in pairs for rater in sorted(given[pair])],
            rating=np.array([given[pair][rater] for pair in pairs for rater in sorted(given[pair])], int),
        )
    )


def measured(ratings: pd.DataFrame, part: Ints, parts: int) -> pd.DataFrame:
    """A row for each part, numbered for each rating in `part`. `rated` counts the pairs rated twice or more."""
    ratings = ratings.assign(part=part)
    ratings = ratings[ratings.duplicated(["part", "pair"], keep=False)]
    scale, grade = np.unique(ratings["rating"], return_inverse=True)
    unit_part, _, unit = combinations(ratings["part"].to_numpy(), ratings["pair"].to_numpy())
    counts = np.zeros((len(unit_part), len(scale)), np.int64)
    np.add.at(counts, (unit, grade), 1)
    rated = np.bincount(unit_part, minlength=parts)
    rows = [(len(units), *_alphas(units, scale)) for units in np.split(counts, np.cumsum(rated))[:-1]]
    table = pd.DataFrame(rows, columns=["rated", "alpha_ordinal", "alpha_interval"])
    return table.assign(spearman=correlations(ratings).groupby("part")["rho"].mean().reindex(table.index))


def _alphas(counts: Ints, scale: Ints) -> tuple[float, float]:
    if len(counts) < 2 or np.count_nonzero(counts.sum(axis=0)) < 2:
        return math.nan, math.nan
    return (
        krippendorff.alpha(value_counts=counts, value_domain=scale, level_of_measurement="ordinal"),
        krippendorff.alpha(value_counts=counts, value_domain=scale, level_of_measurement="interval"),
    )


def by_rater(ratings: pd.DataFrame) -> pd.DataFrame:
    """In order of name. `severity` is their rating less the others' mean: a harsh rater is below 0."""
    of_pair = ratings.groupby("pair")["rating"]
    others = (of_pair.transform("sum") - ratings["rating"]) / (of_pair.transform("size") - 1)
    gaps = (ratings["rating"] - others).groupby(ratings["rater"])
    rhos = correlations(ratings.assign(part=0)).melt("rho", ["first", "second"], value_name="rater")
    table = pd.DataFrame({"ratings": gaps.size(), "severity": gaps.mean()})
    return table.assign(spearman=rhos.groupby("rater")["rho"].mean().reindex(table.index)).reset_index()


def disputed(ratings: pd.DataFrame, most: int) -> pd.DataFrame:
    """The pairs whose ratings differ most. `spread` is the sample standard deviation."""
    table = ratings.groupby("pair").agg(
        item=("item", "first"),
        substitute=("substitute", "first"),
        ratings=("rating", "size"),
        mean=("rating", "mean"),
        spread=("rating", "std"),
    )
    # Rounded, or the last bits of a sum would decide between equal spreads.
    table = table[table["spread"] > 0].round({"spread": 9}).nlargest(most, ["spread", "ratings"])
    behind = ratings[ratings["pair"].isin(table.index)]
    said = behind["rater"].astype(str) + " " + behind["rating"].astype(str)
    return table.assign(given=said.groupby(behind["pair"]).agg(", ".join)).reset_index(drop=True)


def first_golds(db: Database, draft: releases.Draft) -> list[str | None]:
    """The names of the counted golds, None for the live one; first, the one that goes with the ratings."""
    kept = [releases.find(db, name) for name in reversed(releases.names(db))]
    every = (releases.counted_source(db, draft), draft, *kept)
    return list(dict.fromkeys(release.name for release in every if release.has("gold")))


def by_count(pool: Iterable[Graded], first_gold: Iterable[GoldLine]) -> pd.DataFrame:
    """The `mean` rating of the words that so many `annotators` gave in the first round, 0 included.

    Sentences that the first gold lacks are left out: nothing says that nobody would have given their words.
    """
    weights = {line.item: dict(line.weights) for line in first_gold}
    rows = [
        (weights[pair.item].get(pair.substitute, 0), pair.mean)
        for pair in pool
        if pair.mean is not None and pair.item in weights
    ]
    table = pd.DataFrame(rows, columns=["annotators", "rating"]).astype({"annotators": int, "rating": float})
    return table.groupby("annotators")["rating"].agg(mean="mean", pairs="size").reset_index()


def correlations(ratings: pd.DataFrame) -> pd.DataFrame:
    """Spearman's `rho` of each `first` and `second` rater in each `part`, where it is defined."""
    names, rater = encode(ratings["rater"].tolist())
    coded = ratings[["part", "pair"]].assign(rater=rater, rating=ratings["rating"].astype(np.int16))
    found = []
    for both in _co_ratings(coded):
        couples = both.groupby(["part", "rater", "rater_other"]).size()
        found.append(couples.reset_index(name="size").assign(rho=_rhos(both, np.asarray(couples, np.int64))))
    table = pd.concat(found, ignore_index=True).dropna()
    first, second = (np.array(names, object)[table[side]] for side in ("rater", "rater_other"))
    return table.assign(first=first, second=second)[["part", "first", "second", "rho"]]


def _co_ratings(coded: pd.DataFrame) -> Iterator[pd.DataFrame]:
    """Every two ratings of a pair, sorted by couple of raters; a few raters at a time, to bound memory."""
    batches = 1 + int((coded.groupby(["part", "pair"]).size() ** 2).sum()) // _CO_RATINGS_AT_ONCE
    for batch in range(batches):
        own = coded[coded["rater"] % batches == batch]
        both = own.merge(coded, on=["part", "pair"], suffixes=("", "_other"))
        yield both[both["rater"] < both["rater_other"]].sort_values(["part", "rater", "rater_other"])


def _rhos(both: pd.DataFrame, sizes: Ints) -> Floats:
    """One call for all the couples that share equally many pairs."""
    own, other = both["rating"].to_numpy(), both["rating_other"].to_numpy()
    starts, rhos = np.cumsum(sizes) - sizes, np.full(len(sizes), np.nan)
    for size in np.unique(sizes):
        couples = np.flatnonzero(sizes == size)
        rows = starts[couples, None] + np.arange(size)
        vary = (np.ptp(own[rows], axis=1) > 0) & (np.ptp(other[rows], axis=1) > 0)
        if vary.any():
            rhos[couples[vary]] = scipy.stats.spearmanrho(
                own[rows[vary]], other[rows[vary]], axis=1
            ).statistic
    return rhos
