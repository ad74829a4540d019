import gzip
import io
import tarfile
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annot.errors import FileError
from exports import archives
from exports.archives import unpack, write_zip
from exports.files import File
from tests.exports.samples import table_of

MEMBERS = [File("runs/système.txt", b"one"), File("b.txt", b"two" * 300)]
LITTER = [File(name, b"x") for name in ("__MACOSX/runs/a", "._b.txt", "runs/.DS_Store", "Thumbs.db")]


def zipped(members, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        archive.mkdir("runs")
        for member in members:
            archive.writestr(member.name, member.data)
    return buffer.getvalue()


def tarred(members, **attributes):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for member in members:
            info = tarfile.TarInfo(f"./{member.name}")
            info.size = len(member.data)
            for attribute, value in attributes.items():
                setattr(info, attribute, value)
            archive.addfile(info, io.BytesIO(member.data))
    return buffer.getvalue()


def tar_gzipped(members):
    return gzip.compress(tarred(members))


PACKERS = [zipped, tarred, tar_gzipped]


@pytest.mark.parametrize("pack", PACKERS)
def test_members_come_out_by_content_and_without_litter(pack):
    assert unpack(File("sent", pack(MEMBERS + LITTER))) == [File(f"sent/{m.name}", m.data) for m in MEMBERS]


def test_a_plain_gzip_gives_its_one_file():
    assert unpack(File("in/run.txt.gz", gzip.compress(b"one"))) == [File("in/run.txt.gz/run.txt", b"one")]


@pytest.mark.parametrize("data", [b"", b"x" * 257 + b"ustard", table_of(["a"], [["b"]], "xlsx")])
def test_other_files_come_back_whole(data):
    assert unpack(File("a.zip", data)) == [File("a.zip", data)]


@pytest.mark.parametrize("pack", PACKERS)
def test_expansion_and_crowds_are_refused(pack, monkeypatch):
    monkeypatch.setattr(archives, "MAX_FILE_MB", 1)
    monkeypatch.setattr(archives, "MAX_MEMBERS", 5)
    with pytest.raises(FileError, match="larger than 1 MB"):
        unpack(File("a", pack([File(name, bytes(600_000)) for name in "ab"])))
    with pytest.raises(FileError, match="members"):
        unpack(File("a", pack([File(name, b"x") for name in "abcdef"])))


def test_links_are_not_followed():
    with pytest.raises(FileError, match="holds no file"):
        unpack(File("a", tarred([File("link", b"")], type=tarfile.SYMTYPE, linkname="elsewhere")))


@pytest.mark.parametrize(
    "data",
    [
        zipped(MEMBERS)[:-30],
        zipped(MEMBERS, zipfile.ZIP_BZIP2),
        tar_gzipped(MEMBERS)[:-30],
        tarred(MEMBERS).replace(b"./b.txt", b"./c.txt"),
        tarred(MEMBERS, pax_headers={"comment": "1" * 100_000}),
    ],
    ids=["cut zip", "bzip2", "cut gzip", "broken later header", "huge header"],
)
def test_a_damaged_archive_is_refused_whole(data):
    with pytest.raises(FileError, match="damaged"):
        unpack(File("a", data))


@given(st.dictionaries(st.text("abé", min_size=1), st.binary(), min_size=1))
def test_a_written_zip_reads_back_and_carries_no_clock(contents):
    data = write_zip([File(*member) for member in contents.items()])
    assert unpack(File("z", data)) == [File(f"z/{name}", content) for name, content in contents.items()]
    assert {info.date_time for info in zipfile.ZipFile(io.BytesIO(data)).infolist()} == {
        (1980, 1, 1, 0, 0, 0)
    }
