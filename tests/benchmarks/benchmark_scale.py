"""Times every command on a tiny input, a usual one and ten times that, and prints a Markdown table.

DATA contains the text in general/corpus.txt.xz, the terms in glossaries/*.txt, and the labelled
texts in resume/. The documents section requires LibreOffice Writer.
"""

import gzip
import html
import json
import lzma
import subprocess
import tempfile
import urllib.request
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tests.benchmarks.annotations import read_split, write_doccano
from tests.benchmarks.arguments import add_data_argument, add_sections_argument, create_parser
from tests.benchmarks.benchmark_cases import EXAMPLE_CASEBOOK_PATH
from tests.benchmarks.benchmark_review import create_unreviewed_lexicon, write_workbook
from tests.benchmarks.markdown_table import print_header, print_row
from tests.benchmarks.timing import ProcessResult, Timing, time_call, time_process
from tests.peers.opendocument import convert_document, format_document, format_paragraphs

# Each column's input size, as a fraction of the maximum.
SCALE_BY_COLUMN = {"Tiny": 0.002, "Usual": 0.1, "Ten times": 1.0}
MAX_TERMS = 50_000
MAX_CANDIDATES = 100_000
MAX_CASEBOOK_COPIES = 500
# A workbook cell holds at most 32,767 characters.
MAX_CELL_CHARS = 30_000

type JobTimings = Iterator[tuple[str, Timing]]


@dataclass
class ScaleBenchmark:
    """The inputs of one column of the table."""

    binary: Path
    data_directory: Path
    work_directory: Path
    scale: float

    def run_lexsmith(self, command: str) -> ProcessResult:
        return time_process(self.binary, *command.split(), cwd=self.work_directory)

    def time_commands(self, command_by_job: dict[str, str]) -> JobTimings:
        return ((job, self.run_lexsmith(command)) for job, command in command_by_job.items())

    def write_lines(self, relative_path: str, lines: list[str]) -> None:
        (self.work_directory / relative_path).write_text("\n".join(lines), encoding="utf-8")

    def read_corpus_lines(self, fraction: float = 1) -> list[str]:
        """Returns the first `fraction` of the scaled corpus, without control characters."""
        path = self.data_directory / "general/corpus.txt.xz"
        with lzma.open(path, "rt", encoding="utf-8") as file:
            lines = ["".join(filter(str.isprintable, line)) for line in file]
        return lines[: round(len(lines) * self.scale * fraction)]

    def prepare_inputs(self) -> None:
        self.write_lines("text.txt", self.read_corpus_lines())
        paths = sorted(self.data_directory.glob("glossaries/*.txt"))
        terms = [term for path in paths for term in path.read_text(encoding="utf-8").split()]
        self.write_lines("terms.txt", [*terms[: MAX_TERMS : round(1 / self.scale)], "研究"])
        self.run_lexsmith("init lexicon --corpus text.txt")
        self.run_lexsmith("init empty")


def time_lexicon_commands(benchmark: ScaleBenchmark) -> JobTimings:
    return benchmark.time_commands(
        {
            "`add`": "add lexicon terms.txt --as list --type PART",
            "`mine`": "mine lexicon",
            "`embed`": "embed lexicon",
            "`compile`": "compile lexicon",
            "`similar`": "similar lexicon 研究",
            "`match`": "match lexicon text.txt",
            "`segment`": "segment lexicon text.txt",
            "`info`": "info lexicon",
            "`export` of vectors": "export lexicon --format word2vec --out vectors.vec",
            "`export` of a workbook": "export lexicon --out terms.xlsx",
            "`diff`": "diff empty lexicon",
            "`undo`": "undo lexicon 1",
        }
    )


def time_document_formats(benchmark: ScaleBenchmark) -> JobTimings:
    lines = benchmark.read_corpus_lines(0.1)
    document = format_document(format_paragraphs(lines), width_cm=18, height_cm=26)
    for extension in ("docx", "pdf"):
        convert_document(benchmark.work_directory, "sample.fodt", document, extension)
    directory = benchmark.work_directory / "out"
    page = "".join(f"<p>{html.escape(line)}" for line in lines)
    (directory / "sample.html").write_text(page, encoding="utf-8")
    (directory / "sample.txt.gz").write_bytes(gzip.compress("\n".join(lines).encode()))
    write_workbook(
        directory / "sample.xlsx",
        [[index, line[:MAX_CELL_CHARS]] for index, line in enumerate(lines)],
    )
    return benchmark.time_commands(
        {
            f"`match` of a `.{extension}`": f"match empty out/sample.{extension}"
            for extension in ("docx", "pdf", "html", "xlsx", "txt.gz")
        }
    )


def time_request(request: urllib.request.Request) -> Timing:
    # The server is on loopback, so proxy settings in the environment must not apply.
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    _, timing = time_call(lambda: opener.open(request).read())
    return timing


def time_review_server(binary: Path, lexicon_directory: Path) -> JobTimings:
    command: list[str | Path] = [binary, "review", "serve", lexicon_directory, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            assert server.stdout is not None
            url_line, start_timing = time_call(server.stdout.readline)
            yield "`review serve`: starting", start_timing

            url = url_line.decode().strip()
            list_request = urllib.request.Request(f"{url}api/terms?limit=50")
            yield "`review serve`: a list", time_request(list_request)

            decision = {"term": "闸盘", "seen": 1, "verdict": {"status": "accepted"}}
            body = json.dumps({"reviewer": "A", "decisions": [decision]}).encode()
            headers = {"Content-Type": "application/json"}
            vote_request = urllib.request.Request(f"{url}api/votes", body, headers)
            yield "`review serve`: a vote", time_request(vote_request)
        finally:
            server.terminate()


def time_review_commands(benchmark: ScaleBenchmark) -> JobTimings:
    lexicon_directory = benchmark.work_directory / "review"
    create_unreviewed_lexicon(lexicon_directory, round(MAX_CANDIDATES * benchmark.scale))
    yield "`review export`", benchmark.run_lexsmith("review export review sheet.csv")

    sheet = (benchmark.work_directory / "sheet.csv").read_text(encoding="utf-8")
    header, *rows = sheet.splitlines()
    # The first empty cell is the decision, and 1 accepts the term.
    accepted_rows = [row.replace(",,", ",1,", 1) for row in rows[::2]]
    benchmark.write_lines("sheet.csv", [header, *accepted_rows])
    yield "`review import` of half", benchmark.run_lexsmith("review import review sheet.csv")
    yield from time_review_server(benchmark.binary, lexicon_directory)


def time_tagger_commands(benchmark: ScaleBenchmark) -> JobTimings:
    for split in ("train", "dev"):
        examples = read_split(benchmark.data_directory / "resume", split)
        example_count = max(5, round(len(examples) * benchmark.scale))
        write_doccano(benchmark.work_directory / f"{split}.jsonl", examples[:example_count])
    benchmark.write_lines("sample.txt", benchmark.read_corpus_lines(0.1))
    benchmark.run_lexsmith("init names --corpus train.jsonl")
    benchmark.run_lexsmith("add names train.jsonl")
    benchmark.run_lexsmith("embed names")
    train_options = "--train train.jsonl --dev dev.jsonl --lexicon names --epochs 1 --layers 2"
    compare_options = "--test dev.jsonl --models lexicon,bilstm-crf,adapter --out comparison"
    return benchmark.time_commands(
        {
            "`train`, an epoch of two layers": f"train {train_options} --out model",
            "`eval`": "eval model train.jsonl",
            "`tag`": "tag model sample.txt --lexicon names",
            "`compare` of three models": f"compare {train_options} {compare_options}",
        }
    )


def time_case_commands(benchmark: ScaleBenchmark) -> JobTimings:
    casebook = EXAMPLE_CASEBOOK_PATH.read_bytes() * round(MAX_CASEBOOK_COPIES * benchmark.scale)
    (benchmark.work_directory / "casebook.txt").write_bytes(casebook)
    result = benchmark.run_lexsmith("cases casebook.txt")
    yield "`cases`", result
    (benchmark.work_directory / "cases.jsonl").write_bytes(result.stdout)
    yield "`graph --out`", benchmark.run_lexsmith("graph cases.jsonl --out graph")


SECTIONS = {
    "lexicon": time_lexicon_commands,
    "documents": time_document_formats,
    "review": time_review_commands,
    "tagger": time_tagger_commands,
    "cases": time_case_commands,
}


def format_cell(timing: Timing) -> str:
    digit_count = 1 if timing.wall_seconds >= 1 else 2
    cell = f"{timing.wall_seconds:.{digit_count}f} s"
    if isinstance(timing, ProcessResult):
        cell += f", {timing.peak_gigabytes * 1e3:,.0f} MB"
    return cell


def main() -> None:
    parser = create_parser(__doc__)
    add_data_argument(parser)
    add_sections_argument(parser, SECTIONS)
    arguments = parser.parse_args()

    columns = []
    for scale in SCALE_BY_COLUMN.values():
        with tempfile.TemporaryDirectory() as directory:
            benchmark = ScaleBenchmark(
                arguments.binary, arguments.data_directory, Path(directory), scale
            )
            benchmark.prepare_inputs()
            columns.append(
                {
                    job: format_cell(timing)
                    for section in arguments.sections
                    for job, timing in SECTIONS[section](benchmark)
                }
            )
    print_header("Job", *SCALE_BY_COLUMN)
    for job in columns[0]:
        print_row(job, *(column[job] for column in columns))


if __name__ == "__main__":
    main()
