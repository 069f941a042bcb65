//! `mine`

use lexsmith_pipeline::Project;
use lexsmith_pipeline::lexicon::Status;
use lexsmith_pipeline::mine::{CandidateFilter, ExclusionReason};
use lexsmith_task::{Language, Message};
use serde_json::json;

use crate::diagnostics::{assert_has_code, assert_path_ends_with, get_arguments};
use crate::test_directory::TestDirectory;

const CORPUS: &str = "轴承，轴承，轴承，齿轮，齿轮，电机。";

/// Creates a lexicon whose directory is also its corpus, with `config` appended to `lexicon.toml`.
fn create_self_contained_lexicon(config: &str) -> TestDirectory {
    let directory = TestDirectory::new();
    directory.write_file("lexicon.toml", format!("corpus = [\".\"]\n{config}"));
    directory
}

fn open_project(directory: &TestDirectory) -> Project {
    Project::open(directory.resolve_path(".")).unwrap()
}

fn read_candidate_terms(directory: &TestDirectory) -> Vec<String> {
    let candidates = open_project(directory).termbase().read_candidates();
    let candidates = candidates.unwrap().into_iter();
    candidates.map(|candidate| candidate.term).collect()
}

#[test]
fn mine_omits_rejected_terms_and_accepts_top_candidates() {
    let directory = create_self_contained_lexicon("");
    directory.write_file("log.txt", CORPUS);
    directory.write_file("terms.tsv", "term\tstatus\n軸承\trejected\n");
    for _ in 0..2 {
        directory.run_command("mine . --method tfidf --accept-top 1");
        assert_eq!(read_candidate_terms(&directory), ["齿轮", "电机"]);
    }
    let terms = open_project(&directory).termbase().read_terms().unwrap();
    let statuses = terms.iter().map(|term| (term.term.as_str(), term.status));
    assert_eq!(
        Vec::from_iter(statuses),
        [("軸承", Status::Rejected), ("齿轮", Status::Auto)]
    );
}

#[test]
fn mine_counts_gbk_duplicate_once_and_warns_of_skipped_file() {
    let directory = create_self_contained_lexicon("");
    directory.write_file("utf-8.txt", "主轴断裂");
    directory.write_file("gbk.txt", b"\xD6\xF7\xD6\xE1\xB6\xCF\xC1\xD1");
    directory.write_file("empty.pdf", "");
    let report = directory.run_for_report("mine .");
    let candidates = read_candidate_terms(&directory);
    assert!(candidates.contains(&"主轴".to_owned()), "{candidates:?}");
    assert_eq!(report["documents"], 1);
    let skipped_file = get_arguments(&report, "corpus-skipped-unreadable");
    assert_path_ends_with(skipped_file, "empty.pdf");
}

#[test]
fn mine_reports_filters_that_removed_every_candidate() {
    let directory = create_self_contained_lexicon(
        "stop_words = \"stop-words.txt\"\n[mine]\nmethod = \"tfidf\"\nmin_frequency = 0.9",
    );
    directory.write_file("log.txt", CORPUS);
    directory.write_file("stop-words.txt", "轴承\n");
    directory.write_file("terms.tsv", "term\tstatus\n齿轮\trejected\n");
    let output = directory.run_command("mine . --json --verbose");
    assert!(read_candidate_terms(&directory).is_empty());
    output.assert_message_contains("pipeline-mine-filtered", "min_frequency = 0.9");
    let report = output.parse_stdout();
    assert_has_code(&report, "pipeline-mine-all-filtered");
    let expected = json!({"name": "min_frequency = 0.9", "removed": 1});
    let filters = report["filters"].as_array().unwrap();
    assert!(filters.contains(&expected), "{report}");
}

#[test]
fn mine_restricts_to_topic_and_explains_without_writing() {
    let directory = TestDirectory::new();
    directory.write_file("lex/lexicon.toml", "corpus = [\"../log.txt\"]");
    directory.write_file("log.txt", "水泵的叶轮磨损。\n提升机的深度指示器失灵。");
    let report = directory.run_for_report("mine lex --topic 提升机 罐笼");
    assert_eq!(report["filters"][0]["name"], "min_count = 1");
    let candidates = directory.read_file("lex/build/candidates.tsv");
    assert!(
        candidates.contains("\n深度指示器\t") && !candidates.contains("叶轮"),
        "{candidates}"
    );

    let command = "mine lex --explain 叶轮";
    assert!(directory.run_for_report(command)["rank"].is_u64());
    let explanation = directory.run_command(command).stdout;
    assert!(
        explanation.starts_with("叶轮 ") && explanation.contains("log.txt:1: 水泵"),
        "{explanation}"
    );

    let command = "mine lex --explain 叶轮 --topic 提升机 --lang en";
    let filter = CandidateFilter::Topic;
    let reason = ExclusionReason::Filtered { filter }.render(Language::English);
    assert_eq!(
        directory.run_for_report(command),
        json!({"term": "叶轮", "rank": null, "absent": reason, "warnings": []})
    );
    let explanation = directory.run_command(command).stdout;
    assert!(
        explanation.starts_with("叶轮 ") && explanation.contains(&reason),
        "{explanation}"
    );

    let error = directory.assert_input_error("mine lex --topic 风机", "mine-topic-not-found");
    assert_eq!(error["topic"], json!(["风机"]));
    assert_eq!(directory.read_file("lex/build/candidates.tsv"), candidates);
}
