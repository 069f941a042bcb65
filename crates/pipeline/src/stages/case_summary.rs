//! The counts of extracted cases, and the listing of text outside any case.

use lexsmith_cases::{FaultCase, UnassignedKind, UnassignedText};
use lexsmith_task::{Message, TaskContext};
use serde::Serialize;

/// The number of characters of an unassigned text that a message quotes.
const MAX_EXCERPT_CHARS: usize = 30;

/// The number of cases, and of those that have each field.
#[derive(Clone, Copy, Debug, Default, Serialize, Message)]
#[message(code = "pipeline-cases-finished")]
pub struct CaseSummary {
    /// The number of cases.
    #[serde(rename = "cases")]
    pub case_count: usize,
    /// The number with a symptom.
    pub with_symptom: usize,
    /// The number with a control system.
    pub with_system: usize,
    /// The number with a machine type.
    pub with_machine: usize,
    /// The number with a fault position.
    pub with_position: usize,
    /// The number with a cause.
    pub with_cause: usize,
    /// The number with a measure.
    pub with_measure: usize,
}

#[derive(Message)]
#[message(prefix = "pipeline-cases")]
enum UnassignedMessage<'a> {
    BodyText {
        #[message(items)]
        excerpts: Vec<Self>,
    },
    HeadersAndFooters {
        #[message(items)]
        excerpts: Vec<Self>,
    },
    Excerpt {
        file: &'a str,
        line: usize,
        text: String,
    },
}

impl CaseSummary {
    pub(super) fn count_cases(&mut self, cases: &[FaultCase]) {
        for case in cases {
            self.case_count += 1;
            self.with_symptom += usize::from(!case.symptom.is_empty());
            self.with_system += usize::from(!case.systems.is_empty());
            self.with_machine += usize::from(!case.machines.is_empty());
            self.with_position += usize::from(!case.positions.is_empty());
            self.with_cause += usize::from(!case.causes.is_empty());
            self.with_measure += usize::from(!case.measure.is_empty());
        }
    }
}

pub(super) fn report_unassigned_texts(texts: &[UnassignedText], context: &TaskContext) {
    let list_excerpts = |kind| {
        texts
            .iter()
            .filter(|text| text.kind == kind)
            .map(create_excerpt)
            .collect()
    };
    context.warn(UnassignedMessage::BodyText {
        excerpts: list_excerpts(UnassignedKind::BodyText),
    });
    context.info(UnassignedMessage::HeadersAndFooters {
        excerpts: list_excerpts(UnassignedKind::HeaderFooter),
    });
}

fn create_excerpt(UnassignedText { text, source, .. }: &UnassignedText) -> UnassignedMessage<'_> {
    let prefix: String = text.chars().take(MAX_EXCERPT_CHARS).collect();
    let ellipsis = if prefix.len() < text.len() { "…" } else { "" };
    UnassignedMessage::Excerpt {
        file: &source.file,
        line: source.line,
        text: prefix.replace(char::is_control, " ") + ellipsis,
    }
}
