"""The corpora on which the miner is fitted and measured, and a lexicon directory to mine them."""

import csv
import json
import subprocess
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

MIN_LONG_TERM_CHARS = 5
PRECISION_CUTOFF = 500
LONG_TERM_CUTOFF = 2000


def normalize_term(term: str) -> str:
    return unicodedata.normalize("NFKC", term).strip().lower()


def read_gold_terms(path: Path) -> set[str]:
    return {normalize_term(line) for line in path.read_text(encoding="utf-8-sig").splitlines()}


@dataclass
class GoldCorpus:
    """A corpus, and the normalized terms that a miner should find in it."""

    name: str
    path: Path
    gold_terms: set[str]

    def is_gold(self, term: str) -> bool:
        return normalize_term(term) in self.gold_terms

    def compute_precision(self, ranking: list[str]) -> float:
        """Returns the fraction of gold terms among the first `PRECISION_CUTOFF` of `ranking`."""
        return sum(map(self.is_gold, ranking[:PRECISION_CUTOFF])) / PRECISION_CUTOFF

    def count_long_terms(self, ranking: list[str]) -> int:
        """Counts the long gold terms among the first `LONG_TERM_CUTOFF` of `ranking`."""
        terms = ranking[:LONG_TERM_CUTOFF]
        return sum(len(term) >= MIN_LONG_TERM_CHARS and self.is_gold(term) for term in terms)


def load_benchmark_corpora(data_directory: Path) -> list[GoldCorpus]:
    return [
        GoldCorpus(
            name,
            data_directory / name / corpus_path,
            read_gold_terms(data_directory / name / "terms.txt"),
        )
        for name, corpus_path in (("substation", "corpus.txt"), ("coal", "documents"))
    ]


class MiningFixture:
    """A new lexicon in `directory` for `corpus`. `mine_config` is the TOML under `[mine]`."""

    def __init__(
        self, binary: Path, directory: Path, corpus: GoldCorpus, mine_config: str = ""
    ) -> None:
        self.command = [str(binary), "mine", str(directory)]
        self.directory = directory
        self.corpus = corpus
        directory.mkdir(parents=True)
        config = f"corpus = [{json.dumps(str(corpus.path.resolve()))}]\n[mine]\n{mine_config}\n"
        (directory / "lexicon.toml").write_text(config, encoding="utf-8")

    def write_decisions(self, terms: Iterable[str]) -> None:
        """Replaces terms.tsv with `terms`, accepting the gold terms and rejecting the others."""
        rows = "".join(
            f"{term}\t{'accepted' if self.corpus.is_gold(term) else 'rejected'}\n" for term in terms
        )
        (self.directory / "terms.tsv").write_text(f"term\tstatus\n{rows}", encoding="utf-8")

    def mine_candidates(self) -> list[dict[str, str]]:
        """Runs `lexsmith mine`, and returns the rows of candidates.tsv."""
        subprocess.run(self.command, check=True, capture_output=True)
        with (self.directory / "build/candidates.tsv").open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file, delimiter="\t"))

    def mine_ranking(self) -> list[str]:
        return [candidate["term"] for candidate in self.mine_candidates()]
