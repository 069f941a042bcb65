//! `lexsmith mine`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use lexsmith_pipeline::mine::{ExclusionReason, MiningMethod, RankExplanation, TermExplanation};
use lexsmith_pipeline::{MiningOptions, Project};
use lexsmith_task::{Language, Message};

use crate::arguments::{ColumnArgs, InferenceArgs};
use crate::console::Console;
use crate::error::Result;
use crate::value_parsers::create_enum_parser;

/// The smallest absolute contribution to a score that an explanation lists.
const MIN_LISTED_POINTS: f32 = 0.05;

#[derive(clap::Args)]
pub struct MineArgs {
    #[arg(value_name = "DIR")]
    directory: PathBuf,
    #[command(flatten)]
    table: ColumnArgs,
    #[arg(
        long,
        ignore_case = true,
        value_parser = create_enum_parser([
            ("phrases", MiningMethod::Phrases),
            ("tfidf", MiningMethod::Tfidf),
        ])
    )]
    method: Option<MiningMethod>,
    #[arg(long, value_name = "WORD", num_args = 1..)]
    topic: Vec<String>,
    #[arg(long, value_name = "N")]
    accept_top: Option<usize>,
    #[arg(long, value_name = "TERM", conflicts_with_all = ["accept_top", "model"])]
    explain: Option<String>,
    #[arg(long, help_heading = "model")]
    model: Option<PathBuf>,
    #[command(flatten, next_help_heading = "model")]
    inference: InferenceArgs,
}

#[derive(Message)]
#[message(prefix = "cli-mine")]
enum MineMessage<'a> {
    NextStep {
        directory: &'a Path,
    },
    Excluded {
        term: &'a str,
        reason: &'a ExclusionReason,
    },
    Ranked {
        term: &'a str,
        rank: usize,
        candidate_count: usize,
        score: f64,
        frequency: u64,
        document_count: u64,
    },
    LongerTerms {
        terms: &'a [String],
    },
    ShorterTerms {
        terms: &'a [String],
    },
    Variants {
        terms: &'a [String],
    },
    SuggestedType {
        name: &'a str,
    },
    TfidfScore,
    Contributions,
}

impl MineArgs {
    pub fn execute(self, console: &Console) -> Result {
        let project = Project::open(&self.directory)?.with_columns(&self.table.columns);
        let options = MiningOptions {
            method: self.method,
            topic: self.topic,
            accept_top: self.accept_top,
            model_directory: self.model,
            inference: self.inference.into(),
        };
        if let Some(term) = &self.explain {
            let (report, language) = (
                project.explain_term(term, &options, console.context())?,
                console.language(),
            );
            return Ok(
                console.print_report(&report, |output| match &report.result {
                    TermExplanation::Ranked(explanation) => {
                        write_rank_explanation(output, explanation, language)
                    }
                    TermExplanation::Excluded { term, reason } => writeln!(
                        output,
                        "{}",
                        MineMessage::Excluded { term, reason }.render(language)
                    ),
                })?,
            );
        }
        let report = project.mine(&options, console.context())?;
        if !report.result.candidates.is_empty() {
            console.context().info(MineMessage::NextStep {
                directory: &self.directory,
            });
        }
        Ok(console.print_json_report(&report)?)
    }
}

fn write_rank_explanation(
    output: &mut dyn Write,
    explanation: &RankExplanation,
    language: Language,
) -> io::Result<()> {
    let candidate = &explanation.candidate;
    let heading = MineMessage::Ranked {
        term: &candidate.term,
        rank: explanation.rank,
        candidate_count: explanation.candidate_count,
        score: candidate.score,
        frequency: candidate.frequency,
        document_count: candidate.document_count,
    };
    writeln!(output, "{}", heading.render(language))?;
    for context in &candidate.contexts {
        writeln!(
            output,
            "  {}:{}: {}",
            context.file, context.line, context.text
        )?;
    }
    let related_terms = [
        &candidate.longer_terms,
        &candidate.shorter_terms,
        &candidate.variants,
    ];
    let [longer, shorter, variants] =
        related_terms.map(|terms| Some(terms).filter(|terms| !terms.is_empty()));
    let details = [
        longer.map(|terms| MineMessage::LongerTerms { terms }),
        shorter.map(|terms| MineMessage::ShorterTerms { terms }),
        variants.map(|terms| MineMessage::Variants { terms }),
        candidate
            .suggested_type
            .as_ref()
            .map(|name| MineMessage::SuggestedType { name }),
        Some(if explanation.contributions.is_empty() {
            MineMessage::TfidfScore
        } else {
            MineMessage::Contributions
        }),
    ];
    for detail in details.iter().flatten() {
        writeln!(output, "{}", detail.render(language))?;
    }
    for (group, points) in explanation.sum_points_by_group() {
        if points.abs() >= MIN_LISTED_POINTS {
            writeln!(output, "  {points:+.2}  {}", group.render(language))?;
        }
    }
    Ok(())
}
