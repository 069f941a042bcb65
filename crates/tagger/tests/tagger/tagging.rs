//! Tagging with lexicon overrides, and the errors of opening a model.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{assert_matches, fs, thread};

use lexsmith_lexicon::{Lexicon, Status, Term};
use lexsmith_tagger::{Error, InferenceOptions, LexiconOverride, Tagger};
use lexsmith_task::{Message, TaskContext};
use lexsmith_text::EntityRecognizer;
use serde_json::{Value, json};

const TEXT: &str = "正常。齿轮断裂正常";

fn get_model_directory() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/formats/model-v1/bert")
}

fn open_tagger() -> Tagger {
    Tagger::open(get_model_directory(), InferenceOptions::default()).unwrap()
}

/// Prepares a lexicon in which 齿轮 has the form `canonical`.
fn create_override(tagger: &Tagger, canonical: &str) -> Arc<LexiconOverride> {
    let term = Term {
        entity_type: Some("FLN".into()),
        canonical: Some(canonical.into()),
        ..Term::new("齿轮", Status::Accepted)
    };
    let lexicon = Lexicon::build(&[term], None).unwrap();
    Arc::new(tagger.prepare_lexicon(lexicon).unwrap())
}

#[test]
fn tag_uses_lexicons_of_each_concurrent_call() {
    let tagger = &open_tagger();
    thread::scope(|scope| {
        for canonical in ["传动齿轮", "从动齿轮"] {
            scope.spawn(move || {
                let lexicons = [canonical, "其他齿轮"].map(|form| create_override(tagger, form));
                let mentions = tagger.tag(&[TEXT], &lexicons, &TaskContext::default());
                let mentions = mentions.unwrap();
                assert_eq!(mentions[0][0].canonical.as_deref(), Some(canonical));
                let recognizer = tagger.with_lexicons(&lexicons);
                assert_eq!(recognizer.find_mentions(&[TEXT]).unwrap(), mentions);
            });
        }
    });
}

#[test]
fn tag_rejects_lexicon_prepared_by_another_tagger() {
    let lexicons = [create_override(&open_tagger(), "传动齿轮")];
    let result = open_tagger().tag(&[TEXT], &lexicons, &TaskContext::default());
    assert_matches!(result, Err(Error::ForeignLexiconOverride));
}

#[test]
fn tag_fails_when_cancelled() {
    let context = TaskContext::default();
    context.cancel();
    let result = open_tagger().tag(&[TEXT], &[], &context);
    assert_matches!(result, Err(Error::Cancelled(_)));
}

#[test]
fn open_reports_each_invalid_config_value() {
    let directory = tempfile::tempdir().unwrap();
    let original = fs::read(get_model_directory().join("model.json")).unwrap();
    for (pointer, value, expected_code) in [
        ("/format", 99, "tagger-unsupported-format"),
        ("/normalisation", 99, "tagger-unsupported-normalization"),
        ("/encoder/width", 0, "tagger-model-config-zero-hidden-size"),
        (
            "/encoder/heads",
            7,
            "tagger-model-config-indivisible-hidden-size",
        ),
        (
            "/encoder/intermediate",
            0,
            "tagger-model-config-zero-intermediate-size",
        ),
        (
            "/window",
            4000,
            "tagger-model-config-window-exceeds-positions",
        ),
        ("/window", 2, "task-out-of-range"),
        (
            "/adapter/after",
            99,
            "tagger-model-config-adapter-layer-out-of-range",
        ),
        ("/types", 0, "tagger-corruption-invalid-json"),
    ] {
        let mut config: Value = serde_json::from_slice(&original).unwrap();
        *config.pointer_mut(pointer).unwrap() = json!(value);
        fs::write(directory.path().join("model.json"), config.to_string()).unwrap();
        let result = Tagger::open(directory.path(), InferenceOptions::default());
        let diagnostic = result.err().unwrap().to_diagnostic();
        assert!(diagnostic.contains_code(expected_code), "{diagnostic:?}");
    }
}
