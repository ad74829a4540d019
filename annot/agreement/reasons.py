"""Why a figure is undefined, in both languages."""

from annot.locale import Message

NO_PAIRS = Message("No sentence has answers from two annotators.")
NO_MODE = Message("In every sentence, several substitutes tie for first place.")
ONE_SENTENCE = Message("It takes two sentences to tell agreement from chance.")
SAME_ANSWERS = Message("All answers are the same, so agreement cannot be told from chance.")
SAME_CHOICES = Message(
    "Each target word always got the same answer, so agreement cannot be told from chance."
)
NO_SPREAD = Message(
    "The figure is the same in nearly every resample, so its uncertainty cannot be estimated."
)


def too_few_units(fewest: int) -> Message:
    return Message(
        "An interval needs this figure on {fewest} target words, or on {fewest} sentences when there "
        "is only one target word.",
        fewest=fewest,
    )


FEW_ANSWERS = Message("This sentence has fewer than two answers.")
TIED = Message("Several substitutes tie for first place.")
NOTHING_SHARED = Message("These two annotators answered no sentence in common.")
ALONE = Message("Nobody else answered this annotator’s sentences.")
NO_TWO_OTHERS = Message("None of this annotator’s sentences has answers from two others.")


def too_little_evidence(fewest: int) -> Message:
    return Message(
        "A verdict needs {fewest} sentences that two other annotators also answered.", fewest=fewest
    )


NO_RATED_PAIRS = Message("No substitute has ratings from two raters.")
ONE_RATED_PAIR = Message("It takes two rated substitutes to tell agreement from chance.")
SAME_RATINGS = Message("All ratings are the same, so agreement cannot be told from chance.")
NO_RANKINGS = Message(
    "A correlation needs two raters whose ratings both vary over the substitutes they share."
)
RATED_ALONE = Message("Nobody else rated this rater’s substitutes.")
ONE_RATING = Message("This substitute has only one rating.")
