"""Times `lexsmith graph` against a script that sends Neo4j one statement for each relation.

SEEDS is the output of `lexsmith cases`. Only cases with a symptom, a cause, a step and a measure
are used. Each generated case combines one seed's symptom with another's diagnosis. A random
measurement is appended to every symptom and analysis, and to most steps, causes and measures, so
that each becomes a distinct node. --neo4j must be an empty, disposable server, with its password in
NEO4J_PASSWORD. Prints a Markdown table.
"""

import itertools
import json
import os
import random
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from neo4j import GraphDatabase

from tests.benchmarks.arguments import add_work_directory_argument, create_parser, parse_path
from tests.benchmarks.markdown_table import print_header, print_row
from tests.benchmarks.timing import time_process

type FaultCase = dict[str, Any]

EQUIPMENT_KEYS = ["systems", "machines", "positions"]
REQUIRED_KEYS = ["symptom", "causes", "locating", "measures"]
# The fraction of each list's items that occur in no other case.
UNIQUE_RATIO_BY_KEY = {
    "locating": 0.9,
    "causes": 0.6,
    "suspected_causes": 0.6,
    "measures": 0.6,
    "failed_measures": 0.6,
}
# Neo4j limits the size of an indexed value.
MAX_ANALYSIS_CHARS = 2000


def read_seed_cases(path: Path) -> list[FaultCase]:
    with path.open(encoding="utf-8") as lines:
        return [case for case in map(json.loads, lines) if all(case[key] for key in REQUIRED_KEYS)]


def generate_cases(seed_cases: list[FaultCase], case_count: int) -> Iterator[FaultCase]:
    rng = random.Random(1)

    def append_measurement(text: str) -> str:
        return f"{text}（{rng.randrange(10**7) / 1000}{rng.choice('VAΩ℃')}）"

    for line_number in range(1, case_count + 1):
        symptom_seed, diagnosis_seed = rng.choices(seed_cases, k=2)
        case = {
            **diagnosis_seed,
            **{key: symptom_seed[key] for key in ["title", "device", *EQUIPMENT_KEYS]},
            "symptom": append_measurement(symptom_seed["symptom"]),
            "analysis": append_measurement(diagnosis_seed["analysis"]),
            "number": str(line_number),
            "source": diagnosis_seed["source"] | {"line": line_number},
        }
        for key, unique_ratio in UNIQUE_RATIO_BY_KEY.items():
            case[key] = [
                item | {"canonical": append_measurement(item["text"])}
                if rng.random() < unique_ratio
                else item
                for item in diagnosis_seed[key]
            ]
        yield case


def list_node_names(case: FaultCase, key: str) -> list[str]:
    if key == "analysis":
        return [case[key][:MAX_ANALYSIS_CHARS]]
    return [item.get("canonical", item["text"]) for item in case[key]]


def time_peer_load(url: str, cases: list[FaultCase]) -> float:
    """Returns the seconds that a typical import script takes, once its labels are indexed."""
    credentials = ("neo4j", os.environ["NEO4J_PASSWORD"])
    keys = [*EQUIPMENT_KEYS, *UNIQUE_RATIO_BY_KEY, "analysis"]
    with GraphDatabase.driver(url, auth=credentials) as driver, driver.session() as session:
        for label in ["symptom", *keys]:
            session.run(f"CREATE INDEX IF NOT EXISTS FOR (n:{label}) ON n.name").consume()
        session.run("CALL db.awaitIndexes()").consume()
        start_time = time.perf_counter()
        for case, key in itertools.product(cases, keys):
            statement = (
                f"MERGE (s:symptom {{name: $symptom}}) MERGE (n:{key} {{name: $name}}) "
                f"MERGE (s)-[:{key}]->(n)"
            )
            for name in list_node_names(case, key):
                session.run(statement, symptom=case["symptom"], name=name).consume()
        return time.perf_counter() - start_time


def print_throughput(job: str, case_count: int, seconds: float) -> None:
    print_row(job, f"{case_count:,}", f"{seconds:.1f}", f"{case_count / seconds:,.0f}")


def main() -> None:
    parser = create_parser(__doc__)
    parser.add_argument("seeds_path", type=parse_path, metavar="SEEDS")
    add_work_directory_argument(parser, "benchmark-graph")
    parser.add_argument("--neo4j", metavar="URL")
    parser.add_argument("--cases", type=int, default=100_000)
    parser.add_argument("--peer-cases", type=int, default=500)
    arguments = parser.parse_args()

    seed_cases = read_seed_cases(arguments.seeds_path)
    arguments.work_directory.mkdir(parents=True, exist_ok=True)
    cases_path = arguments.work_directory / "cases.jsonl"
    with cases_path.open("w", encoding="utf-8") as file:
        for case in generate_cases(seed_cases, arguments.cases):
            print(json.dumps(case, ensure_ascii=False), file=file)

    print_header("Job", "Cases", "Seconds", "Cases a second")
    command = [arguments.binary, "graph", cases_path]
    result = time_process(*command, "--out", arguments.work_directory / "out")
    print_throughput("`--out`", arguments.cases, result.wall_seconds)
    if arguments.neo4j:
        for job in ("`--neo4j`", "`--neo4j` again"):
            result = time_process(*command, "--neo4j", arguments.neo4j)
            print_throughput(job, arguments.cases, result.wall_seconds)
        peer_cases = list(generate_cases(seed_cases, arguments.peer_cases))
        peer_seconds = time_peer_load(arguments.neo4j, peer_cases)
        print_throughput("Python, a statement a relation", len(peer_cases), peer_seconds)


if __name__ == "__main__":
    main()
