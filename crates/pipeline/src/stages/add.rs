//! The `add` stage: imports terms from word lists and other files.

use std::path::PathBuf;

use lexsmith_lexicon::TermAssessment;
use lexsmith_task::{Activity, Message, TaskContext};
use lexsmith_termbase::{VoteResult, WordList, WordListOptions, report_store_warnings};
use serde::Serialize;

use crate::error::Result;
use crate::project::Project;
use crate::report::{Report, start_stage};

/// The number of terms between progress events.
const PROGRESS_INTERVAL: usize = 4096;

/// The options of [`Project::add_terms`].
#[derive(Clone, Debug, Default)]
pub struct AddOptions {
    /// Word lists, dictionaries, tables, TBX termbases or labelled data.
    pub files: Vec<PathBuf>,
    /// The format and the encoding of the files, if they must not be detected.
    pub file_options: WordListOptions,
    /// The entity type of terms for which the file gives none.
    pub default_type: Option<String>,
    /// Whether to report the changes without writing them.
    pub dry_run: bool,
}

/// The result of [`Project::add_terms`].
#[derive(Clone, Debug, Default, Serialize)]
pub struct AddSummary {
    /// The number of terms that were added or that gained a field.
    #[serde(rename = "added")]
    pub added_count: usize,
    /// The number of terms that were present already.
    #[serde(rename = "unchanged")]
    pub unchanged_count: usize,
    /// The revision that [`Project::undo`] reverts, if anything was written.
    pub revision: Option<u64>,
}

#[derive(Message)]
#[message(prefix = "pipeline-add")]
enum AddMessage {
    Finished {
        added_count: usize,
        unchanged_count: usize,
    },
    DryRunFinished {
        added_count: usize,
        unchanged_count: usize,
    },
    OverruledTerms {
        #[message(items)]
        terms: Vec<Self>,
    },
    OverruledTerm {
        term: String,
        current: TermAssessment,
        proposed: TermAssessment,
    },
}

impl Project {
    /// Adds the terms in `options.files` as one revision. Earlier decisions take precedence.
    ///
    /// # Errors
    ///
    /// If a file is invalid or the store cannot be written. No term is then added.
    pub fn add_terms(
        &self,
        options: &AddOptions,
        context: &TaskContext,
    ) -> Result<Report<AddSummary>> {
        let context = &start_stage(context)?;
        let entity_types = &self.config().types;
        let default_type =
            entity_types.resolve_name(options.default_type.as_deref().unwrap_or_default())?;
        let mut terms = Vec::new();
        for path in &options.files {
            terms.extend(WordList::read(path, &options.file_options, entity_types, context)?.terms);
        }

        let termbase = self.termbase();
        let mut store = if options.dry_run {
            termbase.open_dry_run()?
        } else {
            termbase.lock()?
        };
        let (mut added_count, mut unchanged_count, mut overruled) = (0, 0, Vec::new());
        let term_count = terms.len() as u64;
        for (index, mut term) in terms.into_iter().enumerate() {
            if index % PROGRESS_INTERVAL == 0 {
                context.report_progress(Activity::Importing, index as u64, term_count)?;
            }
            term.entity_type = term.entity_type.or_else(|| default_type.clone());
            match store.add_term(&term) {
                VoteResult::Recorded | VoteResult::Replaced => added_count += 1,
                VoteResult::Unchanged => unchanged_count += 1,
                VoteResult::Overruled => {
                    overruled.extend(store.get_term(&term.term).map(|current| {
                        AddMessage::OverruledTerm {
                            term: current.term.clone(),
                            current: current.to_assessment(),
                            proposed: term.to_assessment(),
                        }
                    }))
                }
            }
        }
        context.report_progress(Activity::Importing, term_count, term_count)?;
        report_store_warnings(store.warnings(), context);
        let revision = store.pending_revision().filter(|_| !options.dry_run);
        store.commit()?;

        context.info(if options.dry_run {
            AddMessage::DryRunFinished {
                added_count,
                unchanged_count,
            }
        } else {
            AddMessage::Finished {
                added_count,
                unchanged_count,
            }
        });
        context.warn(AddMessage::OverruledTerms { terms: overruled });
        Ok(Report::new(
            AddSummary {
                added_count,
                unchanged_count,
                revision,
            },
            context,
        ))
    }
}
