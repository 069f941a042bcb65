//! The inputs that several test modules share.

use serde_json::json;

use crate::test_directory::TestDirectory;

/// Three fault cases, as `cases` writes them.
pub const CASES: &str = include_str!("../../../../tests/neo4j/cases.jsonl");
/// A casebook with one case, after a chapter heading that belongs to no case.
pub const CASEBOOK: &str = "第1章 主轴\n例1.主轴不转\n故障现象：配FANUC O-TD的车床，天轮和主轴不转。\n\
                            分析及处理过程：发现皮带断裂，更换皮带后恢复正常。\n";
/// The `terms.tsv` of [`create_lexicon_fixture`]: three terms in use, and one rejected.
pub const TERMS: &str = "term\tstatus\ttype\n闸盘\taccepted\tFLN\n闸盘偏摆\tauto\tFPN\n\
                         天轮\taccepted\t\n进行\trejected\t\n";
/// The start of a `train` command for [`create_training_fixture`].
pub const TRAIN_COMMAND: &str = "train --train labels.jsonl --dev labels.jsonl --batch-size 4";
/// The options with which the BERT of [`create_training_fixture`] converges.
pub const BERT_OPTIONS: &str = "--bert bert --learning-rate 0.004";

/// Creates a lexicon in `lex` with [`TERMS`], whose corpus is the two lines of `log.txt`.
pub fn create_lexicon_fixture() -> TestDirectory {
    let directory = TestDirectory::new();
    directory.write_file("lex/terms.tsv", TERMS);
    directory.write_file("lex/lexicon.toml", "corpus = [\"../log.txt\"]\n");
    directory.write_file("log.txt", "发现闸盘偏摆。\n进行检查\n");
    directory
}

/// Creates 12 labelled texts in `labels.jsonl`, a lexicon in `lex`, and a two-layer BERT with a
/// window of 32 tokens in `bert`.
pub fn create_training_fixture() -> TestDirectory {
    let directory = TestDirectory::new();
    directory.copy_from_repository("tests/peers/fixture/bert", "bert");
    let records = (0..12).map(|index| {
        let prefix = ["正常。", "正常"][index % 2].repeat(index);
        let part = ["主轴", "齿轮", "PLC"][index % 3];
        let fault = ["断裂", "抖动", "漏油", "报警"][index % 4];
        let start = prefix.chars().count();
        let end = start + part.chars().count();
        let record = json!({
            "text": format!("{prefix}{part}{fault}正常"),
            "label": [[start, end, "FLN"], [end, end + 2, "FPN"]],
        });
        format!("{record}\n")
    });
    directory.write_file("labels.jsonl", String::from_iter(records));
    directory.write_file(
        "lex/terms.tsv",
        "term\ttype\n主轴\tFLN\n齿轮\tFLN\n断裂\tFPN\n抖动\tFPN\n",
    );
    directory
}

/// Runs `tag` with `arguments` on `text`, and formats each entity as `start..end text label`.
#[track_caller]
pub fn tag_text(directory: &TestDirectory, arguments: &str, text: &str) -> Vec<String> {
    let output = directory.run_with_input(&format!("tag {arguments}"), &format!("{text}\n"));
    let record = output.parse_stdout();
    assert_eq!(record["text"], text);
    let entities = record["entities"].as_array().unwrap().iter();
    entities
        .map(|entity| {
            let (start, end) = (&entity["start_offset"], &entity["end_offset"]);
            let [text, label] = ["text", "label"].map(|key| entity[key].as_str().unwrap());
            format!("{start}..{end} {text} {label}")
        })
        .collect()
}
