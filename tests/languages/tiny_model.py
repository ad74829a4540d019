"""A masked language model of a few kilobytes, whose preferences are fixed in advance."""

from annot.task.baselines import masked
from tests.conftest import require

# What the model prefers wherever it is asked, from most to least.
LIKED = ["épreuves", "examen", "rapidement", "##ment", "le", "contrôle", "tir"]


def save(folder):
    require(masked.installed(), "the extra `models`")
    import torch
    import transformers

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *LIKED]
    sizes = {"hidden_size": 4, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 4}
    torch.manual_seed(0)
    made = transformers.BertForMaskedLM(transformers.BertConfig(vocab_size=len(words), **sizes))
    made.get_output_embeddings().bias.data[:] = torch.tensor(
        [-99.0] * 5 + [-2.0 * n for n in range(len(LIKED))]
    )
    made.save_pretrained(folder)
    vocabulary = {word: n for n, word in enumerate(words)}
    transformers.BertTokenizer(vocabulary, do_lower_case=False).save_pretrained(folder)
    return folder
