//! Compilation of terms and vectors to the binary format.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use fst::raw::Fst;
use lexsmith_task::{Activity, TaskContext};
use lexsmith_text::to_key;
use memmap2::Mmap;
use rayon::prelude::*;

use crate::binary_format::{EntryRecord, StringRef, encode_file};
use crate::error::Error;
use crate::term::Term;
use crate::vectors::{Vectors, to_word2vec_token};

/// The units of progress: composing vectors, sorting entries, and encoding them.
const STEP_COUNT: u64 = 3;

/// An entry that has not been encoded yet.
struct PendingEntry<'a> {
    key: &'a str,
    surface: &'a str,
    entity_type: Option<&'a str>,
    canonical: Option<&'a str>,
    vector: Option<&'a [f32]>,
    flags: u32,
}

impl PendingEntry<'_> {
    fn is_term(&self) -> bool {
        self.flags & EntryRecord::TERM_FLAG != 0
    }
}

/// Compiles `terms` and the trained words of `vectors` to the bytes of a lexicon file.
///
/// Entries are sorted by key, so the bytes do not depend on the order of the input.
pub fn compile_lexicon<'a>(
    terms: impl Iterator<Item = &'a Term>,
    vectors: Option<&Vectors>,
    context: &TaskContext,
) -> Result<Mmap, Error> {
    let report_step = |step| context.report_progress(Activity::Compiling, step, STEP_COUNT);
    report_step(0)?;
    let keyed_terms: Vec<_> = terms
        .map(|term| (to_key(&term.term), term))
        .filter(|(key, _)| !key.is_empty())
        .collect();
    let keys = keyed_terms.iter().map(|(key, _)| key.as_str());
    let composed_vectors = vectors.map_or_default(|vectors| vectors.compose_vectors(keys));
    report_step(1)?;

    let mut entries = Vec::with_capacity(keyed_terms.len() + vectors.map_or(0, Vectors::len));
    entries.extend(keyed_terms.iter().map(|(key, term)| {
        let trained = vectors.and_then(|vectors| find_trained_vector(vectors, key, &term.term));
        let composed = composed_vectors.get(key.as_str());
        let composed = composed.filter(|_| trained.is_none());
        PendingEntry {
            key,
            surface: &term.term,
            entity_type: term.entity_type.as_deref(),
            canonical: term.canonical.as_deref(),
            vector: trained.or(composed.map(Vec::as_slice)),
            flags: EntryRecord::TERM_FLAG | composed.map_or(0, |_| EntryRecord::COMPOSED_FLAG),
        }
    }));
    let words = vectors.into_iter().flat_map(Vectors::iter_trained);
    entries.extend(words.map(|(key, surface, vector)| PendingEntry {
        key,
        surface,
        entity_type: None,
        canonical: None,
        vector: Some(vector),
        flags: 0,
    }));
    // The sort is stable, so deduplication keeps the first term with each key.
    entries.par_sort_by_key(|entry| entry.key);
    entries.dedup_by_key(|entry| entry.key);
    report_step(2)?;

    let bytes = encode_entries(&entries, vectors.map_or(0, Vectors::dimension))?;
    report_step(STEP_COUNT)?;
    Ok(bytes)
}

/// Looks up a term by `key`, then by its word2vec token, which differs if `surface` has spaces.
fn find_trained_vector<'a>(vectors: &'a Vectors, key: &str, surface: &str) -> Option<&'a [f32]> {
    vectors
        .get_trained_vector(key)
        .or_else(|| vectors.get_trained_vector(&to_key(&to_word2vec_token(surface))))
}

fn encode_entries(entries: &[PendingEntry<'_>], dimension: usize) -> Result<Mmap, Error> {
    let mut type_names = BTreeSet::new();
    type_names.extend(entries.iter().filter_map(|entry| entry.entity_type));
    let type_indices: BTreeMap<&str, u32> = type_names.iter().copied().zip(0..).collect();

    let mut strings = String::new();
    let mut push_string = |string: &str| {
        let start = strings.len() as u32;
        strings.push_str(string);
        let end = strings.len() as u32;
        StringRef { start, end }
    };
    let type_refs: Vec<StringRef> = type_names.into_iter().map(&mut push_string).collect();
    let mut records = Vec::with_capacity(entries.len());
    let mut vector_rows: Vec<&[u8]> = Vec::new();
    for entry in entries {
        let key = push_string(entry.key);
        let type_index = entry.entity_type.map(|name| type_indices[name]);
        let vector_row = entry.vector.map(|_| vector_rows.len() as u32);
        records.push(EntryRecord {
            key,
            surface: if entry.surface == entry.key {
                key
            } else {
                push_string(entry.surface)
            },
            canonical: push_string(entry.canonical.unwrap_or_default()),
            type_index: type_index.unwrap_or(EntryRecord::NO_INDEX),
            vector_row: vector_row.unwrap_or(EntryRecord::NO_INDEX),
            flags: entry.flags,
        });
        vector_rows.extend(entry.vector.map(bytemuck::cast_slice));
    }
    u32::try_from(strings.len()).map_err(|_| Error::StringsTooLarge)?;

    let has_plain_words = !entries.iter().all(PendingEntry::is_term);
    let (entry_index, term_index) = rayon::join(
        || build_index(entries, |_| true),
        || has_plain_words.then(|| build_index(entries, PendingEntry::is_term)),
    );
    let (entry_index, term_index) = (entry_index?, term_index.transpose()?);
    let sections: [&[&[u8]]; _] = [
        &[entry_index.as_bytes()],
        &[term_index.as_ref().unwrap_or(&entry_index).as_bytes()],
        &[bytemuck::cast_slice(&records)],
        &[bytemuck::cast_slice(&type_refs)],
        &[strings.as_bytes()],
        &vector_rows,
    ];
    encode_file(dimension as u32, sections).map_err(|source| Error::Compile { source })
}

/// Builds an FST from key to index, for the sorted `entries` that satisfy `predicate`.
fn build_index<'a>(
    entries: &[PendingEntry<'a>],
    predicate: impl Fn(&PendingEntry<'a>) -> bool,
) -> Result<Fst<Vec<u8>>, Error> {
    let entries = entries.iter().zip(0..);
    let pairs = entries.filter_map(|(entry, id)| predicate(entry).then_some((entry.key, id)));
    Fst::from_iter_map(pairs).map_err(|error| Error::Compile {
        source: io::Error::other(error),
    })
}
