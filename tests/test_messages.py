import re
from datetime import datetime

import pytest

from annot import locale
from annot.locale import Message, Plural, Translator
from scripts import update_messages

USES = list(update_messages.uses())


def placeholders(texts):
    return set(re.findall(r"(?<!{){(\w+)", texts if isinstance(texts, str) else " ".join(texts)))


@pytest.mark.parametrize("tongue", locale.tongues()[1:])
def test_no_message_lacks_its_translation(tongue):
    """All of them in French; in another language, those that annotators read."""
    catalogue, faults = locale.catalogue(tongue), []
    for use in USES:
        entry = catalogue.get(use.id, use.context)
        if entry is None:
            wrong = tongue in update_messages.COMPLETE or use.path.startswith(update_messages.ANNOTATORS_READ)
        else:
            texts = [entry.string] if isinstance(entry.string, str) else entry.string
            listed = use.path in dict(entry.locations)  # Scripts are sent only the messages listed for them.
            wrong = not (all(texts) and listed and placeholders(texts) <= placeholders(use.id))
        if wrong:
            faults.append(use)
    assert faults == [], "run scripts/update_messages.py, then translate"


def test_plurals_decimals_and_dates_are_the_readers():
    english, french = Translator("en"), Translator("fr")
    counts = [Plural("{count:,} sentence", "{count:,} sentences", count=n) for n in (0, 1, 3000)]
    assert [english(count) for count in counts] == ["0 sentences", "1 sentence", "3,000 sentences"]
    assert [french(count) for count in counts] == ["0 phrase", "1 phrase", "3\u202f000 phrases"]
    assert (french.value(0.256, ".2f"), french.value(0.256, ".0%")) == ("0,26", "26\u00a0%")
    moment = datetime(2030, 1, 31, 9, 5)
    assert (english.value(moment), french.value(moment)) == ("31 Jan 2030, 09:05", "31 janv. 2030, 09:05")


def test_a_value_is_never_read_as_a_template():
    assert (
        Message("Undone: {step}.", step="{step.__class__} 1.5%").text("fr")
        == "Annulé : {step.__class__} 1.5%."
    )
