//! `info` and `diff`

use serde_json::json;

use crate::command_output::extract_numbers;
use crate::diagnostics::{assert_path_ends_with, get_arguments};
use crate::fixture::create_lexicon_fixture;

#[test]
fn info_counts_terms_and_measures_coverage() {
    let directory = create_lexicon_fixture();
    let report = directory.run_for_report("info lex");
    assert_eq!(report["terms"], 3);
    assert_eq!(
        report["statuses"],
        json!({"accepted": 2, "auto": 1, "conflict": 0, "rejected": 1})
    );
    assert_eq!(report["types"]["FPN"]["auto"], 1);
    let expected_coverage = json!({
        "documents": 2, "documents_with_terms": 1, "characters": 10, "characters_in_terms": 4,
        "matches": {"FPN": 1}, "unseen_terms": ["天轮"],
    });
    assert_eq!(report["coverage"], expected_coverage);

    let text = directory.run_command("info lex --lang en").stdout;
    let character_line = text.lines().find(|line| line.contains("40.0%"));
    assert_eq!(extract_numbers(character_line.unwrap()), [40.0, 4.0, 10.0]);

    directory.run_command("compile lex");
    let report = directory.run_for_report("info lex/build/lexicon.lex --corpus log.txt");
    assert_eq!(report["coverage"], expected_coverage);
}

#[test]
fn info_warns_of_missing_corpus_and_still_counts_terms() {
    let directory = create_lexicon_fixture();
    directory.replace_in_file("lex/lexicon.toml", "log.txt", "missing.txt");
    let report = directory.run_for_report("info lex");
    assert_eq!(report["terms"], 3);
    assert_eq!(report["coverage"], json!(null));
    let warning = get_arguments(&report, "pipeline-info-corpus-unavailable");
    let reason = get_arguments(warning, "pipeline-corpus-not-found");
    assert_path_ends_with(reason, "missing.txt");
}

#[test]
fn diff_lists_each_kind_of_change_since_compile() {
    let directory = create_lexicon_fixture();
    directory.run_command("compile lex");
    let command = "diff lex/build/lexicon.lex lex";
    assert_eq!(directory.run_command(command).stdout, "");

    directory.write_file(
        "lex/terms.tsv",
        "term\tstatus\ttype\tcanonical\n閘盘\t\tPART\t制动盘\n闸盘偏摆\trejected\t\t\n\
         天轮\t\t\t\n罐耳\t\tFLN\t\n",
    );
    assert_eq!(
        directory.run_command(command).stdout,
        "added\t罐耳\t\tFLN\nremoved\t闸盘偏摆\tFPN\t\nretyped\t閘盘\tFLN\tPART\n\
         relinked\t閘盘\t\t制动盘\nrespelled\t閘盘\t闸盘\t閘盘\n"
    );
    assert_eq!(
        directory.run_for_report(command)["added"],
        json!([{"term": "罐耳", "from": null, "to": "FLN"}])
    );
}
