//! Builds a lexicon from documents: `build_lexicon DOCUMENTS LEXICON_DIRECTORY`.

use lexsmith_pipeline::{InitOptions, MiningOptions, Project, RunOptions, TaskContext};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [documents, directory] = arguments.as_array().ok_or("expected two paths")?;
    let mut init_options = InitOptions::default();
    init_options.corpus.push(documents.into());
    let project = Project::create(directory, &init_options)?;
    let context = TaskContext::default();
    let mining_options = MiningOptions {
        accept_top: Some(500),
        ..MiningOptions::default()
    };
    project.mine(&mining_options, &context)?;
    let report = project.run(&RunOptions::default(), &context)?;
    println!("{}", serde_json::to_string_pretty(&report)?);
    Ok(())
}
