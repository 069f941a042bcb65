"""Counts the terms that are lost in extracting text from a PDF, for lexsmith and for its peers.

LibreOffice and Chromium print the first paragraphs of TEXT. An occurrence of one of TERMS is lost
if no single line of the extracted text contains it. A false join puts the end of one paragraph and
the start of the next on one line. Requires LibreOffice Writer, `chromium` and `pdftotext`.
"""

import html
import itertools
import json
import os
import subprocess
import tempfile
import unicodedata
from collections import Counter
from pathlib import Path

import pdf_oxide

from tests.benchmarks.arguments import create_parser, parse_path
from tests.peers.opendocument import convert_document, format_document, format_paragraphs

MAX_PARAGRAPHS = 3000
# A false join is detected by this many characters on each side of a paragraph break.
BOUNDARY_CHARS = 4


def run_command(*command: str | Path) -> str:
    """Runs `command`, and returns its standard output."""
    return subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout


def read_paragraphs(path: Path) -> list[str]:
    lines = path.read_text(encoding="utf-8").splitlines()
    # XML cannot contain control characters.
    paragraphs = ("".join(filter(str.isprintable, line)).strip() for line in lines)
    return [paragraph for paragraph in paragraphs if paragraph][:MAX_PARAGRAPHS]


def print_with_chromium(paragraphs: list[str], work_directory: Path) -> Path:
    page_path, pdf_path = work_directory / "page.html", work_directory / "chromium.pdf"
    body = "".join(f"<p>{html.escape(paragraph)}" for paragraph in paragraphs)
    page_path.write_text(f'<meta charset="utf-8"><body lang="zh">{body}', encoding="utf-8")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    run_command(
        *("chromium", "--headless", "--no-first-run", "--disable-sync"),
        *("--disable-background-networking", "--disable-component-update"),
        # Chromium cannot start its sandbox as root.
        *(["--no-sandbox"] if is_root else []),
        f"--user-data-dir={work_directory / 'chromium-profile'}",
        f"--print-to-pdf={pdf_path}",
        page_path,
    )
    return pdf_path


def create_pdfs(paragraphs: list[str], work_directory: Path) -> list[Path]:
    pdf_paths = [print_with_chromium(paragraphs, work_directory)]
    body = format_paragraphs(paragraphs)
    for name, column_count in (("one-column", 1), ("two-columns", 2)):
        document = format_document(body, width_cm=18, height_cm=26, column_count=column_count)
        pdf_paths.append(convert_document(work_directory, f"{name}.fodt", document, "pdf"))
    return pdf_paths


def extract_texts(binary: Path, lexicon_directory: Path, pdf_path: Path) -> dict[str, str]:
    """Returns the text of `pdf_path` by the name of the extractor."""
    records = run_command(binary, "match", lexicon_directory, pdf_path).splitlines()
    document = pdf_oxide.PdfDocument(str(pdf_path))
    return {
        "lexsmith": "\n".join(json.loads(record)["text"] for record in records),
        "pdftotext": run_command("pdftotext", pdf_path, "-"),
        "pdf_oxide": "\n".join(map(document.extract_text, range(document.page_count()))),
    }


def normalize_text(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace(" ", "")


def find_paragraph_boundaries(text: str) -> set[str]:
    """Returns the strings that can occur only if two consecutive lines of `text` are joined."""
    line_pairs = itertools.pairwise(text.split("\n"))
    boundaries = {first[-BOUNDARY_CHARS:] + second[:BOUNDARY_CHARS] for first, second in line_pairs}
    return {boundary for boundary in boundaries if boundary not in text}


def main() -> None:
    parser = create_parser(__doc__)
    parser.add_argument("text_path", type=parse_path, metavar="TEXT")
    parser.add_argument("terms_path", type=parse_path, metavar="TERMS")
    arguments = parser.parse_args()

    paragraphs = read_paragraphs(arguments.text_path)
    source_text = normalize_text("\n".join(paragraphs))
    terms = map(normalize_text, arguments.terms_path.read_text(encoding="utf-8").split())
    # Unary plus drops the terms that do not occur.
    expected_counts = +Counter({term: source_text.count(term) for term in terms})
    boundaries = find_paragraph_boundaries(source_text)
    print(
        f"{len(source_text)} characters, {expected_counts.total()} occurrences,",
        f"{len(boundaries)} distinct paragraph boundaries",
    )

    with tempfile.TemporaryDirectory() as directory:
        lexicon_directory = Path(directory, "lexicon")
        run_command(arguments.binary, "init", lexicon_directory)
        for pdf_path in create_pdfs(paragraphs, Path(directory)):
            raw_texts = extract_texts(arguments.binary, lexicon_directory, pdf_path)
            for extractor, raw_text in raw_texts.items():
                text = normalize_text(raw_text)
                actual_counts = Counter({term: text.count(term) for term in expected_counts})
                lost_count = (expected_counts - actual_counts).total()
                join_count = sum(boundary in text for boundary in boundaries)
                print(f"{pdf_path.stem}, {extractor}: {lost_count} lost, {join_count} false joins")


if __name__ == "__main__":
    main()
