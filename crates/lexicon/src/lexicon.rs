//! The compiled lexicon and its queries.

use std::convert::Infallible;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lexsmith_corpus::{IoResultExt, write_atomically};
use lexsmith_task::TaskContext;
use lexsmith_text::{Entity, EntityRecognizer, Mention, NORMALIZATION_VERSION, NormalizedText};
use memmap2::{Mmap, MmapMut};
use rayon::prelude::*;

use crate::binary_format::{EntryRecord, MappedFile, Section};
use crate::compiler::compile_lexicon;
use crate::entity_type::UNTYPED_LABEL;
use crate::entry::{EntryId, LexiconEntry};
use crate::error::{Error, FormatError};
use crate::matcher::{LexiconMatch, Matcher};
use crate::status::Status;
use crate::term::Term;
use crate::vectors::{Vectors, VectorsBuilder, WordFilter};

/// An immutable, thread-safe index of terms, entity types and word vectors.
///
/// The representation is the same whether it is mapped from a file or compiled in memory. A method
/// that takes an [`EntryId`] panics if the id is out of range.
pub struct Lexicon {
    /// The path in error messages. Empty for a lexicon that was compiled in memory.
    path: PathBuf,
    file: MappedFile,
    entity_types: Vec<String>,
    entry_matcher: Matcher,
    pub(crate) term_matcher: Arc<Matcher>,
}

impl Lexicon {
    /// Memory-maps the compiled file at `path`.
    ///
    /// A file with another normalization version is recompiled in memory from its surface forms,
    /// because its keys would not match.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is corrupted, or is not a lexicon in a supported format.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let bytes = map_file(path).map_read_error(path)?;
        let lexicon = Self::from_bytes(path.to_owned(), bytes)?;
        if lexicon.file.header().normalization_version == NORMALIZATION_VERSION {
            Ok(lexicon)
        } else {
            lexicon.recompile()
        }
    }

    /// Copies the compiled file at `path` into memory, so that it can be deleted while the lexicon
    /// is in use. Windows cannot delete a mapped file.
    ///
    /// # Errors
    ///
    /// As for [`open`](Self::open), or if the allocation fails.
    pub fn open_in_memory(path: &Path) -> Result<Self, Error> {
        let bytes = copy_to_anonymous_map(Self::open(path)?.file.as_bytes());
        Self::from_bytes(path.to_owned(), bytes.map_read_error(path)?)
    }

    /// Calls [`compile`](Self::compile) without progress reporting or cancellation.
    ///
    /// # Errors
    ///
    /// If the allocation fails, or the entries' strings exceed 4 GiB.
    pub fn build(terms: &[Term], vectors: Option<&Vectors>) -> Result<Self, Error> {
        Self::compile(terms, vectors, &TaskContext::default())
    }

    /// Compiles the `terms` whose status [is used](Status::is_used), and every word that has a
    /// trained vector in `vectors`. A term without one gets a vector composed from its substrings.
    ///
    /// # Errors
    ///
    /// If the allocation fails, the entries' strings exceed 4 GiB, or `context` is cancelled.
    pub fn compile(
        terms: &[Term],
        vectors: Option<&Vectors>,
        context: &TaskContext,
    ) -> Result<Self, Error> {
        let used_terms = terms.iter().filter(|term| term.status.is_used());
        let bytes = compile_lexicon(used_terms, vectors, context)?;
        Self::from_bytes(PathBuf::new(), bytes)
    }

    /// Writes the compiled file to `path` atomically.
    ///
    /// # Errors
    ///
    /// If [`verify`](Self::verify) fails, or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.verify()?;
        let bytes = self.file.as_bytes();
        write_atomically(path.as_ref(), |writer| writer.write_all(bytes))?;
        Ok(())
    }

    /// Verifies the checksums of all vectors, which are otherwise verified on first access.
    ///
    /// # Errors
    ///
    /// If the file is corrupted.
    pub fn verify(&self) -> Result<(), Error> {
        self.file
            .verify_all_blocks()
            .map_err(|reason| Error::from_format_error(&self.path, reason))
    }

    /// Returns the content hash, which is equal for lexicons with the same entries and vectors.
    pub fn fingerprint(&self) -> [u8; 32] {
        self.file.header().fingerprint
    }

    /// Returns the number of entries, including plain words.
    pub fn len(&self) -> usize {
        self.records().len()
    }

    /// Returns whether the lexicon has no entry.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Returns the number of entries that are terms.
    pub fn term_count(&self) -> usize {
        self.term_matcher.key_count()
    }

    /// Returns the dimension of the vectors, or 0 if there are none.
    pub fn dimension(&self) -> usize {
        self.file.header().dimension as usize
    }

    /// Returns the sorted names of the entity types that the terms have.
    pub fn entity_types(&self) -> &[String] {
        &self.entity_types
    }

    /// Returns whether any term has no entity type, and so has the label [`UNTYPED_LABEL`].
    pub fn has_untyped_terms(&self) -> bool {
        self.records().iter().any(|record| {
            record.has_flag(EntryRecord::TERM_FLAG) && record.type_index == EntryRecord::NO_INDEX
        })
    }

    /// Iterates over the ids of all entries.
    pub fn entry_ids(&self) -> impl ExactSizeIterator<Item = EntryId> + Clone + use<> {
        (0..self.len() as u32).map(EntryId)
    }

    /// Iterates over all entries, in key order.
    pub fn entries(&self) -> impl Iterator<Item = (EntryId, LexiconEntry<'_>)> + Clone {
        self.entry_ids().map(|id| (id, self.get_entry(id)))
    }

    /// Iterates over the entries that are terms, in key order.
    pub fn term_entries(&self) -> impl Iterator<Item = (EntryId, LexiconEntry<'_>)> + Clone {
        self.entries().filter(|(_, entry)| entry.is_term)
    }

    /// Returns the terms in key order, all with [`Status::Accepted`].
    pub fn to_terms(&self) -> Vec<Term> {
        let get_type_name = |index: usize| self.entity_types[index].clone();
        let terms = self.term_entries().map(|(_, entry)| Term {
            entity_type: entry.type_index.map(get_type_name),
            canonical: entry.canonical.map(str::to_owned),
            ..Term::new(entry.surface, Status::Accepted)
        });
        terms.collect()
    }

    /// Returns the id of the term or plain word with this [`key`](lexsmith_text::to_key).
    pub fn find_entry(&self, key: &str) -> Option<EntryId> {
        self.entry_matcher.find_key(key)
    }

    /// Returns the id of the term with this [`key`](lexsmith_text::to_key).
    pub fn find_term(&self, key: &str) -> Option<EntryId> {
        self.term_matcher.find_key(key)
    }

    /// Returns the entry with this `id`.
    pub fn get_entry(&self, id: EntryId) -> LexiconEntry<'_> {
        let record = self.get_record(id);
        let canonical = self.file.get_string(record.canonical);
        let type_index = record.type_index as usize;
        LexiconEntry {
            key: self.file.get_string(record.key),
            surface: self.file.get_string(record.surface),
            canonical: (!canonical.is_empty()).then_some(canonical),
            is_term: record.has_flag(EntryRecord::TERM_FLAG),
            type_index: (type_index < self.entity_types.len()).then_some(type_index),
            is_composed: record.has_flag(EntryRecord::COMPOSED_FLAG),
        }
    }

    /// Returns the entity type of the entry `id`, or [`UNTYPED_LABEL`] if it has none.
    pub fn get_label(&self, id: EntryId) -> &str {
        self.entity_types
            .get(self.get_record(id).type_index as usize)
            .map_or(UNTYPED_LABEL, String::as_str)
    }

    /// Returns the unit vector of the entry `id`, if it has one.
    ///
    /// # Errors
    ///
    /// If the block of the file that contains the vector is corrupted.
    pub fn get_vector(&self, id: EntryId) -> Result<Option<&[f32]>, Error> {
        let row = self.get_record(id).vector_row;
        (row != EntryRecord::NO_INDEX)
            .then(|| self.file.get_vector(row))
            .transpose()
            .map_err(|reason| Error::from_format_error(&self.path, reason))
    }

    /// Returns all occurrences of terms and plain words in `text`, including overlapping ones,
    /// sorted by span.
    pub fn match_entries(&self, text: &NormalizedText) -> Vec<LexiconMatch> {
        self.entry_matcher.find_all_matches(text)
    }

    /// Returns all occurrences of terms in `text`, including overlapping ones, sorted by span.
    pub fn match_all_terms(&self, text: &NormalizedText) -> Vec<LexiconMatch> {
        self.term_matcher.find_all_matches(text)
    }

    /// Returns the non-overlapping occurrences of terms in `text`, in text order. Of overlapping
    /// terms, the longest has priority, then the leftmost.
    pub fn match_longest_terms(&self, text: &NormalizedText) -> Vec<LexiconMatch> {
        self.term_matcher.find_longest_matches(text)
    }

    /// Converts `term_match` to a mention with a label, a canonical form, and offsets in the
    /// original of `text`.
    pub fn create_mention(&self, text: &NormalizedText, term_match: LexiconMatch) -> Mention {
        let LexiconMatch { span, entry_id } = term_match;
        Mention {
            entity: Entity {
                span: text.to_original(span),
                label: self.get_label(entry_id).to_owned(),
            },
            confidence: None,
            in_lexicon: true,
            canonical: Some(self.get_entry(entry_id).canonical_form().to_owned()),
        }
    }

    /// Copies the trained vectors of the entries whose surface form passes `filter`.
    pub(crate) fn extract_trained_vectors(
        &self,
        filter: WordFilter<'_>,
        context: &TaskContext,
    ) -> Result<Vectors, Error> {
        let mut builder = VectorsBuilder::new(self.dimension());
        for (id, entry) in self.entries() {
            context.check_cancelled()?;
            if !entry.is_composed
                && filter(entry.surface)
                && let Some(vector) = self.get_vector(id)?
            {
                builder.push(entry.surface, vector);
            }
        }
        Ok(builder.build())
    }

    fn from_bytes(path: PathBuf, bytes: Mmap) -> Result<Self, Error> {
        let to_error = |reason| Error::from_format_error(&path, reason);
        let file = MappedFile::from_bytes(bytes).map_err(to_error)?;
        let create_matcher = |section| {
            Matcher::new(file.share_section(section)).map_err(|_| to_error(FormatError::Corrupted))
        };
        let type_refs = file.get_section(Section::EntityTypes).iter();
        let type_names = type_refs.map(|&reference| file.get_string(reference).to_owned());
        Ok(Self {
            entry_matcher: create_matcher(Section::EntryIndex)?,
            term_matcher: Arc::new(create_matcher(Section::TermIndex)?),
            entity_types: type_names.collect(),
            file,
            path,
        })
    }

    /// Compiles the surface forms again, which gives them keys of the current normalization.
    fn recompile(&self) -> Result<Self, Error> {
        let context = TaskContext::default();
        let vectors = self.extract_trained_vectors(&|_| true, &context)?;
        let bytes = compile_lexicon(self.to_terms().iter(), Some(&vectors), &context)?;
        Self::from_bytes(self.path.clone(), bytes)
    }

    fn records(&self) -> &[EntryRecord] {
        self.file.get_section(Section::Records)
    }

    fn get_record(&self, id: EntryId) -> &EntryRecord {
        &self.records()[id.0 as usize]
    }
}

impl EntityRecognizer for Lexicon {
    type Error = Infallible;

    fn find_mentions(&self, texts: &[&str]) -> Result<Vec<Vec<Mention>>, Infallible> {
        let mentions = texts.par_iter().map(|&text| {
            let text = NormalizedText::new(text);
            self.match_longest_terms(&text)
                .into_iter()
                .map(|term_match| self.create_mention(&text, term_match))
                .collect()
        });
        Ok(mentions.collect())
    }
}

#[expect(unsafe_code, reason = "memory-maps a file")]
fn map_file(path: &Path) -> io::Result<Mmap> {
    // On Linux, `mmap` would report a directory as "no such device".
    (!path.is_dir()).ok_or(io::ErrorKind::IsADirectory)?;
    let file = File::open(path)?;
    // SAFETY: the map is read-only, and `Lexicon::save` replaces a file by renaming another over
    // it, so the mapped file is never modified.
    unsafe { Mmap::map(&file) }
}

fn copy_to_anonymous_map(bytes: &[u8]) -> io::Result<Mmap> {
    let mut map = MmapMut::map_anon(bytes.len())?;
    map.copy_from_slice(bytes);
    map.make_read_only()
}
