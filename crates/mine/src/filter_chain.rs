//! Candidate filters, and the count of what each removes.

use lexsmith_task::Message;
use serde::{Serialize, Serializer};

/// A criterion that removes words or phrases. `value` is the setting that the variant is named for.
///
/// It serializes as a language-independent name, such as `top_words = 50`.
#[derive(Clone, Copy, Debug, PartialEq, Message)]
#[message(prefix = "mine-filter")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum CandidateFilter {
    /// Removes phrases that are too rare.
    MinCount { value: usize },
    /// Removes phrases that are too long.
    MaxLength { value: usize },
    /// Removes phrases that are stop words.
    StopWords,
    /// Removes phrases that are already accepted or rejected.
    Decisions,
    /// Removes phrases that start or end inside an out-of-vocabulary word.
    MaxNesting { value: f64 },
    /// Removes phrases that are rare in the topic's paragraphs.
    Topic,
    /// Removes the phrases with the lowest scores.
    MaxCandidates { value: usize },
    /// Removes stop words and numbers, in the TF-IDF method.
    StopWordsAndNumbers,
    /// Removes words whose TF-IDF is not among the highest of any document.
    TopWords { value: usize },
    /// Removes words that are too rare in each document that selected them.
    MinFrequency { value: f64 },
    /// Removes words that are already rejected, in the TF-IDF method.
    Rejections,
    /// Removes entities that have no confident mention.
    MinConfidence { value: f64 },
    /// Removes entities that are too long.
    EntityMaxLength { value: usize },
    /// Removes entities that are already accepted or rejected.
    EntityDecisions,
}

/// A filter, and its effect in one mining run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Message)]
#[message(code = "mine-removed-by-filter")]
pub struct FilterStats {
    /// The filter.
    #[serde(rename = "name")]
    pub filter: CandidateFilter,
    /// The number of distinct words or phrases that it removed.
    #[serde(rename = "removed")]
    pub removed_count: usize,
}

impl Serialize for CandidateFilter {
    // These names are part of the JSON output, so they must not follow edits to the catalog.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let name = match self {
            Self::MinCount { value } => format_args!("min_count = {}", *value),
            Self::MaxLength { value } => format_args!("max_length = {}", *value),
            Self::StopWords => format_args!("stop words"),
            Self::Decisions => format_args!("earlier decisions"),
            Self::MaxNesting { value } => format_args!("max_nesting = {}", *value),
            Self::Topic => format_args!("the topic"),
            Self::MaxCandidates { value } => format_args!("max_candidates = {}", *value),
            Self::StopWordsAndNumbers => format_args!("stop words and numbers"),
            Self::TopWords { value } => format_args!("top_words = {}", *value),
            Self::MinFrequency { value } => format_args!("min_frequency = {}", *value),
            Self::Rejections => format_args!("earlier rejections"),
            Self::MinConfidence { value } => format_args!("min_confidence = {}", *value),
            Self::EntityMaxLength { value } => format_args!("max_length = {} (entities)", *value),
            Self::EntityDecisions => format_args!("earlier decisions (entities)"),
        };
        serializer.collect_str(&name)
    }
}

/// An item that a [`FilterChain`] can trace by its normalized text.
pub(crate) trait KeyedItem {
    fn key(&self) -> &str;
}

/// Applies filters and records their effects. It can also trace which filter removes one key.
#[derive(Default)]
pub(crate) struct FilterChain {
    stats: Vec<FilterStats>,
    traced_key: Option<String>,
    removing_filter: Option<CandidateFilter>,
}

impl FilterChain {
    pub fn with_traced_key(key: String) -> Self {
        Self {
            traced_key: Some(key),
            ..Self::default()
        }
    }

    /// Returns the last filter that removed an item with the traced key.
    pub fn removing_filter(&self) -> Option<CandidateFilter> {
        self.removing_filter
    }

    pub fn into_stats(self) -> Vec<FilterStats> {
        self.stats
    }

    /// Records a `filter` that the caller has already applied.
    pub fn record_filter(&mut self, filter: CandidateFilter, removed_count: usize) {
        self.stats.push(FilterStats {
            filter,
            removed_count,
        });
    }

    /// Retains the `items` that satisfy `predicate`, which is called in order, and records the
    /// removals under `filter`.
    pub fn apply_filter<Item: KeyedItem>(
        &mut self,
        filter: CandidateFilter,
        items: &mut Vec<Item>,
        mut predicate: impl FnMut(&Item) -> bool,
    ) {
        let initial_count = items.len();
        items.retain(|item| {
            let is_retained = predicate(item);
            if !is_retained && self.traced_key.as_deref() == Some(item.key()) {
                self.removing_filter = Some(filter);
            }
            is_retained
        });
        self.record_filter(filter, initial_count - items.len());
    }
}
