//! Reading and writing of `candidates.tsv`, which lists mined candidates in rank order.

use std::path::Path;

use lexsmith_corpus::write_atomically;
use lexsmith_lexicon::{Candidate, CandidateContext, sanitize_cell};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::error::Error;

const HEADER: &str = "term\tscore\tfrequency\tdocuments\texample\tfile\tline\t\
    example2\tfile2\tline2\tlonger\tshorter\tvariants\ttype\tconfidence\tsignals";
/// Separates the terms in one cell. No candidate contains it.
const TERM_SEPARATOR: &str = "|";

/// The columns of [`HEADER`], in order. Files from earlier releases lack the optional ones.
#[derive(Deserialize, Serialize)]
struct CandidateRow {
    term: String,
    score: f64,
    frequency: u64,
    documents: u64,
    example: String,
    file: Option<String>,
    line: Option<usize>,
    example2: Option<String>,
    file2: Option<String>,
    line2: Option<usize>,
    longer: Option<String>,
    shorter: Option<String>,
    variants: Option<String>,
    #[serde(rename = "type")]
    suggested_type: Option<String>,
    confidence: Option<f32>,
    #[serde(rename = "signals")]
    features: Option<String>,
}

impl From<&Candidate> for CandidateRow {
    fn from(candidate: &Candidate) -> Self {
        let [first, second] = [0, 1].map(|index| candidate.contexts.get(index));
        let join_terms = |terms: &[String]| Some(sanitize_cell(&terms.join(TERM_SEPARATOR)));
        let features: Vec<_> = candidate.features.iter().map(f32::to_string).collect();
        Self {
            term: sanitize_cell(&candidate.term),
            score: candidate.score,
            frequency: candidate.frequency,
            documents: candidate.document_count,
            example: first.map_or_default(|context| sanitize_cell(&context.text)),
            file: first.map(|context| sanitize_cell(&context.file)),
            line: first.map(|context| context.line),
            example2: second.map(|context| sanitize_cell(&context.text)),
            file2: second.map(|context| sanitize_cell(&context.file)),
            line2: second.map(|context| context.line),
            longer: join_terms(&candidate.longer_terms),
            shorter: join_terms(&candidate.shorter_terms),
            variants: join_terms(&candidate.variants),
            suggested_type: candidate.suggested_type.clone(),
            confidence: candidate.confidence,
            features: Some(features.join(" ")),
        }
    }
}

impl From<CandidateRow> for Candidate {
    fn from(row: CandidateRow) -> Self {
        let build_context = |text: Option<String>, file: Option<String>, line: Option<usize>| {
            Some(CandidateContext {
                text: text.filter(|text| !text.is_empty())?,
                file: file.unwrap_or_default(),
                line: line.unwrap_or_default(),
            })
        };
        let contexts = [
            build_context(Some(row.example), row.file, row.line),
            build_context(row.example2, row.file2, row.line2),
        ];
        let split_terms = |cell: Option<String>| {
            cell.map_or_default(|cell| cell.split(TERM_SEPARATOR).map(str::to_owned).collect())
        };
        let features = row.features.iter().flat_map(|cell| cell.split(' '));
        Self {
            term: row.term,
            score: row.score,
            frequency: row.frequency,
            document_count: row.documents,
            contexts: contexts.into_iter().flatten().collect(),
            longer_terms: split_terms(row.longer),
            shorter_terms: split_terms(row.shorter),
            variants: split_terms(row.variants),
            suggested_type: row.suggested_type,
            confidence: row.confidence,
            features: features.map_while(|value| value.parse().ok()).collect(),
        }
    }
}

pub(crate) fn write_candidates(path: &Path, candidates: &[Candidate]) -> Result<(), Error> {
    let rows: Vec<_> = candidates.par_iter().map(CandidateRow::from).collect();
    Ok(write_atomically(path, |writer| {
        // The serializer would omit the header of an empty list.
        writeln!(writer, "{HEADER}")?;
        let mut table_writer = csv::WriterBuilder::new()
            .delimiter(b'\t')
            .has_headers(false)
            .from_writer(writer);
        for row in &rows {
            table_writer.serialize(row)?;
        }
        table_writer.flush()
    })?)
}

pub(crate) fn read_candidates(path: &Path) -> Result<Vec<Candidate>, Error> {
    csv::ReaderBuilder::new()
        .delimiter(b'\t')
        .from_path(path)
        .and_then(|reader| {
            let rows = reader.into_deserialize::<CandidateRow>();
            rows.map(|row| row.map(Candidate::from)).collect()
        })
        .map_err(|source| Error::InvalidCandidates {
            path: path.to_owned(),
            source,
        })
}
