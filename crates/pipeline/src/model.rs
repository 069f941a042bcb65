//! A trained tagger together with the lexicons that override its own.

use std::path::Path;
use std::sync::Arc;

use lexsmith_lexicon::VectorAlignment;
use lexsmith_tagger::{InferenceOptions, LexiconOverride, Tagger, TaggerRecognizer};
use lexsmith_task::{Message, TaskContext};
use lexsmith_text::Mention;

use crate::error::Result;
use crate::lexicon_source::LexiconSource;

/// A trained tagger and a stack of lexicons. Clones share the weights, so one is cheap to make for
/// each lexicon.
#[derive(Clone)]
pub struct TaggingModel {
    tagger: Arc<Tagger>,
    /// Highest priority first. If empty, the tagger uses the lexicon that it was trained with.
    lexicons: Vec<Arc<LexiconOverride>>,
}

#[derive(Message)]
#[message(prefix = "pipeline-override")]
enum OverrideMessage<'a> {
    NoTerms {
        path: &'a Path,
    },
    SameSpace {
        path: &'a Path,
    },
    Aligned {
        path: &'a Path,
        accuracy: f64,
    },
    Unaligned {
        path: &'a Path,
    },
    UnknownTypes {
        path: &'a Path,
        #[message(items)]
        types: Vec<String>,
    },
    TypeConflicts {
        path: &'a Path,
        #[message(items)]
        terms: Vec<String>,
    },
}

impl TaggingModel {
    /// Opens the model in `directory`, with the lexicon that it was trained with.
    ///
    /// # Errors
    ///
    /// If the directory is not a valid model, or the device is unavailable.
    pub fn open(directory: impl AsRef<Path>, options: InferenceOptions) -> Result<Self> {
        let tagger = Arc::new(Tagger::open(directory.as_ref(), options)?);
        Ok(Self {
            tagger,
            lexicons: Vec::new(),
        })
    }

    /// Returns this model with `source` on top of its stack, where it decides the type of each
    /// term that it has. The first lexicon to be stacked replaces the model's own.
    ///
    /// # Errors
    ///
    /// If the lexicon cannot be loaded, or the model has no lexicon adapter.
    pub fn stack_lexicon(&self, source: &LexiconSource, context: &TaskContext) -> Result<Self> {
        let (lexicon, path) = (source.load(context)?, source.path());
        let has_vectors = lexicon.dimension() > 0;
        if lexicon.term_count() == 0 {
            context.warn(OverrideMessage::NoTerms { path });
        }
        let lexicon = self.tagger.prepare_lexicon(lexicon)?;
        match lexicon.alignment() {
            VectorAlignment::Identical => context.info(OverrideMessage::SameSpace { path }),
            VectorAlignment::Rotated {
                retrieval_accuracy, ..
            } => {
                context.info(OverrideMessage::Aligned {
                    path,
                    accuracy: (*retrieval_accuracy).into(),
                });
            }
            VectorAlignment::Unrelated if has_vectors => {
                context.warn(OverrideMessage::Unaligned { path })
            }
            VectorAlignment::Unrelated => {}
        }
        let types = lexicon.unknown_types().map(str::to_owned).collect();
        context.warn(OverrideMessage::UnknownTypes { path, types });
        let conflicts = self
            .lexicons
            .iter()
            .flat_map(|lower| lexicon.find_type_conflicts(lower));
        context.warn(OverrideMessage::TypeConflicts {
            path,
            terms: conflicts.map(|term| term.to_string()).collect(),
        });
        Ok(Self {
            tagger: Arc::clone(&self.tagger),
            lexicons: [&[Arc::new(lexicon)], self.lexicons.as_slice()].concat(),
        })
    }

    /// Returns the entities of each of `texts`.
    ///
    /// # Errors
    ///
    /// If inference fails or is cancelled.
    pub fn tag(
        &self,
        texts: &[impl AsRef<str> + Sync],
        context: &TaskContext,
    ) -> Result<Vec<Vec<Mention>>> {
        Ok(self.tagger.tag(texts, &self.lexicons, context)?)
    }

    /// Returns the underlying tagger.
    pub fn tagger(&self) -> &Tagger {
        &self.tagger
    }

    pub(crate) fn lexicons(&self) -> &[Arc<LexiconOverride>] {
        &self.lexicons
    }

    pub(crate) fn as_recognizer(&self) -> TaggerRecognizer<'_> {
        self.tagger.with_lexicons(&self.lexicons)
    }
}
