"""Reads, writes, splits and scores BIO-tagged text for the benchmarks."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

# Start offset, end offset and label.
type Entity = tuple[int, int, str]

MAX_WINDOW_CHARS = 126
BIO_PREFIX_BY_BMES_PREFIX = {"S": "B", "M": "I", "E": "I"}


@dataclass
class TaggedText:
    text: str
    # One BIO tag for each character.
    tags: list[str]


def find_split_file(dataset_directory: Path, split: str) -> Path:
    """Returns the file of `split`, which is train, dev or test, whatever its extension."""
    for path in dataset_directory.glob(f"{split}.*"):
        return path
    raise FileNotFoundError(f"{dataset_directory} has no file named {split}.*")


def read_split(dataset_directory: Path, split: str) -> list[TaggedText]:
    """Reads one split of a data set, stored as doccano JSON Lines or as BMES."""
    path = find_split_file(dataset_directory, split)
    content = path.read_text(encoding="utf-8")
    if path.suffix == ".bmes":
        return [parse_bmes_block(block) for block in content.split("\n\n") if block.strip()]
    return [parse_doccano_line(line) for line in content.split("\n") if line.strip()]


def write_doccano(path: Path, examples: list[TaggedText]) -> None:
    with path.open("w", encoding="utf-8") as file:
        for example in examples:
            entities = [
                {"start_offset": start, "end_offset": end, "label": label}
                for start, end, label in sorted(decode_entities(example.tags))
            ]
            print(json.dumps({"text": example.text, "entities": entities}), file=file)


def parse_bmes_block(block: str) -> TaggedText:
    rows = [line.rsplit(" ", 1) for line in block.strip("\n").split("\n")]
    tags = [BIO_PREFIX_BY_BMES_PREFIX.get(tag[0], tag[0]) + tag[1:] for _, tag in rows]
    return TaggedText("".join(token[0] for token, _ in rows), tags)


def parse_doccano_line(line: str) -> TaggedText:
    """Parses a record. Of overlapping entities, only the longest is kept."""
    record = json.loads(line)
    spans = record.get("label") or [
        (entity["start_offset"], entity["end_offset"], entity["label"])
        for entity in record.get("entities", [])
    ]
    tags = ["O"] * len(record["text"])
    for start, end, label in sorted(spans, key=lambda span: (span[0] - span[1], span)):
        if set(tags[start:end]) == {"O"}:
            tags[start:end] = [f"B-{label}"] + [f"I-{label}"] * (end - start - 1)
    return TaggedText(record["text"], tags)


def split_into_windows(example: TaggedText) -> list[TaggedText]:
    """Splits `example` into windows of at most `MAX_WINDOW_CHARS`, preferably after punctuation."""
    windows, start = [], 0
    while start < len(example.text):
        end = start + MAX_WINDOW_CHARS
        if end < len(example.text):
            window = example.text[start:end]
            boundary = re.match(r".{40,}[。；;！？]", window) or re.match(r".{40,}[，,]", window)
            end = start + boundary.end() if boundary else end
        windows.append(TaggedText(example.text[start:end], example.tags[start:end]))
        start = end
    return windows


def decode_entities(tags: list[str]) -> set[Entity]:
    entities = set()
    for start, tag in enumerate(tags):
        if tag.startswith("B-"):
            label, end = tag[2:], start + 1
            while end < len(tags) and tags[end] == f"I-{label}":
                end += 1
            entities.add((start, end, label))
    return entities


def compute_strict_f1(predicted_tags: list[list[str]], gold_tags: list[list[str]]) -> float:
    """Returns the micro F1 of entities whose start, end and label all match."""
    pairs = list(
        zip(map(decode_entities, predicted_tags), map(decode_entities, gold_tags), strict=True)
    )
    correct_count = sum(len(predicted & gold) for predicted, gold in pairs)
    total_count = sum(len(predicted) + len(gold) for predicted, gold in pairs)
    return 2 * correct_count / max(total_count, 1)
