//! The tiny BERT and the lexicon that unit tests share.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lexsmith_corpus::AnnotatedText;
use lexsmith_lexicon::{Lexicon, Status, Term, VectorsBuilder};
use lexsmith_task::TaskContext;
use lexsmith_text::{Entity, Span};
use proptest::test_runner::{Config, RngSeed};
use serde::Deserialize;

use crate::config::{AdapterConfig, ModelConfig};
use crate::preprocessing::Preprocessor;
use crate::pretrained::PretrainedEncoder;
use crate::weights::TensorStore;

pub(crate) fn get_fixture_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../tests/peers/fixture")
        .join(name)
}

pub(crate) fn create_proptest_config() -> Config {
    Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// The contents of `data.json`.
#[derive(Deserialize)]
pub(crate) struct FixtureData {
    /// Each text with its tag sequence.
    pub texts: Vec<(String, Vec<usize>)>,
    /// Each word with its type and vector. The type is `None` for a plain word, and empty for an
    /// untyped term.
    pub words: Vec<(String, Option<String>, Vec<f32>)>,
}

impl FixtureData {
    pub(crate) fn build_lexicon(&self) -> Lexicon {
        let (mut vectors, mut terms) = (VectorsBuilder::new(self.words[0].2.len()), Vec::new());
        for (word, entity_type, vector) in &self.words {
            vectors.push(word, vector);
            terms.extend(entity_type.as_ref().map(|name| create_term(word, name)));
        }
        Lexicon::build(&terms, Some(&vectors.build())).unwrap()
    }
}

pub(crate) fn read_fixture_data() -> FixtureData {
    serde_json::from_slice(&fs::read(get_fixture_path("data.json")).unwrap()).unwrap()
}

fn create_term(word: &str, entity_type: &str) -> Term {
    Term {
        entity_type: (!entity_type.is_empty()).then(|| entity_type.to_owned()),
        ..Term::new(word, Status::Accepted)
    }
}

/// Builds a lexicon without vectors from pairs of a term and its type.
pub(crate) fn build_lexicon(terms: &[(&str, &str)]) -> Lexicon {
    let terms: Vec<_> = terms
        .iter()
        .map(|(word, entity_type)| create_term(word, entity_type))
        .collect();
    Lexicon::build(&terms, None).unwrap()
}

pub(crate) fn annotate_text(text: &str, spans: &[(usize, usize, &str)]) -> AnnotatedText {
    let create_entity = |&(start, end, label): &(usize, usize, &str)| Entity {
        span: Span::new(start, end),
        label: label.into(),
    };
    AnnotatedText {
        text: text.into(),
        entities: spans.iter().map(create_entity).collect(),
    }
}

pub(crate) fn open_tiny_bert() -> PretrainedEncoder {
    let directory = get_fixture_path("bert");
    PretrainedEncoder::open(directory.to_str().unwrap(), &TaskContext::default()).unwrap()
}

/// Returns the preprocessor and the pretrained weights of the tiny BERT with an adapter.
pub(crate) fn create_tiny_model(
    lexicon: Lexicon,
    is_paper_variant: bool,
) -> (Preprocessor, TensorStore) {
    let bert = open_tiny_bert();
    let adapter = AdapterConfig {
        depth: 1,
        vector_dimension: lexicon.dimension(),
        type_count: lexicon.entity_types().len(),
        is_paper_variant,
    };
    let preprocessor = Preprocessor {
        config: ModelConfig {
            adapter: Some(adapter),
            ..ModelConfig::new(bert.config, vec!["FCE".into(), "FLN".into()])
        },
        vocabulary: bert.vocabulary,
        lexicon: Some(Arc::new(lexicon)),
    };
    (preprocessor, bert.weights)
}
