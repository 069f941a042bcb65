//! Command-line help, rendered from the catalog.
//!
//! | Text | Code in `help.ftl` |
//! |---|---|
//! | a command | `help-lexsmith-review-export` |
//! | its argument `top` | `help-lexsmith-review-export-arg-top`, or else the shared `help-arg-top` |
//! | the value `crf` of the argument `head` | `help-value-head-crf` |
//! | a heading | `help-heading-` and the key that `help_heading` gives |

pub mod examples;

use clap::{Arg, Command};
use lexsmith_task::{Language, Message, look_up_message};

/// The notes that clap would append in English.
#[derive(Message)]
#[message(prefix = "help-note")]
enum HelpNote<'a> {
    Default { value: &'a str },
    Alias { alias: &'a str },
}

/// Sets all help text of `command` and its subcommands.
pub fn localize_help(mut command: Command, language: Language) -> Command {
    // Building adds `--help`, `--version` and the `help` command, and propagates global options.
    command.build();
    localize_command(command, "", language)
}

fn localize_command(command: Command, parent_path: &str, language: Language) -> Command {
    let name = command.get_name();
    if name == "help" {
        return command.about(get_text("help-help", language));
    }
    let path = format!("{parent_path}{name} ");
    let code = format!("help-{}", path.trim_end().replace(' ', "-"));
    let header = *command.get_styles().get_header();
    let format_heading = |key| format!("{header}{}:{header:#}", get_heading(key, language));
    let template = format!(
        "{{about}}\n\n{} {{usage}}\n\n{{all-args}}{{after-help}}",
        format_heading("usage")
    );
    let examples = examples::find_examples(&path).map(|line| format!("\n  {line}"));
    command
        .about(get_text(&code, language))
        .help_template(template)
        .after_help(format_heading("examples") + &String::from_iter(examples))
        .subcommand_help_heading(get_heading("commands", language))
        .mut_args(|argument| localize_argument(argument, &code, language))
        .mut_subcommands(|subcommand| localize_command(subcommand, &path, language))
}

fn localize_argument(argument: Arg, command_code: &str, language: Language) -> Arg {
    let default_heading = if argument.is_positional() {
        "arguments"
    } else {
        "options"
    };
    let heading = get_heading(
        argument.get_help_heading().unwrap_or(default_heading),
        language,
    );
    // Under a custom heading, clap would sort positional arguments by name.
    let display_order = argument.get_index().unwrap_or(argument.get_display_order());
    let takes_value = argument.get_action().takes_values();
    let aliases: Vec<_> = argument
        .get_all_aliases()
        .into_iter()
        .flatten()
        .map(str::to_owned)
        .collect();
    let description = describe_argument(&argument, command_code, language);
    // Hide what clap would append in English; the description has it.
    argument
        .help(description)
        .long_help(None)
        .help_heading(heading)
        .display_order(display_order)
        .hide_default_value(takes_value)
        .hide_possible_values(takes_value)
        .alias(None)
        .aliases(aliases)
}

/// Returns the help of `argument`, with its default, its aliases and its possible values.
fn describe_argument(argument: &Arg, command_code: &str, language: Language) -> String {
    let id = argument.get_id().as_str().replace('_', "-");
    let mut description = look_up_message(&format!("{command_code}-arg-{id}"), language)
        .unwrap_or_else(|| get_text(&format!("help-arg-{id}"), language));
    if let [value] = argument.get_default_values()
        && argument.get_action().takes_values()
    {
        description += &format!(
            " {}",
            HelpNote::Default {
                value: &value.to_string_lossy()
            }
            .render(language)
        );
    }
    for alias in argument.get_visible_aliases().unwrap_or_default() {
        description += &format!(" {}", HelpNote::Alias { alias }.render(language));
    }
    for value in argument.get_possible_values() {
        let name = value.get_name();
        description += &format!("\n- {name}");
        if let Some(meaning) = look_up_message(&format!("help-value-{id}-{name}"), language) {
            description += &format!(": {meaning}");
        }
    }
    description
}

fn get_heading(key: &str, language: Language) -> String {
    get_text(&format!("help-heading-{key}"), language)
}

fn get_text(code: &str, language: Language) -> String {
    let text = look_up_message(code, language);
    debug_assert!(text.is_some(), "help.ftl does not define {code}");
    text.unwrap_or_default()
}
