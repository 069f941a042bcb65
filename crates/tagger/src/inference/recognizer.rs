//! A tagger as an [`EntityRecognizer`].

use std::sync::Arc;

use lexsmith_task::TaskContext;
use lexsmith_text::{EntityRecognizer, Mention};

use super::tagger::Tagger;
use crate::error::{Error, Result};
use crate::preprocessing::LexiconOverride;

/// A tagger bound to a stack of lexicons, from [`Tagger::with_lexicons`].
#[derive(Clone, Copy)]
pub struct TaggerRecognizer<'a> {
    tagger: &'a Tagger,
    lexicons: &'a [Arc<LexiconOverride>],
}

impl Tagger {
    /// Returns an [`EntityRecognizer`] that calls [`tag`](Self::tag) with `lexicons`.
    pub fn with_lexicons<'a>(
        &'a self,
        lexicons: &'a [Arc<LexiconOverride>],
    ) -> TaggerRecognizer<'a> {
        TaggerRecognizer {
            tagger: self,
            lexicons,
        }
    }
}

impl EntityRecognizer for TaggerRecognizer<'_> {
    type Error = Error;

    fn find_mentions(&self, texts: &[&str]) -> Result<Vec<Vec<Mention>>> {
        // The caller checks for cancellation between calls.
        self.tagger
            .tag(texts, self.lexicons, &TaskContext::default())
    }
}
