"""Whatever the bytes, a reader gives a result or a FileError in both languages."""

import gzip
import io
import os
import random
import tarfile

import pytest

from annot.errors import FileError
from annot.sentence import Sentence
from exports.answers import read_answers
from exports.archives import unzip, write_zip
from exports.files import File
from exports.ratings import read_ratings
from exports.sentences import read_sentences, write_sentences_xml
from tests.exports.samples import table_of

ROUNDS = int(os.environ.get("LEXGOLD_FUZZ_ROUNDS", "100"))
PIECES = [
    *(bytes([byte]) for byte in b"\0\xff\xe9\r\n\t\"',;<>&[]{}\\.9"),
    b"<head>",
    b"&#0;",
    b"\\ud800",
    b"9" * 20,
]
TABLES = {
    read_sentences: (
        ["id", "lemma", "pos", "sentence"],
        [[1, "clé", "n", "La [clé]."], [2, "a", "v", "[a]"]],
    ),
    read_answers: (["item", "Zoé", "Bob"], [[1, "a;b", None], [2, "=é", "c"]]),
    read_ratings: (
        ["annotator", "item", "substitute", "rating"],
        [["Zoé", 1, "a", 2], ["Zoé", 1, "b", None]],
    ),
}
XML = write_sentences_xml([Sentence(0, "1", "clé.n", "clé", "n", "a & ", "clé", ".")], "fr").encode()


def mutated(data, rng):
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(data) + 1)
        piece = rng.choice([b"", rng.choice(PIECES), rng.randbytes(1)])
        data = data[:start] + piece + data[start + rng.choice([0, len(piece), 5]) :]
    return data


def mutated_inside(workbook, rng):
    """Checksums would otherwise stop every change before it reached the workbook's parser."""
    parts = unzip(File("w", workbook), 1)
    chosen = rng.choice([part for part in parts if "sheet" in part.name or "workbook" in part.name])
    return write_zip([File(part.name, mutated(part.data, rng)) if part == chosen else part for part in parts])


def tarred(data):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        info = tarfile.TarInfo("é.csv")
        info.size = len(data)
        archive.addfile(info, io.BytesIO(data))
    return buffer.getvalue()[:2560]


@pytest.mark.parametrize("reader", TABLES)
def test_damaged_files_give_a_result_or_a_file_error(reader):
    rng = random.Random(0)
    plain, lines, workbook = (table_of(*TABLES[reader], format) for format in ("csv", "jsonl", "xlsx"))
    seeds = [plain, lines, workbook, XML, gzip.compress(plain, mtime=0), tarred(plain)]
    seeds.append(write_zip([File("a.csv", plain)]))
    outcomes = set()
    for _ in range(ROUNDS):
        for data in [*(mutated(seed, rng) for seed in seeds), mutated_inside(workbook, rng)]:
            try:
                reader(File("f", data))
                outcomes.add("read")
            except FileError as error:
                outcomes.add(
                    "refused" if str(error).encode() != error.message.text("fr").encode() else "untranslated"
                )
    assert outcomes == {"read", "refused"}
