//! Terms, statuses, entity types and the lexicon summary.

#![cfg(test)]

use std::assert_matches;

use lexsmith_lexicon::{
    EntityTypeError, EntityTypes, Lexicon, LexiconSummary, Status, Term, TermError, VectorsBuilder,
};
use lexsmith_task::{Language, Message};
use serde_json::json;

fn create_term(entity_type: &str, canonical: &str) -> Term {
    let cells = ["制动盘", "", entity_type, canonical, "", ""];
    Term::from_cells(cells, Status::Accepted)
}

fn parse_entity_types(toml_array: &str) -> EntityTypes {
    let value: toml::Value = toml_array.parse().unwrap();
    value.try_into().unwrap()
}

#[test]
fn status_parses_its_stored_and_rendered_names() {
    use Status::{Accepted, Auto, Conflict, Rejected};
    for status in [Accepted, Rejected, Conflict, Auto] {
        assert_eq!(json!(status), status.name());
        assert_eq!(status.to_string(), status.name());
        for language in Language::ALL {
            assert_eq!(Status::parse(&status.render(language)), Some(status));
        }
    }
    assert_eq!(Status::parse("ＯＫ。"), Some(Accepted));
    assert_eq!(Status::parse("x"), None);
}

#[test]
fn term_serializes_under_terms_file_headings() {
    let serialized = json!(create_term("FLN", "闸盘"));
    for (heading, cell) in Term::HEADINGS
        .iter()
        .zip(create_term("FLN", "闸盘").to_cells())
    {
        assert_eq!(serialized[heading], cell);
    }
}

#[test]
fn assessment_includes_only_present_attributes() {
    for (entity_type, canonical, expected) in [
        ("", "", "accepted"),
        ("FLN", "", "accepted as FLN"),
        ("", "闸盘", "accepted for 闸盘"),
        ("FLN", "闸盘", "accepted as FLN for 闸盘"),
    ] {
        let term = create_term(entity_type, canonical);
        assert_eq!(term.format_stored_assessment(), expected);
        assert_eq!(term.to_assessment().to_string(), expected);
        let translation = term.to_assessment().render(Language::Chinese);
        assert!(translation.contains(entity_type) && translation.contains(canonical));
    }
}

#[test]
fn validate_text_rejects_blank_and_overlong_text() {
    assert_eq!(Term::validate_text(&"轴".repeat(200)), Ok(()));
    assert_eq!(Term::validate_text("\t\u{200B}"), Err(TermError::Empty));
    let result = Term::validate_text(&"轴".repeat(201));
    assert_eq!(result, Err(TermError::TooLong { max_chars: 200 }));
}

#[test]
fn resolve_name_accepts_name_display_name_or_both() {
    let entity_types = parse_entity_types(r#"[{ name = "FLN", display = "故障部位" }, "FPN"]"#);
    for input in [
        "FLN",
        " ｆｌｎ",
        "故障部位",
        "FLN 故障部位",
        "故障部位（FLN）",
    ] {
        let name = entity_types.resolve_name(input).unwrap();
        assert_eq!(name.as_deref(), Some("FLN"), "{input}");
    }
    assert_eq!(entity_types.resolve_name(" "), Ok(None));
    assert_matches!(
        entity_types.resolve_name("部位"),
        Err(EntityTypeError::Unknown { known_names, .. }) if known_names == ["FLN", "FPN"]
    );
    let display_names = ["FLN", "FPN", "X"].map(|name| entity_types.get_display_name(name));
    assert_eq!(display_names, ["故障部位", "FPN", "X"]);
}

#[test]
fn resolve_name_accepts_any_name_when_no_type_is_declared() {
    let name = EntityTypes::default().resolve_name(" 部位 ").unwrap();
    assert_eq!(name.as_deref(), Some("部位"));
}

#[test]
fn validate_rejects_display_name_of_another_type() {
    assert_eq!(parse_entity_types(r#"["FLN", "FPN"]"#).validate(), Ok(()));
    assert_matches!(
        parse_entity_types(r#"["FLN", { name = "FPN", display = "fln" }]"#).validate(),
        Err(EntityTypeError::Ambiguous { name }) if name == "FPN"
    );
}

#[test]
fn summary_counts_terms_and_vectors() {
    let terms = [
        create_term("FLN", "闸盘"),
        Term::new("闸盘", Status::Auto),
        Term::new("米饭", Status::Rejected),
    ];
    let mut builder = VectorsBuilder::new(2);
    builder.push("闸盘", &[1.0, 0.0]);
    builder.push("检查", &[0.0, 1.0]);
    let lexicon = Lexicon::build(&terms, Some(&builder.build())).unwrap();
    let expected = json!({
        "terms": 2,
        "variants": 1,
        "statuses": { "accepted": 1, "auto": 1, "conflict": 0, "rejected": 1 },
        "types": {
            "FLN": { "accepted": 1, "auto": 0, "conflict": 0, "rejected": 0 },
            "TERM": { "accepted": 0, "auto": 1, "conflict": 0, "rejected": 1 },
        },
        "vectors": { "dimension": 2, "trained": 1, "composed": 1, "missing": 0, "plain_words": 1 },
    });
    let summary = LexiconSummary::new(&terms, &lexicon).unwrap();
    assert_eq!(json!(summary), expected);
}
