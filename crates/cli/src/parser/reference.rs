//! Generation of `docs/commands.md` from the command tree.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use clap::{Arg, Command};
use lexsmith_task::Language;

use crate::help::examples::find_examples;
use crate::parser::build_localized_command;

const HEADER: &str = "\
<!-- Generated from the command line's help: UPDATE_DOCS=1 cargo test --bin lexsmith -->

# Command reference

`lexsmith COMMAND --help` prints the same text, and `--lang zh` prints it in Chinese.
";

fn render_reference() -> String {
    let root = build_localized_command(Language::English);
    let mut page = HEADER.to_owned() + "\n## Global options\n";
    write_argument_table(
        &mut page,
        root.get_arguments()
            .filter(|argument| argument.is_global_set()),
    );
    write_subcommands(&mut page, &root, "lexsmith ");
    page
}

fn write_subcommands(page: &mut String, parent: &Command, parent_path: &str) {
    for command in parent
        .get_subcommands()
        .filter(|command| command.get_name() != "help")
    {
        let path = format!("{parent_path}{} ", command.get_name());
        if command.has_subcommands() {
            write_subcommands(page, command, &path);
            continue;
        }
        let (name, about) = (path.trim_end(), command.get_about().unwrap());
        let usage = command.clone().render_usage().to_string();
        let usage = usage.trim_prefix("Usage: ").replace("\n       ", "\n");
        write!(page, "\n## {name}\n\n{about}.\n\n```text\n{usage}\n```\n").unwrap();
        let is_own = |argument: &&Arg| !argument.is_global_set() && argument.get_id() != "help";
        write_argument_table(page, command.get_arguments().filter(is_own));
        let examples = Vec::from_iter(find_examples(&path)).join("\n");
        write!(page, "\n```sh\n{examples}\n```\n").unwrap();
    }
}

fn write_argument_table<'a>(page: &mut String, arguments: impl Iterator<Item = &'a Arg>) {
    page.push_str("\n| Argument | Description |\n|---|---|\n");
    for argument in arguments {
        let description = argument
            .get_help()
            .unwrap()
            .to_string()
            .replace("\n- ", "<br>");
        let [name, description] =
            [argument.to_string(), description].map(|cell| cell.replace('|', "\\|"));
        writeln!(page, "| `{name}` | {description} |").unwrap();
    }
}

#[test]
fn command_reference_is_up_to_date() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/commands.md");
    let expected = render_reference();
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, &expected).unwrap();
    }
    let is_current = fs::read_to_string(&path).unwrap() == expected;
    assert!(
        is_current,
        "docs/commands.md is stale; run this test with UPDATE_DOCS=1"
    );
}
