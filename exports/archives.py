"""Zip, tar and gzip archives, recognised by their content and opened in memory."""

import gzip
import io
import struct
import tarfile
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Self

from annot.errors import FileError
from annot.locale import Message
from exports.files import MAX_FILE_MB, File

MAX_MEMBERS = 1000

_LITTER = {"__macosx", ".ds_store", "thumbs.db", "desktop.ini"}
_LITTER_PREFIXES = ("._", "~$", ".~lock.")
_OFFICE_MARKS = {"[Content_Types].xml", "META-INF/manifest.xml"}
_UTF8_NAME_FLAG = 0x800
_ARCHIVE_ERRORS = (zipfile.BadZipFile, tarfile.TarError, zlib.error)
# On broken input, the archive modules raise these too.
_OTHER_ERRORS = (struct.error, OSError, EOFError, ValueError, IndexError, OverflowError, RuntimeError)

_DAMAGED = Message(
    "this file is damaged, encrypted or compressed in an unusual way. Make it again, without a password."
)
_EMPTY = Message("this archive holds no file.")
_CROWDED = Message(
    "this archive has more than {most} members. Keep only the files you need.", most=MAX_MEMBERS
)


def unpack(file: File) -> list[File]:
    """The files of an archive, named "archive/member". Anything else, a workbook too, is `[file]`."""
    if is_zip(file) and not _is_office_document(file):
        members = unzip(file, MAX_FILE_MB)
    elif file.data.startswith(b"\x1f\x8b"):
        inner = _gunzip(file)
        members = _untar(File(file.name, inner.data)) if _is_tar(inner) else [inner]
    elif _is_tar(file):
        members = _untar(file)
    else:
        return [file]
    kept = [File(f"{file.name}/{m.name}", m.data, file.code_page) for m in members if not _is_litter(m.name)]
    if not kept:
        raise FileError(file.name, _EMPTY)
    return kept


def write_zip(members: Sequence[File]) -> bytes:
    """The same bytes for the same members anywhere: no clock, and no compressor whose version could tell."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for member in members:
            info = zipfile.ZipInfo(member.name)
            info.create_system = 3  # Unix, which gives a meaning to the permissions
            info.external_attr = 0o100644 << 16
            archive.writestr(info, member.data)
    return buffer.getvalue()


def is_zip(file: File) -> bool:
    return file.data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def unzip(file: File, megabytes: int) -> list[File]:
    """Every file of a zip, under its own name, provided that together they fit in `megabytes`."""
    with _open_zip(file) as archive:
        entries = [entry for entry in archive.infolist() if not entry.filename.endswith("/")]
        _check_size(file, sum(entry.file_size for entry in entries), megabytes)
        members = []
        for entry in entries:
            # A stated size may lie. zipfile stops at the size asked for, but only with these two methods.
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise FileError(file.name, _DAMAGED)
            with archive.open(entry) as stream:
                members.append(File(_zip_name(entry), stream.read(entry.file_size + 1)))
        return members


@contextmanager
def _open_zip(file: File) -> Iterator[zipfile.ZipFile]:
    # Counted by their signature, because zipfile loads the whole directory before it can be asked.
    if file.data.count(b"PK\x01\x02") > MAX_MEMBERS:
        raise FileError(file.name, _CROWDED)
    with _damage_reported(file), zipfile.ZipFile(io.BytesIO(file.data)) as archive:
        yield archive


def _is_office_document(file: File) -> bool:
    with _open_zip(file) as archive:
        return not _OFFICE_MARKS.isdisjoint(archive.namelist())


def _zip_name(entry: zipfile.ZipInfo) -> str:
    name = entry.filename.replace("\\", "/")
    if not entry.flag_bits & _UTF8_NAME_FLAG:
        with suppress(UnicodeError):  # macOS writes names in UTF-8 without saying so
            return name.encode("cp437").decode()
    return name


def _gunzip(file: File) -> File:
    with _damage_reported(file), gzip.open(io.BytesIO(file.data)) as stream:
        data = stream.read(MAX_FILE_MB * 2**20 + 1)
    _check_size(file, len(data), MAX_FILE_MB)
    return File(file.name.replace("\\", "/").rpartition("/")[2].removesuffix(".gz"), data)


def _is_tar(file: File) -> bool:
    return file.data.startswith((b"ustar\0", b"ustar  \0"), 257)


def _untar(file: File) -> list[File]:
    effort = 0

    class Header(tarfile.TarInfo):
        @classmethod
        def frombuf(cls, buf: bytes | bytearray, encoding: str, errors: str) -> Self:
            # Before Python 3.11.10, tarfile parses an extended header in quadratic time (CVE-2024-6232).
            nonlocal effort
            header = super().frombuf(buf, encoding, errors)
            if header.type in (tarfile.XHDTYPE, tarfile.XGLTYPE, tarfile.SOLARIS_XHDTYPE):
                effort += header.size**2
            if header.size < 0 or effort > 20_000**2:
                raise FileError(file.name, _DAMAGED)
            return header

    members, size = [], 0
    with (
        _damage_reported(file),
        tarfile.TarFile(fileobj=io.BytesIO(file.data), tarinfo=Header, errors="replace") as archive,
    ):
        for count, entry in enumerate(archive, 1):
            size += abs(entry.size)
            _check_size(file, size, MAX_FILE_MB)
            if count > MAX_MEMBERS:
                raise FileError(file.name, _CROWDED)
            if entry.isfile() and (stream := archive.extractfile(entry)):
                members.append(File(entry.name.removeprefix("./"), stream.read()))
        # tarfile takes a broken header for the end, which would silently leave members out.
        if file.data[archive.offset : archive.offset + tarfile.BLOCKSIZE].strip(b"\0"):
            raise FileError(file.name, _DAMAGED)
    return members


@contextmanager
def _damage_reported(file: File) -> Iterator[None]:
    try:
        yield
    except _ARCHIVE_ERRORS + _OTHER_ERRORS as error:
        raise FileError(file.name, _DAMAGED) from error


def _check_size(file: File, size: int, megabytes: int) -> None:
    if size > megabytes * 2**20:
        raise FileError(
            file.name,
            Message("once unpacked, this file is larger than {megabytes} MB. Split it.", megabytes=megabytes),
        )


def _is_litter(name: str) -> bool:
    return any(part in _LITTER or part.startswith(_LITTER_PREFIXES) for part in name.lower().split("/"))
