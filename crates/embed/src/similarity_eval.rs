//! Evaluation of vectors against human similarity scores for word pairs.

use std::path::Path;

use lexsmith_corpus::read_table;
use lexsmith_lexicon::{Vectors, compute_dot_product};
use lexsmith_text::to_key;
use serde::Serialize;

use crate::error::Error;

/// A word similarity benchmark, such as wordsim-240.
pub struct SimilarityDataset {
    pairs: Vec<ScoredPair>,
    header_rows: Vec<String>,
}

struct ScoredPair {
    keys: [String; 2],
    score: f64,
}

/// The rank correlation between a dataset's scores and the cosine similarities of its pairs.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct RankCorrelation {
    /// Spearman's rho, or `None` if too few pairs were evaluated or all their values are equal.
    pub rho: Option<f64>,
    /// The number of pairs in which both words have a vector. The others are excluded from `rho`.
    #[serde(rename = "known")]
    pub evaluated_pair_count: usize,
    /// The number of pairs in the dataset.
    #[serde(rename = "pairs")]
    pub pair_count: usize,
}

impl SimilarityDataset {
    /// Reads a table or a space-separated file, in which each row has two words and a score.
    ///
    /// Rows before the first pair of a sheet are [header rows](Self::header_rows), and rows that
    /// start with `#` are comments.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, has no pair, or has an invalid row after a pair.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let (mut pairs, mut header_rows) = (Vec::new(), Vec::new());
        for sheet in read_table(path, None)? {
            let sheet_start = pairs.len();
            let rows = sheet.rows.iter();
            for row in rows.filter(|row| !row.cells[0].starts_with('#')) {
                match parse_pair(&row.cells) {
                    Some(pair) => pairs.push(pair),
                    None if pairs.len() == sheet_start => header_rows.push(row.cells.join(" ")),
                    None => {
                        let (path, line) = (path.to_owned(), row.line);
                        return Err(Error::InvalidPair { path, line });
                    }
                }
            }
        }
        (!pairs.is_empty()).ok_or_else(|| Error::NoPairs { path: path.into() })?;
        Ok(Self { pairs, header_rows })
    }

    /// Returns the rows that were skipped as titles or headers. Show them to the user, because a
    /// first pair with a mistyped score is indistinguishable from a header.
    pub fn header_rows(&self) -> &[String] {
        &self.header_rows
    }

    /// Computes Spearman's rho between the scores and the cosine similarities in `vectors`.
    pub fn evaluate_vectors(&self, vectors: &Vectors) -> RankCorrelation {
        let (scores, cosines): (Vec<_>, Vec<_>) = self
            .pairs
            .iter()
            .filter_map(|pair| {
                let [left, right] = pair.keys.each_ref().map(|key| vectors.get_vector(key));
                Some((pair.score, f64::from(compute_dot_product(left?, right?))))
            })
            .unzip();
        let score_ranks = compute_centred_ranks(&scores);
        let cosine_ranks = compute_centred_ranks(&cosines);
        let variance_product =
            sum_products(&score_ranks, &score_ranks) * sum_products(&cosine_ranks, &cosine_ranks);
        let rho = sum_products(&score_ranks, &cosine_ranks) / variance_product.sqrt();
        RankCorrelation {
            rho: rho.is_finite().then_some(rho),
            evaluated_pair_count: scores.len(),
            pair_count: self.pairs.len(),
        }
    }
}

/// Parses the first number that follows two other fields, because a row may start with a row number
/// and end with the score of each annotator.
fn parse_pair(cells: &[String]) -> Option<ScoredPair> {
    let non_empty_cells = cells.iter().filter(|cell| !cell.trim().is_empty());
    let fields: Vec<String> = match Vec::from_iter(non_empty_cells)[..] {
        [line] => line.split_whitespace().map(to_key).collect(),
        ref cells => cells.iter().map(|cell| to_key(cell)).collect(),
    };
    fields.array_windows().find_map(|[left, right, score]| {
        let score: f64 = score.replace(',', ".").parse().ok()?;
        let keys = [left.clone(), right.clone()];
        score.is_finite().then_some(ScoredPair { keys, score })
    })
}

/// Returns, for each value, the number of smaller values minus the number of larger values. That is
/// an affine function of its rank, with ties at their mean rank.
fn compute_centred_ranks(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let compute_rank = |value: &f64| {
        let smaller_count = sorted.partition_point(|other| other < value);
        let larger_count = sorted.len() - sorted.partition_point(|other| other <= value);
        smaller_count as f64 - larger_count as f64
    };
    values.iter().map(compute_rank).collect()
}

fn sum_products(left: &[f64], right: &[f64]) -> f64 {
    let pairs = left.iter().zip(right);
    pairs.map(|(left, right)| left * right).sum()
}
