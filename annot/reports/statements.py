"""What only the organiser can tell reviewers. The topics follow the ACL's responsible research checklist."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sqlite_utils import Database

from annot.campaign import free_text
from annot.errors import Refusal
from annot.gold import releases
from annot.gold.releases import Release
from annot.locale import Joined, Message, Translator
from annot.reports import licences
from db import releases as stored
from db.connection import writing
from exports.markdown import literal, quotation, write_markdown_table


class Topic(NamedTuple):
    name: Message
    question: Message


TOPICS = {
    "authors": Topic(
        Message("Authors"), Message("One a line, as “Family name, Given name”, or an institution.")
    ),
    "licence": Topic(Message("Licence of the annotations"), Message("Such as CC BY-SA 4.0.")),
    "sentences-credit": Topic(Message("Source of the sentences"), Message("Who wrote or collected them?")),
    "sentences-licence": Topic(Message("Licence of the sentences"), Message("As their source gives it.")),
    "recruitment": Topic(Message("Recruitment"), Message("How were the annotators found and chosen?")),
    "annotators": Topic(
        Message("Who the annotators are"),
        Message("First language, education, country: in totals, without names."),
    ),
    "training": Topic(Message("Training"), Message("How were they prepared for the task?")),
    "pay": Topic(Message("Pay"), Message("How much were they paid, and is that fair where they live?")),
    "consent": Topic(Message("Consent"), Message("How did they agree to this use of their answers?")),
    "ethics": Topic(Message("Ethics review"), Message("Did a board approve the study, or exempt it?")),
    "exclusions": Topic(Message("Exclusions"), Message("By what rule were annotators excluded?")),
    "content": Topic(
        Message("Personal or offensive content"), Message("How were the sentences checked for it?")
    ),
    "use": Topic(
        Message("Intended use and limits"), Message("What is the data for, and what is it not fit for?")
    ),
}
# A release that froze these settings needs no statement of them.
_SETTINGS = {"sentences-credit": "credit", "sentences-licence": "licence"}


def of(db: Database, release: Release) -> dict[str, str]:
    """The text of each topic that this release is asked about, empty where nothing is stated."""
    return complete(release, stored.statements(db, release.n))


def complete(release: Release, given: Mapping[str, str]) -> dict[str, str]:
    frozen = release.facts["settings"]
    return {topic: given.get(topic, "") for topic in TOPICS if not frozen.get(_SETTINGS.get(topic))}


def latest(db: Database) -> dict[str, str]:
    """What a new release starts from. An imported gold has other authors."""
    own = releases.listing(db).query("not imported")["release"].tolist()
    return stored.statements(db, releases.find(db, own[-1]).n) if own else {}


def change(
    db: Database, release: Release, texts: Mapping[str, str], seen: dict[str, str] | None = None
) -> dict[str, str]:
    """Returns all that is now stated.

    `seen` is what a form showed: only its edits are stored. If someone changed one of those topics first, that is
    refused, and `seen` is brought up to date so that a second try goes through.
    """
    texts = {topic: free_text.checked(text, free_text.MAX_COMMENT) for topic, text in texts.items()}
    with writing(db):
        current = of(db, release)
        if unknown := [topic for topic in texts if topic not in current]:
            raise Refusal(
                "“{topic}” cannot be stated for this release. The topics are: {topics}.",
                topic=unknown[0],
                topics=", ".join(current),
            )
        edits = {topic: text for topic, text in texts.items() if text != (seen or current)[topic]}
        if seen and (
            overtaken := [topic for topic in edits if current[topic] not in (seen[topic], edits[topic])]
        ):
            seen[overtaken[0]] = current[overtaken[0]]
            raise Refusal(
                "Someone else has just changed “{topic}” to “{text}”. Save again to replace their text with yours.",
                topic=TOPICS[overtaken[0]].name,
                text=current[overtaken[0]],
            )
        stored.state(db, release.n, edits)
    return current | edits


def about_sentences(release: Release, stated: Mapping[str, str], setting: str) -> str:
    """Their `credit` or their `licence`."""
    return str(release.facts["settings"][setting] or stated.get(f"sentences-{setting}", ""))


def licence_conflict(release: Release, stated: Mapping[str, str]) -> Message | None:
    return licences.conflict(about_sentences(release, stated, "licence"), stated["licence"])


def cautions(release: Release, stated: Mapping[str, str]) -> list[Message]:
    found = [licence_conflict(release, stated)]
    if missing := [TOPICS[topic].name for topic, text in stated.items() if not text]:
        found.append(Message("The data sheet does not state: {topics}.", topics=Joined(missing, ", ")))
    return [message for message in found if message]


def blocks(stated: Mapping[str, str], exclusions: list[str], t: Translator) -> Iterator[str]:
    """The last part of the data sheet, in Markdown."""
    yield t("## Stated by the authors")
    for topic, text in stated.items():
        yield f"### {literal(t(TOPICS[topic].name))}"
        yield quotation(text) if text else t("Not stated.")
        if topic == "exclusions" and exclusions:
            reasons = Counter(reason or t("not stated") for reason in exclusions)
            yield write_markdown_table([t("Reason recorded"), t("Annotators")], sorted(reasons.items()))
