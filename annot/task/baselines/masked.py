"""A masked language model, from the Hugging Face hub or a folder. Its libraries are the extra `models`."""

import hashlib
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from annot.errors import Refusal
from annot.locale import Message

DEFAULT_MODEL = "FacebookAI/xlm-roberta-base"
NOT_INSTALLED = Message(
    "The context baseline needs the extra “models”. In lexgold’s folder, run: .venv/bin/pip install '.[models]'"
)


def installed() -> bool:
    return all(map(find_spec, ("torch", "transformers")))


class MaskedModel:
    def __init__(self, name: str | None) -> None:
        """Only a model that was named is ever downloaded."""
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            folder = self._load(name or DEFAULT_MODEL, offline=True)
        except (OSError, ValueError):
            folder = self._download(name)
        self.mask: str = self._tokenizer.mask_token
        if not self.mask or not self._tokenizer.is_fast:
            raise Refusal("{model} cannot fill in a masked word. Choose a model of BERT’s kind.", model=name)
        local = name and Path(name).is_dir()
        self.name = (
            f"{folder.resolve().name}@{_digest(folder)}"
            if local
            else f"{name or DEFAULT_MODEL}@{folder.name}"
        )
        self.tokens = cache(self._tokens)

    def _load(self, name: str, offline: bool) -> Path:
        from transformers import AutoModelForMaskedLM, AutoTokenizer, utils

        options = {"local_files_only": offline, "trust_remote_code": False}
        self._model, report = AutoModelForMaskedLM.from_pretrained(name, output_loading_info=True, **options)
        if report["missing_keys"]:  # They would be drawn at random, and so would the guesses.
            raise Refusal("{model} cannot fill in a masked word. Choose a model of BERT’s kind.", model=name)
        self._tokenizer = AutoTokenizer.from_pretrained(name, **options)
        return Path(utils.cached_file(name, "config.json", local_files_only=True)).parent

    def _download(self, name: str | None) -> Path:
        from transformers import logging

        if name is None:
            raise Refusal(
                "No model is on this computer yet. To download one (1.1 GB), add: --model {model}",
                model=DEFAULT_MODEL,
            )
        logging.enable_progress_bar()
        try:
            return self._load(name, offline=False)
        except (OSError, ValueError) as error:
            raise Refusal(
                "{model} could not be loaded as a masked language model. Check its name or folder, and the "
                "connection. ({cause})",
                model=name,
                cause=str(error).partition("\n")[0],
            ) from error

    def _tokens(self, word: str) -> list[int]:
        return list(self._tokenizer.encode(f" {word}", add_special_tokens=False))

    def whole_word(self, token: int) -> str:
        """Empty for the end of a word, or for punctuation."""
        word = str(self._tokenizer.decode([token])).strip()
        return word if word.isalpha() and self.tokens(word) == [token] else ""

    def predict(self, texts: Sequence[str], start: int) -> list[NDArray[np.float32]]:
        """For each text, the log-probability of every token at each mask or, if it has none, at `start`."""
        import torch

        encoded = self._tokenizer(list(texts), return_tensors="pt", padding=True)
        wanted = encoded.input_ids == self._tokenizer.mask_token_id
        for row, text in enumerate(texts):
            if self.mask not in text:
                wanted[row, encoded.char_to_token(row, start) or 0] = True

        def keep_wanted(_: Any, arguments: Any) -> Any:
            """The output layer is larger than all the others together."""
            return (arguments[0][wanted],)

        with (
            torch.inference_mode(),
            self._model.get_output_embeddings().register_forward_pre_hook(keep_wanted),
        ):
            scores = self._model(**encoded).logits.float().log_softmax(dim=-1)
        return [part.numpy() for part in scores.split(wanted.sum(dim=1).tolist())]


def _digest(folder: Path) -> str:
    """A folder has no revision, so its weights stand for one."""
    digest = hashlib.sha256()
    for path in sorted([*folder.glob("*.safetensors"), *folder.glob("*.bin")]):
        with path.open("rb") as stream:
            digest.update(hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()[:12]
