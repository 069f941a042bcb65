//! Events, warnings and cancellation of a `TaskContext`, and the rendering of diagnostics.

use std::io;
use std::sync::{Arc, Mutex};

use lexsmith_task::{
    Activity, Argument, Cancelled, Diagnostic, Language, Message, TaskContext, ToArgument,
    check_range, export_messages,
};
use serde_json::json;

fn create_list_message(item_count: usize) -> Diagnostic {
    Cancelled.to_diagnostic().with_items("terms", 0..item_count)
}

#[test]
fn child_context_shares_observer_and_cancellation_but_not_warnings() {
    let events = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&events);
    let parent = TaskContext::with_observer(move |event| log.lock().unwrap().push(json!(event)));
    let child = parent.create_child();

    child.info(Activity::Reading);
    child.warn(Cancelled);
    assert_eq!(child.report_progress(Activity::Counting, 1, 2), Ok(()));
    parent.cancel();
    assert_eq!(child.check_cancelled(), Err(Cancelled));

    assert_eq!(child.warnings(), [Cancelled.to_diagnostic()]);
    assert_eq!(parent.warnings(), []);
    let events = events.lock().unwrap();
    assert_eq!(
        [&events[0]["level"], &events[1]["level"]],
        ["info", "warning"]
    );
    assert_eq!(
        events[2],
        json!({"event": "progress", "activity": "counting", "completed": 1, "total": 2})
    );
}

#[test]
fn warn_drops_message_with_empty_item_list() {
    let context = TaskContext::default();
    context.warn(create_list_message(0));
    context.warn(create_list_message(1));
    assert_eq!(context.warnings(), [create_list_message(1)]);
}

#[test]
fn render_truncates_items_and_render_in_full_does_not() {
    let message = create_list_message(13);
    let truncated = message.render(Language::Chinese);
    assert_eq!(truncated.lines().count(), 12);
    assert!(truncated.ends_with("\n  9\n  另有 3 项"), "{truncated}");
    assert!(
        message
            .render_in_full(Language::Chinese)
            .ends_with("\n  11\n  12")
    );
}

#[test]
fn render_keeps_numbers_exact() {
    let rendered = check_range("seed", u64::MAX, 0..=9)
        .unwrap_err()
        .to_string();
    assert!(rendered.ends_with(&u64::MAX.to_string()), "{rendered}");
    let rendered = check_range("alpha", f32::NAN, 1e-4..=1.0)
        .unwrap_err()
        .to_string();
    assert!(
        rendered.contains(" 0.0001 ") && rendered.ends_with("NaN"),
        "{rendered}"
    );
}

#[test]
fn diagnostic_serializes_code_arguments_and_english_message() {
    let error = check_range("window", 0, 1..=9).unwrap_err();
    let expected = json!({
        "code": "task-out-of-range",
        "arguments": {"setting": "window", "value": 0, "min": 1, "max": 9},
        "message": error.render(Language::English),
    });
    assert_eq!(json!(error.to_diagnostic()), expected);
}

#[test]
fn io_error_argument_is_translated_or_unwrapped() {
    let Argument::Message(not_found) = io::Error::from(io::ErrorKind::NotFound).to_argument()
    else {
        panic!("NotFound has a catalog entry");
    };
    assert_eq!(not_found.code(), "task-io-not-found");
    let wrapped = io::Error::other(Cancelled.to_diagnostic());
    assert_eq!(wrapped.to_argument(), Cancelled.to_argument());
}

#[test]
fn language_parses_tags_and_posix_locales() {
    for tag in ["zh", "ZH-cn", "zh-Hant-TW", "zh_CN.UTF-8"] {
        assert_eq!(tag.parse::<Language>().unwrap(), Language::Chinese);
    }
    assert_eq!("en_GB".parse::<Language>().unwrap(), Language::English);
    assert!("zhuang".parse::<Language>().is_err());
}

#[test]
fn export_messages_strips_prefix_and_splits_parts() {
    let messages = export_messages("task-more-", Language::English);
    assert_eq!(
        json!(messages),
        json!({"items": ["and ", {"variable": "count"}, " more"]})
    );
}
