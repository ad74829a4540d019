"""Small HAREM files, written with `[text/CATEGORY:TYPE]` for an entity."""

import re

from annot.harem import Scenario, evaluate
from exports.files import File


def tagged(text):
    def tag(match):
        labels = [label.split(":") for label in (match[2] or "LOCAL:ADMINISTRATIVO").split("+")]
        categories, types = ("|".join(names) for names in zip(*labels, strict=True))
        return f'<{categories} TIPO="{types}">{match[1]}</{categories}>'

    return re.sub(r"\[([^\[\]/]+)(?:/([^\]]+))?\]", tag, text)


def document(text, name="D1", genre="Web", origin="PT"):
    heading = f"<DOCID>{name}</DOCID>\n<GENERO>{genre}</GENERO>\n<ORIGEM>{origin}</ORIGEM>"
    return f"<DOC>\n{heading}\n<TEXTO>\n{tagged(text)}\n</TEXTO>\n</DOC>\n"


def file(text, name="file.txt"):
    return File(name, text.encode())


def score(gold, run, **scenario):
    return evaluate(file(document(gold)), file(document(run)), Scenario(**scenario))


def counts(measure):
    return measure.gold, measure.system, measure.correct, measure.spurious, measure.missing


def warnings(evaluation):
    return "\n".join(message.text() for message in evaluation.warnings)
