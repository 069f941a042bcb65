//! `lexsmith similar`

use std::path::PathBuf;

use lexsmith_pipeline::{LexiconSource, SimilarOptions};

use crate::console::Console;
use crate::error::Result;

#[derive(clap::Args)]
pub struct SimilarArgs {
    lexicon: PathBuf,
    #[arg(required = true, value_name = "TERM")]
    terms: Vec<String>,
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,
    #[arg(long)]
    new: bool,
}

impl SimilarArgs {
    pub fn execute(self, console: &Console) -> Result {
        let options = SimilarOptions {
            queries: self.terms,
            max_count: self.top,
            exclude_decided: self.new,
        };
        let report =
            LexiconSource::open(&self.lexicon)?.find_similar_words(&options, console.context())?;
        // With `--json`, each word is a line of its own.
        for word in &report.result.words {
            let label = word.label.as_deref().unwrap_or_default();
            console.print_report(word, |output| {
                writeln!(output, "{}\t{:.3}\t{label}", word.word, word.cosine)
            })?;
        }
        Ok(())
    }
}
