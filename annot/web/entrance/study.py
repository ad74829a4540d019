"""The public study link's pages: consent, questions, and the ways of being turned away."""

from html import escape
from urllib.parse import parse_qsl

from starlette.requests import Request
from starlette.responses import Response

from annot.campaign import free_text, people
from annot.campaign.study_link import MAX_QUESTIONS
from annot.errors import Refusal
from annot.locale import Message, Translator
from annot.rounds import ending, enrolment
from annot.rounds.enrolment import Closed, Door, Form
from annot.web import bodies, notices
from annot.web.access import OpenRoute, Who
from annot.web.entrance.links import GLUED
from annot.web.entrance.page import button, page, paragraph, translator
from annot.web.guard import Allowance
from annot.web.site import Site
from annot.web.store import Store
from db import settings
from db.enrolments import Question
from db.people import Person

# For one address, behind which there may be a whole campus. Entering takes two requests.
BURST = 5000
REQUESTS_PER_SECOND = 100
_MAX_FORM_BYTES = 2**17
_TOO_LONG = Message("This form is too long.")


class Entrance:
    def __init__(self, site: Site, store: Store) -> None:
        self._site, self._store = site, store
        self._allowance = Allowance(BURST, REQUESTS_PER_SECOND)

    def routes(self) -> list[OpenRoute]:
        return [OpenRoute("/enter/{token:path}", self.enter, Who.ANYONE, ["GET", "POST"])]

    async def enter(self, request: Request) -> Response:
        if not self._allowance.spend(request.client.host if request.client else ""):
            return notices.too_many(request)
        db, t = self._store.db, translator(request)
        token = request.path_params["token"].strip(GLUED)
        member = self._site.visitor(db, request.cookies).member
        try:
            door = enrolment.approach(db, token, request.query_params, member)
        except Closed as closed:
            return page(t, "lexgold", [paragraph(t(closed.message))], 404)
        try:
            if request.method == "POST":
                return await self._posted(request, token, door, member)
            enrolment.check_room(db, door)
        except Closed as closed:
            return self._page(t, [paragraph(t(closed.message))], 403 if request.method == "POST" else 200)
        if door.recognised and door.enrolment and door.enrolment.outcome != "abandoned":
            return self._onward(t, member)
        return self._page(t, _form(t, door, Form("", [], ticket=people.new_token())))

    async def _posted(self, request: Request, token: str, door: Door, member: Person | None) -> Response:
        t, body = translator(request), await bodies.raw(request, _MAX_FORM_BYTES, _TOO_LONG)
        fields = dict(parse_qsl(body.decode(errors="replace"), keep_blank_values=True))
        if "decline" in fields:
            return self._ending(t, ending.ending(self._store.db, "no_consent", door.platform_id))
        query = request.query_params
        replies = [fields.get(f"reply{n}", "") for n in range(MAX_QUESTIONS)]
        form = Form(fields.get("name", ""), replies, fields.get("version"), fields.get("ticket", ""))
        try:
            link = await self._store.save(lambda db: enrolment.enter(db, token, query, member, form))
        except Closed:
            raise
        except Refusal as refusal:
            return self._page(t, [paragraph(t(refusal.message), "problem"), *_form(t, door, form)], 400)
        response = self._onward(t, people.holder(self._store.db, link) or member)
        if link:
            self._site.set_cookie(response, "member", link)
        return response

    def _onward(self, t: Translator, person: Person | None) -> Response:
        end = ending.turned_away(self._store.db, person) if person else None
        return self._ending(t, end) if end else self._site.redirect("/annotate")

    def _ending(self, t: Translator, end: ending.Ending) -> Response:
        parts = [paragraph(t(end.message))]
        if end.code:
            parts += [paragraph(t("Your code:")), paragraph(end.code, "keep")]
        if end.url:
            parts.append(button(end.url, t("Return to the platform")))
        return self._page(t, parts)

    def _page(self, t: Translator, parts: list[str], status: int = 200) -> Response:
        return page(t, settings.load(self._store.db).title or t("A study of words in context"), parts, status)


def _form(t: Translator, door: Door, form: Form) -> list[str]:
    start = f'<form method="post">{_hidden("ticket", form.ticket)}{_hidden("version", door.version)}'
    if door.enrolment:
        welcome = paragraph(t("Welcome back. You can go on where you stopped."))
        return [welcome, start, _accept(t("Continue")), "</form>"]
    parts = [paragraph(door.consent.text, "consent")] if door.consent else []
    parts.append(start)
    if not door.study.param:
        parts.append(_typed("name", t("Your name"), form.name, free_text.MAX_NAME))
    for n, question in enumerate(door.study.questions):
        parts.append(_question(f"reply{n}", question, form.replies[n] if n < len(form.replies) else ""))
    if not door.consent:
        return [*parts, _accept(t("Start")), "</form>"]
    # Declining sends another form, so that what was typed does not even reach the server.
    decline = f'<button form="decline">{escape(t("I do not agree"))}</button>'
    other = f'<form id="decline" method="post">{_hidden("decline", "1")}</form>'
    return [*parts, _accept(t("I agree, start")), decline, "</form>", other]


def _question(field: str, question: Question, reply: str) -> str:
    if not question.choices:
        return _typed(field, question.text, reply, free_text.MAX_COMMENT)
    choices = "".join(
        f'<label><input type="radio" name="{field}" value="{escape(choice)}" required'
        f"{' checked' * (choice == reply)}>{escape(choice)}</label>"
        for choice in question.choices
    )
    return f'<fieldset dir="auto"><legend>{escape(question.text)}</legend>{choices}</fieldset>'


def _typed(field: str, label: str, value: str, limit: int) -> str:
    options = f'name="{field}" value="{escape(value)}" maxlength="{limit}" required autocomplete="off"'
    return f'<label class="asked" dir="auto">{escape(label)}<input type="text" {options}></label>'


def _hidden(field: str, value: str) -> str:
    return f'<input type="hidden" name="{field}" value="{escape(value)}">'


def _accept(label: str) -> str:
    return f'<button type="submit" class="first">{escape(label)}</button>'
