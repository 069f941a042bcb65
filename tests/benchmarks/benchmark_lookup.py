"""Times `compile`, opening, `match` and `segment` against pyahocorasick and Python's jieba.

DATA contains the text in general/corpus.txt.xz and the terms in glossaries/*.txt. The large lexicon
adds concatenated pairs of those terms. lexsmith is timed as a whole process that reads one file and
writes another. The peers do the same inside this process, with their dictionaries already loaded.
Each cell has the wall time and the CPU time (user and system, all threads); on a busy machine only
the second is reliable. Long jobs run once, and the others report the minimum of --runs.
"""

import json
import logging
import lzma
import os
import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import ahocorasick
import jieba

from tests.benchmarks.arguments import (
    add_data_argument,
    add_sections_argument,
    add_work_directory_argument,
    create_parser,
)
from tests.benchmarks.markdown_table import print_header, print_row
from tests.benchmarks.timing import ProcessResult, Timing, time_call, time_process

LARGE_LEXICON_SIZE = 1_000_000
MAX_GENERATED_TERM_CHARS = 12


@dataclass
class LookupBenchmark:
    binary: Path
    work_directory: Path
    text_path: Path
    terms: list[str]
    thread_count: int
    run_count: int

    def run_lexsmith(self, *arguments: object, thread_count: int | None = None) -> ProcessResult:
        threads_option = f"--threads={thread_count or self.thread_count}"
        return time_process(self.binary, *arguments, threads_option, cwd=self.work_directory)

    def prepare_lexicon(self, name: str, terms: list[str]) -> str:
        """Creates a lexicon with a journal, as a user's has, and returns its compiled file."""
        compiled_path = f"{name}/build/lexicon.lex"
        if not (self.work_directory / compiled_path).exists():
            (self.work_directory / "terms.txt").write_text("\n".join(terms), encoding="utf-8")
            self.run_lexsmith("init", name)
            self.run_lexsmith("add", name, "terms.txt", "--as", "list", "--type", "PART")
            self.run_lexsmith("compile", name)
        return compiled_path

    def time_peer(self, process_line: Callable[[str], str]) -> Timing:
        """Times writing the result of `process_line` for each line of the text to a file."""

        def process_file() -> None:
            with (
                self.text_path.open(encoding="utf-8") as lines,
                (self.work_directory / "peer.out").open("w", encoding="utf-8") as output,
            ):
                output.writelines(process_line(line.rstrip("\n")) + "\n" for line in lines)

        _, timing = time_call(process_file)
        return timing

    def compare_command(self, command: str, timing_by_peer: dict[str, Timing]) -> None:
        """Times `command` on one thread and on all threads, and prints a row for each peer."""
        lexicon = self.prepare_lexicon("glossaries", self.terms)
        for thread_count in sorted({1, self.thread_count}):
            timing = get_min_timing(
                [
                    self.run_lexsmith(command, lexicon, self.text_path, thread_count=thread_count)
                    for _ in range(self.run_count)
                ]
            )
            for peer, peer_timing in timing_by_peer.items():
                wall_speedup = peer_timing.wall_seconds / timing.wall_seconds
                cpu_speedup = peer_timing.cpu_seconds / timing.cpu_seconds
                print_row(
                    f"`{command}`, threads: {thread_count}",
                    format_timing(timing),
                    peer,
                    format_timing(peer_timing),
                    f"{wall_speedup:.3g} / {cpu_speedup:.3g}",
                )


def get_min_timing(results: list[ProcessResult]) -> Timing:
    return Timing(
        min(result.wall_seconds for result in results),
        min(result.cpu_seconds for result in results),
    )


def format_timing(timing: Timing) -> str:
    return f"{timing.wall_seconds:.3g} / {timing.cpu_seconds:.3g}"


def measure_large_lexicon(benchmark: LookupBenchmark) -> None:
    terms, rng = dict.fromkeys(benchmark.terms), random.Random(1)
    while len(terms) < LARGE_LEXICON_SIZE:
        terms["".join(rng.choices(benchmark.terms, k=2))[:MAX_GENERATED_TERM_CHARS]] = None
    lexicon = benchmark.prepare_lexicon("million", list(terms))
    compile_timing = benchmark.run_lexsmith("compile", "million")
    print_row("`compile`, a million terms", format_timing(compile_timing), "", "", "")

    sentence_path = benchmark.work_directory / "sentence.txt"
    sentence_path.write_text("更换带式输送机的滚子链。\n", encoding="utf-8")
    run_count = 5 * benchmark.run_count
    results = [benchmark.run_lexsmith("match", lexicon, sentence_path) for _ in range(run_count)]
    open_seconds = get_min_timing(results).wall_seconds
    print_row("opening them and matching one line", f"{open_seconds:.2g}", "", "", "")


def measure_matching(benchmark: LookupBenchmark) -> None:
    automaton = ahocorasick.Automaton()
    for term in benchmark.terms:
        automaton.add_word(term, term)
    automaton.make_automaton()

    def format_record(text: str) -> str:
        entities = [
            {
                "start_offset": last_offset + 1 - len(term),
                "end_offset": last_offset + 1,
                "label": "PART",
                "text": term,
            }
            for last_offset, term in automaton.iter_long(text)
        ]
        return json.dumps({"text": text, "entities": entities}, ensure_ascii=False)

    lines = benchmark.text_path.read_text(encoding="utf-8").split("\n")
    full_timing = benchmark.time_peer(format_record)
    _, search_timing = time_call(lambda: [len(list(automaton.iter_long(line))) for line in lines])
    benchmark.compare_command(
        "match", {"pyahocorasick": full_timing, "pyahocorasick, the search alone": search_timing}
    )


def measure_segmentation(benchmark: LookupBenchmark) -> None:
    lexicon = benchmark.prepare_lexicon("glossaries", benchmark.terms)
    dictionary_path = benchmark.work_directory / "jieba.dict"
    benchmark.run_lexsmith("export", lexicon, "--format", "jieba", "--out", dictionary_path)
    jieba.setLogLevel(logging.WARNING)
    jieba.load_userdict(str(dictionary_path))
    timing = benchmark.time_peer(lambda text: "\t".join(jieba.cut(text)))
    benchmark.compare_command("segment", {"jieba": timing})


SECTIONS = {
    "million": measure_large_lexicon,
    "match": measure_matching,
    "segment": measure_segmentation,
}


def main() -> None:
    parser = create_parser(__doc__)
    add_data_argument(parser)
    add_work_directory_argument(parser, "benchmark-lookup")
    add_sections_argument(parser, SECTIONS)
    parser.add_argument("--threads", type=int, default=os.process_cpu_count())
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--stride", type=int, default=1, help="use one line in this many")
    arguments = parser.parse_args()

    corpus = lzma.decompress((arguments.data_directory / "general/corpus.txt.xz").read_bytes())
    text = b"".join(corpus.splitlines(keepends=True)[:: arguments.stride])
    arguments.work_directory.mkdir(parents=True, exist_ok=True)
    text_path = arguments.work_directory / "text.txt"
    text_path.write_bytes(text)
    glossary_paths = arguments.data_directory.glob("glossaries/*.txt")
    glossaries = (path.read_text(encoding="utf-8") for path in glossary_paths)
    terms = sorted({term for glossary in glossaries for term in glossary.split("\n") if term})

    benchmark = LookupBenchmark(
        binary=arguments.binary,
        work_directory=arguments.work_directory,
        text_path=text_path,
        terms=terms,
        thread_count=arguments.threads,
        run_count=arguments.runs,
    )
    print(f"{len(text.decode()):,} characters, {len(terms):,} terms\n")
    print_header("Job", "lexsmith, s", "Peer", "Peer, s", "Times as fast")
    for section in arguments.sections:
        SECTIONS[section](benchmark)


if __name__ == "__main__":
    main()
