"""Trains and runs a BERT-CRF in PyTorch or ONNX Runtime, and prints its times as JSON Lines.

This is the peer in benchmark_tagger.py. The conditions favour it: batches are sorted by length,
AdamW is fused, and the times exclude imports, model loading and, for tagging, decoding.
"""

import argparse
import functools
import json
import random
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from torchcrf import CRF
from transformers import AutoTokenizer, BertModel, get_linear_schedule_with_warmup

from tests.benchmarks.annotations import (
    TaggedText,
    compute_strict_f1,
    read_split,
    split_into_windows,
)

BERT_NAME = "google-bert/bert-base-chinese"
BATCH_SIZE = 16
# Tagging is timed with an untrained head of this size.
TAGGING_TAG_COUNT = 9

type Batch = list[TaggedText]
# Takes token ids and an attention mask.
type ForwardFunction = Callable[[Tensor, Tensor], object]


class BertCrf(nn.Module):
    def __init__(self, layer_count: int, tag_count: int) -> None:
        super().__init__()
        self.bert = BertModel.from_pretrained(
            BERT_NAME, num_hidden_layers=layer_count, add_pooling_layer=False
        )
        hidden_size = self.bert.config.hidden_size
        self.head = nn.Sequential(nn.Dropout(0.1), nn.Linear(hidden_size, tag_count))
        self.crf = CRF(tag_count, batch_first=True)

    def forward(self, token_ids: Tensor, mask: Tensor) -> Tensor:
        """Returns the emissions, without the first and last positions."""
        states = self.bert(input_ids=token_ids, attention_mask=mask).last_hidden_state
        emissions: Tensor = self.head(states)
        return emissions[:, 1:-1]


@functools.cache
def load_vocabulary() -> dict[str, int]:
    return dict(AutoTokenizer.from_pretrained(BERT_NAME).get_vocab())


def encode_batch(batch: Batch) -> tuple[Tensor, Tensor]:
    """Returns the padded token ids and the attention mask, with one token for each character."""
    vocabulary = load_vocabulary()
    unknown_id = vocabulary["[UNK]"]
    token_rows = [["[CLS]", *map(str.lower, example.text), "[SEP]"] for example in batch]
    id_rows = [[vocabulary.get(token, unknown_id) for token in row] for row in token_rows]
    token_ids = pad_sequence([torch.tensor(row) for row in id_rows], batch_first=True)
    return token_ids, (token_ids != 0).long()


def to_char_mask(attention_mask: Tensor) -> Tensor:
    """Shortens each row of `attention_mask` by the positions of [CLS] and [SEP]."""
    return attention_mask[:, 2:].bool()


def create_sorted_batches(examples: list[TaggedText]) -> list[Batch]:
    windows = [window for example in examples for window in split_into_windows(example)]
    windows.sort(key=lambda window: len(window.text))
    return [windows[start : start + BATCH_SIZE] for start in range(0, len(windows), BATCH_SIZE)]


@torch.inference_mode()
def evaluate_model(model: BertCrf, tags: list[str], examples: list[TaggedText]) -> float:
    """Returns the strict F1 of `model` on `examples`."""
    model.eval()
    predicted_tags, gold_tags = [], []
    for batch in create_sorted_batches(examples):
        token_ids, mask = encode_batch(batch)
        paths = model.crf.decode(model(token_ids, mask), to_char_mask(mask))
        predicted_tags += [[tags[tag_id] for tag_id in path] for path in paths]
        gold_tags += [example.tags for example in batch]
    return compute_strict_f1(predicted_tags, gold_tags)


def time_training(dataset_directory: Path, layer_count: int, epoch_count: int) -> None:
    """Prints the cumulative seconds and the dev F1 after each epoch."""
    train_examples = read_split(dataset_directory, "train")
    dev_examples = read_split(dataset_directory, "dev")
    tags = sorted({tag for example in train_examples for tag in example.tags})
    model = BertCrf(layer_count, len(tags))
    parameter_groups = [
        {"params": model.bert.parameters(), "lr": 1e-4 if layer_count <= 6 else 5e-5},
        {"params": model.head.parameters(), "lr": 5e-4},
        {"params": model.crf.parameters(), "lr": 2e-2},
    ]
    optimizer = torch.optim.AdamW(parameter_groups, fused=True)
    batches = create_sorted_batches(train_examples)
    step_count = epoch_count * len(batches)
    scheduler = get_linear_schedule_with_warmup(optimizer, step_count // 10, step_count)

    start_time = time.perf_counter()
    for _ in range(epoch_count):
        model.train()
        random.shuffle(batches)
        for batch in batches:
            token_ids, mask = encode_batch(batch)
            tag_rows = [torch.tensor([tags.index(tag) for tag in window.tags]) for window in batch]
            gold_ids = pad_sequence(tag_rows, batch_first=True)
            emissions = model(token_ids, mask)
            loss = -model.crf(emissions, gold_ids, to_char_mask(mask), reduction="mean")
            loss.backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1.0, foreach=True)
            optimizer.step()
            optimizer.zero_grad()
            scheduler.step()
        f1 = evaluate_model(model, tags, dev_examples)
        print(json.dumps({"seconds": time.perf_counter() - start_time, "f1": f1}), flush=True)


def convert_to_onnx_int8(model: BertCrf, thread_count: int) -> ForwardFunction:
    """Exports `model` to ONNX, fuses its operators and quantizes its weights."""
    # A module-level import would add to the peak memory that is measured for training.
    import onnxruntime
    from onnxruntime.quantization import quantize_dynamic
    from onnxruntime.transformers.optimizer import optimize_model

    sample_inputs = encode_batch([TaggedText("主轴断裂", []), TaggedText("漏油", [])])
    axes = {name: {0: "batch", 1: "length"} for name in ("ids", "mask")}
    session_options = onnxruntime.SessionOptions()
    session_options.intra_op_num_threads = thread_count
    with tempfile.TemporaryDirectory() as directory:
        exported_path, fused_path, int8_path = (
            f"{directory}/{name}.onnx" for name in ("exported", "fused", "int8")
        )
        model.bert.set_attn_implementation("eager")
        torch.onnx.export(
            model,
            sample_inputs,
            exported_path,
            input_names=list(axes),
            dynamic_axes=axes,
            dynamo=False,
        )
        config = model.bert.config
        fused = optimize_model(
            exported_path, "bert", config.num_attention_heads, config.hidden_size
        )
        print(fused.get_fused_operator_statistics(), file=sys.stderr)
        fused.save_model_to_file(fused_path)
        quantize_dynamic(fused_path, int8_path, extra_options={"DefaultTensorType": 1})
        session = onnxruntime.InferenceSession(int8_path, session_options)
    return lambda ids, mask: session.run(None, {"ids": ids.numpy(), "mask": mask.numpy()})


def time_tagging(
    dataset_directory: Path, layer_count: int, runtime: str, thread_count: int
) -> None:
    """Prints the seconds of a forward pass over the test split, after one warm-up batch."""
    model = BertCrf(layer_count, TAGGING_TAG_COUNT).eval()
    run_forward = convert_to_onnx_int8(model, thread_count) if runtime == "onnx" else model
    batches = create_sorted_batches(read_split(dataset_directory, "test"))
    with torch.inference_mode():
        run_forward(*encode_batch(batches[0]))
        start_time = time.perf_counter()
        for batch in batches:
            run_forward(*encode_batch(batch))
    print(json.dumps({"seconds": time.perf_counter() - start_time}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["train", "torch", "onnx"])
    parser.add_argument("dataset_directory", type=Path)
    parser.add_argument("--layers", type=int, default=12)
    parser.add_argument("--epochs", type=int, default=1)
    parser.add_argument("--threads", type=int, default=2)
    arguments = parser.parse_args()

    random.seed(0)
    torch.manual_seed(0)
    torch.set_num_threads(arguments.threads)
    # Fill the cache before any timer starts.
    load_vocabulary()
    if arguments.job == "train":
        time_training(arguments.dataset_directory, arguments.layers, arguments.epochs)
    else:
        time_tagging(
            arguments.dataset_directory, arguments.layers, arguments.job, arguments.threads
        )


if __name__ == "__main__":
    main()
