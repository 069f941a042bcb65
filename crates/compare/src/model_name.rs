//! The kinds of model that can be compared, and their names.

use lexsmith_task::Message;
use serde::{Serialize, Serializer};

/// An architecture from the result tables of the LEBERT and DdERT papers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Message)]
#[message(prefix = "compare-model")]
pub enum ModelKind {
    /// The longest matches of a lexicon's typed terms, without training.
    Lexicon,
    /// A BiLSTM with a softmax head.
    Bilstm,
    /// A BiLSTM with a CRF.
    BilstmCrf,
    /// BERT with a softmax head.
    Bert,
    /// BERT with a CRF.
    BertCrf,
    /// BERT with a BiLSTM and a CRF.
    BertBilstmCrf,
    /// BERT-CRF with the lexicon adapter: LEBERT with a general lexicon, DdERT with a domain's.
    Adapter,
}

impl ModelKind {
    /// All kinds, in the order of the report's rows.
    pub const ALL: [Self; 7] = [
        Self::Lexicon,
        Self::Bilstm,
        Self::BilstmCrf,
        Self::Bert,
        Self::BertCrf,
        Self::BertBilstmCrf,
        Self::Adapter,
    ];

    /// Returns the identifier that file names and `--models` use, such as `bert-crf`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Lexicon => "lexicon",
            Self::Bilstm => "bilstm",
            Self::BilstmCrf => "bilstm-crf",
            Self::Bert => "bert",
            Self::BertCrf => "bert-crf",
            Self::BertBilstmCrf => "bert-bilstm-crf",
            Self::Adapter => "adapter",
        }
    }

    pub(crate) fn requires_lexicon(self) -> bool {
        matches!(self, Self::Lexicon | Self::Adapter)
    }
}

/// Identifies a row of the report, such as `Adapter (hoist)`.
///
/// It displays and serializes as its English name, so that tables and JSON do not depend on the
/// locale.
#[derive(Clone, Debug, PartialEq, Eq, Message)]
#[message(code = "compare-model-name")]
pub struct ModelName {
    /// The architecture.
    pub kind: ModelKind,
    /// The name of the lexicon, if the model uses one.
    pub lexicon: Option<String>,
}

impl Serialize for ModelName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn model_names_serialize_in_english() {
        let names = ModelKind::ALL.map(|kind| ModelName {
            kind,
            lexicon: kind.requires_lexicon().then(|| "hoist".to_owned()),
        });
        let expected = json!([
            "Lexicon alone (hoist)",
            "BiLSTM",
            "BiLSTM-CRF",
            "BERT",
            "BERT-CRF",
            "BERT-BiLSTM-CRF",
            "Adapter (hoist)",
        ]);
        assert_eq!(json!(names), expected);
    }
}
