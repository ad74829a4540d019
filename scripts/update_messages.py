"""Bring the catalogues in annot/locale up to date with the code: `python -m scripts.update_messages [NEW_LANGUAGE]`.

French has every message. Another language has those of the annotator's screens, and any that it translates already.
"""

import ast
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from babel.messages import Catalog, pofile
from babel.messages.extract import extract_from_file

from annot import locale

ROOT = Path(__file__).parent.parent
COMPLETE = ("fr",)
ANNOTATORS_READ = (
    "annot/web/annotator/",
    "annot/web/entrance/",
    "annot/web/notices.py",
    "annot/rounds/answer.py",
    "annot/rounds/ending.py",
    "annot/rounds/enrolment.py",
    "annot/rounds/guidelines.py",
)
_PLURAL = {"plural", "Plural"}


class Use(NamedTuple):
    id: str | tuple[str, str]
    context: str | None
    path: str


def uses() -> Iterator[Use]:
    paths = [path for folder in ("annot", "db", "exports") for path in sorted((ROOT / folder).rglob("*"))]
    trees = {path: ast.parse(path.read_bytes()) for path in paths if path.suffix == ".py"}
    takers = {"t", "Message", *_PLURAL, *_error_classes(trees.values())}
    for path in paths:
        if path in trees:
            yield from _in_python(path, trees[path], takers)
        elif path.suffix == ".js":
            yield from _in_javascript(path)


def updated(tongue: str) -> Catalog:
    old = locale.catalogue(tongue) if tongue in locale.tongues() else Catalog()
    new = Catalog(
        tongue, header_comment="# The translations were made by a model.", project="lexgold", fuzzy=False
    )
    for use in uses():
        known = old.get(use.id, use.context)
        if known or tongue in COMPLETE or use.path.startswith(ANNOTATORS_READ):
            new.add(use.id, known.string if known else None, [(use.path, 0)], context=use.context)
    return new


def write(catalogue: Catalog) -> None:
    kept = ("Language", "Plural-Forms", "Content-Type")  # The others are dates and placeholders.
    header = "".join(f'"{name}: {value}\\n"\n' for name, value in catalogue.mime_headers if name in kept)
    with (locale.FOLDER / f"{catalogue.locale}.po").open("wb") as stream:
        stream.write(f'# The translations were made by a model.\nmsgid ""\nmsgstr ""\n{header}\n'.encode())
        pofile.write_po(stream, catalogue, width=0, omit_header=True, include_lineno=False)


def _error_classes(trees: Iterable[ast.Module]) -> set[str]:
    """Those that take a template, as UserError does."""
    classes = [node for tree in trees for node in tree.body if isinstance(node, ast.ClassDef)]
    found = {"UserError"}
    while more := {c.name for c in classes if found & set(map(ast.unparse, c.bases))} - found:
        found |= more
    return found - {"FileError"}


def _in_python(path: Path, tree: ast.Module, takers: set[str]) -> Iterator[Use]:
    where = path.relative_to(ROOT).as_posix()
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: call.lineno):
        name = ast.unparse(call.func).rpartition(".")[2]
        if name not in takers or not call.args:
            continue
        if isinstance(call.args[0], ast.JoinedStr):
            raise ValueError(
                f"{where}:{call.lineno}: an f-string cannot be translated. Pass the values by name."
            )
        texts = [a.value for a in call.args if isinstance(a, ast.Constant) and isinstance(a.value, str)]
        context = next((ast.literal_eval(k.value) for k in call.keywords if k.arg == "context"), None)
        if any(texts):
            yield Use((texts[0], texts[1]) if name in _PLURAL else texts[0], context, where)


def _in_javascript(path: Path) -> Iterator[Use]:
    keywords, options = {"t": None, "plural": (1, 2)}, {"parse_template_string": True}
    for _, text, _, _ in extract_from_file("javascript", path, keywords, options=options):
        yield Use(
            text if isinstance(text, str) else (text[0], text[1]), None, path.relative_to(ROOT).as_posix()
        )


if __name__ == "__main__":
    for code in {*locale.tongues(), *sys.argv[1:]} - {locale.SOURCE}:
        write(updated(code))
