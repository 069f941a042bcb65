"""Times `lexsmith cases` on a large casebook, and lists the symptoms that it misses in reports.

The casebook repeats the example casebook. REPORTS are JSON Lines with `text`, or text files with
one report on each line.
"""

import json
import re
import tempfile
from pathlib import Path

from tests.benchmarks.arguments import REPOSITORY_ROOT, create_parser, parse_path
from tests.benchmarks.timing import time_process

EXAMPLE_CASEBOOK_PATH = REPOSITORY_ROOT / "corpora/cnc/casebook.txt"
EXAMPLE_CASE_COUNT = 65
# A heading starts a report, follows its title or number, or ends in a colon. Elsewhere, the same
# words are part of a sentence.
SYMPTOM_HEADING = re.compile(r"(^|报告|^.、)故障(现象|描述)|故障现象[:：]")


def time_extraction(binary: Path, min_case_count: int) -> None:
    copy_count = min_case_count // EXAMPLE_CASE_COUNT + 1
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "casebook.txt")
        byte_count = path.write_bytes(EXAMPLE_CASEBOOK_PATH.read_bytes() * copy_count)
        result = time_process(binary, "cases", path)
    case_count = len(result.stdout.splitlines())
    print(f"{case_count} cases, {byte_count / 1e6:.0f} MB: {result.wall_seconds:.1f} s")


def print_missed_symptoms(binary: Path, path: Path) -> None:
    """Prints the lines of `path` that have a symptom heading but yield no symptom."""
    lines = path.read_text(encoding="utf-8").rstrip("\n").split("\n")
    texts = [json.loads(line)["text"] for line in lines] if path.suffix == ".jsonl" else lines
    expected = {number for number, text in enumerate(texts, 1) if SYMPTOM_HEADING.search(text)}
    cases = map(json.loads, time_process(binary, "cases", path).stdout.splitlines())
    missed = expected - {case["source"]["line"] for case in cases if case["symptom"]}
    print(f"{path.name}: {len(expected)} with a symptom heading; missed lines: {sorted(missed)}")


def main() -> None:
    parser = create_parser(__doc__)
    parser.add_argument("report_paths", type=parse_path, nargs="*", metavar="REPORTS")
    parser.add_argument("--cases", type=int, default=100_000, help="the casebook's minimum size")
    arguments = parser.parse_args()

    time_extraction(arguments.binary, arguments.cases)
    for path in arguments.report_paths:
        print_missed_symptoms(arguments.binary, path)


if __name__ == "__main__":
    main()
