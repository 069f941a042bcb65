//! Reading of cases into a graph, and export of its files.

#![cfg(test)]

use std::path::Path;
use std::{assert_matches, fs};

use lexsmith_graph::{
    CaseParseError, Error, FaultGraph, GraphExportOptions, LabelPrefix, NODES_FILE, PAGE_FILE,
    RELATIONSHIPS_FILE,
};
use lexsmith_task::{Language, TaskContext, look_up_message};
use serde_json::{Value, json};

const SAMPLE_PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/neo4j/cases.jsonl");

fn read_graph(path: impl AsRef<Path>, context: &TaskContext) -> Result<FaultGraph, Error> {
    let mut graph = FaultGraph::default();
    graph.read_cases(Some(path.as_ref()), None, context)?;
    Ok(graph)
}

fn read_sample_graph() -> FaultGraph {
    read_graph(SAMPLE_PATH, &TaskContext::default()).unwrap()
}

fn read_invalid_input(content: &str) -> Error {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, content).unwrap();
    read_graph(&file, &TaskContext::default()).unwrap_err()
}

fn create_graph(cases: impl IntoIterator<Item = Value>) -> FaultGraph {
    let mut graph = FaultGraph::default();
    for case in cases {
        graph.add_case(serde_json::from_value(case).unwrap());
    }
    graph
}

/// Exports `graph`, and returns the content of the file called `file_name`.
fn export_file(graph: &FaultGraph, options: &GraphExportOptions, file_name: &str) -> String {
    let directory = tempfile::tempdir().unwrap();
    graph
        .export(directory.path(), options, &TaskContext::default())
        .unwrap();
    fs::read_to_string(directory.path().join(file_name)).unwrap()
}

fn export_csv_rows(graph: &FaultGraph, file_name: &str) -> Vec<csv::StringRecord> {
    let content = export_file(graph, &GraphExportOptions::default(), file_name);
    let rows = csv::Reader::from_reader(content.as_bytes()).into_records();
    rows.map(Result::unwrap).collect()
}

fn compute_symptom_id(case: Value) -> String {
    export_csv_rows(&create_graph([case]), NODES_FILE)[0][0].to_owned()
}

#[test]
fn read_cases_merges_spellings_and_separates_unconfirmed_relations() {
    let expected = json!({
        "cases": 3,
        "repeats": 0,
        "nodes": {
            "FaultSymptom": 3, "CncSystem": 2, "MachineType": 1, "FaultPosition": 2,
            "FaultAnalysis": 2, "FaultCause": 2, "FaultLocating": 2, "FaultMeasure": 3,
        },
        "relations": {
            "HAS_SYSTEM": 3, "HAS_MACHINE": 1, "HAS_POSITION": 3, "HAS_ANALYSIS": 2, "HAS_CAUSE": 3,
            "HAS_LOCATING": 3, "HAS_MEASURE": 3, "SUSPECTED_CAUSE": 2, "FAILED_MEASURE": 1,
        },
    });
    assert_eq!(json!(read_sample_graph().compute_stats()), expected);
}

#[test]
fn read_cases_reports_line_and_reason_of_invalid_case() {
    let parse_second_line = |line: &str| match read_invalid_input(&format!("\n{line}")) {
        Error::InvalidCase {
            line: 2, reason, ..
        } => reason,
        error => panic!("unexpected error: {error:?}"),
    };
    assert_matches!(
        parse_second_line("例1.主轴不转"),
        CaseParseError::NotAnObject
    );
    assert_matches!(
        parse_second_line(r#"{"text": "主轴不转"}"#),
        CaseParseError::NoContent
    );
    assert_matches!(
        parse_second_line(r#"{"symptom": 1}"#),
        CaseParseError::InvalidJson { byte_offset: 13, detail } if !detail.contains("line 1")
    );
}

#[test]
fn read_cases_rejects_blank_input() {
    assert_matches!(read_invalid_input("\n \n"), Error::NoCases { .. });
}

#[test]
fn read_cases_stops_when_cancelled() {
    let context = TaskContext::default();
    context.cancel();
    assert_matches!(read_graph(SAMPLE_PATH, &context), Err(Error::Cancelled(_)));
}

#[test]
fn add_case_ignores_measure_section_of_failed_measure() {
    let failed_measures = [json!({"text": "重启"})];
    let case =
        json!({"symptom": "死机", "measure": "重启无效", "failed_measures": failed_measures});
    let stats = create_graph([case]).compute_stats();
    assert_eq!(stats.relation_counts["HAS_MEASURE"], 0);
}

#[test]
fn add_case_keeps_recurring_fault_and_skips_duplicate() {
    let create_case = |line| json!({"symptom": "主轴不转", "source": {"line": line}});
    let graph = create_graph([1, 2, 1].map(create_case));
    let stats = graph.compute_stats();
    assert_eq!((stats.case_count, stats.duplicate_count), (2, 1));
    let rows = export_csv_rows(&graph, NODES_FILE);
    assert_ne!(rows[0][0], rows[1][0]);
}

#[test]
fn symptom_id_ignores_location_and_extracted_fields() {
    let compute_id = |file, device, section_kind| {
        let sections = [json!({"part": section_kind, "start_offset": 0, "end_offset": 4})];
        compute_symptom_id(json!({
            "symptom": "车床不转", "device": device, "machines": [{"text": device}],
            "source": {"file": file}, "sections": sections,
        }))
    };
    assert_eq!(
        compute_id("a", "", "symptom"),
        compute_id("b", "车床", "symptom")
    );
    assert_ne!(
        compute_id("a", "车床", "device"),
        compute_id("a", "磨床", "device")
    );
}

#[test]
fn symptom_id_includes_items_of_case_without_sections() {
    let compute_id =
        |cause| compute_symptom_id(json!({"symptom": "不转", "causes": [{"text": cause}]}));
    assert_ne!(compute_id("皮带断裂"), compute_id("电机烧毁"));
}

/// Users' databases store these ids.
#[test]
fn node_ids_match_released_values() {
    let rows = export_csv_rows(&read_sample_graph(), NODES_FILE);
    let expected = [
        "c599ed69b7ef42086462b5614e8ba593",
        "f5db6ad77ca176dd78a2ed3e49be78f2",
        "bd948fc1887e5feee7315e3a4b4fa1e4",
    ];
    assert_eq!([0, 1, 3].map(|index| &rows[index][0]), expected);
}

#[test]
fn export_writes_source_span_of_each_relation() {
    let rows = export_csv_rows(&read_sample_graph(), RELATIONSHIPS_FILE);
    let join_cells = |index: usize| Vec::from_iter(rows[index].iter().skip(2)).join("|");
    assert_eq!(join_cells(0), "HAS_SYSTEM|1|FANUC - OTD|1|12|0.9");
    assert_eq!(join_cells(2), "HAS_POSITION|1|主轴|0|2|");
    assert_eq!(join_cells(3), "HAS_ANALYSIS|1||30|75|");
    assert_eq!(join_cells(7), "HAS_LOCATING|3|试转|||");
}

#[test]
fn export_writes_page_with_default_title_of_language() {
    for language in Language::ALL {
        let options = GraphExportOptions {
            language,
            ..GraphExportOptions::default()
        };
        let page = export_file(&read_sample_graph(), &options, PAGE_FILE);
        let title = look_up_message("graph-page-default-title", language).unwrap();
        assert!(page.contains(&format!(r#"<html lang="{}">"#, language.tag())));
        assert!(page.contains(&format!("<h1>{title}</h1>")));
    }
}

#[test]
fn export_writes_nothing_when_cancelled() {
    let directory = tempfile::tempdir().unwrap();
    let context = TaskContext::default();
    context.cancel();
    let result =
        read_sample_graph().export(directory.path(), &GraphExportOptions::default(), &context);
    assert_matches!(result, Err(Error::Cancelled(_)));
    assert_eq!(directory.path().read_dir().unwrap().count(), 0);
}

#[test]
fn label_prefix_accepts_only_ascii_identifiers() {
    assert!("Lathe_2".parse::<LabelPrefix>().is_ok());
    for prefix in ["", "2a", "a b", "a`", "a:b", "车"] {
        assert!(prefix.parse::<LabelPrefix>().is_err(), "{prefix}");
    }
}
