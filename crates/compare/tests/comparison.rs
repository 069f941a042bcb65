//! Planning, resuming and reporting of comparisons, on tiny data sets.

#![cfg(test)]

use std::assert_matches;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use lexsmith_compare::{CompareOptions, ComparisonPlan, Error, ModelKind};
use lexsmith_corpus::AnnotatedText;
use lexsmith_lexicon::{Lexicon, Status, Term};
use lexsmith_tagger::DatasetSplit;
use lexsmith_task::{Activity, Event, Language, Message, TaskContext};
use lexsmith_text::{Entity, Span};
use serde_json::json;
use tempfile::TempDir;

/// Returns a text whose first two characters are an entity with the label `FLN`.
fn create_example(text: &str) -> AnnotatedText {
    AnnotatedText {
        text: text.into(),
        entities: vec![Entity {
            span: Span::new(0, 2),
            label: "FLN".into(),
        }],
    }
}

/// Returns a split with two test entities, of which 轴承 is unseen.
fn create_split() -> DatasetSplit {
    DatasetSplit {
        train: ["主轴断裂", "齿轮漏油"].map(create_example).into(),
        dev: vec![create_example("齿轮抖动")],
        test: ["主轴异响", "轴承过热"].map(create_example).into(),
    }
}

/// Returns a lexicon called `name`, whose only term is 主轴 with the type `entity_type`.
fn create_lexicon(name: &str, entity_type: &str) -> (String, Lexicon) {
    let term = Term {
        entity_type: Some(entity_type.into()),
        ..Term::new("主轴", Status::Accepted)
    };
    (name.into(), Lexicon::build(&[term], None).unwrap())
}

fn create_options(kind: ModelKind) -> CompareOptions {
    CompareOptions {
        models: vec![kind],
        epochs: Some(2),
        ..CompareOptions::default()
    }
}

fn create_plan(
    options: CompareOptions,
    split: DatasetSplit,
    lexicons: Vec<(String, Lexicon)>,
    output_directory: &Path,
) -> Result<ComparisonPlan, Error> {
    let context = TaskContext::default();
    ComparisonPlan::new(options, split, lexicons, output_directory, &context)
}

fn count_remaining_trials(plan: &ComparisonPlan) -> usize {
    let estimates = plan.estimate_training_times(&TaskContext::default());
    let estimates = estimates.unwrap().into_iter();
    estimates.map(|estimate| estimate.trial_count).sum()
}

#[test]
fn plan_rejects_unusable_inputs() {
    let directory = TempDir::new().unwrap();
    let get_error =
        |options, split, lexicons| create_plan(options, split, lexicons, directory.path()).err();

    let mut unlabelled_split = create_split();
    for example in &mut unlabelled_split.test {
        example.entities.clear();
    }
    assert_matches!(
        get_error(create_options(ModelKind::Bilstm), unlabelled_split, vec![]),
        Some(Error::NoTestEntities)
    );
    assert_matches!(
        get_error(create_options(ModelKind::Adapter), create_split(), vec![]),
        Some(Error::LexiconRequired { model: "adapter" })
    );
    let lexicons = vec![create_lexicon("general", "NOUN")];
    assert_matches!(
        get_error(create_options(ModelKind::Lexicon), create_split(), lexicons),
        Some(Error::NoMatchingTypes { labels }) if labels == ["FLN"]
    );
    let invalid_options = CompareOptions {
        epochs: Some(0),
        ..create_options(ModelKind::Bilstm)
    };
    assert_matches!(
        get_error(invalid_options, create_split(), vec![]),
        Some(Error::Training { seed: 0, .. })
    );
}

#[test]
fn plan_skips_lexicon_without_matching_type() {
    let (directory, context) = (TempDir::new().unwrap(), TaskContext::default());
    let options = create_options(ModelKind::Lexicon);
    let lexicons = vec![
        create_lexicon("general", "NOUN"),
        create_lexicon("hoist", "FLN"),
    ];
    let plan = ComparisonPlan::new(
        options,
        create_split(),
        lexicons,
        directory.path(),
        &context,
    );
    let report = plan.unwrap().run(&context).unwrap();

    let warning_codes = Vec::from_iter(context.warnings().iter().map(Message::code));
    assert_eq!(warning_codes, ["compare-skipped-models"]);
    let expected = json!([{
        "name": "Lexicon alone (hoist)",
        "precision": {"value": 1.0, "low": 0.0, "high": 1.0},
        "recall": {"value": 0.5, "low": 0.0, "high": 1.0},
        "f1": {"value": 2.0 / 3.0, "low": 0.0, "high": 1.0},
        "gain": null,
        "unseen_recall": {"value": 0.0, "low": 0.0, "high": 0.0},
    }]);
    assert_eq!(json!(report), expected);
}

#[test]
fn plan_reuses_results_until_an_input_changes() {
    let directory = TempDir::new().unwrap();
    let plan_comparison =
        |options, split| create_plan(options, split, vec![], directory.path()).unwrap();
    let options = || create_options(ModelKind::Bilstm);
    let plan = plan_comparison(options(), create_split());
    assert_eq!(count_remaining_trials(&plan), 1);
    let report = plan.run(&TaskContext::default()).unwrap();

    let same_plan = plan_comparison(options(), create_split());
    assert_eq!(count_remaining_trials(&same_plan), 0);
    let stored_report = same_plan.run(&TaskContext::default()).unwrap();
    assert_eq!(json!(stored_report), json!(report));

    let mut changed_split = create_split();
    changed_split.train[0].entities[0].span.end = 1;
    assert_eq!(
        count_remaining_trials(&plan_comparison(options(), changed_split)),
        1
    );
    for changed_options in [
        CompareOptions {
            epochs: Some(3),
            ..options()
        },
        CompareOptions {
            seeds: vec![0, 1],
            ..options()
        },
        CompareOptions {
            keep_models: true,
            ..options()
        },
    ] {
        let changed_plan = plan_comparison(changed_options, create_split());
        assert_eq!(count_remaining_trials(&changed_plan), 1);
    }
}

#[test]
fn run_resumes_after_cancellation() {
    let run_comparison = |directory: &TempDir, context: &TaskContext| {
        let options = create_options(ModelKind::Bilstm);
        let plan = create_plan(options, create_split(), vec![], directory.path());
        plan.unwrap().run(context)
    };
    let shared_context = Arc::new(OnceLock::<TaskContext>::new());
    let observer_context = Arc::clone(&shared_context);
    let cancelling_context = shared_context.get_or_init(|| {
        TaskContext::with_observer(move |event| {
            if let Event::Progress {
                activity: Activity::Training,
                ..
            } = event
            {
                observer_context.get().unwrap().cancel();
            }
        })
    });

    let directory = TempDir::new().unwrap();
    let error = run_comparison(&directory, cancelling_context).unwrap_err();
    assert!(error.is_cancelled(), "{error:?}");
    let resumed = run_comparison(&directory, &TaskContext::default()).unwrap();
    let expected = run_comparison(&TempDir::new().unwrap(), &TaskContext::default()).unwrap();
    assert_eq!(json!(resumed), json!(expected));
}

#[test]
fn render_page_translates_model_names() {
    let directory = TempDir::new().unwrap();
    let lexicons = vec![create_lexicon("hoist", "FLN")];
    let options = create_options(ModelKind::Lexicon);
    let plan = create_plan(options, create_split(), lexicons, directory.path()).unwrap();
    let report = plan.run(&TaskContext::default()).unwrap();

    for page_language in Language::ALL {
        let page = report.render_page(page_language).unwrap();
        assert!(page.contains(&format!(r#"<html lang="{}">"#, page_language.tag())));
        for name_language in Language::ALL {
            let name = report.rows[0].name.render(name_language);
            assert_eq!(page.contains(&name), name_language == page_language);
        }
    }
}
