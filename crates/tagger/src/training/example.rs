//! Training examples: windows with their targets.

use lexsmith_corpus::AnnotatedText;
use lexsmith_lexicon::EntryId;

use super::lexicon_dropout::LexiconDropout;
use crate::heads::WindowTarget;
use crate::inference::Tagger;
use crate::preprocessing::WindowInput;

pub(super) struct TrainingExample {
    pub input: WindowInput,
    pub target: WindowTarget,
    /// The terms that the lexicon may have taken from this window's text alone.
    pub singleton_terms: Vec<EntryId>,
    /// The index of its shard. Epochs cycle through the shards, each of which has one variant of
    /// every text.
    pub shard_index: usize,
}

/// Converts texts to the examples of one model.
#[derive(Clone, Copy)]
pub(super) struct ExampleBuilder<'a> {
    pub tagger: &'a Tagger,
    pub lexicon_dropout: Option<&'a LexiconDropout>,
}

impl ExampleBuilder<'_> {
    /// Returns an example for each window of `annotated`, in shard 0. They have labels only if
    /// `includes_labels` is true.
    pub(super) fn build_examples(
        self,
        annotated: &AnnotatedText,
        includes_labels: bool,
    ) -> Vec<TrainingExample> {
        let Tagger {
            preprocessor, head, ..
        } = self.tagger;
        let encoded = preprocessor.encode_text(&annotated.text, &[]);
        let mut window_labels = includes_labels.then(|| {
            head.create_labels(&encoded, &annotated.entities)
                .into_iter()
        });
        let singleton_terms = match (self.lexicon_dropout, &preprocessor.lexicon) {
            (Some(dropout), Some(lexicon)) => dropout.find_singleton_terms(lexicon, annotated),
            _ => Vec::new(),
        };
        let build_example = |input| TrainingExample {
            input,
            target: WindowTarget {
                labels: window_labels.as_mut().and_then(Iterator::next),
                teacher_logits: None,
            },
            singleton_terms: singleton_terms.clone(),
            shard_index: 0,
        };
        encoded.inputs.into_iter().map(build_example).collect()
    }

    pub(super) fn count_windows(self, text: &str) -> usize {
        self.tagger
            .preprocessor
            .encode_text(text, &[])
            .windows
            .len()
    }
}
