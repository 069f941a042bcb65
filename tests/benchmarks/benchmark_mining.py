"""Compares `lexsmith mine` with jieba's TF-IDF, and prints a Markdown table.

DATA contains substation/ (corpus.txt) and coal/ (documents/), each with gold terms in terms.txt.
Both programs are timed as whole processes, alternately, and the medians are reported.
"""

import statistics
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from tests.benchmarks.arguments import add_data_argument, create_parser
from tests.benchmarks.markdown_table import print_header, print_row
from tests.benchmarks.mining_fixture import GoldCorpus, MiningFixture, load_benchmark_corpora
from tests.benchmarks.timing import Timing, time_process

DECISION_COUNT = 300
JIEBA_SCRIPT = """
import sys, jieba.analyse
text = open(sys.argv[1], encoding="utf-8").read()
print(*jieba.analyse.extract_tags(text, topK=2000), sep="\\n")
"""


def read_document(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8")
    except UnicodeDecodeError:
        return path.read_text(encoding="gb18030", errors="replace")


def concatenate_corpus(corpus: GoldCorpus, work_directory: Path) -> Path:
    """Returns `corpus` as one UTF-8 file: jieba reads neither directories nor other encodings."""
    if corpus.path.is_file():
        return corpus.path
    path = work_directory / f"{corpus.name}.txt"
    path.write_text("\n".join(map(read_document, sorted(corpus.path.iterdir()))), encoding="utf-8")
    return path


def compute_median_timing(timings: Sequence[Timing]) -> Timing:
    return Timing(
        statistics.median(timing.wall_seconds for timing in timings),
        statistics.median(timing.cpu_seconds for timing in timings),
    )


def measure_corpus(
    binary: Path, corpus: GoldCorpus, work_directory: Path, run_count: int
) -> dict[str, str]:
    """Returns the table cells for `corpus`, by the name of the metric."""
    fixture = MiningFixture(binary, work_directory / corpus.name, corpus)
    text_path = concatenate_corpus(corpus, work_directory)
    peer_command = [sys.executable, "-X", "utf8", "-c", JIEBA_SCRIPT, text_path]
    # These runs also warm the page cache and jieba's dictionary cache.
    ranking = fixture.mine_ranking()
    peer_ranking = time_process(*peer_command).stdout.decode().splitlines()
    runs = [(time_process(*fixture.command), time_process(*peer_command)) for _ in range(run_count)]
    timing, peer_timing = map(compute_median_timing, zip(*runs, strict=True))
    speedup = peer_timing.wall_seconds / timing.wall_seconds

    fixture.write_decisions(ranking[:DECISION_COUNT])
    initial_precision = corpus.compute_precision(ranking[DECISION_COUNT:])
    reranked_precision = corpus.compute_precision(fixture.mine_ranking())
    return {
        "P@500": (
            f"{corpus.compute_precision(ranking):.3f} "
            f"({corpus.compute_precision(peer_ranking):.3f})"
        ),
        "long@2000": (
            f"{corpus.count_long_terms(ranking)} ({corpus.count_long_terms(peer_ranking)})"
        ),
        "Seconds": f"{timing.wall_seconds:.2f} ({peer_timing.wall_seconds:.2f}): {speedup:.1f}x",
        "CPU seconds": f"{timing.cpu_seconds:.2f} ({peer_timing.cpu_seconds:.2f})",
        f"P@500 of the rest after {DECISION_COUNT} decisions": (
            f"{reranked_precision:.3f}, from {initial_precision:.3f}: "
            f"{reranked_precision / initial_precision:.2f}x"
        ),
    }


def main() -> None:
    parser = create_parser(__doc__)
    add_data_argument(parser)
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()

    corpora = load_benchmark_corpora(arguments.data_directory)
    with tempfile.TemporaryDirectory() as directory:
        columns = [
            measure_corpus(arguments.binary, corpus, Path(directory), arguments.runs)
            for corpus in corpora
        ]
    print_header("lexsmith (jieba's TF-IDF)", *(corpus.name for corpus in corpora))
    for metric in columns[0]:
        print_row(metric, *(column[metric] for column in columns))


if __name__ == "__main__":
    main()
