"""Times `review export` and `review import` against openpyxl, and prints a Markdown table.

The candidates are generated from the hoist example's sentences. lexsmith is timed as a whole
process, including ranking and the journal. openpyxl only writes the same cells, unformatted, and
reads them again, in its streaming modes.
"""

import csv
import itertools
import json
import shutil
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

import openpyxl

from tests.benchmarks.arguments import REPOSITORY_ROOT, create_parser
from tests.benchmarks.markdown_table import print_header, print_row
from tests.benchmarks.timing import time_call, time_process

CANDIDATE_COLUMNS = [
    *("term", "score", "frequency", "documents"),
    *("example", "file", "line", "example2", "file2", "line2"),
    *("longer", "shorter"),
]
# The values of a sheet's decision and type columns.
DECISION_CELLS = [("接受", "故障现象"), ("拒绝", None), (None, "故障部位")]

type Row = list[object]


def generate_candidates(candidate_count: int) -> Iterator[Row]:
    lines = (REPOSITORY_ROOT / "corpora/hoist/logs.jsonl").read_text(encoding="utf-8").splitlines()
    texts = [json.loads(line)["text"] for line in lines]
    for index in range(candidate_count):
        first_text, second_text = texts[index % len(texts)], texts[index * 7 % len(texts)]
        stem = "".join(filter(str.isalpha, first_text))[:4]
        term = f"{stem}{index}号"
        yield [
            *(term, 1 / (index + 1), 5, 3),
            *(term + first_text, "logs.jsonl", index + 1),
            *(second_text + term, "logs.jsonl", index + 2),
            *(f"{term}磨损|更换{term}", stem),
        ]


def create_unreviewed_lexicon(directory: Path, candidate_count: int) -> None:
    (directory / "build").mkdir(parents=True)
    shutil.copy(REPOSITORY_ROOT / "lexicons/hoist/lexicon.toml", directory)
    with (directory / "build/candidates.tsv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter="\t")
        writer.writerow(CANDIDATE_COLUMNS)
        writer.writerows(generate_candidates(candidate_count))


def read_workbook(path: Path) -> list[Row]:
    workbook = openpyxl.load_workbook(path, read_only=True)
    rows: list[Row] = [list(row) for row in workbook.worksheets[0].values if row[0]]
    workbook.close()
    return rows


def write_workbook(path: Path, rows: list[Row]) -> None:
    workbook = openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet()
    for row in rows:
        sheet.append(row)
    workbook.save(path)


def time_round_trip(binary: Path, work_directory: Path, row_count: int) -> list[float]:
    """Exports, fills in and imports a sheet. Returns the seconds for each column of the table."""
    lexicon_directory = work_directory / "lexicon"
    create_unreviewed_lexicon(lexicon_directory, row_count)
    xlsx_path, csv_path = work_directory / "sheet.xlsx", work_directory / "sheet.csv"
    xlsx_export = time_process(binary, "review", "export", lexicon_directory, xlsx_path)
    csv_export = time_process(binary, "review", "export", lexicon_directory, csv_path)

    with csv_path.open(encoding="utf-8-sig", newline="") as file:
        rows: list[Row] = [[cell or None for cell in row] for row in csv.reader(file)]
    for row, decision_cells in zip(rows[1:], itertools.cycle(DECISION_CELLS)):
        row[1:3] = decision_cells
    completed_path = work_directory / "completed.xlsx"
    _, peer_write = time_call(lambda: write_workbook(completed_path, rows))

    xlsx_import = time_process(binary, "review", "import", lexicon_directory, completed_path)
    term_count = len((lexicon_directory / "terms.tsv").read_text(encoding="utf-8").splitlines()) - 1
    assert term_count == row_count, f"imported {term_count} of {row_count} rows"
    _, peer_read = time_call(lambda: read_workbook(completed_path))
    timings = [xlsx_export, csv_export, peer_write, xlsx_import, peer_read]
    return [timing.wall_seconds for timing in timings]


def main() -> None:
    parser = create_parser(__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[1_300, 100_000])
    parser.add_argument("--runs", type=int, default=3, help="the median is printed")
    arguments = parser.parse_args()

    print_header(
        "Rows", "Export `.xlsx`", "Export `.csv`", "openpyxl writes", "Import", "openpyxl reads"
    )
    for row_count in arguments.rows:
        runs = []
        for _ in range(arguments.runs):
            with tempfile.TemporaryDirectory() as directory:
                runs.append(time_round_trip(arguments.binary, Path(directory), row_count))
        cells = [f"{statistics.median(seconds):.3f} s" for seconds in zip(*runs, strict=True)]
        print_row(f"{row_count:,}", *cells)


if __name__ == "__main__":
    main()
