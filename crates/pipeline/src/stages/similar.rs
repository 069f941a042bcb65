//! The `similar` stage: finds the nearest neighbours of terms.

use std::collections::HashSet;

use lexsmith_lexicon::{EntryId, Lexicon, Status};
use lexsmith_task::{Message, TaskContext};
use lexsmith_text::to_key;
use serde::Serialize;

use crate::error::{Error, Result};
use crate::lexicon_source::LexiconSource;
use crate::report::{Report, start_stage};

/// The options of [`LexiconSource::find_similar_words`].
#[derive(Clone, Debug)]
pub struct SimilarOptions {
    /// Terms or frequent corpus words, whose vectors are averaged.
    pub queries: Vec<String>,
    /// The maximum number of neighbours.
    pub max_count: usize,
    /// Whether to omit the terms that have been accepted or rejected.
    pub exclude_decided: bool,
}

/// The result of [`LexiconSource::find_similar_words`].
#[derive(Clone, Debug, Serialize)]
pub struct SimilarWords {
    /// The neighbours, nearest first.
    pub words: Vec<SimilarWord>,
}

/// A neighbour of the queries.
#[derive(Clone, Debug, Serialize)]
pub struct SimilarWord {
    /// The term or plain word.
    pub word: String,
    /// The cosine similarity to the queries.
    pub cosine: f32,
    /// The label of a term; `None` for a plain word.
    pub label: Option<String>,
}

#[derive(Message)]
#[message(prefix = "pipeline-similar")]
enum SimilarWarning<'a> {
    ComposedVector { word: &'a str },
    RejectionsUnknown,
}

impl LexiconSource {
    /// Finds the words whose vectors are nearest to those of `options.queries`.
    ///
    /// # Errors
    ///
    /// If the lexicon has no vectors, or a query has none.
    pub fn find_similar_words(
        &self,
        options: &SimilarOptions,
        context: &TaskContext,
    ) -> Result<Report<SimilarWords>> {
        let context = &start_stage(context)?;
        let lexicon = self.load(context)?;
        if lexicon.dimension() == 0 {
            return Err(Error::NoVectors {
                path: self.path().to_owned(),
            });
        }
        let query_ids = options
            .queries
            .iter()
            .map(|word| self.find_query_entry(&lexicon, word, context));
        let query_ids = query_ids.collect::<Result<Vec<_>>>()?;
        let excluded_keys = options
            .exclude_decided
            .then(|| self.read_decided_keys(context));
        let excluded_keys = excluded_keys.transpose()?.unwrap_or_default();

        let neighbours = lexicon.find_neighbours(&query_ids, options.max_count, |entry| {
            !excluded_keys.contains(entry.key)
        })?;
        let words = neighbours.into_iter().map(|neighbour| {
            let entry = lexicon.get_entry(neighbour.entry_id);
            SimilarWord {
                word: entry.surface.to_owned(),
                cosine: neighbour.similarity,
                label: entry
                    .is_term
                    .then(|| lexicon.get_label(neighbour.entry_id).to_owned()),
            }
        });
        Ok(Report::new(
            SimilarWords {
                words: words.collect(),
            },
            context,
        ))
    }

    fn find_query_entry(
        &self,
        lexicon: &Lexicon,
        word: &str,
        context: &TaskContext,
    ) -> Result<EntryId> {
        let path = self.path().to_owned();
        let Some(entry_id) = lexicon.find_entry(&to_key(word)) else {
            return Err(Error::WordNotFound {
                word: word.to_owned(),
                path,
            });
        };
        if lexicon.get_vector(entry_id)?.is_none() {
            return Err(Error::WordHasNoVector {
                word: word.to_owned(),
                path,
            });
        }
        if lexicon.get_entry(entry_id).is_composed {
            context.warn(SimilarWarning::ComposedVector { word });
        }
        Ok(entry_id)
    }

    fn read_decided_keys(&self, context: &TaskContext) -> Result<HashSet<String>> {
        if self.as_project().is_none() {
            context.warn(SimilarWarning::RejectionsUnknown);
        }
        let decided_terms = self
            .read_terms()?
            .into_iter()
            .filter(|term| term.status != Status::Auto);
        Ok(decided_terms.map(|term| to_key(&term.term)).collect())
    }
}
