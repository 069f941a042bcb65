"""Prints Markdown tables one row at a time."""


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(*headings: str) -> None:
    print_row(*headings)
    print("|---" * len(headings) + "|")
