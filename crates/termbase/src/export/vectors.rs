//! The vector formats: word2vec, finalfusion and the Embedding Projector.

use std::io::{self, Write};

use lexsmith_lexicon::{Lexicon, LexiconEntry, Term, VectorsBuilder, to_word2vec_token};
use lexsmith_task::TaskContext;
use lexsmith_text::to_key;
use rustc_hash::FxHashSet;

use super::report::{ExportWarning, WriteSummary};
use crate::error::Error;
use crate::progress::track_writing;

/// The words to export, with their vectors.
#[derive(Default)]
pub(super) struct VectorTable<'a> {
    rows: Vec<VectorRow<'a>>,
    /// The selected terms that have no vector.
    pub missing_terms: Vec<String>,
}

struct VectorRow<'a> {
    entry: LexiconEntry<'a>,
    /// `None` for a plain word.
    label: Option<&'a str>,
    vector: &'a [f32],
}

impl<'a> VectorTable<'a> {
    /// Looks up the vectors of `terms` in `lexicon`, followed by those of all plain words if
    /// `includes_plain_words`.
    pub fn new(
        lexicon: &'a Lexicon,
        terms: &[Term],
        includes_plain_words: bool,
    ) -> Result<Self, Error> {
        let term_ids = terms
            .iter()
            .filter_map(|term| lexicon.find_entry(&to_key(&term.term)));
        let plain_word_ids = lexicon
            .entry_ids()
            .filter(|&entry_id| includes_plain_words && !lexicon.get_entry(entry_id).is_term);
        let mut table = Self::default();
        for entry_id in term_ids.chain(plain_word_ids) {
            let entry = lexicon.get_entry(entry_id);
            match lexicon.get_vector(entry_id)? {
                Some(vector) => table.rows.push(VectorRow {
                    entry,
                    label: entry.is_term.then(|| lexicon.get_label(entry_id)),
                    vector,
                }),
                None => table.missing_terms.push(entry.surface.to_owned()),
            }
        }
        Ok(table)
    }

    fn dimension(&self) -> usize {
        self.rows.first().map_or(0, |row| row.vector.len())
    }

    pub fn write_word2vec_text(
        &self,
        writer: &mut dyn Write,
        context: &TaskContext,
    ) -> io::Result<WriteSummary> {
        let write_vector = |writer: &mut dyn Write, vector: &_| write_values(writer, vector, ' ');
        self.write_word2vec(writer, write_vector, context)
    }

    pub fn write_word2vec_binary(
        &self,
        writer: &mut dyn Write,
        context: &TaskContext,
    ) -> io::Result<WriteSummary> {
        let write_vector = |writer: &mut dyn Write, vector: &[f32]| {
            writer.write_all(bytemuck::cast_slice(vector))?;
            writer.write_all(b"\n")
        };
        self.write_word2vec(writer, write_vector, context)
    }

    /// Writes either word2vec format. A space ends a word in both, so it is replaced with `_`, as
    /// in the phrases of word2vec itself.
    fn write_word2vec(
        &self,
        writer: &mut dyn Write,
        write_vector: impl Fn(&mut dyn Write, &[f32]) -> io::Result<()>,
        context: &TaskContext,
    ) -> io::Result<WriteSummary> {
        let mut seen_tokens = FxHashSet::default();
        let mut token_rows = Vec::new();
        let [mut duplicates, mut phrases, mut composed] = <[Vec<String>; 3]>::default();
        for VectorRow { entry, vector, .. } in &self.rows {
            let token = to_word2vec_token(entry.surface);
            if !seen_tokens.insert(token.clone()) {
                duplicates.push(entry.surface.to_owned());
                continue;
            }
            if token != entry.surface {
                phrases.push(entry.surface.to_owned());
            }
            if entry.is_composed {
                composed.push(entry.surface.to_owned());
            }
            token_rows.push((token, vector));
        }
        writeln!(writer, "{} {}", token_rows.len(), self.dimension())?;
        for row in track_writing(&token_rows, context) {
            let (token, vector) = row?;
            write!(writer, "{token} ")?;
            write_vector(writer, vector)?;
        }
        let warnings = [
            ExportWarning::DuplicateToken { terms: duplicates },
            ExportWarning::ReplacedSpace { terms: phrases },
            ExportWarning::ComposedVector { terms: composed },
        ];
        Ok(WriteSummary::new(token_rows.len(), warnings))
    }

    pub fn write_finalfusion(
        &self,
        writer: &mut dyn Write,
        context: &TaskContext,
    ) -> io::Result<WriteSummary> {
        let mut builder = VectorsBuilder::new(self.dimension());
        for row in track_writing(&self.rows, context) {
            let VectorRow { entry, vector, .. } = row?;
            builder.push_row(entry.surface, vector, entry.is_composed);
        }
        builder.build().write_finalfusion(writer)?;
        Ok(WriteSummary::new(self.rows.len(), []))
    }

    pub fn write_projector_vectors(
        &self,
        writer: &mut dyn Write,
        context: &TaskContext,
    ) -> io::Result<WriteSummary> {
        for row in track_writing(&self.rows, context) {
            write_values(writer, row?.vector, '\t')?;
        }
        Ok(WriteSummary::new(self.rows.len(), []))
    }

    /// Writes one row per vector, with the columns that label and colour its point.
    pub fn write_projector_metadata(&self, writer: &mut dyn Write) -> io::Result<()> {
        writeln!(writer, "word\ttype\tvector")?;
        for VectorRow { entry, label, .. } in &self.rows {
            let word = entry.surface.replace(char::is_control, " ");
            let label = label.unwrap_or("(not a term)");
            let origin = if entry.is_composed {
                "composed"
            } else {
                "trained"
            };
            writeln!(writer, "{word}\t{label}\t{origin}")?;
        }
        Ok(())
    }
}

/// Writes `vector` as one line, with enough digits for each value to round-trip.
fn write_values(writer: &mut dyn Write, vector: &[f32], separator: char) -> io::Result<()> {
    for (index, value) in vector.iter().enumerate() {
        let is_last = index + 1 == vector.len();
        write!(writer, "{value}{}", if is_last { '\n' } else { separator })?;
    }
    Ok(())
}
