"""Small random campaigns, and ways to write one by hand and to read a result."""

from hypothesis import strategies as st

from annot.agreement import tables
from benchmarks.alpha import study_of

SENTENCES = [str(number) for number in range(8)]
names = st.sampled_from("ABCDE")
lemmas = st.frozensets(st.sampled_from("abcd"), min_size=1) | st.frozensets(
    st.sampled_from("abcdefghijkl"), min_size=5, max_size=10
)
answers = st.dictionaries(st.sampled_from(SENTENCES), st.dictionaries(names, lemmas), min_size=2)
labels = st.fixed_dictionaries(dict.fromkeys(SENTENCES, st.sampled_from("xyz")))
ratings = st.dictionaries(
    st.tuples(st.sampled_from(SENTENCES), st.sampled_from("abc")),
    st.dictionaries(names, st.sampled_from([0, 1, 2, 5])),
    min_size=3,
)


def campaign(*sentences):
    """One target word. In "ab - c", A answers {a, b}, B nothing and C {c}."""
    given = {
        str(number): {
            name: frozenset(words)
            for name, words in zip("ABCDEFG", text.split(), strict=False)
            if words != "-"
        }
        for number, text in enumerate(sentences)
    }
    return study_of(given, dict.fromkeys(given, "word"))


def values(table):
    """Each row's figures as in JSON, having checked that each has either a value or a reason."""
    rows = tables.as_json(table)
    for row in rows:
        del row["intervals"]
        assert set(row.pop("undefined")) == {name for name, value in row.items() if value is None}
    return rows


def why(table):
    [row] = tables.as_json(table)
    return row["undefined"]


def backwards(nested):
    return {key: dict(reversed(inner.items())) for key, inner in reversed(nested.items())}
