"""The checks on free text that people type: names, reasons, comments."""

import unicodedata

from annot.errors import Refusal

MAX_NAME = 100
MAX_COMMENT = 2_000
MAX_GUIDELINES = 20_000


def checked(text: str, limit: int) -> str:
    """The text, trimmed and in NFC, if it can be stored and shown."""
    if len(text) > limit:
        raise Refusal(
            "“{text}…” is longer than {limit} characters. Shorten it.",
            text=text[:20].encode(errors="replace").decode(),
            limit=limit,
        )
    if any(unicodedata.category(c) in ("Cs", "Cc") and not c.isspace() for c in text):
        raise Refusal("The text holds a broken or control character. Type it again.")
    return unicodedata.normalize("NFC", text).strip()


def name(text: str) -> str:
    """A name on one line, never empty."""
    result = " ".join(checked(text, MAX_NAME).split())
    if not result:
        raise Refusal("A name cannot be empty.")
    return result


def file_name(path: str) -> str:
    """The last part of a path, made fit to store and show, whatever bytes its maker put in it."""
    last = path.replace("\\", "/").rpartition("/")[2]
    return "".join(c if c.isprintable() else "_" for c in last)[-MAX_NAME:].strip() or "_"
