//! Validation of `MineConfig`.

use lexsmith_mine::{MineConfig, MiningMethod};
use lexsmith_task::Message;
use serde_json::{Value, json};

fn parse_config(settings: Value) -> MineConfig {
    serde_json::from_value(settings).unwrap()
}

#[test]
fn validate_accepts_defaults() {
    assert_eq!(parse_config(json!({})).validate(), Ok(()));
}

#[test]
fn validate_names_out_of_range_setting() {
    for (setting, value) in [
        ("min_count", json!(0)),
        ("max_candidates", json!(0)),
        ("top_words", json!(0)),
        ("max_length", json!(1)),
        ("max_length", json!(33)),
        ("max_nesting", json!(1.5)),
        ("min_confidence", json!(-0.5)),
        ("min_frequency", json!(1.5)),
    ] {
        let error = parse_config(json!({ setting: value }))
            .validate()
            .unwrap_err();
        let diagnostic = json!(error.to_diagnostic());
        assert_eq!(
            diagnostic["arguments"]["setting"],
            format!("mine.{setting}")
        );
    }
}

#[test]
fn has_unused_tfidf_settings_depends_on_method() {
    assert!(!MineConfig::default().has_unused_tfidf_settings());
    let mut config = parse_config(json!({ "top_words": 5 }));
    assert!(config.has_unused_tfidf_settings());
    config.method = MiningMethod::Tfidf;
    assert!(!config.has_unused_tfidf_settings());
}
