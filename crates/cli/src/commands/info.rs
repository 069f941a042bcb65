//! `lexsmith info`

use std::io::{self, Write};
use std::path::PathBuf;

use lexsmith_pipeline::lexicon::{CorpusCoverage, LexiconSummary, StatusCounts};
use lexsmith_pipeline::{DescribeOptions, LexiconDescription, LexiconSource};
use lexsmith_task::{Language, Message};

use crate::arguments::{ColumnArgs, EncodingArgs};
use crate::console::Console;
use crate::error::Result;

/// The number of terms without a match that the report lists.
const MAX_LISTED_TERMS: usize = 8;

#[derive(clap::Args)]
pub struct InfoArgs {
    lexicon: PathBuf,
    #[arg(long, value_name = "PATH", num_args = 1..)]
    corpus: Vec<PathBuf>,
    #[command(flatten)]
    table: ColumnArgs,
    #[command(flatten)]
    decoding: EncodingArgs,
}

#[derive(Message)]
#[message(prefix = "cli-info")]
enum InfoLine<'a> {
    Terms {
        term_count: usize,
        alias_count: usize,
    },
    StatusHeader,
    AllTypes,
    NoVectors,
    Vectors {
        dimension: usize,
        trained: usize,
        composed: usize,
        missing: usize,
        plain_words: usize,
    },
    NoCoverage,
    Coverage,
    DocumentCoverage {
        covered: u64,
        total: u64,
    },
    CharacterCoverage {
        covered: u64,
        total: u64,
    },
    TermCoverage {
        covered: u64,
        total: u64,
    },
    Matches {
        counts: Vec<String>,
    },
    UnmatchedTerms {
        terms: &'a [String],
        omitted_count: usize,
    },
}

impl InfoArgs {
    pub fn execute(self, console: &Console) -> Result {
        let options = DescribeOptions {
            corpus: self.corpus,
            encoding: self.decoding.encoding,
            columns: self.table.columns,
        };
        let report = LexiconSource::open(&self.lexicon)?.describe(&options, console.context())?;
        let (LexiconDescription { summary, coverage }, language) =
            (&report.result, console.language());
        Ok(console.print_report(&report, |output| {
            write_summary(output, summary, language)?;
            match coverage {
                Some(coverage) => write_coverage(output, coverage, summary.term_count, language),
                None => writeln!(output, "{}", InfoLine::NoCoverage.render(language)),
            }
        })?)
    }
}

fn write_summary(
    output: &mut dyn Write,
    summary: &LexiconSummary,
    language: Language,
) -> io::Result<()> {
    let heading = InfoLine::Terms {
        term_count: summary.term_count,
        alias_count: summary.alias_count,
    };
    writeln!(output, "{}\n", heading.render(language))?;
    // The type is the last column, because a terminal draws Chinese characters at double width.
    writeln!(output, "{}", InfoLine::StatusHeader.render(language))?;
    let total_label = InfoLine::AllTypes.render(language);
    for (label, counts) in summary
        .status_counts_by_label
        .iter()
        .chain([(&total_label, &summary.status_counts)])
    {
        let StatusCounts {
            accepted,
            auto,
            conflict,
            rejected,
        } = counts;
        writeln!(
            output,
            "{accepted:8}{auto:10}{conflict:10}{rejected:10}  {label}"
        )?;
    }
    let vectors = summary
        .vector_counts
        .as_ref()
        .map_or(InfoLine::NoVectors, |counts| InfoLine::Vectors {
            dimension: counts.dimension,
            trained: counts.trained,
            composed: counts.composed,
            missing: counts.missing,
            plain_words: counts.plain_words,
        });
    writeln!(output, "\n{}", vectors.render(language))
}

fn write_coverage(
    output: &mut dyn Write,
    coverage: &CorpusCoverage,
    term_count: usize,
    language: Language,
) -> io::Result<()> {
    writeln!(output, "\n{}", InfoLine::Coverage.render(language))?;
    let mut write_ratio =
        |covered: u64, total: u64, create_line: fn(u64, u64) -> InfoLine<'static>| {
            let percent = 100.0 * covered as f64 / total.max(1) as f64;
            writeln!(
                output,
                "{percent:7.1}%  {}",
                create_line(covered, total).render(language)
            )
        };
    let unmatched = &coverage.unmatched_terms;
    let matched_term_count = term_count.saturating_sub(unmatched.len());
    write_ratio(
        coverage.matched_document_count,
        coverage.document_count,
        |covered, total| InfoLine::DocumentCoverage { covered, total },
    )?;
    write_ratio(
        coverage.matched_char_count,
        coverage.char_count,
        |covered, total| InfoLine::CharacterCoverage { covered, total },
    )?;
    write_ratio(
        matched_term_count as u64,
        term_count as u64,
        |covered, total| InfoLine::TermCoverage { covered, total },
    )?;

    if !coverage.match_counts.is_empty() {
        let counts = coverage
            .match_counts
            .iter()
            .map(|(label, count)| format!("{label} {count}"));
        writeln!(
            output,
            "{}",
            InfoLine::Matches {
                counts: counts.collect()
            }
            .render(language)
        )?;
    }
    if !unmatched.is_empty() {
        let (terms, omitted) = unmatched.split_at(unmatched.len().min(MAX_LISTED_TERMS));
        writeln!(
            output,
            "{}",
            InfoLine::UnmatchedTerms {
                terms,
                omitted_count: omitted.len()
            }
            .render(language)
        )?;
    }
    Ok(())
}
