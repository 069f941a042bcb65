//! Adaptation of a trained model to additional entity types and to another lexicon.

use std::collections::BTreeSet;
use std::mem;
use std::path::Path;
use std::sync::Arc;

use lexsmith_lexicon::{Lexicon, VectorAlignment, VectorsBuilder, align_vectors};

use crate::encoder::remap_lexicon_types;
use crate::error::Result;
use crate::heads::remap_entity_types;
use crate::model_io::{get_weights_path, read_preprocessor};
use crate::preprocessing::{Preprocessor, find_type_index};
use crate::weights::{TensorStore, load_tensors};

/// Loads the model in `directory`, adds `entity_types` to its own, and replaces its lexicon if
/// `lexicon` is given.
pub(super) fn load_base_model(
    directory: &Path,
    entity_types: Vec<String>,
    lexicon: Option<Arc<Lexicon>>,
) -> Result<(Preprocessor, TensorStore)> {
    let mut preprocessor = read_preprocessor(directory)?;
    let weights_path = get_weights_path(directory);
    let mut tensors = load_tensors(&weights_path)?;
    let config = &mut preprocessor.config;

    let old_types = mem::take(&mut config.entity_types);
    let all_types = BTreeSet::from_iter(entity_types.into_iter().chain(old_types.clone()));
    config.entity_types = all_types.into_iter().collect();
    let find_old_index = |name| old_types.binary_search(name).ok();
    let old_type_indices: Vec<_> = config.entity_types.iter().map(find_old_index).collect();
    remap_entity_types(config.head, &mut tensors, &old_type_indices)?;

    if let Some(mut lexicon) = lexicon {
        if let (Some(adapter), Some(old_lexicon)) = (config.adapter, &preprocessor.lexicon) {
            lexicon = Arc::new(align_lexicon(old_lexicon, &lexicon)?);
            let old_type_indices = lexicon
                .entity_types()
                .iter()
                .map(|name| find_type_index(old_lexicon.entity_types(), name));
            remap_lexicon_types(adapter, &mut tensors, old_type_indices)?;
        }
        preprocessor.lexicon = Some(lexicon);
    }
    let weights = TensorStore::from_tensors(&weights_path, tensors);
    Ok((preprocessor, weights))
}

/// Builds a lexicon with the terms of `new_lexicon`, the vectors of `old_lexicon`, and those
/// vectors of `new_lexicon` that can be transformed to the old space, which the adapter was trained
/// on.
fn align_lexicon(old_lexicon: &Lexicon, new_lexicon: &Lexicon) -> Result<Lexicon> {
    let mut vectors = VectorsBuilder::new(old_lexicon.dimension());
    for (lexicon, alignment) in [
        (old_lexicon, VectorAlignment::Identical),
        (new_lexicon, align_vectors(old_lexicon, new_lexicon)?),
    ] {
        for (id, entry) in lexicon.entries() {
            if let Some(vector) = lexicon.get_vector(id)?
                && !entry.is_composed
                && let Some(vector) = alignment.transform_vector(vector)
            {
                vectors.push(entry.surface, &vector);
            }
        }
    }
    let vectors = (old_lexicon.dimension() > 0).then(|| vectors.build());
    Ok(Lexicon::build(&new_lexicon.to_terms(), vectors.as_ref())?)
}
