"""Coming in by a personal link, and signing out."""

from starlette.requests import Request
from starlette.responses import Response

from annot.campaign import people
from annot.web import notices
from annot.web.access import OpenRoute, Who
from annot.web.entrance.page import button, page, paragraph, translator
from annot.web.site import Site
from annot.web.store import Store

GLUED = "/.,;)> "  # What a mail program may have added to the end of a link.
_SHOWN_SECONDS = 120


class Links:
    def __init__(self, site: Site, store: Store) -> None:
        self._site, self._store = site, store

    def routes(self) -> list[OpenRoute]:
        return [
            OpenRoute("/join/{token:path}", self.join, Who.ANYONE),
            OpenRoute("/leave", self.leave, Who.ANYONE, ["GET", "POST"]),
            OpenRoute("/signed-out", self.signed_out, Who.ANYONE),
            OpenRoute("/reissue", self.reissue, Who.ORGANISERS, ["POST"]),
            OpenRoute("/desk", self.desk, Who.ORGANISERS),
        ]

    async def join(self, request: Request) -> Response:
        token = request.path_params["token"].strip(GLUED)
        person = people.holder(self._store.db, token)
        if person is None:
            return notices.no_link(request)
        response = self._site.redirect("/annotate" if person.role == "annotator" else "/")
        self._site.set_cookie(response, person.role, token)
        if person.role == "organiser":
            self._site.set_cookie(response, "member", None)
        return response

    async def desk(self, request: Request) -> Response:
        """An organiser stops trying someone else's link."""
        response = self._site.redirect("/")
        self._site.set_cookie(response, "member", None)
        return response

    async def reissue(self, request: Request) -> Response:
        """An organiser replaces their own link, and stays signed in."""
        t, person = translator(request), request.scope["visitor"].organiser
        invitation = await self._store.save(lambda db: people.reissue(db, person))
        parts = [
            paragraph(t("Your old links no longer work. Copy this one now: it cannot be shown again later.")),
            self._to_keep(request, invitation),
            button(f"{self._site.prefix}/people", t("Continue")),
        ]
        response = page(t, t("Your new link"), parts)
        self._site.set_cookie(response, "organiser", invitation.token)
        return response

    async def leave(self, request: Request) -> Response:
        """Clearing a cookie would leave the link to open tabs and to the browser's history, so it ends."""
        if request.headers.get("sec-fetch-site", "none") not in ("none", "same-origin") or (
            "sec-purpose" in request.headers or request.method == "HEAD"
        ):
            return notices.forbidden(request)  # Another site's doing, or a browser that loads pages ahead.
        t = translator(request)
        # The link that an organiser was only trying is someone else's, and goes on working.
        role = "organiser" if self._site.visitor(self._store.db, request.cookies).organiser else "member"
        tokens = self._site.tokens(request.cookies, role)
        token = next((token for token in tokens if people.holder(self._store.db, token)), "")
        way_back = await self._store.save(lambda db: people.sign_out(db, token)) if token else None
        if way_back is None:
            return await self.signed_out(request)
        parts = [
            paragraph(t("Your old link no longer works, so nobody can reopen it from this browser.")),
            paragraph(t("To come back, copy this new link and keep it to yourself. Then close this tab.")),
            self._to_keep(request, way_back),
            paragraph(t("It is shown only now, for two minutes. Your work is kept.")),
        ]
        response = page(t, t("You have signed out"), parts)
        response.headers["refresh"] = f"{_SHOWN_SECONDS}; url={self._site.prefix}/signed-out"
        for cookie in ("member", "organiser"):
            self._site.set_cookie(response, cookie, None)
        return response

    async def signed_out(self, request: Request) -> Response:
        t = translator(request)
        advice = t("To come back, open your new link, or ask the organiser for one.")
        return page(t, t("You have signed out"), [paragraph(advice)])

    def _to_keep(self, request: Request, invitation: people.Invitation) -> str:
        base = self._site.url or f"{request.url.scheme}://{request.url.netloc}"
        return paragraph(invitation.link(base), "keep")
