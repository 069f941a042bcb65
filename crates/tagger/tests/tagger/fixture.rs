//! A small training job, and a context that cancels it.

use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

use lexsmith_corpus::AnnotatedText;
use lexsmith_tagger::{EncoderKind, TrainConfig, TrainingJob};
use lexsmith_task::{Event, TaskContext};
use lexsmith_text::{Entity, Span};
use serde_json::{Value, json};

/// Creates a job that trains a BiLSTM for six steps.
pub fn create_job(output_directory: &Path) -> TrainingJob {
    let entity = Entity {
        span: Span::new(0, 2),
        label: "FLN".into(),
    };
    let texts = ["主轴断裂", "齿轮断齿", "罐耳松动", "主轴松动", "齿轮磨损"];
    let texts = texts.map(|text| AnnotatedText {
        text: text.into(),
        entities: vec![entity.clone()],
    });
    let config = TrainConfig {
        encoder: EncoderKind::Bilstm,
        epochs: Some(2),
        batch_size: Some(1),
        ..TrainConfig::default()
    };
    TrainingJob::new(config, texts.into(), output_directory)
}

/// Returns a context that cancels itself at the first event for which `should_cancel` is true, and
/// the log of its events as JSON.
pub fn create_cancelling_context(
    should_cancel: impl Fn(Event<'_>) -> bool + Send + Sync + 'static,
) -> (TaskContext, Arc<Mutex<Vec<Value>>>) {
    let context_cell = Arc::new(OnceLock::<TaskContext>::new());
    let events = Arc::new(Mutex::new(Vec::new()));
    let context = TaskContext::with_observer({
        let (context_cell, events) = (Arc::clone(&context_cell), Arc::clone(&events));
        move |event| {
            events.lock().unwrap().push(json!(event));
            if should_cancel(event) {
                context_cell.wait().cancel();
            }
        }
    });
    (context_cell.get_or_init(|| context).clone(), events)
}
