"""Generates fixture/: a tiny random BERT, and PyTorch's results with it under each recipe.

The tagger's tests compare emissions, loss, gradients and three optimizer steps with these files.
Tokens, lexicon matches and tags are implemented here independently of the Rust code.
"""

import json
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import BertConfig, BertModel

FIXTURE_DIRECTORY = Path(__file__).parent / "fixture"
HIDDEN_SIZE = 16
VECTOR_SIZE = 4
MAX_WORDS_PER_CHAR = 3
OPTIMIZER_STEP_COUNT = 3

ENTITY_TYPES = ["FCE", "FLN"]
ENTITIES_BY_TEXT = {
    "齿轮啮合不当导致漏油": [(0, 6, "FCE")],
    "主轴断裂": [(0, 2, "FLN")],
    "泵和齿轮正常。": [(0, 1, "FLN"), (2, 4, "FLN")],
}
# The entity type of a term, "" for an untyped term, or None for a word that is not a term.
TYPE_BY_WORD = {
    "齿轮": "FLN",
    "啮合": None,
    "不当": None,
    "啮合不当": "FCE",
    "齿轮啮合不当": "FCE",
    "轮啮合": None,
    "漏油": "",
    "泵": "FLN",
}
EXTRA_TOKENS = ["plc", "##c", "##s", "22", "##0", "，", '"', "\u2028", *"plcx02,抖动扎刀出现象报警"]
VOCABULARY = [
    *["[PAD]", "[unused1]", "[UNK]", "[CLS]", "[SEP]"],
    *sorted(set("".join(ENTITIES_BY_TEXT))),
    *EXTRA_TOKENS,
]
POSITIONS = "BIES"
TAGS = ["O"] + [f"{position}-{label}" for label in ENTITY_TYPES for position in POSITIONS]

# The sizes of the one-hot features that follow a word's vector.
POSITION_COUNT = len(POSITIONS)
LENGTH_BUCKET_COUNT = 6
WORD_CLASSES = [None, "", *ENTITY_TYPES]
CLASS_POSITION_COUNT = len(WORD_CLASSES) * POSITION_COUNT

type WordVectors = dict[str, Tensor]


def get_position(offset: int, start: int, end: int) -> str:
    """Returns the BIES position of the character at `offset` in the span `start..end`."""
    if offset == start:
        return "S" if offset == end - 1 else "B"
    return "E" if offset == end - 1 else "I"


def encode_gold_tags(text: str) -> list[int]:
    tag_ids = [0] * len(text)
    for start, end, label in ENTITIES_BY_TEXT[text]:
        for offset in range(start, end):
            tag_ids[offset] = TAGS.index(f"{get_position(offset, start, end)}-{label}")
    return tag_ids


def is_valid_transition(previous_tag: str, next_tag: str) -> bool:
    open_label = previous_tag[2:] if previous_tag[0] in "BI" else None
    continued_label = next_tag[2:] if next_tag[0] in "IE" else None
    return open_label == continued_label


def get_word_class(word: str) -> int:
    return WORD_CLASSES.index(TYPE_BY_WORD[word])


def build_word_features(
    text: str, offset: int, vectors: WordVectors, is_paper_recipe: bool
) -> list[Tensor]:
    """Returns a feature vector for each lexicon word that the adapter receives at `offset`."""

    def get_sort_key(match: tuple[int, str]) -> tuple[int, int]:
        _, word = match
        # The paper prefers short words. The default prefers typed terms, terms, then long words.
        return (0, len(word)) if is_paper_recipe else (-min(get_word_class(word), 2), -len(word))

    matches = [
        (start, word)
        for start in range(offset + 1)
        for word in TYPE_BY_WORD
        if text.startswith(word, start) and offset < start + len(word)
    ]
    features = []
    for start, word in sorted(matches, key=get_sort_key)[:MAX_WORDS_PER_CHAR]:
        position = POSITIONS.index(get_position(offset, start, start + len(word)))
        parts = [vectors[word], torch.eye(POSITION_COUNT)[position]]
        if not is_paper_recipe:
            parts += [
                torch.eye(LENGTH_BUCKET_COUNT)[min(len(word), LENGTH_BUCKET_COUNT) - 1],
                torch.eye(CLASS_POSITION_COUNT)[POSITION_COUNT * get_word_class(word) + position],
            ]
        features.append(torch.cat(parts))
    return features


class LexiconAdapter(nn.Module):
    """Adds an attention-weighted sum of word features to one character's hidden state."""

    def __init__(self, is_paper_recipe: bool) -> None:
        super().__init__()
        input_size = VECTOR_SIZE + POSITION_COUNT
        if not is_paper_recipe:
            input_size += LENGTH_BUCKET_COUNT + CLASS_POSITION_COUNT
        self.hidden = nn.Linear(input_size, HIDDEN_SIZE)
        self.output = nn.Linear(HIDDEN_SIZE, HIDDEN_SIZE)
        self.attention = nn.Linear(HIDDEN_SIZE, HIDDEN_SIZE, bias=False)
        self.LayerNorm = nn.LayerNorm(HIDDEN_SIZE, eps=1e-12) if is_paper_recipe else nn.Identity()

    def forward(self, state: Tensor, word_features: list[Tensor]) -> Tensor:
        if word_features:
            words = self.output(torch.tanh(self.hidden(torch.stack(word_features))))
            state = state + torch.softmax(words @ self.attention(state), 0) @ words
        normalized: Tensor = self.LayerNorm(state)
        return normalized


class ReferenceTagger(nn.Module):
    """BERT with the adapter after its first layer, and a CRF."""

    def __init__(self, vectors: WordVectors, is_paper_recipe: bool) -> None:
        super().__init__()
        bert_directory = FIXTURE_DIRECTORY / "bert"
        self.bert = BertModel.from_pretrained(bert_directory, add_pooling_layer=False).eval()
        self.adapter = LexiconAdapter(is_paper_recipe)
        self.head = nn.ModuleDict({"emissions": nn.Linear(HIDDEN_SIZE, len(TAGS))})
        self.crf = nn.ParameterDict({"transitions": torch.randn(len(TAGS), len(TAGS))})

        def apply_adapter(_layer: nn.Module, _inputs: object, states: Tensor) -> Tensor:
            # [CLS] has the offset -1.
            adapted_states = [
                self.adapter(state, build_word_features(text, offset, vectors, is_paper_recipe))
                for text, text_states in zip(ENTITIES_BY_TEXT, states, strict=True)
                for offset, state in enumerate(text_states, -1)
            ]
            return torch.stack(adapted_states).view_as(states)

        self.bert.encoder.layer[0].register_forward_hook(apply_adapter)

    def forward(self) -> tuple[Tensor, Tensor]:
        """Returns the concatenated emissions and the total loss of all texts."""
        texts = list(ENTITIES_BY_TEXT)
        rows = [[VOCABULARY.index(token) for token in ["[CLS]", *text, "[SEP]"]] for text in texts]
        token_ids = pad_sequence([torch.tensor(row) for row in rows], batch_first=True)
        scores = self.head["emissions"](self.bert(token_ids, token_ids != 0).last_hidden_state)
        emissions = [row[1 : len(text) + 1] for text, row in zip(texts, scores, strict=True)]
        losses = [
            self.compute_loss(text_emissions, encode_gold_tags(text))
            for text, text_emissions in zip(texts, emissions, strict=True)
        ]
        return torch.cat(emissions), torch.stack(losses).sum()

    def compute_loss(self, emissions: Tensor, tag_ids: list[int]) -> Tensor:
        """Returns the CRF's negative log-likelihood of `tag_ids`."""
        is_valid = torch.tensor(
            [[is_valid_transition(source, target) for target in TAGS] for source in TAGS]
        )
        transitions: Tensor = self.crf["transitions"].masked_fill(~is_valid, -torch.inf)
        forward_scores = emissions[0]
        for row in emissions[1:]:
            forward_scores = torch.logsumexp(forward_scores[:, None] + transitions, 0) + row
        emission_score = emissions[range(len(tag_ids)), tag_ids].sum()
        gold_score = emission_score + transitions[tag_ids[:-1], tag_ids[1:]].sum()
        return torch.logsumexp(forward_scores, 0) - gold_score

    def copy_parameters(self, prefix: str, *, use_gradients: bool = False) -> dict[str, Tensor]:
        """Returns the weights or their gradients under lexsmith's names, after `prefix`.

        lexsmith concatenates the query, key and value projections.
        """
        parts_by_name: dict[str, list[Tensor]] = {}
        for name, parameter in self.named_parameters():
            for projection in (".query.", ".key.", ".value."):
                name = name.replace(projection, ".query_key_value.")
            tensor = parameter.grad if use_gradients else parameter
            assert tensor is not None, f"{name} has no gradient"
            stored_name = f"{prefix}/{name.removeprefix('bert.')}"
            parts_by_name.setdefault(stored_name, []).append(tensor.detach())
        return {name: torch.cat(parts) for name, parts in parts_by_name.items()}


def to_legacy_name(name: str) -> str:
    return "bert." + name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta")


def write_bert_checkpoints() -> None:
    config = BertConfig(
        vocab_size=len(VOCABULARY),
        hidden_size=HIDDEN_SIZE,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=24,
        max_position_embeddings=34,
    )
    bert = BertModel(config, add_pooling_layer=False)
    for parameter in bert.parameters():
        parameter.data += 0.15 * torch.randn_like(parameter)
    bert.save_pretrained(FIXTURE_DIRECTORY / "bert")
    vocabulary_text = "".join(f"{token}\n" for token in VOCABULARY)
    (FIXTURE_DIRECTORY / "bert/vocab.txt").write_bytes(vocabulary_text.encode())

    # Older checkpoints have a prefix, TensorFlow's names and column-major tensors.
    legacy_state = {
        to_legacy_name(name): tensor.t().contiguous().t()
        for name, tensor in bert.state_dict().items()
    }
    torch.save(legacy_state, FIXTURE_DIRECTORY / "legacy.bin", _use_new_zipfile_serialization=False)
    torch.save(bert.state_dict(), FIXTURE_DIRECTORY / "zipped.bin")


def write_expected_tensors(recipe: str, vectors: WordVectors) -> None:
    model = ReferenceTagger(vectors, is_paper_recipe=recipe == "paper")
    decayed_ids = {id(module.weight) for module in model.modules() if isinstance(module, nn.Linear)}
    parameter_groups = [
        {"params": parameter, "weight_decay": 0.5 if id(parameter) in decayed_ids else 0.0}
        for parameter in model.parameters()
    ]
    optimizer = torch.optim.AdamW(parameter_groups, lr=1e-3)
    tensors = model.copy_parameters("start")
    for step in range(OPTIMIZER_STEP_COUNT):
        emissions, loss = model()
        loss.backward()
        if step == 0:
            tensors |= {"emissions": emissions.detach(), "loss": loss.detach()}
            tensors |= model.copy_parameters("gradient", use_gradients=True)
        # The key bias has a true gradient of zero, and Adam would amplify its rounding error.
        # A small maximum norm keeps that error far below Adam's epsilon.
        nn.utils.clip_grad_norm_(model.parameters(), 0.05)
        optimizer.step()
        optimizer.zero_grad()
    save_file(tensors | model.copy_parameters("end"), FIXTURE_DIRECTORY / f"{recipe}.safetensors")


def main() -> None:
    torch.manual_seed(0)
    write_bert_checkpoints()
    vectors = {
        word: nn.functional.normalize(torch.randn(VECTOR_SIZE), dim=0) for word in TYPE_BY_WORD
    }
    inputs = {
        "texts": [(text, encode_gold_tags(text)) for text in ENTITIES_BY_TEXT],
        "words": [(word, label, vectors[word].tolist()) for word, label in TYPE_BY_WORD.items()],
    }
    encoded_inputs = json.dumps(inputs, ensure_ascii=False).encode()
    (FIXTURE_DIRECTORY / "data.json").write_bytes(encoded_inputs + b"\n")
    for recipe in ("default", "paper"):
        write_expected_tensors(recipe, vectors)


if __name__ == "__main__":
    main()
