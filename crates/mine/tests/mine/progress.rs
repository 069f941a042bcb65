//! Progress events and cancellation.

use std::assert_matches;
use std::sync::{Arc, Mutex, OnceLock};

use lexsmith_mine::{Error, MiningResult};
use lexsmith_task::{Activity, Event, TaskContext};

use crate::entities::StubRecognizer;
use crate::fixture::MiningFixture;

const ACTIVITIES: [Activity; 4] = [
    Activity::Reading,
    Activity::Counting,
    Activity::FindingContexts,
    Activity::Tagging,
];

fn run_all_activities(context: &TaskContext) -> Result<MiningResult, Error> {
    let recognizer = StubRecognizer(&[("罐耳", "PART", 0.9)]);
    MiningFixture::new(&["罐耳损坏。"])
        .run_miner(|miner, _| miner.mine_with_recognizer(&recognizer, context))
}

#[test]
fn mining_reports_activities_in_order() {
    let activities = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&activities);
    let context = TaskContext::with_observer(move |event| {
        if let Event::Progress { activity, .. } = event {
            log.lock().unwrap().push(activity);
        }
    });
    run_all_activities(&context).unwrap();
    assert_eq!(*activities.lock().unwrap(), ACTIVITIES);
}

#[test]
fn mining_is_cancellable_in_each_activity() {
    for cancelled_activity in ACTIVITIES {
        let context = Arc::new(OnceLock::<TaskContext>::new());
        let weak_context = Arc::downgrade(&context);
        let context = context.get_or_init(|| {
            TaskContext::with_observer(move |event| {
                if let Event::Progress { activity, .. } = event
                    && activity == cancelled_activity
                {
                    weak_context.upgrade().unwrap().get().unwrap().cancel();
                }
            })
        });
        assert_matches!(
            run_all_activities(context),
            Err(Error::Cancelled(_)),
            "{cancelled_activity:?}"
        );
    }
}
