"""The libraries behind the languages other than French, each loaded when first needed."""

from collections.abc import Mapping
from importlib import import_module, resources
from typing import Any

from annot.languages.tables import loaded_once

# The libraries file these languages under other codes than ISO 639-1's.
_SIMPLEMMA_CODES = {"no": "nb", "bs": "hbs", "hr": "hbs", "sr": "hbs"}
_WORDFREQ_CODES = {"no": "nb", "bs": "sh", "hr": "sh", "sr": "sh", "tl": "fil"}


@loaded_once
def dictionary(code: str) -> Mapping[str, str]:
    """One lemma for each form, whatever its part of speech. Empty for a language that simplemma lacks."""
    from simplemma.strategies.dictionaries import StreamDictionaryFactory
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    code = _SIMPLEMMA_CODES.get(code, code)
    return StreamDictionaryFactory().get_dictionary(code) if code in SUPPORTED_LANGUAGES else {}


@loaded_once
def frequencies(code: str) -> Mapping[str, float]:
    """Each case-folded form's share of running text, commonest first. Empty if wordfreq lacks the language."""
    import wordfreq

    code = _WORDFREQ_CODES.get(code, code)
    return wordfreq.get_frequency_dict(code) if code in wordfreq.available_languages() else {}


@loaded_once
def lemminflect() -> Any:
    return import_module("lemminflect")


@loaded_once
def hanover_tagger(model: str) -> Any:
    from HanTa.HanoverTagger import HanoverTagger

    # Given a bare name, it would unpickle a file of that name in the current folder.
    return HanoverTagger(str(resources.files("HanTa") / f"morphmodel_{model}.pgz"))
