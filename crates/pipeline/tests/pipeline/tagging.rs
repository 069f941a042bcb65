//! Lexicon stacks of a `TaggingModel`.

use std::sync::Barrier;
use std::{ptr, thread};

use lexsmith_pipeline::{LexiconSource, TaggingModel, TaskContext};

use crate::fixture::{MODEL_TEXT, TestDirectory, open_model};

/// The number of calls in each thread, which is enough for the threads to overlap.
const REPETITION_COUNT: usize = 20;

/// Creates a lexicon in which `term` has `entity_type` and the canonical form `canonical`.
fn create_lexicon(
    directory: &TestDirectory,
    [term, entity_type, canonical]: [&str; 3],
) -> LexiconSource {
    let terms = format!("term\ttype\tcanonical\n{term}\t{entity_type}\t{canonical}\n");
    directory.write_file(&format!("{canonical}/terms.tsv"), terms);
    LexiconSource::open(directory.resolve_path(canonical)).unwrap()
}

/// Returns the canonical form of each entity in [`MODEL_TEXT`].
fn tag_canonical_forms(model: &TaggingModel) -> Vec<String> {
    let mentions = model.tag(&[MODEL_TEXT], &TaskContext::default()).unwrap();
    let mentions = mentions.into_iter().flatten();
    mentions.filter_map(|mention| mention.canonical).collect()
}

#[test]
fn model_tags_with_different_lexicon_stacks_in_concurrent_threads() {
    let (directory, context) = (TestDirectory::new(), TaskContext::default());
    let model = open_model();
    let original_forms = tag_canonical_forms(&model);
    let stack_term = |model: &TaggingModel, row| {
        let source = create_lexicon(&directory, row);
        model.stack_lexicon(&source, &context).unwrap()
    };
    let shared_stack = stack_term(&model, ["断裂", "FPN", "折断"]);
    let shared_stack = stack_term(&shared_stack, ["齿轮", "FLN", "其他齿轮"]);

    let barrier = Barrier::new(2);
    thread::scope(|scope| {
        for canonical in ["传动齿轮", "从动齿轮"] {
            let stack = stack_term(&shared_stack, ["齿轮", "FLN", canonical]);
            assert!(ptr::eq(stack.tagger(), model.tagger()));
            let barrier = &barrier;
            scope.spawn(move || {
                barrier.wait();
                for _ in 0..REPETITION_COUNT {
                    assert_eq!(tag_canonical_forms(&stack), [canonical, "折断"]);
                }
            });
        }
    });
    assert_eq!(tag_canonical_forms(&shared_stack), ["其他齿轮", "折断"]);
    assert_eq!(tag_canonical_forms(&model), original_forms);
}
