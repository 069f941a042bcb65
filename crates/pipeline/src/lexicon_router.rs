//! Selection of a lexicon for each record, by the value of one of its fields.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::PathBuf;

use lexsmith_corpus::{IoResultExt, Record};
use lexsmith_task::{Message, TaskContext};
use lexsmith_text::{Mention, to_key};

use crate::error::{Error, Result, RoutingError};
use crate::lexicon_source::LexiconSource;
use crate::model::TaggingModel;

/// How each record selects its lexicon.
#[derive(Clone, Debug)]
pub struct RoutingOptions {
    /// The JSON field or table column that holds the name of a lexicon.
    pub field: String,
    /// The directory whose subdirectories and `.lex` files are the lexicons.
    pub directory: PathBuf,
}

pub(crate) struct LexiconRouter<'a> {
    options: &'a RoutingOptions,
    /// The model whose lexicons have lower priority than the selected one, and tag unrouted records.
    base_model: &'a TaggingModel,
    /// The paths, keyed by normalized name. More than one path makes the name ambiguous.
    lexicon_paths: BTreeMap<String, Vec<PathBuf>>,
    /// Each lexicon is loaded when a record first selects it.
    models: BTreeMap<PathBuf, TaggingModel>,
    fallback_counts: BTreeMap<RoutingError, usize>,
}

#[derive(Message)]
#[message(prefix = "pipeline-routing")]
enum RoutingWarning<'a> {
    Fallbacks {
        #[message(items)]
        reasons: Vec<Self>,
    },
    FallbackCount {
        reason: &'a RoutingError,
        count: usize,
    },
}

impl<'a> LexiconRouter<'a> {
    pub fn open(options: &'a RoutingOptions, base_model: &'a TaggingModel) -> Result<Self> {
        let directory = &options.directory;
        let mut lexicon_paths = BTreeMap::<_, Vec<_>>::new();
        for entry in directory.read_dir().map_read_error(directory)? {
            let path = entry.map_read_error(directory)?.path();
            let name = match path.extension() {
                Some(extension) if extension.eq_ignore_ascii_case("lex") => path.file_stem(),
                _ => path.file_name().filter(|_| path.is_dir()),
            };
            if let Some(name) = name {
                lexicon_paths
                    .entry(to_key(&name.to_string_lossy()))
                    .or_default()
                    .push(path);
            }
        }
        Ok(Self {
            options,
            base_model,
            lexicon_paths,
            models: BTreeMap::new(),
            fallback_counts: BTreeMap::new(),
        })
    }

    /// Returns the entities of each record, tagged with the lexicon that it selects.
    pub fn tag_records(
        &mut self,
        records: &[Record],
        context: &TaskContext,
    ) -> Result<Vec<Vec<Mention>>> {
        let mut indices_by_path = BTreeMap::<_, Vec<_>>::new();
        for (index, record) in records.iter().enumerate() {
            indices_by_path
                .entry(self.select_lexicon(record)?)
                .or_default()
                .push(index);
        }
        let mut mentions = vec![Vec::new(); records.len()];
        for (path, indices) in indices_by_path {
            let model = match path.map(|path| self.models.entry(path)) {
                None => self.base_model,
                Some(Entry::Occupied(entry)) => entry.into_mut(),
                Some(Entry::Vacant(entry)) => {
                    let source = LexiconSource::open(entry.key())?;
                    entry.insert(self.base_model.stack_lexicon(&source, context)?)
                }
            };
            let texts: Vec<_> = indices.iter().map(|&index| &records[index].text).collect();
            for (&index, record_mentions) in indices.iter().zip(model.tag(&texts, context)?) {
                mentions[index] = record_mentions;
            }
        }
        Ok(mentions)
    }

    /// Warns of the records that were tagged with the fallback lexicons alone.
    pub fn report_fallbacks(&self, context: &TaskContext) {
        let reasons = self
            .fallback_counts
            .iter()
            .map(|(reason, &count)| RoutingWarning::FallbackCount { reason, count });
        context.warn(RoutingWarning::Fallbacks {
            reasons: reasons.collect(),
        });
    }

    /// Returns the path of the lexicon that `record` names, or `None` for the fallback.
    fn select_lexicon(&mut self, record: &Record) -> Result<Option<PathBuf>> {
        let (field, line) = (self.options.field.clone(), record.line);
        let reason = match record.get_field(&field) {
            None => RoutingError::MissingField {
                field,
                fields: record.field_names().map(|name| name.to_string()).collect(),
            },
            Some(name) => match self.lexicon_paths.get(&to_key(&name)).map(Vec::as_slice) {
                Some([path]) => return Ok(Some(path.clone())),
                Some([first, second, ..]) => {
                    return Err(Error::AmbiguousLexiconName {
                        line,
                        name,
                        paths: [first.clone(), second.clone()],
                    });
                }
                _ => RoutingError::UnknownName { field, name },
            },
        };
        if self.base_model.lexicons().is_empty() {
            let (directory, names) = (
                self.options.directory.clone(),
                self.lexicon_paths.keys().cloned().collect(),
            );
            return Err(Error::UnroutedRecord {
                line,
                reason: Box::new(reason),
                directory,
                names,
            });
        }
        *self.fallback_counts.entry(reason).or_default() += 1;
        Ok(None)
    }
}
