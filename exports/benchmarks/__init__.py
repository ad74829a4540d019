"""The layouts of golds, runs and sentences: one module for each benchmark's files."""

from exports.benchmarks import melamud, swords, tsar
from exports.benchmarks.records import Context
from exports.files import File

__all__ = ["Context", "read_contexts"]


def read_contexts(file: File) -> list[Context] | None:
    """The sentences of a text file of Swords, Melamud, TSAR or MLSP, under its gold's ids. Else None."""
    text = file.text()
    for layout in (swords, melamud, tsar):
        if layout.holds_sentences(text):
            contexts: list[Context] = layout.read_contexts(file.name, text)
            return contexts
    return None
