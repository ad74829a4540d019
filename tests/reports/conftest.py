import io
import json
import sqlite3
import zipfile
from contextlib import closing

import pytest

from tests.conftest import ROOT


@pytest.fixture
def unzipped(lexgold, campaign):
    """The members of an exported archive, as text where they are not PDF."""

    def export(kind, *options, path=campaign):
        with zipfile.ZipFile(io.BytesIO(lexgold("export", kind, path, *options).stdout_bytes)) as archive:
            return {
                name: archive.read(name) if name.endswith(".pdf") else archive.read(name).decode()
                for name in archive.namelist()
            }

    return export


@pytest.fixture
def rows(unzipped):
    def read(member, *options, **where):
        return [json.loads(line) for line in unzipped("dataset", *options, **where)[member].split("\n")[:-1]]

    return read


@pytest.fixture
def released(bring, campaign, lexgold):
    bring(
        [
            "Aliénor Duval,1,tirs;coup",
            "Barnabé,1,tir;frappe",
            "Aliénor Duval,3,épreuve",
            "Barnabé,3,",
            "Barnabé,5,attraper",
            "Aliénor Duval,6,net",
        ]
    )
    bring(["Aliénor Duval,1,tir,3", "Barnabé,1,tir,2", "Barnabé,1,pomme,0", "Barnabé,3,test,?"], "ratings")
    lexgold("release", campaign, "v1")


@pytest.fixture
def format_1(tmp_path):
    """A campaign as the first released lexgold wrote it."""
    path = tmp_path / "former.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((ROOT / "tests" / "fixtures" / "format_1.sql").read_text(encoding="utf-8"))
    return path
