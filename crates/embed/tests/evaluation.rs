//! Diagnostics and Spearman's rho, on vectors for which the expected values are known.

#![cfg(test)]

use std::{assert_matches, fs};

use lexsmith_embed::{EmbeddingDiagnostics, Error, RankCorrelation, SimilarityDataset};
use lexsmith_lexicon::{Status, Term, Vectors, VectorsBuilder};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const CLUSTER_SIZE: usize = 11;

/// Creates two-dimensional vectors for the words `w0`, `w1`, … at `angles`, in degrees.
fn create_planar_vectors(angles: impl IntoIterator<Item = f32>) -> Vectors {
    let mut builder = VectorsBuilder::new(2);
    for (index, angle) in angles.into_iter().enumerate() {
        let (sin, cos) = angle.to_radians().sin_cos();
        builder.push(&format!("w{index}"), &[cos, sin]);
    }
    builder.build()
}

/// Creates two orthogonal clusters, so that a word's ten neighbours are the rest of its cluster.
fn create_clustered_vectors(rotation_angle: f32) -> Vectors {
    let to_angle = |index| rotation_angle + (index / CLUSTER_SIZE * 90) as f32 + index as f32 / 1e2;
    create_planar_vectors((0..2 * CLUSTER_SIZE).map(to_angle))
}

fn evaluate_dataset(contents: &str, vectors: &Vectors) -> Result<RankCorrelation, Error> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, contents).unwrap();
    Ok(SimilarityDataset::read(file.path())?.evaluate_vectors(vectors))
}

#[test]
fn evaluation_averages_tied_ranks_and_skips_unknown_pairs_in_any_layout() {
    let vectors = create_planar_vectors([0.0, 10.0, 20.0, 30.0, 40.0]);
    for contents in [
        "w0\tw1\t9.5\nw0\tw2\t4\nw0\tw3\t4\nw0\tw4\t4.5\nw0\t米饭\t1\n",
        "# a b 1\nw0 w1 9.5\nw0  w2 4\n\nw0 w3 4\nＷ０ w4 4.5\nw0 米饭 1",
        "\u{FEFF}相似度\r\n序号,词1,词2,分数\r\n1,w0,w1,9.5\r\n2,w0,w2,4\r\n3,w0,w3,4\r\n4,w0,w4,4.5\r\n5,w0,米饭,1\r\n",
        "a;b;mean;judge\nw0;w1;9,5;1\nw0;w2;4;2\nw0;w3;4;3\nw0;w4;4,5;4\nw0;米饭;1;5\n",
    ] {
        let correlation = evaluate_dataset(contents, &vectors).unwrap();
        let counts = (correlation.evaluated_pair_count, correlation.pair_count);
        assert_eq!(counts, (4, 5), "{contents}");
        // The score ranks are 4, 1.5, 1.5, 3, and the cosine ranks are 4, 3, 2, 1.
        let error = (correlation.rho.unwrap() - 0.1_f64.sqrt()).abs();
        assert!(error < 1e-9, "{contents}");
    }
}

#[test]
fn evaluation_of_single_pair_has_no_rho() {
    let vectors = create_planar_vectors([0.0, 10.0]);
    assert_eq!(evaluate_dataset("w0,w1,3\n", &vectors).unwrap().rho, None);
}

#[test]
fn dataset_rejects_missing_and_invalid_pairs() {
    let vectors = create_planar_vectors([0.0, 10.0]);
    for contents in ["", "w0,w1\n"] {
        let result = evaluate_dataset(contents, &vectors);
        assert_matches!(result, Err(Error::NoPairs { .. }));
    }
    for contents in ["w0,w1,3\nw1,w0,高\n", "w0,w1,3\nw1,w0,NaN\n"] {
        let result = evaluate_dataset(contents, &vectors);
        assert_matches!(result, Err(Error::InvalidPair { line: 2, .. }));
    }
}

#[test]
fn diagnostics_measure_rotated_clusters() {
    let mut terms = Vec::from_fn(2 * CLUSTER_SIZE, |index| Term {
        entity_type: Some(["FLN", "FPN"][index / CLUSTER_SIZE].to_owned()),
        ..Term::new(format!("W{index}"), Status::Accepted)
    });
    terms.push(Term::new("w0/w1", Status::Auto));
    terms.push(Term::new("啸叫", Status::Accepted));
    terms.push(Term::new("的", Status::Rejected));

    let [vectors, previous_vectors] = [0.0, 60.0].map(create_clustered_vectors);
    let diagnostics = EmbeddingDiagnostics::new(&vectors, &terms, Some(&previous_vectors));
    let coverage = diagnostics.coverage;
    assert_eq!((coverage.trained_count, coverage.composed_count), (22, 2));
    assert_eq!(coverage.uncomposable_terms, ["啸叫"]);
    let purity = diagnostics.neighbour_purity.unwrap();
    let drift = diagnostics.drift.unwrap();
    for (actual, expected) in [
        (diagnostics.isotropy.effective_dimension, 2.0),
        (purity.observed, 1.0),
        (purity.baseline, 10.0 / 21.0),
        (drift.neighbour_overlap, 1.0),
        (drift.mean_cosine.unwrap(), 0.5),
    ] {
        assert!((actual - expected).abs() < 1e-3, "{actual} != {expected}");
    }
}

#[test]
fn diagnostics_measure_drift_of_regrouped_clusters() {
    // Clustered by index parity, a word keeps four or five of its ten neighbours.
    let angles = (0..2 * CLUSTER_SIZE).map(|index| (index % 2 * 90) as f32);
    let (vectors, previous_vectors) =
        (create_planar_vectors(angles), create_clustered_vectors(0.0));
    let diagnostics = EmbeddingDiagnostics::new(&vectors, &[], Some(&previous_vectors));
    assert!((0.4..0.5).contains(&diagnostics.drift.unwrap().neighbour_overlap));
    assert_eq!(diagnostics.neighbour_purity, None);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn evaluation_of_monotonic_scores_has_rho_of_one(
        angles in prop::collection::btree_set(1_u8..180, 2..20),
        separator in "[\t,; ]",
    ) {
        let vectors = create_planar_vectors([0].iter().chain(&angles).map(|&angle| f32::from(angle)));
        let format_row = |(index, angle)| format!("w0{separator}w{index}{separator}-{angle}.5\n");
        let contents: String = (1..).zip(&angles).map(format_row).collect();
        let correlation = evaluate_dataset(&contents, &vectors).unwrap();
        prop_assert_eq!(correlation.evaluated_pair_count, angles.len());
        prop_assert!((correlation.rho.unwrap() - 1.0).abs() < 1e-9);
    }
}
