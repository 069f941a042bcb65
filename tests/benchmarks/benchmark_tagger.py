"""Times training and tagging against PyTorch and ONNX Runtime, and prints a Markdown table.

DATA contains faults/ and weibo/, each with train, dev and test files, and faults/unlabelled.txt.
The programs run one after another, with the same number of threads. lexsmith is timed as a whole
process, while the peers' times exclude start-up (see pytorch_tagger.py). Models in --work-directory
are reused for tagging.
"""

import json
import os
import statistics
import sys
from dataclasses import dataclass
from pathlib import Path

from tests.benchmarks.annotations import find_split_file, read_split, write_doccano
from tests.benchmarks.arguments import (
    REPOSITORY_ROOT,
    add_data_argument,
    add_sections_argument,
    add_work_directory_argument,
    create_parser,
)
from tests.benchmarks.markdown_table import print_header, print_row
from tests.benchmarks.timing import ProcessResult, time_process

DATASETS = ["faults", "weibo"]
TARGET_F1 = 0.74
LATENCY_RUN_COUNT = 7
TEACHER_MODEL = "12 layers"
TRAIN_OPTIONS_BY_MODEL = {
    TEACHER_MODEL: ["--freeze", "6"],
    "4-layer student": ["--teacher", TEACHER_MODEL],
    "BiLSTM student": ["--teacher", TEACHER_MODEL, "--encoder", "bilstm"],
}


@dataclass
class PeerResult:
    process: ProcessResult
    # The JSON Lines that pytorch_tagger.py printed.
    measurements: list[dict[str, float]]


@dataclass
class TaggerBenchmark:
    binary: Path
    data_directory: Path
    work_directory: Path
    thread_count: int
    # Training is timed on one text in this many.
    stride: int

    def run_lexsmith(self, *arguments: object) -> ProcessResult:
        threads_option = f"--threads={self.thread_count}"
        return time_process(self.binary, *arguments, threads_option, cwd=self.work_directory)

    def run_peer(self, *arguments: object) -> PeerResult:
        command = [sys.executable, "-m", "tests.benchmarks.pytorch_tagger", *arguments]
        process = time_process(*command, f"--threads={self.thread_count}", cwd=REPOSITORY_ROOT)
        lines = process.stdout.decode().splitlines()
        return PeerResult(process, [json.loads(line) for line in lines if line.startswith("{")])

    def train_model(self, dataset_directory: Path, model: str, *options: object) -> ProcessResult:
        return self.run_lexsmith(
            *("train", "--out", model, "--json"),
            *("--train", find_split_file(dataset_directory, "train")),
            *("--dev", find_split_file(dataset_directory, "dev")),
            *options,
        )

    def train_faults_model(self, model: str) -> ProcessResult:
        """Trains `model`, a key of `TRAIN_OPTIONS_BY_MODEL`, with a lexicon."""
        dataset_directory = self.data_directory / "faults"
        if not (self.work_directory / "lexicon").exists():
            self.run_lexsmith("init", "lexicon", "--corpus", dataset_directory / "unlabelled.txt")
            self.run_lexsmith("add", "lexicon", dataset_directory / "train.jsonl")
            self.run_lexsmith("run", "lexicon")
        options = ["--lexicon", "lexicon", *TRAIN_OPTIONS_BY_MODEL[model]]
        return self.train_model(dataset_directory, model, *options)

    def prepare_model(self, model: str) -> str:
        """Trains `model` unless it exists, and returns its relative path."""
        if not (self.work_directory / model / "model.json").exists():
            self.train_faults_model(model)
        return model

    def measure_tagging_speed(self, model: str, texts: list[str], *options: str) -> float:
        """Returns the characters per second with which `model` tags `texts`."""
        records = "".join(json.dumps({"text": text}) + "\n" for text in texts)
        (self.work_directory / "texts.jsonl").write_text(records, encoding="utf-8")
        result = self.run_lexsmith("tag", self.prepare_model(model), "texts.jsonl", *options)
        return sum(map(len, texts)) / result.wall_seconds


def parse_total_f1(result: ProcessResult) -> float:
    """Returns the F1 over all types from the output of `train --json` or `eval --json`."""
    return float(json.loads(result.stdout)["all"]["f1"])


def print_comparison(job: str, value: float, peer_value: float, peer_name: str) -> None:
    cells = [
        f"{number:,.0f}" if number >= 100 else f"{number:.3g}" for number in (value, peer_value)
    ]
    ratio = f"{value / peer_value:.2f}" if peer_value else ""
    print_row(job, *cells, peer_name, ratio)


def measure_convergence(benchmark: TaggerBenchmark) -> None:
    """Compares a complete training run with PyTorch's first epoch that reaches `TARGET_F1`."""
    result = benchmark.train_faults_model(TEACHER_MODEL)
    peer = benchmark.run_peer("train", benchmark.data_directory / "faults", "--epochs", 3)
    epochs = peer.measurements
    epoch = next((epoch for epoch in epochs if epoch["f1"] >= TARGET_F1), epochs[-1])
    job = "training faults to the end"
    print_comparison(f"{job}, dev F1", parse_total_f1(result), epoch["f1"], "PyTorch")
    print_comparison(f"{job}, s", result.wall_seconds, epoch["seconds"], "PyTorch")


def measure_training(benchmark: TaggerBenchmark) -> None:
    """Times one epoch on a sample. No lexicon is used, because the PyTorch model has none."""
    for dataset in DATASETS:
        examples = read_split(benchmark.data_directory / dataset, "train")[:: benchmark.stride]
        sample_directory = benchmark.work_directory / f"{dataset} sample"
        sample_directory.mkdir(exist_ok=True)
        write_doccano(sample_directory / "train.jsonl", examples)
        write_doccano(sample_directory / "dev.jsonl", examples[:1])
        char_count = sum(len(example.text) for example in examples)

        result = benchmark.train_model(sample_directory, "temporary", "--epochs", 1)
        peer = benchmark.run_peer("train", sample_directory)
        speeds = char_count / result.wall_seconds, char_count / peer.measurements[0]["seconds"]
        print_comparison(f"training on {dataset}, characters/s", *speeds, "PyTorch")
        memory_peaks = result.peak_gigabytes, peer.process.peak_gigabytes
        print_comparison(f"training on {dataset}, peak GB", *memory_peaks, "PyTorch")


def measure_tagging(benchmark: TaggerBenchmark) -> None:
    """Times tagging. A faster model gets more copies of the texts, to amortize its start-up."""
    for dataset in DATASETS:
        dataset_directory = benchmark.data_directory / dataset
        texts = [example.text for example in read_split(dataset_directory, "test")]
        char_count = sum(map(len, texts))
        torch_speed, onnx_speed = (
            char_count / benchmark.run_peer(runtime, dataset_directory).measurements[0]["seconds"]
            for runtime in ("torch", "onnx")
        )

        job = f"tagging {dataset}, characters/s"
        int8_speed = benchmark.measure_tagging_speed(TEACHER_MODEL, texts * 2)
        print_comparison(f"{job}: {TEACHER_MODEL}", int8_speed, torch_speed, "PyTorch")
        print_comparison(f"{job}: {TEACHER_MODEL}", int8_speed, onnx_speed, "ONNX Runtime int8")
        f32_speed = benchmark.measure_tagging_speed(TEACHER_MODEL, texts, "--precision", "f32")
        print_comparison(f"{job}: {TEACHER_MODEL}, f32", f32_speed, torch_speed, "PyTorch")
        for student, copy_count in (("4-layer student", 5), ("BiLSTM student", 40)):
            speed = benchmark.measure_tagging_speed(student, texts * copy_count)
            print_comparison(f"{job}: {student}", speed, torch_speed, "PyTorch, 12 layers")


def measure_accuracy(benchmark: TaggerBenchmark) -> None:
    test_path = benchmark.data_directory / "faults/test.jsonl"
    for model in map(benchmark.prepare_model, TRAIN_OPTIONS_BY_MODEL):
        for precision in ("int8", "f32"):
            options = ["--precision", precision, "--json"]
            f1 = parse_total_f1(benchmark.run_lexsmith("eval", model, test_path, *options))
            print_row(f"faults test F1: {model}, {precision}", f"{f1:.4f}", "", "", "")


def measure_latency(benchmark: TaggerBenchmark) -> None:
    sentence_path = benchmark.work_directory / "sentence.txt"
    sentence_path.write_text("加速后发动机熄火，更换点火线圈。\n", encoding="utf-8")
    model = benchmark.prepare_model(TEACHER_MODEL)
    results = [
        benchmark.run_lexsmith("tag", model, sentence_path) for _ in range(LATENCY_RUN_COUNT)
    ]
    median_seconds = statistics.median(result.wall_seconds for result in results)
    print_row("one sentence from process start, s", f"{median_seconds:.2f}", "", "", "")


SECTIONS = {
    "convergence": measure_convergence,
    "training": measure_training,
    "tagging": measure_tagging,
    "accuracy": measure_accuracy,
    "latency": measure_latency,
}


def main() -> None:
    parser = create_parser(__doc__)
    add_data_argument(parser)
    add_work_directory_argument(parser, "benchmark-tagger")
    add_sections_argument(parser, SECTIONS)
    parser.add_argument("--threads", type=int, default=os.process_cpu_count())
    parser.add_argument("--stride", type=int, default=4, help="train on one text in this many")
    arguments = parser.parse_args()

    arguments.work_directory.mkdir(parents=True, exist_ok=True)
    benchmark = TaggerBenchmark(
        binary=arguments.binary,
        data_directory=arguments.data_directory,
        work_directory=arguments.work_directory,
        thread_count=arguments.threads,
        stride=arguments.stride,
    )
    print_header("Job", "lexsmith", "Peer's", "Peer", "Ratio")
    for section in arguments.sections:
        SECTIONS[section](benchmark)


if __name__ == "__main__":
    main()
