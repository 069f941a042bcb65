"""Checks that gensim loads the word vectors that lexsmith exports. Runs in .venv-gensim."""

import numpy as np
from gensim.models import KeyedVectors

from tests.peers.export_fixture import EDGE_CASE_TERMS, ExportFixture, create_fixture_from_arguments

WORDS = [*EDGE_CASE_TERMS, "天轮", "今天"]
DIMENSION = 8


def check_word2vec_exports(fixture: ExportFixture) -> None:
    expected = np.random.default_rng(1).normal(size=(len(WORDS), DIMENSION))
    expected /= np.linalg.norm(expected, axis=1, keepdims=True)
    lines = (" ".join([word, *map(str, row)]) for word, row in zip(WORDS, expected, strict=True))
    input_path = fixture.directory / "input.vec"
    input_path.write_text("\n".join(lines), encoding="utf-8")
    fixture.run_lexsmith("compile", fixture.directory, "--vectors", input_path)

    for format_name, is_binary in (("word2vec", False), ("word2vec-binary", True)):
        path = fixture.export_lexicon(format_name)
        vectors = KeyedVectors.load_word2vec_format(path, binary=is_binary)
        actual = vectors[[word.replace(" ", "_") for word in WORDS]]
        np.testing.assert_allclose(actual, expected, atol=1e-6)


def main() -> None:
    with create_fixture_from_arguments(__doc__) as fixture:
        check_word2vec_exports(fixture)
    print(f"The word2vec exports of {len(WORDS)} vectors passed.")


if __name__ == "__main__":
    main()
