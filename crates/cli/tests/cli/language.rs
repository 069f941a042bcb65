//! Selection of the language, and the outputs that must not depend on it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use lexsmith_pipeline::text::is_han;
use lexsmith_task::Language::{self, Chinese, English};
use lexsmith_task::look_up_message;
use serde_json::Value;

use crate::command_output::CommandOutput;
use crate::fixture::{CASEBOOK, CASES, create_lexicon_fixture};
use crate::test_directory::{TestDirectory, read_file_tree};

const ENGLISH_LOCALE: &str = "en_US.UTF-8";
const CHINESE_LOCALE: &str = "zh_CN.UTF-8";

/// Runs `arguments` with the environment variables in `locale`, and asserts the exit code.
#[track_caller]
fn run_in_locale(
    directory: &TestDirectory,
    locale: &[(&str, &str)],
    arguments: &str,
    exit_code: i32,
) -> CommandOutput {
    let mut command = directory.create_command(arguments);
    command.envs(locale.iter().copied());
    CommandOutput::capture_command(command, "", exit_code)
}

/// Asserts that `locale` and `options` select `expected_language` for a status message, an error, a
/// usage error and the help.
#[track_caller]
fn assert_language(locale: &[(&str, &str)], options: &str, expected_language: Language) {
    let directory = create_lexicon_fixture();
    for (arguments, exit_code, expected_codes) in [
        ("diff lex lex", 0, &["pipeline-diff-identical"][..]),
        (
            "export lex --out a.txt",
            1,
            &["cli-error-prefix", "cli-export-format-required"],
        ),
        (
            "embed lex --map a.txt",
            2,
            &["cli-embed-map-extension", "cli-usage-see-help"],
        ),
        (
            "mine --help",
            0,
            &["help-lexsmith-mine", "help-heading-options"],
        ),
    ] {
        let arguments = format!("{arguments} {options}");
        let output = run_in_locale(&directory, locale, &arguments, exit_code);
        let text = output.stdout + &output.stderr;
        for code in expected_codes {
            for language in Language::ALL {
                assert_eq!(
                    text.contains(&look_up_message(code, language).unwrap()),
                    language == expected_language,
                    "{locale:?} {arguments}: {code} in {language:?}\n{text}"
                );
            }
        }
    }
}

// On other systems, the locale does not come from environment variables.
#[cfg(all(unix, not(target_vendor = "apple")))]
#[test]
fn locale_selects_language() {
    assert_language(&[("LANG", CHINESE_LOCALE)], "", Chinese);
    assert_language(&[("LANG", "zh_TW.Big5")], "", Chinese);
    assert_language(&[("LANG", ENGLISH_LOCALE)], "", English);
    assert_language(&[("LANG", "fr_FR.UTF-8")], "", English);
    assert_language(&[("LANG", "C")], "", English);
    assert_language(&[("LANG", CHINESE_LOCALE), ("LC_ALL", "C")], "", English);
    assert_language(&[("LC_MESSAGES", CHINESE_LOCALE)], "", Chinese);
}

#[test]
fn lang_option_overrides_locale() {
    assert_language(&[("LANG", CHINESE_LOCALE)], "--lang en", English);
    assert_language(&[("LANG", ENGLISH_LOCALE)], "--lang zh", Chinese);
    assert_language(&[("LANG", ENGLISH_LOCALE)], "--lang=zh-CN", Chinese);
}

#[test]
fn lang_option_is_accepted_before_command() {
    let directory = create_lexicon_fixture();
    for arguments in ["--lang zh diff lex lex", "--lang zh help diff"] {
        let output = directory.run_command(arguments);
        let text = output.stdout + &output.stderr;
        assert!(text.starts_with(is_han), "{text}");
    }
}

#[test]
fn lang_option_rejects_unknown_language() {
    let error = TestDirectory::new().assert_usage_error(
        "review export lex sheet.csv --lang fr",
        "cli-usage-invalid-value",
    );
    assert_eq!(error["value"], "fr");
    let expected_reason = "fr".parse::<Language>().unwrap_err().to_string();
    assert_eq!(error["reason"], expected_reason);
}

#[test]
fn count_selects_plural_form_only_in_english() {
    let directory = create_lexicon_fixture();
    let render_export_messages = |language_tag| {
        ["--type FLN", ""].map(|filter| {
            let arguments = format!("export lex --format ik {filter} -v --lang {language_tag}");
            let output = directory.run_command(&arguments);
            output.get_message("pipeline-export-terms").text
        })
    };
    let [singular, plural] = render_export_messages("en");
    assert_ne!(singular.replace('1', "3"), plural);
    assert_eq!(singular.replace("1 term", "3 terms"), plural);
    let [singular, plural] = render_export_messages("zh");
    assert_eq!(singular.replace('1', "3"), plural);
}

#[test]
fn sheet_and_search_page_are_chinese_unless_lang_is_given() {
    let directory = create_lexicon_fixture();
    directory.write_file("cases.jsonl", CASES);
    for (locale, options, expected_header, expected_language) in [
        (ENGLISH_LOCALE, "", "\u{feff}术语,决定,", Chinese),
        (CHINESE_LOCALE, "", "\u{feff}术语,决定,", Chinese),
        (
            CHINESE_LOCALE,
            "--lang en",
            "\u{feff}Term,Decision,",
            English,
        ),
    ] {
        for command in ["review export lex a.csv", "graph cases.jsonl --out graph"] {
            let arguments = format!("{command} {options}");
            run_in_locale(&directory, &[("LANG", locale)], &arguments, 0);
        }
        let sheet = directory.read_file("a.csv");
        assert!(sheet.starts_with(expected_header), "{sheet}");
        let html_tag = format!("<html lang=\"{}\"", expected_language.tag());
        assert!(directory.read_file("graph/index.html").contains(&html_tag));
    }
}

/// The results of a workflow that must be the same in every language.
struct WorkflowResults {
    /// The standard output and the `--json` error or stream report of each command.
    outputs: Vec<(String, Option<Value>)>,
    files: BTreeMap<PathBuf, String>,
}

/// Runs the commands that store text, with `--json` and `--lang language_tag`.
fn run_workflow(language_tag: &str) -> WorkflowResults {
    let directory = create_lexicon_fixture();
    directory.write_file("words.md", "# 部件\n- 罐耳\n- 进行\n");
    // The default name of a reviewer includes the directory, so it must not be the temporary one.
    directory.write_file("sheets/a.csv", "术语,决定,类型\n滚筒,是,FLN\n衬垫,是,\n");
    directory.write_file("sheets/b.csv", "术语,决定,类型\n滚筒,否,\n");
    directory.write_file("book.txt", CASEBOOK);
    directory.write_file("cases.jsonl", CASES);
    let commands = [
        ("init other --corpus log.txt", 0),
        ("mine lex --accept-top 1", 0),
        ("mine lex --explain 天轮", 0),
        ("add lex words.md", 0),
        // The second sheet causes a conflict, whose note is stored.
        ("review import lex sheets/a.csv sheets/b.csv", 0),
        ("undo lex 2", 0),
        ("undo lex", 0),
        ("compile lex", 0),
        ("export lex --format csv --out export.csv", 0),
        ("export lex --format tbx", 0),
        ("info lex", 0),
        ("diff lex other", 0),
        ("match lex log.txt", 0),
        ("cases book.txt --leftovers unassigned.jsonl", 0),
        ("graph cases.jsonl --out graph", 0),
        ("add lex missing.txt", 1),
        ("add lex words.md --as unknown", 2),
    ];
    let outputs = commands.map(|(command, exit_code)| {
        let arguments = format!("{command} --json --lang {language_tag}");
        let output = directory.run_with_exit_code(&arguments, exit_code);
        let json_line = output.stderr.lines().find(|line| line.starts_with('{'));
        let json = json_line.map(|line| serde_json::from_str(line).unwrap());
        (output.stdout, json)
    });

    directory.write_file(
        "lex/votes.tsv",
        remove_timestamps(&directory.read_file("lex/votes.tsv")),
    );
    let files = read_file_tree(&directory.resolve_path(""))
        .into_iter()
        .filter(|(path, _)| !path.ends_with("graph/index.html"))
        .map(|(path, content)| (path, content.escape_ascii().to_string()));
    WorkflowResults {
        outputs: outputs.into(),
        files: files.collect(),
    }
}

/// Removes the column `time` from `journal`.
fn remove_timestamps(journal: &str) -> String {
    assert!(journal.starts_with("revision\ttime\t"));
    let rows = journal.lines().map(|row| {
        let cells = row.split('\t').enumerate();
        let cells = cells.filter_map(|(index, cell)| (index != 1).then_some(cell));
        Vec::from_iter(cells).join("\t") + "\n"
    });
    rows.collect()
}

#[test]
fn stored_files_and_json_do_not_depend_on_language() {
    let [english, chinese] = ["en", "zh"].map(run_workflow);
    assert_eq!(english.outputs, chinese.outputs);
    assert!(english.files.keys().eq(chinese.files.keys()));
    for (path, content) in &english.files {
        assert_eq!(*content, chinese.files[path], "{}", path.display());
    }
}
