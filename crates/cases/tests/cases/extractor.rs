//! The extractor's use of its entity recognizer and its task context.

use std::convert::Infallible;
use std::{assert_matches, fs};

use lexsmith_cases::{CaseExtractor, CasebookReader, Error, FaultCase};
use lexsmith_task::{Message, RangeError, TaskContext, check_range};
use lexsmith_text::{Entity, EntityRecognizer, Mention, Span};

use crate::fixture::{CUES, LEXICON, collect_names};

/// A mock tagger that labels the first two characters of each text.
struct PrefixRecognizer;

impl EntityRecognizer for PrefixRecognizer {
    type Error = Infallible;

    fn find_mentions(&self, texts: &[&str]) -> Result<Vec<Vec<Mention>>, Infallible> {
        let entity = Entity {
            span: Span::new(0, 2),
            label: "FLN".to_owned(),
        };
        let mention = Mention {
            confidence: Some(0.5),
            ..entity.into()
        };
        Ok(vec![vec![mention]; texts.len()])
    }
}

struct FailingRecognizer;

impl EntityRecognizer for FailingRecognizer {
    type Error = RangeError;

    fn find_mentions(&self, _texts: &[&str]) -> Result<Vec<Vec<Mention>>, RangeError> {
        Err(check_range("window", 0, 1..=2).unwrap_err())
    }
}

fn extract_with_recognizer(
    recognizer: &impl EntityRecognizer,
    context: &TaskContext,
) -> Result<Vec<FaultCase>, Error> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "故障现象：天 轮响，主轴也响。").unwrap();
    let mut reader = CasebookReader::open(Some(file.path()), None, None, &CUES).unwrap();
    let batch = reader.next().unwrap().unwrap();
    CaseExtractor::new(&CUES, &LEXICON, recognizer).extract_cases(&batch, context)
}

#[test]
fn extract_cases_uses_recognizer_instead_of_lexicon() {
    let cases = extract_with_recognizer(&PrefixRecognizer, &TaskContext::default()).unwrap();
    let positions = &cases[0].positions;
    assert_eq!(collect_names(positions), ["天轮"]);
    assert_eq!(positions[0].text, "天 轮");
    assert_eq!(positions[0].confidence, Some(0.5));
}

#[test]
fn extract_cases_keeps_code_of_recognizer_error() {
    let error = extract_with_recognizer(&FailingRecognizer, &TaskContext::default()).unwrap_err();
    assert_matches!(error, Error::Recognizer(_));
    assert_eq!(error.code(), "task-out-of-range");
}

#[test]
fn extract_cases_stops_when_cancelled() {
    let context = TaskContext::default();
    context.cancel();
    let result = extract_with_recognizer(&PrefixRecognizer, &context);
    assert_matches!(result, Err(Error::Cancelled(_)));
}
