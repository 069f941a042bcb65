//! The example lexicons are complete, and their terms and labels use only the declared types.

#![cfg(test)]

use lexsmith_pipeline::Project;
use lexsmith_pipeline::corpus::{AnnotatedText, read_annotations};
use lexsmith_pipeline::text::flatten_entities;
use lexsmith_tests::resolve_repository_path;

const MIN_TERM_COUNT: usize = 500;

#[test]
fn hoist_example_is_consistent() {
    assert_example_is_consistent("lexicons/hoist", 600);
}

#[test]
fn cnc_example_is_consistent() {
    assert_example_is_consistent("lexicons/cnc", 120);
}

fn assert_example_is_consistent(lexicon_path: &str, min_text_count: usize) {
    let project = Project::open(resolve_repository_path(lexicon_path)).unwrap();
    let config = project.config();
    let is_declared = |name: &str| config.types.iter().any(|declared| declared.name() == name);

    let (terms, warnings) = project.termbase().read_terms_with_warnings().unwrap();
    assert!(terms.len() >= MIN_TERM_COUNT && warnings.is_empty());
    for term in terms {
        let has_declared_type = term.entity_type.as_deref().is_some_and(is_declared);
        assert!(has_declared_type, "{term:?}");
    }

    let texts = read_annotations(&config.labelled.as_ref().unwrap().train, None).unwrap();
    assert!(texts.len() >= min_text_count);
    for AnnotatedText { text, entities } in texts {
        let has_declared_types = entities.iter().all(|entity| is_declared(&entity.label));
        assert!(has_declared_types, "undeclared type in {text}");
        let entity_count = entities.len();
        let disjoint_count = flatten_entities(entities).len();
        assert_eq!(disjoint_count, entity_count, "overlap in {text}");
    }
}
