"""Trains taggers on the benchmark data sets, and prints their F1 as rows of a Markdown table.

DATA contains faults/, assembly/, weibo/ and resume/, each with train, dev and test files, and
faults/unlabelled.txt. Lexicons and models in --work-directory are reused. With `--split dev`, no
test file is read.
"""

import json
import random
import re
import shutil
import subprocess
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tests.benchmarks.annotations import find_split_file, read_split
from tests.benchmarks.arguments import (
    add_data_argument,
    add_sections_argument,
    add_work_directory_argument,
    create_parser,
)
from tests.benchmarks.markdown_table import print_row

DATASETS = ["faults", "assembly", "weibo", "resume"]
# The number of random terms that are added, relative to the size of the lexicon.
NOISE_RATIO = 0.2

# A labelled file, and the lexicons to tag it with. An empty list selects the model's own lexicon.
type Evaluation = tuple[Path, list[str]]


@dataclass
class AccuracyBenchmark:
    """Creates and scores lexicons and models, whose paths are relative to `work_directory`."""

    binary: Path
    data_directory: Path
    work_directory: Path
    scored_split: str
    layer_count: int
    seed: int
    thread_count: int

    def run_lexsmith(self, *arguments: object) -> str:
        """Runs a command, and returns its standard output."""
        command = map(str, [self.binary, "--threads", self.thread_count, *arguments])
        return subprocess.check_output(list(command), cwd=self.work_directory, encoding="utf-8")

    def write_lines(self, file_name: str, lines: Iterable[str]) -> Path:
        path = self.work_directory / file_name
        path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        return path

    def get_split_path(self, dataset: str, split: str) -> Path:
        return find_split_file(self.data_directory / dataset, split)

    def get_held_out_splits(self) -> list[str]:
        return ["dev"] if self.scored_split == "dev" else ["dev", "test"]

    def prepare_corpus(self, dataset: str) -> Path:
        """Returns the unlabelled text of `dataset`, or else the text of its training split."""
        path = self.data_directory / dataset / "unlabelled.txt"
        if not path.exists():
            path = self.work_directory / f"{dataset}.txt"
            examples = read_split(self.data_directory / dataset, "train")
            path.write_text("\n\n".join(example.text for example in examples), encoding="utf-8")
        return path

    def prepare_lexicon(
        self, name: str, corpus: Path | None, *term_files: Path, seed: int = 0
    ) -> str:
        """Returns a lexicon of the terms in `term_files`, with vectors if there is a `corpus`."""
        lexicon = f"lexicons/{name}"
        if not (self.work_directory / lexicon).exists():
            self.run_lexsmith("init", lexicon, *(["--corpus", corpus] if corpus else []))
            if term_files:
                self.run_lexsmith("add", lexicon, *term_files)
            if corpus:
                self.run_lexsmith("embed", lexicon, "--seed", seed)
        return lexicon

    def prepare_dataset_lexicon(self, dataset: str) -> str:
        """Returns a lexicon of the entities in the training split of `dataset`."""
        train_path = self.get_split_path(dataset, "train")
        return self.prepare_lexicon(dataset, self.prepare_corpus(dataset), train_path)

    def prepare_extended_lexicon(self, name: str, *term_files: Path) -> str:
        """Returns a copy of the lexicon of `faults`, with the terms in `term_files` added."""
        lexicon = f"lexicons/{name}"
        if not (self.work_directory / lexicon).exists():
            original = self.prepare_dataset_lexicon("faults")
            shutil.copytree(self.work_directory / original, self.work_directory / lexicon)
            self.run_lexsmith("add", lexicon, *term_files)
        return lexicon

    def prepare_model(
        self, name: str, train_path: Path, dev_path: Path, lexicon: str | None
    ) -> str:
        model = f"models/{name}-seed-{self.seed}"
        if not (self.work_directory / model / "model.json").exists():
            self.run_lexsmith(
                *("train", "--train", train_path, "--dev", dev_path, "--out", model),
                *("--seed", self.seed, "--layers", self.layer_count),
                *(["--lexicon", lexicon] if lexicon else []),
            )
        return model

    def prepare_dataset_model(self, dataset: str, *, has_lexicon: bool) -> str:
        return self.prepare_model(
            f"{dataset}-{self.layer_count}-{'adapter' if has_lexicon else 'plain'}",
            self.get_split_path(dataset, "train"),
            self.get_split_path(dataset, "dev"),
            self.prepare_dataset_lexicon(dataset) if has_lexicon else None,
        )

    def compute_f1(self, model: str, evaluations: Iterable[Evaluation]) -> float:
        """Returns the micro F1 of `model` over all `evaluations`."""
        correct_count = total_count = 0
        for path, lexicons in evaluations:
            options = [argument for lexicon in lexicons for argument in ("--lexicon", lexicon)]
            counts = json.loads(self.run_lexsmith("eval", model, path, "--json", *options))["all"]
            correct_count += counts["correct"]
            total_count += counts["found"] + counts["wanted"]
        return 2 * correct_count / total_count

    def read_fault_reports(self, equipment: str, *splits: str) -> list[str]:
        """Returns the lines of `faults` in `splits` whose `equipment` field matches."""
        paths = (self.get_split_path("faults", split) for split in splits)
        lines = (line for path in paths for line in path.read_text(encoding="utf-8").split("\n"))
        return [line for line in lines if line and json.loads(line)["equipment"] == equipment]

    def write_noise_terms(self) -> Path:
        """Writes random phrases of one to three words from the corpus, with random types."""
        lexicon = self.prepare_dataset_lexicon("faults")
        table = (self.work_directory / lexicon / "terms.tsv").read_text(encoding="utf-8-sig")
        rows = (line.split("\t") for line in table.splitlines()[1:])
        type_by_term = {term: entity_type for term, _status, entity_type, *_ in rows}
        entity_types = sorted(set(type_by_term.values()))
        segmented = self.run_lexsmith("segment", lexicon, self.prepare_corpus("faults"))
        words = re.split(r"[\t\n]", segmented)

        rng = random.Random(0)
        noise_terms: dict[str, str] = {}
        while len(noise_terms) < NOISE_RATIO * len(type_by_term):
            start = rng.randrange(len(words))
            phrase = "".join(words[start : start + rng.randint(1, 3)])
            if re.fullmatch(r"[一-鿿]{2,8}", phrase) and phrase not in type_by_term:
                noise_terms[phrase] = rng.choice(entity_types)
        return self.write_lines("noise.tsv", ["term\ttype", *map("\t".join, noise_terms.items())])


def print_f1(label: str, f1: float) -> None:
    print_row(label, f"{f1:.4f}")


def score_dataset(benchmark: AccuracyBenchmark, *, dataset: str, has_lexicon: bool) -> None:
    model = benchmark.prepare_dataset_model(dataset, has_lexicon=has_lexicon)
    scored_path = benchmark.get_split_path(dataset, benchmark.scored_split)
    print_f1(model, benchmark.compute_f1(model, [(scored_path, [])]))


def score_lexicon_overrides(benchmark: AccuracyBenchmark) -> None:
    """Scores one model with lexicons other than the one that it was trained with."""
    model = benchmark.prepare_dataset_model("faults", has_lexicon=True)
    get_faults_path = partial(benchmark.get_split_path, "faults")
    held_out_paths = map(get_faults_path, benchmark.get_held_out_splits())
    lexicons = {
        "its own": benchmark.prepare_dataset_lexicon("faults"),
        "with the held-out entities": benchmark.prepare_extended_lexicon(
            f"oracle-{benchmark.scored_split}", *held_out_paths
        ),
        "with vectors from another seed": benchmark.prepare_lexicon(
            "reseeded", benchmark.prepare_corpus("faults"), get_faults_path("train"), seed=1
        ),
        f"with {NOISE_RATIO:.0%} wrong terms": benchmark.prepare_extended_lexicon(
            "noisy", benchmark.write_noise_terms()
        ),
        "unrelated": benchmark.prepare_dataset_lexicon("assembly"),
        "empty": benchmark.prepare_lexicon("empty", None),
    }
    scored_path = get_faults_path(benchmark.scored_split)
    for description, lexicon in lexicons.items():
        f1 = benchmark.compute_f1(model, [(scored_path, [lexicon])])
        print_f1(f"{model}, lexicon {description}", f1)


def score_domain_transfer(benchmark: AccuracyBenchmark) -> None:
    """Scores a model that was trained on cars on each half of the reports on power equipment."""
    car_train, car_dev = (
        benchmark.write_lines(f"car-{split}.jsonl", benchmark.read_fault_reports("car", split))
        for split in ("train", "dev")
    )
    car_lexicon = benchmark.prepare_lexicon("car", car_train, car_train)
    model = benchmark.prepare_model(f"car-{benchmark.layer_count}", car_train, car_dev, car_lexicon)

    reports = benchmark.read_fault_reports("power", "train", *benchmark.get_held_out_splits())
    halves = [
        benchmark.write_lines(f"power-{benchmark.scored_split}-{index}.jsonl", reports[index::2])
        for index in (0, 1)
    ]
    opposite_lexicons = [benchmark.prepare_lexicon(half.stem, half, half) for half in halves[::-1]]
    lexicon_stacks: dict[str, list[list[str]]] = {
        "of cars": [[], []],
        "of the other half": [[lexicon] for lexicon in opposite_lexicons],
        "of the other half, stacked on cars": [
            [lexicon, car_lexicon] for lexicon in opposite_lexicons
        ],
    }
    for description, stacks in lexicon_stacks.items():
        f1 = benchmark.compute_f1(model, zip(halves, stacks, strict=True))
        print_f1(f"{model}, lexicon {description}", f1)


SECTIONS: dict[str, Callable[[AccuracyBenchmark], None]] = {
    **{name: partial(score_dataset, dataset=name, has_lexicon=True) for name in DATASETS},
    **{
        f"{name}-plain": partial(score_dataset, dataset=name, has_lexicon=False)
        for name in DATASETS
    },
    "swaps": score_lexicon_overrides,
    "transfer": score_domain_transfer,
}


def main() -> None:
    parser = create_parser(__doc__)
    add_data_argument(parser)
    add_work_directory_argument(parser, "benchmark-accuracy")
    add_sections_argument(parser, SECTIONS)
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--layers", type=int, default=12)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=2)
    arguments = parser.parse_args()

    arguments.work_directory.mkdir(parents=True, exist_ok=True)
    benchmark = AccuracyBenchmark(
        binary=arguments.binary,
        data_directory=arguments.data_directory,
        work_directory=arguments.work_directory,
        scored_split=arguments.split,
        layer_count=arguments.layers,
        seed=arguments.seed,
        thread_count=arguments.threads,
    )
    for section in arguments.sections:
        SECTIONS[section](benchmark)


if __name__ == "__main__":
    main()
