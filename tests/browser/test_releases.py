import io
import zipfile
from pathlib import Path

from playwright.sync_api import expect

from annot.campaign import people
from annot.gold import releases
from annot.reports import statements
from annot.review import decisions
from db import sentences
from tests.browser.steps import choose, download, drop, go_to, press, settle, told


def saved(page, label):
    with page.expect_download() as started:
        press(page, label)
    return started.value.suggested_filename, Path(started.value.path()).read_bytes()


def freeze(page, name):
    page.get_by_label("Name of the new release").fill(name)
    page.get_by_role("button", name="Freeze the gold").dblclick()
    told(page, f"Released {name}.")


def test_releases_are_frozen_compared_downloaded_and_described(db, bring, server, visit):
    bring(["a,1,tir;coup", "b,1,tir", "a,3,épreuve;patologie"])
    bring(["a,1,tir,3"], "ratings")
    link = server.link("boss", "organiser")
    page = visit(link)
    go_to(page, "Releases")
    told(page, "1 pair out of 1 has fewer ratings")
    freeze(page, "v1")
    go_to(page, "Export")
    assert saved(page, "Gold file")[0] == "gold-v1.txt"
    go_to(page, "Releases")
    decisions.on_sentence(db, people.named(db, "boss"), sentences.find(db, "3"), withdraw=True)
    freeze(page, "v2")
    assert releases.names(db) == ["v1", "v2"]
    choose(page, "Compare with", "v1")
    expect(page.get_by_text("Gold, from v1 to v2. Entries added: 0; removed: 2;")).to_be_visible()

    bring(["c,1,essai"])
    go_to(page, "Export")
    assert saved(page, "Gold file") == ("gold-v2.txt", b"frappe.n 1 ::  tir 2; coup 1;\n")
    choose(page, "Release", "v1")
    told(page, "1 doubtful word has not been reviewed")
    assert "trois heures" in download(page, "Sentences (XML)").decode()

    go_to(page, "Gold")
    assert saved(page, "Gold file of the latest release")[0] == "gold-v2.txt"
    choose(page, "Release", "v1")
    choose(page, "Target word", "examen.n")
    expect(page.locator(".sentence", has_text="trois heures")).to_be_visible()

    other = visit(server.link("deputy", "organiser"))
    for desk in (page, other):
        go_to(desk, "Publish")
    page.get_by_label("Licence of the sentences").fill("CC BY-NC 4.0")
    page.get_by_label("Licence of the annotations").fill("CC BY 4.0")
    press(page, "Save the data sheet")
    told(page, "is looser than")
    other.get_by_label("Pay", exact=True).fill("12 € an hour")
    press(other, "Save the data sheet")
    told(other, "Saved.")
    stated = statements.of(db, releases.find(db, "v2"))
    assert (stated["licence"], stated["pay"]) == ("CC BY 4.0", "12 € an hour")
    name, archive = saved(page, "Data set")
    assert name == "dataset-v2.zip"
    assert "12 € an hour" in zipfile.ZipFile(io.BytesIO(archive)).read("README.md").decode()
    choose(page, "Splits", "10%")
    told(page, "dev or test would be empty")

    go_to(page, "Releases")
    page.get_by_text("Import a published gold as a release").click()
    drop(page, "official.txt", b"frappe.n 1 :: tir 4;\n")
    expect(page.get_by_text("official.txt")).to_be_visible()
    settle(page)
    page.get_by_label("Name", exact=True).fill("theirs")
    press(page, "Import the gold")
    told(page, "Imported as the release theirs.")
    assert releases.find(db, "theirs").text("gold") == "frappe.n 1 :: tir 4;\n"
