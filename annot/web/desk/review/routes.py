"""What the review screen calls. It does not wait for Streamlit to draw the page again, so no key waits."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct
from sqlite_utils import Database
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from annot.campaign import language
from annot.locale import Translator
from annot.review import queue, steps
from annot.review.queue import Doubt
from annot.review.steps import Id, Step
from annot.web import bodies, notices, scripts
from annot.web.access import OpenRoute, Who
from annot.web.desk.results import Results
from annot.web.site import Site
from db import sentences
from db.people import Person

Json = dict[str, Any]
_SENTENCES_WITH_TEXT = 40


class Search(Struct):
    text: Annotated[str, Meta(max_length=200)] | None = None


class Looked(Struct):
    doubts: Annotated[list[Doubt], Meta(max_length=200)]


class Typed(Struct):
    text: str
    pos: str


class Undo(Struct):
    step: Id


def routes(site: Site) -> list[OpenRoute]:
    calls: dict[str, type[Struct]] = {
        "cards": Search,
        "details": Looked,
        "check": Typed,
        "take": Step,
        "undo": Undo,
    }
    called = [
        OpenRoute(
            f"/api/review/{name}",
            partial(_answer, site, getattr(Calls, name), shape),
            Who.ORGANISERS,
            ["POST"],
        )
        for name, shape in calls.items()
    ]
    return [*called, scripts.route("/review-screen", Path(__file__).with_name("screen"), Who.ORGANISERS)]


async def _answer(
    site: Site, call: Callable[["Calls", Any], Json], shape: type[Struct], request: Request
) -> Response:
    body = await bodies.read(request, shape, str(dict.fromkeys(shape.__struct_fields__, "…")))
    t = Translator(request.query_params.get("tongue", "en"))

    def run() -> Json:
        with site.opened() as db:
            return call(Calls(db, site.campaign, request.scope["visitor"].organiser, t), body)

    return notices.as_json(await run_in_threadpool(run))


class Calls:
    def __init__(self, db: Database, campaign: str, person: Person, t: Translator) -> None:
        self._db, self._campaign, self._person, self._t = db, campaign, person, t

    def cards(self, search: Search) -> Json:
        """All that waits or, with a text, any substitute that matches it."""
        results = Results(self._db, self._campaign)
        study = results.study
        doubts = results.doubts if search.text is None else queue.search(study, search.text)
        cards = [{**doubt._asdict(), "permitted": queue.is_permitted(doubt, study)} for doubt in doubts]
        reports = [
            {
                "word": None,
                "flag": "report",
                "uses": [n],
                "reports": [[study.people[report.person].name, report.comment] for report in found],
            }
            for n, found in (queue.reported(study) if search.text is None else {}).items()
        ]
        return {
            "cards": reports + cards,
            "seen": max((decision.n for decision in study.decisions), default=0),
            "recent": [self._taken(step) for step in steps.recent(self._db, self._person)],
        }

    def details(self, looked: Looked) -> Json:
        """The sentences and suggestions of the next few cards: too slow to work out for thousands at once."""
        spoken, found = language.of(self._db), []
        for doubt in looked.doubts:
            shown = sentences.numbered(self._db, list(dict.fromkeys(doubt.uses)))
            places = [{"n": s.n, "id": s.id, "target": s.target} for s in shown]
            found.append(
                {
                    "places": places,
                    "texts": {s.n: spoken.display(*s.parts) for s in shown[:_SENTENCES_WITH_TEXT]},
                    "suggestions": queue.suggestions(doubt, spoken) if doubt.word else [],
                    "correction": queue.correction(doubt, spoken) if doubt.word else None,
                }
            )
        return {"details": found}

    def check(self, typed: Typed) -> Json:
        spoken = language.of(self._db)
        found = steps.read_replacement(typed.text, typed.pos, spoken)
        return {
            "lemma": found.lemma,
            "flag": found.flag,
            "kept": steps.read_replacement(typed.text, typed.pos, spoken, keep=True).lemma,
            "suggestions": [*found.alternatives, *spoken.suggest(typed.text, typed.pos)],
        }

    def take(self, step: Step) -> Json:
        try:
            return self._taken(steps.take(self._db, self._person, step))
        except steps.Overtaken as refusal:
            return {"overtaken": self._t(refusal.message)}

    def undo(self, undo: Undo) -> Json:
        said = steps.undo(self._db, self._person, undo.step)
        return {
            "said": self._t(said),
            "recent": [self._taken(s) for s in steps.recent(self._db, self._person)],
        }

    def _taken(self, step: steps.Taken) -> Json:
        effect = self._t(step.effect) if step.effect else ""
        return {
            "id": step.id,
            "summary": self._t(step.summary),
            "effect": effect,
            "incomplete": step.incomplete,
        }
