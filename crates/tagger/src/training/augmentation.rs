//! Data augmentation by replacing entities with others of the same type.

use std::collections::BTreeMap;

use lexsmith_corpus::AnnotatedText;
use lexsmith_text::{Entity, NormalizedText, Span, flatten_entities};
use rand::RngExt;
use rand::seq::IndexedRandom;

/// The probability that an entity is replaced.
const REPLACEMENT_RATE: f64 = 0.6;

/// The texts of entities, by type. Duplicates are kept, so sampling is proportional to frequency.
#[derive(Default)]
pub(super) struct EntityPool {
    texts_by_type: BTreeMap<String, Vec<String>>,
}

impl EntityPool {
    /// Adds `entities`, whose spans refer to `text`.
    pub(super) fn add_entities(&mut self, text: &NormalizedText, entities: &[Entity]) {
        for Entity { span, label } in entities {
            let texts = self.texts_by_type.entry(label.clone()).or_default();
            texts.push(text.slice(*span).to_owned());
        }
    }

    /// Returns a copy of `original` in which random entities are replaced from the pool.
    pub(super) fn replace_entities(
        &self,
        original: &AnnotatedText,
        rng: &mut impl RngExt,
    ) -> AnnotatedText {
        let source = NormalizedText::new(original.text.as_str());
        let (mut text, mut entities) = (String::new(), Vec::new());
        let (mut source_offset, mut output_offset) = (0, 0);
        for Entity { span, label } in flatten_entities(original.entities.clone()) {
            let replacement = self
                .texts_by_type
                .get(&label)
                .filter(|_| rng.random_bool(REPLACEMENT_RATE))
                .and_then(|texts| texts.choose(rng));
            let entity_text = replacement.map_or(source.slice(span), String::as_str);
            text.push_str(source.slice(Span::new(source_offset, span.start)));
            text.push_str(entity_text);
            let start = output_offset + span.start - source_offset;
            (source_offset, output_offset) = (span.end, start + entity_text.chars().count());
            entities.push(Entity {
                span: Span::new(start, output_offset),
                label,
            });
        }
        text.push_str(source.slice(Span::new(source_offset, usize::MAX)));
        AnnotatedText { text, entities }
    }
}
