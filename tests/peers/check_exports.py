"""Checks that jieba, spaCy and an XML parser load and apply the terms that lexsmith exports."""

import logging
from xml.etree import ElementTree

import jieba
import jieba.posseg
import spacy
from spacy.pipeline import EntityRuler

from tests.peers.export_fixture import ExportFixture, create_fixture_from_arguments

# jieba splits text at a space, `/` and `Φ` before it looks words up.
TERMS_SPLIT_BY_JIEBA = {"FANUC 0i", "I/O模块", "Φ50轴承"}
TBX_TERM_TAG = "{urn:iso:std:iso:30042:ed-2}term"


def check_jieba_export(fixture: ExportFixture) -> None:
    tokenizer = jieba.Tokenizer()
    tokenizer.load_userdict(str(fixture.export_lexicon("jieba")))
    terms = (record["term"] for record in fixture.records)
    split_terms = {term for term in terms if len(tokenizer.lcut(term)) > 1}
    assert split_terms == TERMS_SPLIT_BY_JIEBA, f"jieba splits {split_terms}"

    tagger = jieba.posseg.POSTokenizer(tokenizer)
    for record in fixture.records:
        words = tagger.lcut(record["term"])
        if len(words) == 1:
            expected_tag = record["type"].lower().replace("_", "")
            assert words[0].flag == expected_tag, f"expected the tag {expected_tag} on {words}"


def check_spacy_export(fixture: ExportFixture) -> None:
    # spaCy selects the pattern file's format by its extension.
    patterns_path = fixture.export_lexicon("spacy").rename(fixture.directory / "patterns.jsonl")
    for segmenter in ("char", "jieba"):
        pipeline = spacy.blank("zh", config={"nlp": {"tokenizer": {"segmenter": segmenter}}})
        ruler = pipeline.add_pipe("entity_ruler")
        assert isinstance(ruler, EntityRuler)
        ruler.from_disk(patterns_path)
        for record in fixture.records:
            term = record["term"]
            expected = [(term, record["type"], record["canonical"] or term)]
            actual = [(span.text, span.label_, span.id_) for span in pipeline(term).ents]
            assert actual == expected, f"segmenter {segmenter}: expected {expected}, got {actual}"


def check_tbx_export(fixture: ExportFixture) -> None:
    elements = ElementTree.parse(fixture.export_lexicon("tbx")).iter(TBX_TERM_TAG)
    expected = {record["term"] for record in fixture.records}
    assert {element.text for element in elements} == expected


def main() -> None:
    jieba.setLogLevel(logging.WARNING)
    with create_fixture_from_arguments(__doc__) as fixture:
        check_jieba_export(fixture)
        check_spacy_export(fixture)
        check_tbx_export(fixture)
    print(f"The jieba, spaCy and TBX exports of {len(fixture.records)} terms passed.")


if __name__ == "__main__":
    main()
