//! Candidates from an entity recognizer.

use std::assert_matches;

use lexsmith_lexicon::Status;
use lexsmith_mine::{Error, Reranker};
use lexsmith_task::{Cancelled, Message};
use lexsmith_text::{Entity, EntityRecognizer, Mention, Span};
use serde_json::json;

use crate::fixture::{MiningFixture, create_terms, list_terms};

/// Finds the first occurrence of each `(pattern, label, confidence)`. Fails if the list is empty.
pub struct StubRecognizer(pub &'static [(&'static str, &'static str, f32)]);

impl EntityRecognizer for StubRecognizer {
    type Error = Cancelled;

    fn find_mentions(&self, texts: &[&str]) -> Result<Vec<Vec<Mention>>, Self::Error> {
        if self.0.is_empty() {
            return Err(Cancelled);
        }
        let find_patterns = |text: &&str| {
            let mentions = self.0.iter().filter_map(|&(pattern, label, confidence)| {
                let start = text[..text.find(pattern)?].chars().count();
                let entity = Entity {
                    span: Span::new(start, start + pattern.chars().count()),
                    label: label.into(),
                };
                Some(Mention {
                    confidence: Some(confidence),
                    ..entity.into()
                })
            });
            mentions.collect()
        };
        Ok(texts.iter().map(find_patterns).collect())
    }
}

#[test]
fn mine_with_recognizer_ranks_confident_undecided_entities_first() {
    let mut fixture = MiningFixture::new(&[
        "正常。\n𠮷 班已交接。 +24V電源和罐耳损坏。\n罐耳、主轴、闸瓦、油泵、泵。",
    ]);
    fixture.terms = create_terms(Status::Accepted, "主轴")
        .chain(create_terms(Status::Rejected, "闸瓦"))
        .collect();
    let recognizer = StubRecognizer(&[
        ("+24V電源", "POWER", 0.99),
        ("罐耳", "PART", 0.9),
        ("主轴", "PART", 0.99),
        ("闸瓦", "PART", 0.99),
        ("油泵", "PART", 0.5),
        ("泵", "PART", 0.99),
    ]);
    let result = fixture
        .run_miner(|miner, context| miner.mine_with_recognizer(&recognizer, context))
        .unwrap();
    let entities: Vec<_> = result
        .candidates
        .iter()
        .take_while(|candidate| candidate.confidence.is_some())
        .map(|candidate| (candidate.term.as_str(), candidate.frequency))
        .collect();
    assert_eq!(entities, [("罐耳", 2), ("+24V電源", 1)]);
    assert_eq!(
        list_terms(&result)
            .iter()
            .filter(|&&term| term == "罐耳")
            .count(),
        1
    );
    assert!(
        result
            .candidates
            .is_sorted_by(|left, right| left.score >= right.score)
    );
    let expected_filters = json!([
        {"name": "min_confidence = 0.8", "removed": 1},
        {"name": "max_length = 16 (entities)", "removed": 0},
        {"name": "earlier decisions (entities)", "removed": 2},
    ]);
    assert_eq!(json!(result.filters.last_chunk::<3>()), expected_filters);

    let context = &result.candidates[1].contexts[0];
    assert_eq!(
        (context.text.as_str(), context.line),
        ("+24V電源和罐耳损坏。", 2)
    );
    let ranking = Reranker::new(&result.candidates).rank_candidates(&fixture.terms);
    assert_eq!(ranking.suggest_type("+24v电源"), Some("POWER"));
}

#[test]
fn mine_with_recognizer_propagates_recognizer_error() {
    let error = MiningFixture::new(&["罐耳损坏。"])
        .run_miner(|miner, context| miner.mine_with_recognizer(&StubRecognizer(&[]), context))
        .unwrap_err();
    assert_matches!(error, Error::Recognizer(_));
    assert_eq!(error.code(), Cancelled.code());
}
