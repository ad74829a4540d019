"""Agreement on ratings: by part of the campaign, by rater, and by pair of a sentence and a substitute."""

import math
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

import krippendorff
import numpy as np
import pandas as pd
import scipy

from annot.agreement.arrays import Ints, combinations, encode
from annot.gold.graded import Graded
from exports.gold import GoldLine

MEASURES = ("alpha_ordinal", "alpha_interval", "spearman")
_CO_RATINGS_AT_ONCE = 200_000

Given = Mapping[tuple[str, str], Mapping[str, int]]


class Ratings:
    """Pairs and raters are numbered in sorted order, so that no result depends on the order of the input."""

    def __init__(self, given: Given, part: Mapping[str, int] | None = None) -> None:
        """`part` numbers the part of each sentence, if they are to be measured apart."""
        self._given, self._pairs = given, sorted(given)
        by_pair = [given[pair] for pair in self._pairs]
        self.raters, rater = encode([name for ratings in by_pair for name in ratings])
        pair = np.repeat(np.arange(len(by_pair), dtype=np.int32), [len(ratings) for ratings in by_pair])
        columns = {
            "part": np.array([part[item] if part else 0 for item, _ in self._pairs], np.int32)[pair],
            "pair": pair,
            "rater": rater,
            "rating": np.array([rating for ratings in by_pair for rating in ratings.values()], np.int16),
        }
        self._table = pd.DataFrame(columns).sort_values(["pair", "rater"], ignore_index=True)

    def measured(self, parts: int = 1) -> pd.DataFrame:
        """A row for each part. `rated` counts the pairs rated twice or more."""
        ratings = self._table[self._table["pair"].duplicated(keep=False)]
        scale, grade = np.unique(ratings["rating"], return_inverse=True)
        unit_part, _, unit = combinations(ratings["part"].to_numpy(), ratings["pair"].to_numpy())
        counts = np.zeros((len(unit_part), len(scale)), np.int64)
        np.add.at(counts, (unit, grade), 1)
        rated = np.bincount(unit_part, minlength=parts)
        rows = [(len(units), *_alphas(units, scale)) for units in np.split(counts, np.cumsum(rated))[:-1]]
        table = pd.DataFrame(rows, columns=["rated", "alpha_ordinal", "alpha_interval"])
        return table.assign(spearman=self.correlations.groupby("part")["rho"].mean().reindex(table.index))

    def by_rater(self) -> pd.DataFrame:
        """In order of name. `severity` is their rating less the others' mean: a harsh rater is below 0."""
        rating, of_pair = self._table["rating"], self._table.groupby("pair")["rating"]
        others = (of_pair.transform("sum") - rating) / (of_pair.transform("size") - 1)
        gaps = (rating - others).groupby(self._table["rater"])
        rhos = self.correlations.melt("rho", ["rater", "rater_other"], value_name="either")
        table = pd.DataFrame({"rater": self.raters, "ratings": gaps.size(), "severity": gaps.mean()})
        table["spearman"] = rhos.groupby("either")["rho"].mean().reindex(table.index)
        return table.reset_index(drop=True)

    def disputed(self, most: int) -> pd.DataFrame:
        """The pairs whose ratings differ most. `spread` is the sample standard deviation."""
        table = self._table.groupby("pair")["rating"].agg(ratings="size", mean="mean", spread="std")
        # Rounded, or the last bits of a sum would decide between equal spreads.
        table = table[table["spread"] > 0].round({"spread": 9}).nlargest(most, ["spread", "ratings"])
        pairs = [self._pairs[number] for number in table.index]
        said = [", ".join(f"{name} {n}" for name, n in sorted(self._given[pair].items())) for pair in pairs]
        return pd.DataFrame(pairs, table.index, ["item", "substitute"]).join(table).assign(given=said)

    @cached_property
    def correlations(self) -> pd.DataFrame:
        """Spearman's `rho` of each `rater` and `rater_other` in each `part`, where it is defined."""
        couple = ["part", "rater", "rater_other"]
        found = [self._table.head(0).assign(rater_other=0, rho=math.nan)]
        for both in self._co_ratings():
            # One call for all the couples that share equally many pairs.
            for _, rows in both.groupby(both.groupby(couple)["pair"].transform("size")):
                couples = rows.drop_duplicates(couple)
                own, other = rows[["rating", "rating_other"]].to_numpy().T.reshape(2, len(couples), -1)
                if (vary := (np.ptp(own, axis=1) > 0) & (np.ptp(other, axis=1) > 0)).any():
                    rho = scipy.stats.spearmanrho(own[vary], other[vary], axis=1).statistic
                    found.append(couples[vary].assign(rho=rho))
        return pd.concat(found, ignore_index=True)[[*couple, "rho"]]

    def _co_ratings(self) -> Iterator[pd.DataFrame]:
        """Every two ratings of a pair, sorted by couple of raters; a few raters at a time, to bound memory."""
        batches = 1 + int((np.bincount(self._table["pair"]) ** 2).sum()) // _CO_RATINGS_AT_ONCE
        for _, own in self._table.groupby(self._table["rater"] % batches):
            both = own.merge(self._table.drop(columns="part"), on="pair", suffixes=("", "_other"))
            yield both[both["rater"] < both["rater_other"]].sort_values(["part", "rater", "rater_other"])


def _alphas(counts: Ints, scale: Ints) -> tuple[float, float]:
    if len(counts) < 2 or np.count_nonzero(counts.sum(axis=0)) < 2:
        return math.nan, math.nan
    return (
        krippendorff.alpha(value_counts=counts, value_domain=scale, level_of_measurement="ordinal"),
        krippendorff.alpha(value_counts=counts, value_domain=scale, level_of_measurement="interval"),
    )


def tally(given: Given) -> dict[str, int]:
    return {
        "pairs": len(given),
        "ratings": sum(map(len, given.values())),
        "rated_zero": sum(not any(ratings.values()) for ratings in given.values() if ratings),
        "never_rated": sum(not ratings for ratings in given.values()),
    }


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
