"""The four measures of agreement, for each part of a campaign taken as if it were alone, with 95% intervals."""

from collections.abc import Iterator

import krippendorff
import numpy as np
import pandas as pd

from annot.agreement import totals
from annot.agreement.answer_sets import AnswerSets
from annot.agreement.arrays import Floats, Ints, ratio
from annot.scoring import bootstrap

MEASURES = ("pairwise", "mode_agreement", "alpha_masi", "alpha_choice")
FEWEST_UNITS = 5
_PARTS_AT_ONCE = 100  # The resamples of a part take 100 kB.


def measured(sets: AnswerSets, part: Ints, parts: int, *, intervals: bool = True) -> pd.DataFrame:
    """A row for each part. `part` numbers the part of each sentence.

    `items` counts the sentences with two answers or more, and `pairs` their pairs of answers.
    """
    sentences = totals.of_sentences(sets, part)
    whole = sentences.groupby("part").sum().reindex(range(parts), fill_value=0).reset_index(drop=True)
    values = totals.measures({name: whole[name].to_numpy(float) for name in whole.columns})
    values["alpha_choice"] = _alpha_choice(sets, part, whole)
    ends = np.full((2, len(MEASURES), parts), np.nan)
    for numbers, found in _intervals(_units(sets, sentences)) if intervals else ():
        ends[:, :, numbers] = found
    table = whole[["items", "pairs", "items_with_mode"]].astype(int)
    for name, low, high in zip(MEASURES, *ends, strict=True):
        table[name] = values[name]
        table[f"{name}_low"], table[f"{name}_high"] = np.where(np.isnan(values[name]), np.nan, [low, high])
    return table


def _alpha_choice(sets: AnswerSets, part: Ints, whole: pd.DataFrame) -> Floats:
    yes, answers = sets.entries.weight, sets.answers[sets.entries.sentence]
    votes = np.column_stack([answers - yes, yes])[answers > 1]
    entry_part = part[sets.entries.sentence][answers > 1]
    entries_of = pd.Series(entry_part).groupby(entry_part).indices
    alphas, choices = np.full(len(whole), np.nan), whole["choices"].to_numpy()
    for number in np.flatnonzero(choices > whole["yes"]):
        given = votes[entries_of[number]]
        # Units where everyone says no weigh the same apart or as one, and are by far the most numerous.
        counts = np.vstack([given, [choices[number] - given.sum(), 0]])
        alphas[number] = krippendorff.alpha(value_counts=counts, level_of_measurement="nominal")
    return alphas


def _units(sets: AnswerSets, sentences: pd.DataFrame) -> pd.DataFrame:
    """The sums of what is resampled, by part: each target word, or each sentence if the part has only one."""
    part, target = sentences["part"], pd.Series(sets.target)[sentences.index]
    drawn_with = target.where(target.groupby(part).transform("nunique") > 1, sentences.index)
    unit = sentences.groupby([part, drawn_with]).ngroup()
    units = sentences.assign(alike_inside=totals.alike_in_block(sets, unit)).groupby(["part", unit]).sum()
    others = units.groupby("part")["answers"].transform("sum") - units["answers"]
    return units.assign(
        answers_squared=units["answers"] ** 2,
        alike_across=units["alike"] - units["alike_inside"],
        pairs_across=units["answers"] * others,
    )


def _intervals(units: pd.DataFrame) -> Iterator[tuple[pd.Index, Floats]]:
    """Some parts, and their bounds by [end, measure, part]. Parts with equally many units are drawn together."""
    part = units.index.get_level_values("part")
    for _, batch in units.groupby([units.groupby("part").transform("size"), part // _PARTS_AT_ONCE]):
        numbers = batch.index.unique("part")
        columns = batch.to_numpy(float).T.reshape(len(batch.columns), len(numbers), -1)
        if (count := columns.shape[-1]) < FEWEST_UNITS:
            continue
        own = dict(zip(batch.columns, columns, strict=True))
        drawn = dict(zip(batch.columns, bootstrap.resample(columns), strict=True))
        counts = np.full((len(MEASURES), len(numbers)), count)
        counts[MEASURES.index("mode_agreement")] = np.count_nonzero(own["items_with_mode"], axis=-1)
        ends = np.array(bootstrap.interval(_resampled_measures(own, drawn), counts))
        # An interval of no width would claim certainty from a sample that merely shows no variation.
        ends[:, (counts < FEWEST_UNITS) | np.isclose(ends[0], ends[1], rtol=0, atol=1e-9)] = np.nan
        yield numbers, ends


def _resampled_measures(own: dict[str, Floats], drawn: dict[str, Floats]) -> Floats:
    """By [measure, part, resample], from the sums by [part, unit] and by [part, resample]."""
    # A unit drawn twice must not be compared with its own copy: chance agreement would rise and α fall.
    # Pairs across draws get the mean similarity across distinct units instead, which moves with the draw
    # twice as much as the drawn units' own mean does, because a pair has two ends (Hájek projection).
    usual = ratio(own["alike_across"].sum(axis=-1), own["pairs_across"].sum(axis=-1))
    across = 2 * drawn["alike_across"] / drawn["pairs_across"] - usual[:, None]
    alike = drawn["alike_inside"] + across.clip(0, 1) * (drawn["answers"] ** 2 - drawn["answers_squared"])
    # The krippendorff package takes one table at a time, and there are a thousand for each part.
    no = drawn["choices"] - drawn["yes"]
    choice = 1 - ratio(drawn["choice_disagreement"] * (drawn["choices"] - 1), drawn["yes"] * no)
    return np.array([*totals.measures(drawn | {"alike": alike}).values(), choice])
