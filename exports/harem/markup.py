"""What collections and alignment files share: their text, their entity tags and their limits."""

import html
import re
import unicodedata
from collections.abc import Mapping

from annot.errors import FileError, UserError
from annot.locale import Message
from exports.files import File
from exports.harem.records import NO_TYPE, Entity, Label
from exports.problems import is_garbled, shown

# The golden collection has 12,000 tags, and no entity of 200 characters or of more than 3 labels.
MAX_TAGS = 1_000_000
MAX_TAG_LENGTH = 2_000
MAX_ENTITY_LENGTH = 2_000
MAX_LABELS = 50
MAX_ALTERNATIVES = 20

# Possessive, and never past the next `<`: a failed match cannot make the scan quadratic.
TAG_NAME = r"[^\W\d][\w|]*+"
TAG_ATTRIBUTES = r"""(?:\s(?:"[^"<]*+"|'[^'<]*+'|[^<>])*+|/)?+"""

_ATTRIBUTE = re.compile(r"""\s*+([\w:.-]++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([\w|,?-]++))""")
_REFERENCE = re.compile(r"&#?\w{1,10};")
_DECOMPOSED = re.compile(r".[\u0300-\u036f]{1,3}")


class BadMarkup(UserError):
    """A cause and its fix. The reader that catches it knows the file and the line."""

    def located(self, file: File, line: int | None) -> FileError:
        return FileError(file.name, self.message.at(self.message.line or line))


def check_limit(count: int, limit: int, what: Message) -> None:
    if count > limit:
        raise BadMarkup(
            "more than {limit:,} {what}, which is the limit. Check the markup, or make it shorter.",
            limit=limit,
            what=what,
        )


def check_alternatives(count: int) -> None:
    check_limit(count, MAX_ALTERNATIVES, Message("alternatives in one ALT"))


def normal_text(file: File) -> str:
    """The text with one kind of line end, and with accents joined to their letters."""
    text = file.text().replace("\r\n", "\n").replace("\r", "\n")
    # Letter by letter, because NFC takes quadratic time on a long run of combining marks.
    return _DECOMPOSED.sub(lambda match: unicodedata.normalize("NFC", match[0]), text)


def unescape(text: str) -> str:
    """Resolve `&amp;` and its kind. A bare `&` is text, as in the original markup."""
    return _REFERENCE.sub(lambda match: html.unescape(match[0]), text) if "&" in text else text


def fold(name: str) -> str:
    """`Organização` is the label ORGANIZACAO."""
    name = name.strip().upper()
    return name if name.isascii() else "".join(unicodedata.normalize("NFD", letter)[0] for letter in name)


def read_attributes(name: str, source: str) -> dict[str, str]:
    check_limit(len(name) + len(source), MAX_TAG_LENGTH, Message("characters in a tag"))
    attributes: dict[str, str] = {}
    position = 0
    while (match := _ATTRIBUTE.match(source, position)) and (key := match[1].upper()) not in attributes:
        attributes[key] = unescape(match[2] or match[3] or match[4] or "")
        position = match.end()
    if rest := source[position:].strip():
        raise BadMarkup(
            '<{name}> has a broken or repeated attribute: {rest}. Write NAME="value", with straight '
            "quotes; if this is not a tag, write &lt; for <.",
            name=name,
            rest=rest[:40],
        )
    return attributes


def read_labels(name: str, attributes: Mapping[str, str]) -> tuple[Label, ...]:
    """The labels of `<A|B TIPO="x|y">` or of `<EM CATEG="A|B" TIPO="x|y">`."""
    category_list = attributes.get("CATEG", "") if name == "EM" else name
    type_list = attributes.get("TIPO", "")
    categories, types = category_list.split("|"), type_list.split("|")
    if len(categories) == 1:
        categories *= len(types)
    elif not type_list.strip():
        types *= len(categories)
    check_limit(len(categories), MAX_LABELS, Message("labels on one entity"))
    if len(categories) != len(types):
        raise BadMarkup(
            "the categories {category_list} and the types {type_list} differ in number. Give one "
            "type for each category.",
            category_list=category_list,
            type_list=type_list,
        )
    labels = (Label(fold(one), fold(other) or NO_TYPE) for one, other in zip(categories, types, strict=True))
    return tuple(dict.fromkeys(label for label in labels if label.category))


def make_entity(key: int, text: str, labels: tuple[Label, ...], line: int) -> Entity:
    text = " ".join(text.split())
    check_limit(len(text), MAX_ENTITY_LENGTH, Message("characters in an entity"))
    if not text:
        raise BadMarkup("an entity has no text. Remove its tags.")
    if garbled := next(filter(is_garbled, text.split()), None):
        raise BadMarkup(
            "“{word}” is garbled: the file mixes encodings. Save it as UTF-8.", word=shown(garbled)
        )
    return Entity(key, text, labels, line)
