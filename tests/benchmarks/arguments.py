"""The command-line arguments and default paths that the benchmarks share."""

import argparse
from collections.abc import Iterable
from pathlib import Path

REPOSITORY_ROOT = Path(__file__).parents[2]
DEFAULT_BINARY = REPOSITORY_ROOT / "target/release/lexsmith"


def parse_path(value: str) -> Path:
    """Returns an absolute path, because commands run in another working directory."""
    return Path(value).resolve()


def create_parser(description: str | None) -> argparse.ArgumentParser:
    """Returns a parser that has `--lexsmith`, stored as `binary`."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--lexsmith",
        dest="binary",
        type=parse_path,
        default=DEFAULT_BINARY,
        help="the binary to measure (default: the release build)",
    )
    return parser


def add_data_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data_directory", type=parse_path, metavar="DATA")


def add_work_directory_argument(parser: argparse.ArgumentParser, default_name: str) -> None:
    parser.add_argument(
        "--work-directory",
        type=parse_path,
        default=REPOSITORY_ROOT / "target" / default_name,
        help=f"the directory for generated files (default: target/{default_name})",
    )


def add_sections_argument(parser: argparse.ArgumentParser, section_names: Iterable[str]) -> None:
    """Adds `--only`, stored as `sections`, which defaults to all of `section_names`."""
    names = list(section_names)
    parser.add_argument(
        "--only", dest="sections", nargs="+", choices=names, default=names, help="sections to run"
    )
