"""Making a release, from the campaign's answers or from a published gold."""

import json
from dataclasses import replace

from sqlite_utils import Database

from annot import __version__
from annot.agreement import growth
from annot.agreement import tables as agreement
from annot.campaign import free_text
from annot.errors import Refusal, UserError
from annot.gold import releases, work
from annot.gold.releases import Draft, Release
from annot.locale import Message, desk_tongues
from annot.reports import cautions, datasheet, facts, statements
from annot.task import leaderboard
from db import releases as stored
from db import sentences, settings
from db.connection import now, writing
from db.releases import WorkRow
from exports.files import File
from exports.gold import Gold, dump_gold, load_gold, placed, read_gold, write_gold
from exports.mapping import read_mapping, write_mapping


def freeze(db: Database, name: str) -> Release:
    """Freeze the golds as they now are, with the work and the guidelines behind them."""
    return _store(db, prepare(db, _free_name(db, name)), statements.latest(db))


def freeze_and_tell(db: Database, name: str) -> tuple[str, list[Message]]:
    """As `freeze`, for a caller that wants only the release's name and its warnings."""
    release = freeze(db, name)
    return release.name or name, cautions.of(release)


def prepare(db: Database, name: str | None) -> Release:
    """All the long work, which keeps no transaction open."""
    draft = Draft.load(db)
    counted, study = releases.counted_source(db, draft), draft.study
    if not counted.gold() and not draft.gold(graded=True):
        raise Refusal("There is no gold to release yet: collect or import some answers first.")
    own = counted is draft
    parts = {
        "gold": counted.text("gold"),
        "gold_value": counted.text("gold_value"),
        "graded": draft.text("graded"),
        "graded_value": dump_gold(draft.gold(graded=True)) if draft.has("graded") else "",
        "mapping": write_mapping(draft.mapping() if own else draft.mapping() | counted.mapping()),
        "pool": json.dumps(draft.pool(), ensure_ascii=False) if draft.pool() else "",
        "sentences": json.dumps(list(dict.fromkeys([*study.active, *(g.item for g in counted.gold())]))),
    }
    rows = work.freeze(study if own else replace(study, answers=[]), draft.grading)
    rounds = {
        "answers": facts.of_answers(study) if own else None,
        "ratings": facts.of_ratings(draft.grading),
    }
    workers = [study.people[row.person] for row in rows if row.content]
    found: facts.Facts = {
        "settings": facts.of_settings(study.settings, facts.CREDITS + facts.PROTOCOL),
        "gold": facts.of_gold(counted.gold(), parts["gold"]),
        "graded": facts.of_gold(draft.gold(graded=True), parts["graded"]),
        **rounds,
        "procedure": facts.of_procedure(db, study, workers, [key for key in rounds if rounds[key]]),
    }
    if not own:
        found["gold_from"] = counted.name
    elif rounds["answers"]:
        frames = {"by_pos": agreement.of_answers(study, "pos"), "saturation": growth.saturation(study)}
        parts |= {
            part: frame.to_json(orient="records", double_precision=15) for part, frame in frames.items()
        }
    return _release(name, draft.at, parts, found, rows)


def from_file(
    db: Database, file: File, name: str, mapping: File | None = None
) -> tuple[Release, list[Message]]:
    """Keep a published gold as a release: as it is written, if that is in SemDis's layout."""
    name, current, every, at = _free_name(db, name), settings.load(db), sentences.every(db), now()
    file = file.in_language(current.language)
    gold = placed(read_gold(file), every, file.name)
    part, items = "graded" if gold.graded else "gold", {line.item for line in gold}
    parts = {
        part: file.text() if _is_plain(file, gold) else write_gold(gold, gold.graded),
        f"{part}_value": dump_gold(gold),
        "sentences": json.dumps([s.id for s in every if s.id in items or not s.withdrawn]),
    }
    if mapping and read_mapping(mapping := mapping.in_language(current.language)):
        parts["mapping"] = mapping.text()
    found = {
        "settings": facts.of_settings(current, facts.CREDITS),
        part: facts.of_gold(gold, parts[part]),
        "imported": True,
    }
    return _store(db, _release(name, at, parts, found, []), {}), gold.warnings


def _free_name(db: Database, name: str) -> str:
    name = free_text.name(name)
    if name.casefold() in map(str.casefold, releases.names(db)):
        raise Refusal(
            "A release called “{name}” exists, and a release never changes. Choose another name.", name=name
        )
    return name


def _is_plain(file: File, gold: Gold) -> bool:
    """Whether the file is text in SemDis's layout that says just what the gold does."""
    try:
        return load_gold(file.text()).lines == gold.lines
    except UserError:
        return False


def _release(
    name: str | None, at: int, parts: dict[str, str], found: facts.Facts, rows: list[WorkRow]
) -> Release:
    found = {"name": name, "at": at, "lexgold": __version__, **found}
    parts |= {f"sheet_{tongue}": datasheet.write(found, tongue) for tongue in desk_tongues()}
    parts["facts"] = json.dumps(found, ensure_ascii=False, indent=2) + "\n"
    return Release(name, at, {part: content for part, content in parts.items() if content}, rows)


def _store(db: Database, release: Release, stated: dict[str, str]) -> Release:
    with writing(db):
        name = _free_name(db, release.name or "")
        release.n = stored.add(db, name, release.at, release.parts, release.rows)
        stored.state(db, release.n, stated)
    leaderboard.score_ahead(db)
    return release
