"""A lexicon for the checks that load `lexsmith export`'s files in other tools."""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypedDict

EXAMPLE_TERMS_PATH = Path(__file__).parents[2] / "lexicons/hoist/terms.tsv"
# Each has a character that is a separator or an escape in some export format.
EDGE_CASE_TERMS = ["FANUC 0i", "I/O模块", "Φ50轴承", "VMC-850", "A&B相"]


class TermRecord(TypedDict):
    """The fields that the checks use from a line of the `jsonl` export."""

    term: str
    type: str
    canonical: str | None


class ExportFixture:
    """A lexicon in `directory` that has the example's terms and `EDGE_CASE_TERMS`."""

    def __init__(self, binary: Path, directory: Path) -> None:
        self.binary = binary
        self.directory = directory
        shutil.copy(EXAMPLE_TERMS_PATH, directory)
        word_list_path = directory / "edge-cases.txt"
        word_list_path.write_text("\n".join(EDGE_CASE_TERMS), encoding="utf-8")
        self.run_lexsmith("add", directory, word_list_path, "--type", "FAULT_PART")
        lines = self.export_lexicon("jsonl").read_text(encoding="utf-8").splitlines()
        self.records: list[TermRecord] = [json.loads(line) for line in lines]

    def run_lexsmith(self, *arguments: str | Path) -> None:
        """Runs a command, and exits with its standard error if it fails."""
        process = subprocess.run([self.binary, *arguments], capture_output=True)
        if process.returncode != 0:
            sys.exit(process.stderr.decode())

    def export_lexicon(self, format_name: str) -> Path:
        """Exports the lexicon with `--format format_name`, and returns the file's path."""
        path = self.directory / f"export.{format_name}"
        self.run_lexsmith("export", self.directory, "--format", format_name, "--out", path)
        return path


@contextmanager
def create_fixture_from_arguments(description: str | None) -> Iterator[ExportFixture]:
    """Yields a temporary fixture for the lexsmith binary that the command line names."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("binary", type=Path, help="the lexsmith binary")
    binary = parser.parse_args().binary.resolve()
    with tempfile.TemporaryDirectory() as directory:
        yield ExportFixture(binary, Path(directory))
