//! Conversion of the trained weights to [`Vectors`].

use lexsmith_lexicon::{Vectors, VectorsBuilder, compute_dot_product};
use lexsmith_text::to_key;

use crate::error::Error;
use crate::initialization::VectorInitializer;
use crate::tokenized_corpus::CorpusWord;
use crate::weights::WeightMatrix;

/// Returns the input vectors of the vocabulary `words`, followed by the other base vectors.
/// `weights` is consumed to release its memory before the caller composes further vectors.
pub fn extract_vectors(
    weights: WeightMatrix,
    words: &[&CorpusWord],
    initializer: &VectorInitializer,
) -> Result<Vectors, Error> {
    let dimension = initializer.dimension;
    let trained_vectors = Vec::from_fn(words.len(), |index| {
        &weights.get_input_vector(index as u32)[..dimension]
    });
    let has_finite_norm = |vector: &&[f32]| compute_dot_product(vector, vector).is_finite();
    (trained_vectors.iter().all(has_finite_norm)).ok_or(Error::Diverged)?;

    let mut builder = VectorsBuilder::new(dimension);
    let surfaces = words.iter().map(|word| word.surface.as_str());
    if let Some(base_vectors) = &initializer.base_vectors {
        for (surface, vector) in surfaces.zip(trained_vectors) {
            // A frozen vector is copied bit for bit, because a tagger detects its own vector space
            // by exact equality.
            let frozen_vector = base_vectors
                .get_trained_vector(&to_key(surface))
                .filter(|_| initializer.lock_factor == 0.0);
            builder.push(surface, frozen_vector.unwrap_or(vector));
        }
        for (_, surface, vector) in base_vectors.iter_trained() {
            builder.push(surface, vector);
        }
    } else {
        // Negative sampling shifts all vectors in one direction. Centring removes that component.
        let mean = compute_mean_vector(&trained_vectors, dimension);
        for (surface, vector) in surfaces.zip(trained_vectors) {
            let centred = vector.iter().zip(&mean).map(|(value, mean)| value - mean);
            builder.push(surface, &Vec::from_iter(centred));
        }
    }
    Ok(builder.build())
}

fn compute_mean_vector(vectors: &[&[f32]], dimension: usize) -> Vec<f32> {
    let mut mean = vec![0.0; dimension];
    for vector in vectors {
        for (total, value) in mean.iter_mut().zip(*vector) {
            *total += value / vectors.len() as f32;
        }
    }
    mean
}
