"""What only the organiser can tell reviewers. The topics follow the ACL's responsible research checklist."""

from collections import Counter
from collections.abc import Mapping

from sqlite_utils import Database

from annot.campaign import free_text
from annot.campaign.settings import check_unmoved
from annot.errors import Refusal
from annot.gold import releases
from annot.gold.releases import Release
from annot.locale import Joined, Message, Translator
from annot.reports import licences
from db import releases as stored
from db.connection import writing
from exports.markdown import literal, quotation, write_markdown_table

# Each topic's name, and the question that asks for it.
TOPICS = {
    "authors": (Message("Authors"), Message("One a line, as “Family name, Given name”, or an institution.")),
    "licence": (Message("Licence of the annotations"), Message("Such as CC BY-SA 4.0.")),
    "sentences-credit": (Message("Source of the sentences"), Message("Who wrote or collected them?")),
    "sentences-licence": (Message("Licence of the sentences"), Message("As their source gives it.")),
    "recruitment": (Message("Recruitment"), Message("How were the annotators found and chosen?")),
    "annotators": (
        Message("Who the annotators are"),
        Message("First language, education, country: in totals, without names."),
    ),
    "training": (Message("Training"), Message("How were they prepared for the task?")),
    "pay": (Message("Pay"), Message("How much were they paid, and is that fair where they live?")),
    "consent": (Message("Consent"), Message("How did they agree to this use of their answers?")),
    "ethics": (Message("Ethics review"), Message("Did a board approve the study, or exempt it?")),
    "exclusions": (Message("Exclusions"), Message("By what rule were annotators excluded?")),
    "content": (Message("Personal or offensive content"), Message("How were the sentences checked for it?")),
    "use": (Message("Intended use and limits"), Message("What is the data for, and what is it not fit for?")),
}
_NAMES = {topic: name for topic, (name, _) in TOPICS.items()}
# A release that froze these settings needs no statement of them.
_SETTINGS = {"sentences-credit": "credit", "sentences-licence": "licence"}


def of(db: Database, release: Release) -> dict[str, str]:
    """The text of each topic that this release is asked about, empty where nothing is stated."""
    given = stored.statements(db, release.n) if release.name else latest(db)
    frozen = release.facts["settings"]
    return {topic: given.get(topic, "") for topic in TOPICS if not frozen.get(_SETTINGS.get(topic))}


def latest(db: Database) -> dict[str, str]:
    """What a new release starts from. An imported gold has other authors."""
    own = releases.listing(db).query("not imported")["release"].tolist()
    return stored.statements(db, releases.find(db, own[-1]).n) if own else {}


def change(release: Release, db: Database, seen: Mapping[str, str] | None = None, /, **texts: str) -> None:
    """`seen` is what a form showed: a topic that someone else has changed since is not replaced."""
    texts = {topic: free_text.checked(text, free_text.MAX_COMMENT) for topic, text in texts.items()}
    with writing(db):
        current = of(db, release)
        if unknown := [topic for topic in texts if topic not in current]:
            raise Refusal(
                "“{topic}” cannot be stated for this release. The topics are: {topics}.",
                topic=unknown[0],
                topics=", ".join(current),
            )
        check_unmoved(current, seen or current, texts, _NAMES)
        stored.state(db, release.n, texts)


def about_sentences(release: Release, stated: Mapping[str, str], setting: str) -> str:
    """Their `credit` or their `licence`."""
    return str(release.facts["settings"][setting] or stated.get(f"sentences-{setting}", ""))


def licence_conflict(release: Release, stated: Mapping[str, str]) -> Message | None:
    return licences.conflict(about_sentences(release, stated, "licence"), stated["licence"])


def cautions(release: Release, stated: Mapping[str, str]) -> list[Message]:
    found = [licence_conflict(release, stated)]
    if missing := [_NAMES[topic] for topic, text in stated.items() if not text]:
        found.append(Message("The data sheet does not state: {topics}.", topics=Joined(missing, ", ")))
    return [message for message in found if message]


def write(release: Release, stated: Mapping[str, str], t: Translator) -> str:
    """The last part of the data sheet, in Markdown."""
    blocks = [t("## Stated by the authors")]
    reasons = Counter(row.exclusion or t("not stated") for row in release.rows if row.exclusion is not None)
    for topic, text in stated.items():
        blocks += [f"### {literal(t(_NAMES[topic]))}", quotation(text) if text else t("Not stated.")]
        if topic == "exclusions" and reasons:
            blocks.append(
                write_markdown_table([t("Reason recorded"), t("Annotators")], sorted(reasons.items()))
            )
    return "\n\n".join(blocks) + "\n"


def sheet(db: Database, release: Release, tongue: str) -> str:
    """The data sheet as it was frozen, then the statements, where the release is new enough or has some."""
    frozen, stated = release.text(f"sheet_{tongue}") or release.text("sheet_en"), of(db, release)
    if "procedure" in release.facts or any(stated.values()):
        return f"{frozen}\n{write(release, stated, Translator(tongue))}"
    return frozen
