"""Trains word vectors with lexsmith and with gensim, and prints a Markdown table.

Runs in .venv-gensim. DATA contains general/corpus.txt.xz and general/wordsim-*.txt. gensim reads
jieba's words, without punctuation or numbers, through `corpus_file`, which is its fastest input.
The quality section reuses gensim's vectors in --work-directory.
"""

import json
import lzma
import statistics
from dataclasses import dataclass
from pathlib import Path

import jieba
from gensim.models import KeyedVectors, Word2Vec
from scipy.stats import spearmanr

from tests.benchmarks.arguments import (
    add_data_argument,
    add_sections_argument,
    add_work_directory_argument,
    create_parser,
)
from tests.benchmarks.markdown_table import print_header, print_row
from tests.benchmarks.timing import ProcessResult, Timing, time_call, time_process

SEEDS_BY_ARCHITECTURE = {"skip-gram": (1, 2, 3), "CBOW": (1,)}

# Two words and their similarity score.
type WordPair = tuple[str, str, float]


def get_hyperparameters(architecture: str, seed: int) -> dict[str, float]:
    """Returns the settings, under the names that both programs use."""
    return {
        "vector_size": 200,
        "window": 5,
        "negative": 5,
        "min_count": 5,
        "sample": 1e-3,
        "epochs": 5,
        "sg": int(architecture == "skip-gram"),
        "seed": seed,
    }


@dataclass
class VectorBenchmark:
    binary: Path
    dataset_directory: Path
    work_directory: Path
    thread_count: int

    @property
    def corpus_path(self) -> Path:
        return self.work_directory / "corpus.txt"

    @property
    def segmented_path(self) -> Path:
        return self.work_directory / "words.txt"

    def get_gensim_path(self, architecture: str, seed: int) -> Path:
        return self.work_directory / f"{architecture}-{seed}.kv"

    def prepare_inputs(self) -> None:
        (self.work_directory / "lexicon").mkdir(parents=True, exist_ok=True)
        (self.work_directory / "lexicon/lexicon.toml").write_text('corpus = ["../corpus.txt"]\n')
        compressed_corpus = (self.dataset_directory / "corpus.txt.xz").read_bytes()
        self.corpus_path.write_bytes(lzma.decompress(compressed_corpus))

    def segment_corpus(self) -> None:
        with (
            self.corpus_path.open(encoding="utf-8") as lines,
            self.segmented_path.open("w", encoding="utf-8") as output,
        ):
            for line in lines:
                words = jieba.cut(line.lower())
                print(*(word for word in words if any(map(str.isalpha, word))), file=output)

    def train_with_gensim(self, architecture: str, seed: int) -> Timing:
        """Trains and saves vectors, and returns the timing of the training alone."""
        hyperparameters = get_hyperparameters(architecture, seed)
        model, timing = time_call(
            lambda: Word2Vec(
                corpus_file=str(self.segmented_path), workers=self.thread_count, **hyperparameters
            )
        )
        model.wv.save(str(self.get_gensim_path(architecture, seed)))
        return timing

    def prepare_gensim_vectors(self, architecture: str, seed: int) -> KeyedVectors:
        path = self.get_gensim_path(architecture, seed)
        if not path.exists():
            self.train_with_gensim(architecture, seed)
        return KeyedVectors.load(str(path))

    def run_lexsmith(self, *arguments: object) -> ProcessResult:
        threads_option = f"--threads={self.thread_count}"
        return time_process(self.binary, *arguments, threads_option, cwd=self.work_directory)

    def train_with_lexsmith(self, architecture: str, seed: int) -> ProcessResult:
        hyperparameters = get_hyperparameters(architecture, seed)
        options = [f"--{name.replace('_', '-')}={value}" for name, value in hyperparameters.items()]
        return self.run_lexsmith("embed", "lexicon", "--json", *options)

    def prepare_lexsmith_vectors(self, architecture: str, seed: int) -> KeyedVectors:
        self.train_with_lexsmith(architecture, seed)
        path = self.work_directory / "lexsmith.bin"
        self.run_lexsmith("export", "lexicon", "--format", "word2vec-binary", "--out", path)
        return KeyedVectors.load_word2vec_format(path, binary=True)


def print_comparison(job: str, seconds: float, peer_seconds: float) -> None:
    print_row(job, f"{seconds:.1f} s", f"{peer_seconds:.1f} s", f"{peer_seconds / seconds:.1f}")


def measure_speed(benchmark: VectorBenchmark) -> None:
    _, jieba_timing = time_call(benchmark.segment_corpus)
    for architecture in SEEDS_BY_ARCHITECTURE:
        gensim_timing = benchmark.train_with_gensim(architecture, seed=1)
        result = benchmark.train_with_lexsmith(architecture, seed=1)
        training_seconds = json.loads(result.stdout)["training"]["seconds"]
        print_comparison(f"{architecture}, training", training_seconds, gensim_timing.wall_seconds)
        job, peer_timing = f"{architecture}, from raw text", jieba_timing + gensim_timing
        print_comparison(job, result.wall_seconds, peer_timing.wall_seconds)
        print_comparison(f"{job}, CPU", result.cpu_seconds, peer_timing.cpu_seconds)
    print_row("jieba's part of that CPU time", "", f"{jieba_timing.cpu_seconds:.1f} s", "")


def read_covered_pairs(path: Path, models: list[KeyedVectors]) -> list[WordPair]:
    """Returns the pairs in `path` for whose words all `models` have vectors."""
    rows = (line.split() for line in path.read_text(encoding="utf-8").splitlines())
    return [
        (first, second, float(score))
        for first, second, score in rows
        if all(first in model and second in model for model in models)
    ]


def compute_spearman_rho(model: KeyedVectors, pairs: list[WordPair]) -> float:
    cosines = [model.similarity(first, second) for first, second, _ in pairs]
    return float(spearmanr(cosines, [score for *_, score in pairs]).statistic)


def format_mean_and_range(values: list[float]) -> str:
    value_range = f" ({min(values):.3f} to {max(values):.3f})" if len(values) > 1 else ""
    return f"{statistics.mean(values):.3f}{value_range}"


def measure_quality(benchmark: VectorBenchmark) -> None:
    if not benchmark.segmented_path.exists():
        benchmark.segment_corpus()
    for architecture, seeds in SEEDS_BY_ARCHITECTURE.items():
        lexsmith_models = [benchmark.prepare_lexsmith_vectors(architecture, seed) for seed in seeds]
        gensim_models = [benchmark.prepare_gensim_vectors(architecture, seed) for seed in seeds]
        for path in sorted(benchmark.dataset_directory.glob("wordsim-*.txt")):
            pairs = read_covered_pairs(path, lexsmith_models + gensim_models)
            cells = [
                format_mean_and_range([compute_spearman_rho(model, pairs) for model in models])
                for models in (lexsmith_models, gensim_models)
            ]
            print_row(f"{architecture} rho, {path.stem}, {len(pairs)} pairs", *cells, "")


SECTIONS = {"speed": measure_speed, "quality": measure_quality}


def main() -> None:
    parser = create_parser(__doc__)
    add_data_argument(parser)
    add_work_directory_argument(parser, "benchmark-vectors")
    add_sections_argument(parser, SECTIONS)
    parser.add_argument("--threads", type=int, default=2)
    arguments = parser.parse_args()

    benchmark = VectorBenchmark(
        binary=arguments.binary,
        dataset_directory=arguments.data_directory / "general",
        work_directory=arguments.work_directory,
        thread_count=arguments.threads,
    )
    benchmark.prepare_inputs()
    print_header("", "lexsmith", "gensim", "Times as fast")
    for section in arguments.sections:
        SECTIONS[section](benchmark)


if __name__ == "__main__":
    main()
