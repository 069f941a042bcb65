//! `tag` with lexicons that override the model's own: `--lexicon` and `--lexicon-by`.

use serde_json::{Value, json};

use crate::diagnostics::get_arguments;
use crate::fixture::{BERT_OPTIONS, TRAIN_COMMAND, create_training_fixture, tag_text};
use crate::test_directory::TestDirectory;

const TEXT: &str = "乙丙丁戊己乙";

/// Trains a model in `model`, and creates the lexicons `lexicons/car` and `lexicons/Power`.
///
/// No character of the training texts is in the BERT's vocabulary, so the model can distinguish
/// entities from their context only by lexicon matches.
fn create_lexicon_dependent_model() -> TestDirectory {
    let directory = create_training_fixture();
    let (mut labels, mut terms) = (String::new(), "term\ttype\n".to_owned());
    for index in 0..24 {
        let term = String::from_iter([char::from_u32(0x9000 + index / 2).unwrap(), '甲']);
        let start = index as usize % 5;
        let text = format!("{}{term}{}", "乙".repeat(start), "乙".repeat(4 - start));
        let record = json!({ "text": text, "label": [[start, start + 2, "FLN"]] });
        labels += &format!("{record}\n");
        terms += &format!("{term}\tFLN\n");
    }
    directory.write_file("labels.jsonl", labels);
    directory.write_file("lex/terms.tsv", terms);
    directory.run_command(&format!(
        "{TRAIN_COMMAND} {BERT_OPTIONS} --lexicon lex --epochs 12 --out model"
    ));

    directory.write_file(
        "lexicons/car/terms.tsv",
        "term\ttype\tcanonical\n丙丁\tFLN\t丙丁件\n",
    );
    directory.write_file("lexicons/Power/terms.tsv", "term\ttype\n戊己\tfln\n");
    directory
}

#[test]
fn tag_uses_terms_of_swapped_and_stacked_lexicons() {
    let directory = create_lexicon_dependent_model();
    let stack = "model --lexicon lexicons/car --lexicon lexicons/Power";
    for (arguments, text, expected) in [
        ("model --lexicon lexicons/car", TEXT, "1..3 丙丁 FLN"),
        ("model --lexicon lexicons/Power", TEXT, "3..5 戊己 FLN"),
        (stack, "乙乙乙戊己乙", "3..5 戊己 FLN"),
    ] {
        assert_eq!(tag_text(&directory, arguments, text), [expected]);
    }

    let output = directory.run_with_input(&format!("tag {stack}"), "乙丙丁乙乙乙");
    let entity = &output.parse_stdout()["entities"][0];
    assert_eq!(entity["in_lexicon"], true);
    assert_eq!(entity["canonical"], "丙丁件");
    assert!((0.5..=1.0).contains(&entity["confidence"].as_f64().unwrap()));

    directory.write_file("tools/terms.tsv", "term\ttype\n丙丁\tTOOL\n");
    let output = directory.run_command("tag model --lexicon tools --lexicon lexicons/car --json");
    let report = output.parse_stderr_json();
    assert_eq!(
        get_arguments(&report, "pipeline-override-unknown-types")["types"],
        json!(["TOOL"])
    );
    assert_eq!(
        get_arguments(&report, "pipeline-override-type-conflicts")["terms"],
        json!(["丙丁"])
    );
}

#[test]
fn tag_routes_records_by_field_and_reports_unrouted_ones() {
    let directory = create_lexicon_dependent_model();
    let write_records = |lexicon_names: &[&str]| {
        let records = lexicon_names
            .iter()
            .map(|name| format!("{}\n\n", json!({ "text": TEXT, "equipment": name })));
        directory.write_file("logs.jsonl", String::from_iter(records));
    };
    let tag_first_entities = |command: &str| -> Vec<Value> {
        let records = directory.run_command(command).parse_stdout_lines();
        let entities = records.iter().map(|record| &record["entities"][0]);
        entities.map(|entity| entity["text"].clone()).collect()
    };
    let command = "tag model logs.jsonl --lexicon-by equipment --lexicons lexicons";
    write_records(&["car", "power", "ＣＡＲ"]);
    assert_eq!(tag_first_entities(command), ["丙丁", "戊己", "丙丁"]);

    directory.write_file(
        "logs.csv",
        format!("设备 类型,故障描述\npower,{TEXT}\ncar,{TEXT}\n"),
    );
    let table_command = "tag model logs.csv --lexicon-by 设备类型 --lexicons lexicons";
    assert_eq!(tag_first_entities(table_command), ["戊己", "丙丁"]);

    // A field selects a lexicon by name, never by path.
    write_records(&["car", "../lex"]);
    let unknown_name = json!({"field": "equipment", "name": "../lex"});
    let error = directory.assert_input_error(command, "pipeline-unrouted-record");
    assert_eq!(error["line"], 3);
    assert_eq!(
        *get_arguments(&error, "pipeline-routing-unknown-name"),
        unknown_name
    );

    let fallback_command = format!("{command} --lexicon lexicons/car --json");
    assert_eq!(tag_first_entities(&fallback_command), ["丙丁", "丙丁"]);
    let report = directory.run_command(&fallback_command).parse_stderr_json();
    let fallback = get_arguments(&report, "pipeline-routing-fallback-count");
    assert_eq!(fallback["reason"]["arguments"], unknown_name);
    assert_eq!(fallback["count"], 1);

    let error = directory.assert_input_error(
        &command.replace("equipment", "kind"),
        "pipeline-routing-missing-field",
    );
    assert_eq!(error, json!({"field": "kind", "fields": ["equipment"]}));

    directory.write_file("lexicons/car.lex", "");
    let error = directory.assert_input_error(command, "pipeline-ambiguous-lexicon-name");
    assert_eq!(error["name"], "car");
}
