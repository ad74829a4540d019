"""What describes a data set: its card, with Hugging Face's header, and its CITATION.cff."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from annot.gold.releases import Release
from annot.locale import SOURCE, Translator
from annot.reports import cautions, datasheet, licences, statements
from exports.markdown import write_markdown_table

Row = dict[Any, Any]

_ARROW_TYPES = {str: "string", int: "int64", float: "float64", bool: "bool"}
_CONTENTS = {
    "gold": "A row a sentence. A substitute’s weight is the number of annotators who gave or accepted it.",
    "graded": "A row a sentence. A substitute’s weight is its mean rating; means of 0 are left out.",
    "answers": "A row an annotator and a sentence: the words that counted, best first. Empty if nothing fitted.",
    "ratings": "A row a rating. It is null where the rater did not know the word.",
}
_SPLITS = "Target words were dealt to `dev` and `test` by part of speech, with seed {seed}."
_USE = """\
## Files

```python
import datasets
data = datasets.load_dataset("path/to/this/folder", "{first}")
```

{table}

`sentence[start:end]` is `form`, the target word as it stands in the sentence; positions count Unicode code points. \
A target in two pieces also has `second_start` and `second_end`. `annotator` is a random pseudonym, `model` is true \
for a program, and `counts` is false for a group that was kept out of the gold.

`scoring/` has the same gold in the format of SemDis 2014, for `lexgold score -g gold.txt run.txt`."""


def readme(
    release: Release,
    stated: Mapping[str, str],
    configs: Mapping[str, Sequence[Row]],
    paths: Mapping[str, Mapping[str, str]],
    seed: int | None,
) -> str:
    """`configs` has each configuration's rows, and `paths` its file for each split."""
    t, first = Translator(SOURCE), next(iter(paths))
    named = [stated["licence"], statements.about_sentences(release, stated, "licence")]
    header = {
        "pretty_name": datasheet.title(release.facts, t),
        "language": [release.facts["settings"]["language"]],
        "license": list(dict.fromkeys(_hub_name(name) for name in named)),
        "tags": ["lexical-substitution"],
        "configs": [
            {
                "config_name": name,
                "default": name == first,
                "data_files": [{"split": split, "path": path} for split, path in paths[name].items()],
            }
            for name in paths
        ],
        "dataset_info": [{"config_name": name, "features": _features(configs[name])} for name in paths],
    }
    if datasheet.has_models(release.facts):
        header["annotations_creators"] = ["machine-generated"]
    table = write_markdown_table(["Configuration", "Content"], [(name, _CONTENTS[name]) for name in paths])
    title, sheet = datasheet.write(release.facts, SOURCE, dated=False).split("\n\n", 1)
    blocks = [
        f"---\n{msgspec.yaml.encode(header).decode()}---",
        title,
        f"A gold standard for lexical substitution, made with lexgold {release.facts['lexgold']}.",
        *(lack.text() for lack in cautions.lacks(release)),
        _USE.format(first=first, table=table),
        "" if seed is None else _SPLITS.format(seed=seed),
        f"{sheet}\n{statements.write(release, stated, t)}",
    ]
    return "\n\n".join(filter(None, blocks))


def citation(facts: Mapping[str, Any], stated: Mapping[str, str]) -> str:
    named = [_author(line) for line in stated["authors"].splitlines() if line.strip()]
    authors = [author for at, author in enumerate(named) if author not in named[:at]]
    fields = {
        "cff-version": "1.2.0",
        "message": "If you use this data set, please cite it as below.",
        "type": "dataset",
        "title": datasheet.title(facts, Translator(SOURCE)),
        "authors": authors or [{"name": "anonymous"}],  # The format demands one, and bans repeats.
        "version": facts["name"],
        "license": licences.spdx(stated["licence"]),
    }
    # Values as JSON, which is YAML too. PyYAML would leave `08` or `1e3` bare, and YAML 1.2 reads those as numbers.
    return "".join(
        f"{name}: {json.dumps(value, ensure_ascii=False)}\n" for name, value in fields.items() if value
    )


def _author(line: str) -> dict[str, str]:
    names = [name.strip() for name in line.split(",")]
    if len(names) == 2 and all(names):
        return dict(zip(("family-names", "given-names"), names, strict=True))
    return {"name": line.strip()}


def _hub_name(licence: str) -> str:
    return (licences.spdx(licence) or "other").lower() if licence else "unknown"


def _features(rows: Sequence[Row]) -> list[dict[str, Any]]:
    """Each column's type. Left to guess, `datasets` fails on a column that starts empty."""
    features = []
    for name in rows[0]:
        value = next((row[name] for row in rows if row[name] is not None), "")
        if isinstance(value, list):  # Of weighted substitutes; a tuple is of words.
            features.append({"name": name, "list": _features(value)})
        elif isinstance(value, tuple):
            features.append({"name": name, "list": "string"})
        else:
            features.append({"name": name, "dtype": _ARROW_TYPES[type(value)]})
    return features
