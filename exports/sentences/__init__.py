"""A campaign's sentences, from SemDis or SemEval XML, a table or a benchmark's file, alone or inside an archive."""

import re

from annot.errors import FileError
from annot.locale import Message
from exports.archives import unpack
from exports.benchmarks import read_contexts
from exports.files import File
from exports.problems import Problems, listed
from exports.sentences.records import Draft, SentenceFile, checked
from exports.sentences.semdis import read_xml, write_sentences_xml
from exports.sentences.table import read_sentence_table
from exports.tables.workbook import is_workbook

__all__ = ["SentenceFile", "read_sentences", "write_sentences_xml"]

_TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".ods", ".xls", ".jsonl")
# On bytes, so that it can be asked of any member of an archive: a byte-order mark, blanks, then <.
_XML_START = re.compile(rb"[\xef\xbb\xbf\xfe\xff\s\0]*+<")


def read_sentences(file: File) -> SentenceFile:
    members = unpack(file)
    member = members[0] if len(members) == 1 else _choose(file, members)
    if _XML_START.match(member.data):
        return read_xml(member)
    if is_workbook(member) or (contexts := read_contexts(member)) is None:
        return read_sentence_table(member)
    drafts = (Draft(c.line, c.id, c.target, [c.before, c.form, c.after], c.has_pos) for c in contexts)
    return checked(drafts, Problems(member.name))


def _choose(archive: File, members: list[File]) -> File:
    """The one member that holds sentences, among a DTD, a README, a gold and the like."""
    found = [member for member in members if _is_corpus(member)] or [
        member for member in members if member.name.lower().endswith(_TABLE_SUFFIXES)
    ]
    if len(found) == 1:
        return found[0]
    names = listed(member.name.removeprefix(f"{archive.name}/") for member in found or members)
    raise FileError(
        archive.name,
        Message(
            "cannot tell which file holds the sentences ({names}). Unpack the archive and give that file.",
            names=names,
        ),
    )


def _is_corpus(file: File) -> bool:
    return bool(_XML_START.match(file.data)) and b"</lexelt" in file.data.replace(b"\0", b"").lower()
