//! One module per command, which converts its arguments to a stage's options and renders the report.

mod add;
mod cases;
mod compare;
mod compile;
mod completions;
mod diff;
mod embed;
mod eval;
mod export;
mod graph;
mod info;
mod init;
mod matching;
mod mine;
mod review;
mod run;
mod segment;
mod similar;
mod tag;
mod train;
mod undo;

use crate::console::Console;
use crate::error::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    Init(init::InitArgs),
    Mine(mine::MineArgs),
    Add(add::AddArgs),
    Review(review::ReviewArgs),
    Undo(undo::UndoArgs),
    Embed(embed::EmbedArgs),
    Compile(compile::CompileArgs),
    Run(run::RunArgs),
    Match(matching::MatchArgs),
    Segment(segment::SegmentArgs),
    Similar(similar::SimilarArgs),
    Export(export::ExportArgs),
    Info(info::InfoArgs),
    Diff(diff::DiffArgs),
    Train(Box<train::TrainArgs>),
    Tag(tag::TagArgs),
    Eval(eval::EvalArgs),
    Compare(Box<compare::CompareArgs>),
    Cases(cases::CasesArgs),
    Graph(graph::GraphArgs),
    Completions(completions::CompletionsArgs),
}

impl Command {
    /// Runs the command. `build_root_command` builds the command tree, for `completions`.
    pub fn execute(
        self,
        console: &Console,
        build_root_command: impl FnOnce() -> clap::Command,
    ) -> Result {
        match self {
            Self::Init(args) => args.execute(console),
            Self::Mine(args) => args.execute(console),
            Self::Add(args) => args.execute(console),
            Self::Review(args) => args.execute(console),
            Self::Undo(args) => args.execute(console),
            Self::Embed(args) => args.execute(console),
            Self::Compile(args) => args.execute(console),
            Self::Run(args) => args.execute(console),
            Self::Match(args) => args.execute(console),
            Self::Segment(args) => args.execute(console),
            Self::Similar(args) => args.execute(console),
            Self::Export(args) => args.execute(console),
            Self::Info(args) => args.execute(console),
            Self::Diff(args) => args.execute(console),
            Self::Train(args) => args.execute(console),
            Self::Tag(args) => args.execute(console),
            Self::Eval(args) => args.execute(console),
            Self::Compare(args) => args.execute(console),
            Self::Cases(args) => args.execute(console),
            Self::Graph(args) => args.execute(console),
            Self::Completions(args) => args.execute(build_root_command(), console),
        }
    }
}
