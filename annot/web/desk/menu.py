"""The desk's pages, grouped in the order of the work."""

from typing import NamedTuple

from annot.locale import Message


class Entry(NamedTuple):
    """A line of the menu. Each page is named after its module in `views`."""

    title: Message
    icon: str
    pages: dict[str, Message]
    aside: bool = False


def address(name: str) -> str:
    return "try" if name == "annotate" else name  # /annotate is the annotators' own page.


def _alone(name: str, title: Message, icon: str, aside: bool = False) -> Entry:
    return Entry(title, icon, {name: title}, aside)


_HAREM = _alone("harem", Message("HAREM scorer"), "sell", aside=True)
SETTING_UP = [
    Entry(Message("Set up"), "flag", {"setup": Message("Set up"), "sample": Message("From a corpus")}),
    _HAREM,
]
TEAM = [
    _alone("submit", Message("Submit a run"), "upload"),
    _alone("results", Message("Results"), "leaderboard"),
]
ORGANISER = [
    Entry(Message("Home"), "home", {"home": Message("Home"), "progress": Message("Progress")}),
    Entry(
        Message("Sentences"), "notes", {"sentences": Message("Sentences"), "sample": Message("From a corpus")}
    ),
    Entry(
        Message("People"),
        "group",
        {
            "people": Message("People"),
            "study": Message("Study link"),
            "training": Message("Practice and checks"),
        },
    ),
    _alone("annotate", Message("Annotate"), "edit"),
    Entry(
        Message("Agreement"),
        "handshake",
        {
            "agreement": Message("Agreement"),
            "annotators": Message("Annotators"),
            "senses": Message("Target words"),
        },
    ),
    Entry(Message("Review"), "spellcheck", {"review": Message("Review"), "decisions": Message("Decisions")}),
    Entry(Message("Gold"), "workspace_premium", {"gold": Message("Gold"), "releases": Message("Releases")}),
    Entry(
        Message("Shared task"),
        "leaderboard",
        {"baselines": Message("Baselines"), "runs": Message("Runs"), "leaderboard": Message("Leaderboard")},
    ),
    Entry(Message("Second round"), "star_half", {"pool": Message("Pool"), "ratings": Message("Ratings")}),
    Entry(
        Message("Import and export"),
        "import_export",
        {"export": Message("Export"), "files": Message("Import"), "publish": Message("Publish")},
    ),
    _alone("settings", Message("Settings"), "settings", aside=True),
    _HAREM,
]
