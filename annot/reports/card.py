"""What describes a data set: its card, with Hugging Face's header, and its CITATION.cff."""

import json
from collections.abc import Mapping
from typing import Any

import msgspec

from annot.locale import SOURCE, Translator
from annot.reports import cautions, datasheet, licences, statements
from annot.reports.publication import Publication
from exports.markdown import write_markdown_table

# A column's type: Arrow's name for it or, for a list, a list that holds the type or the fields of its members.
Features = dict[str, Any]

_CONTENTS = {
    "gold": "A row a sentence. A substitute’s weight is the number of annotators who gave or accepted it.",
    "graded": "A row a sentence. A substitute’s weight is its mean rating; means of 0 are left out.",
    "answers": "A row an annotator and a sentence: the words that counted, best first. Empty if nothing fitted.",
    "ratings": "A row a rating. It is null where the rater did not know the word.",
}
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
    publication: Publication,
    features: Mapping[str, Features],
    paths: Mapping[str, Mapping[str, str]],
    seed: int | None,
) -> str:
    """`paths` has each configuration's file for each split."""
    release, stated, first = publication.release, publication.stated, next(iter(paths))
    named = [stated["licence"], statements.about_sentences(release, stated, "licence")]
    header = {
        "pretty_name": datasheet.title(release.facts, Translator(SOURCE)),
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
        "dataset_info": [{"config_name": name, "features": _declared(features[name])} for name in paths],
    }
    if datasheet.has_models(release.facts):
        header["annotations_creators"] = ["machine-generated"]
    table = write_markdown_table(["Configuration", "Content"], [(name, _CONTENTS[name]) for name in paths])
    title, sheet = publication.undated_sheet(SOURCE).split("\n\n", 1)
    blocks = [
        f"---\n{msgspec.yaml.encode(header).decode()}---",
        title,
        f"A gold standard for lexical substitution, made with lexgold {release.facts['lexgold']}.",
        *(lack.text() for lack in cautions.lacks(release)),
        _USE.format(first=first, table=table),
        ""
        if seed is None
        else f"Target words were dealt to `dev` and `test` by part of speech, with seed {seed}.",
        sheet,
    ]
    return "\n\n".join(filter(None, blocks))


def citation(publication: Publication) -> str:
    facts, stated = publication.release.facts, publication.stated
    named = [_author(line) for line in stated["authors"].splitlines() if line.strip()]
    authors = [
        author for at, author in enumerate(named) if author not in named[:at]
    ]  # The format bans repeats.
    fields = {
        "cff-version": "1.2.0",
        "message": "If you use this data set, please cite it as below.",
        "type": "dataset",
        "title": datasheet.title(facts, Translator(SOURCE)),
        "authors": authors or [{"name": "anonymous"}],  # The format demands one.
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


def _declared(features: Features) -> list[dict[str, Any]]:
    """Left to guess, `datasets` fails on a column that starts empty."""
    declared = []
    for name, kind in features.items():
        if isinstance(kind, list):
            [member] = kind
            declared.append({"name": name, "list": member if isinstance(member, str) else _declared(member)})
        else:
            declared.append({"name": name, "dtype": kind})
    return declared
