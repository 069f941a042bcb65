"""Fits the miner's feature weights by logistic regression, and prints their held-out scores.

DATA contains substation/, coal/, faults/, assembly/ and glossaries/. No test split is read. Each
corpus is scored with weights that were fitted without its whole domain, and then with the weights
that were fitted on all corpora, which --write stores in the source tree. The features do not depend
on the weights, so any build that computes the same features can be used.
"""

import json
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from tests.benchmarks.arguments import REPOSITORY_ROOT, add_data_argument, create_parser
from tests.benchmarks.markdown_table import print_header, print_row
from tests.benchmarks.mining_fixture import (
    GoldCorpus,
    MiningFixture,
    load_benchmark_corpora,
    normalize_term,
    read_gold_terms,
)

WEIGHTS_PATH = REPOSITORY_ROOT / "crates/mine/src/phrases/weights.tsv"
# These are added to the fitted weights. Glossaries list few of a corpus's long terms and model
# numbers, which are the terms that experts otherwise collect manually.
WEIGHT_OFFSETS = {"long": 1.15, "code": 1.0}
# These are not fitted. The gold terms include few faults, no corpus here has a topic, and a weight
# for document frequency does not generalize, because document sizes differ between corpora.
FIXED_WEIGHTS = {"fault": 0.8, "topic": 2.5, "spread": 0.0}
INVERSE_REGULARIZATION = 0.03

type DoccanoRecord = dict[str, Any]
type FloatArray = NDArray[np.float64]


@dataclass
class CandidateSet:
    """The candidates of one corpus. `features` and `is_gold` have a row for each of `terms`."""

    corpus: GoldCorpus
    domain: str
    terms: list[str]
    features: FloatArray
    is_gold: NDArray[np.bool]

    def format_scores(self, weights: FloatArray) -> tuple[str, str]:
        """Returns P@500 and long@2000 of the ranking under `weights`."""
        order = np.argsort(-self.features @ weights, kind="stable")
        ranking = [self.terms[index] for index in order]
        precision = self.corpus.compute_precision(ranking)
        return f"{precision:.3f}", str(self.corpus.count_long_terms(ranking))


def read_train_and_dev_records(dataset_directory: Path) -> list[DoccanoRecord]:
    records: list[DoccanoRecord] = []
    for split in ("train", "dev"):
        with (dataset_directory / f"{split}.jsonl").open(encoding="utf-8") as lines:
            records += map(json.loads, lines)
    return records


def extract_entity_texts(record: DoccanoRecord) -> set[str]:
    entities = record.get("entities", [])
    spans = [(entity["start_offset"], entity["end_offset"]) for entity in entities]
    spans += [(start, end) for start, end, _ in record.get("label", [])]
    return {normalize_term(record["text"][start:end]) for start, end in spans}


def load_corpora(data_directory: Path, work_directory: Path) -> list[tuple[str, GoldCorpus]]:
    """Returns each corpus after the name of its domain."""
    corpora = list(zip(["power", "mining"], load_benchmark_corpora(data_directory), strict=True))
    faults = read_train_and_dev_records(data_directory / "faults")
    for domain, name, records in [
        ("car", "car faults", [record for record in faults if record["equipment"] == "car"]),
        ("power", "power faults", [record for record in faults if record["equipment"] == "power"]),
        ("machinery", "assembly", read_train_and_dev_records(data_directory / "assembly")),
    ]:
        glossary = read_gold_terms(data_directory / f"glossaries/{domain}.txt")
        gold_terms = glossary.union(*map(extract_entity_texts, records))
        path = work_directory / f"{name}.txt"
        path.write_text("\n".join(record["text"] for record in records), encoding="utf-8")
        corpora.append((domain, GoldCorpus(name, path, gold_terms)))
    return corpora


def mine_candidate_set(
    binary: Path, domain: str, corpus: GoldCorpus, feature_count: int, work_directory: Path
) -> CandidateSet:
    fixture = MiningFixture(
        binary, work_directory / corpus.name, corpus, "max_candidates = 1000000"
    )
    rows = fixture.mine_candidates()
    if corpus.name == "assembly":
        # Most of its labels are drawing numbers, which would bias the weight of codes upwards.
        rows = [row for row in rows if not re.search(r"[0-9A-Za-z]", row["term"])]
    rows.sort(key=lambda row: row["term"])
    terms = [row["term"] for row in rows]
    features = np.array([row["signals"].split()[:feature_count] for row in rows], dtype=float)
    return CandidateSet(corpus, domain, terms, features, np.array(list(map(corpus.is_gold, terms))))


def fit_weights(candidate_sets: list[CandidateSet], feature_names: list[str]) -> FloatArray:
    features = np.vstack([candidates.features for candidates in candidate_sets])
    features[:, [feature_names.index(name) for name in FIXED_WEIGHTS]] = 0
    deviations = features.std(axis=0) + 1e-6
    standardized_features = (features - features.mean(axis=0)) / deviations

    # An intercept for each corpus absorbs differences in the completeness of the gold terms.
    set_count = len(candidate_sets)
    row_counts = [len(candidates.terms) for candidates in candidate_sets]
    set_indices = np.repeat(np.arange(set_count), row_counts)
    intercept_features = 10 * np.eye(set_count)[set_indices]

    # A corpus's total weight grows sublinearly with its number of gold terms.
    gold_counts = [int(candidates.is_gold.sum()) for candidates in candidate_sets]
    set_weights = np.array([(1000 / max(gold_count, 1000)) ** 0.7 for gold_count in gold_counts])

    model = LogisticRegression(C=INVERSE_REGULARIZATION, solver="newton-cholesky")
    model.fit(
        np.hstack([standardized_features, intercept_features]),
        np.concatenate([candidates.is_gold for candidates in candidate_sets]),
        sample_weight=set_weights[set_indices],
    )
    fitted_weights: FloatArray = model.coef_[0][: len(feature_names)] / deviations
    offsets = np.array([(WEIGHT_OFFSETS | FIXED_WEIGHTS).get(name, 0) for name in feature_names])
    return np.round(fitted_weights + offsets, 3)


def main() -> None:
    parser = create_parser(__doc__)
    add_data_argument(parser)
    parser.add_argument("--write", action="store_true", help=f"replace {WEIGHTS_PATH.name}")
    arguments = parser.parse_args()

    feature_names = [line.split("\t")[0] for line in WEIGHTS_PATH.read_text().splitlines()]
    with tempfile.TemporaryDirectory() as directory:
        candidate_sets = [
            mine_candidate_set(
                arguments.binary, domain, corpus, len(feature_names), Path(directory)
            )
            for domain, corpus in load_corpora(arguments.data_directory, Path(directory))
        ]
    weights = fit_weights(candidate_sets, feature_names)

    print_header("Corpus", "Held out: P@500", "long@2000", "Fitted on all: P@500", "long@2000")
    for candidates in candidate_sets:
        other_domains = [other for other in candidate_sets if other.domain != candidates.domain]
        held_out_scores = candidates.format_scores(fit_weights(other_domains, feature_names))
        print_row(candidates.corpus.name, *held_out_scores, *candidates.format_scores(weights))
    if arguments.write:
        rows = zip(feature_names, weights, strict=True)
        WEIGHTS_PATH.write_text("".join(f"{name}\t{weight:.3f}\n" for name, weight in rows))


if __name__ == "__main__":
    main()
