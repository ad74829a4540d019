"""A campaign's sentences, from SemDis or SemEval XML or from a table, alone or inside an archive."""

import re

from annot.errors import FileError
from annot.locale import Message
from exports.archives import unpack
from exports.files import File
from exports.problems import shown
from exports.sentences.records import Sentence, SentenceFile
from exports.sentences.semdis import read_xml, write_sentences_xml
from exports.sentences.table import read_sentence_table

__all__ = ["Sentence", "SentenceFile", "read_sentences", "write_sentences_xml"]

_TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".jsonl")
# On bytes, so that it can be asked of any member of an archive: a byte-order mark, blanks, then <.
_XML_START = re.compile(rb"[\xef\xbb\xbf\xfe\xff\s\0]*+<")


def read_sentences(file: File) -> SentenceFile:
    members = unpack(file)
    member = members[0] if len(members) == 1 else _choose(file, members)
    return read_xml(member) if _XML_START.match(member.data) else read_sentence_table(member)


def _choose(archive: File, members: list[File]) -> File:
    """The one member that holds sentences, among a DTD, a README, a gold and the like."""
    found = [member for member in members if _is_corpus(member)] or [
        member for member in members if member.name.lower().endswith(_TABLE_SUFFIXES)
    ]
    if len(found) == 1:
        return found[0]
    names = ", ".join(
        shown(member.name.removeprefix(f"{archive.name}/")) for member in (found or members)[:5]
    )
    raise FileError(
        archive.name,
        Message(
            "cannot tell which file holds the sentences ({names}). Unpack the archive and give that file.",
            names=names,
        ),
    )


def _is_corpus(file: File) -> bool:
    return bool(_XML_START.match(file.data)) and b"</lexelt" in file.data.replace(b"\0", b"").lower()
