//! Completeness of the help, and validity of the commands in the help and the manual.

use std::fs;
use std::path::Path;

use clap::{Arg, Command};
use lexsmith_pipeline::text::is_han;
use lexsmith_task::Language;

use crate::help::examples::EXAMPLES;
use crate::parser::build_localized_command;

/// Returns the root command and all commands below it, except `help`.
fn list_commands(language: Language) -> Vec<Command> {
    let (mut pending, mut commands) = (vec![build_localized_command(language)], Vec::new());
    while let Some(command) = pending.pop() {
        pending.extend(
            command
                .get_subcommands()
                .filter(|child| child.get_name() != "help")
                .cloned(),
        );
        commands.push(command);
    }
    commands
}

fn assert_parses(line: &str) {
    let is_argument = |word: &&str| !["#", ">", "|", "&&"].contains(word);
    let words = line.split_whitespace().take_while(is_argument);
    if let Err(error) = build_localized_command(Language::English).try_get_matches_from(words) {
        assert!(!error.use_stderr(), "{line}\n{error}");
    }
}

#[test]
fn every_command_has_an_example_that_parses() {
    EXAMPLES.lines().for_each(assert_parses);
    for command in list_commands(Language::English) {
        let examples = command.get_after_help().unwrap().to_string();
        assert!(examples.contains("\n  lexsmith "), "{}", command.get_name());
    }
}

#[test]
fn chinese_help_describes_every_argument_and_has_no_english_label() {
    for mut command in list_commands(Language::Chinese) {
        let descriptions = command
            .get_arguments()
            .map(Arg::get_help)
            .chain([command.get_about()]);
        for description in descriptions {
            assert!(
                description.unwrap().to_string().contains(is_han),
                "{}",
                command.get_name()
            );
        }
        let help = format!("{}{}", command.render_help(), command.render_long_help());
        for label in [
            "Usage:",
            "Options:",
            "Arguments:",
            "Commands:",
            "[default",
            "[possible",
            "[alias",
            "Print ",
        ] {
            assert!(!help.contains(label), "{label} in\n{help}");
        }
    }
}

#[test]
fn every_command_in_the_manual_parses() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut directories = vec![root.join("docs")];
    let mut pages = vec![root.join("README.md"), root.join("README.zh.md")];
    while let Some(directory) = directories.pop() {
        for path in directory
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().path())
        {
            if path.is_dir() {
                directories.push(path);
            } else if path.extension() == Some("md".as_ref()) {
                pages.push(path);
            }
        }
    }
    for path in pages {
        let page = fs::read_to_string(path).unwrap().replace("\\\n", "");
        let code_blocks = page.split("```").skip(1).step_by(2);
        code_blocks
            .filter(|block| block.starts_with("sh"))
            .flat_map(str::lines)
            .filter(|line| line.starts_with("lexsmith "))
            .for_each(assert_parses);
    }
}
