//! The forward-backward algorithm for a CRF with fixed transition scores.

use std::sync::Arc;

use super::constraints::TransitionConstraints;
use super::counts::ExpectedCounts;

/// The maximum difference between a token's highest emission score and any other. Without this
/// clamp, probabilities could underflow to 0, and a text whose best tags are illegal would have no
/// path.
const MAX_EMISSION_GAP: f64 = 60.0;

/// A CRF with fixed transition scores.
///
/// Its methods take `emissions`: a matrix with one row per token and one column per tag.
pub struct CrfScorer {
    transition_scores: Vec<f32>,
    /// The exponential of each score, or 0 for an illegal transition.
    transition_potentials: Vec<f64>,
    constraints: Arc<TransitionConstraints>,
}

/// The forward and backward variables of one sequence, from which marginals are computed.
///
/// Each token's emission potentials are rescaled so that its row of `alpha` sums to 1. This
/// replaces log-space arithmetic, which would cost an exponential per transition and token.
pub struct CrfLattice<'a> {
    scorer: &'a CrfScorer,
    emission_potentials: Vec<f64>,
    alpha: Vec<f64>,
    beta: Vec<f64>,
    log_partition: f64,
}

/// The marginal probability of a tag assignment to consecutive tokens of a [`CrfLattice`].
#[derive(Clone, Copy)]
pub struct SpanMarginal {
    /// The total probability of the paths that contain the assignment.
    pub probability: f64,
    /// The index after the span's last token.
    pub end: usize,
    last_tag: usize,
    /// The forward variable, restricted to the paths that contain the assignment.
    alpha: f64,
}

impl CrfScorer {
    pub(super) fn new(
        transition_scores: Vec<f32>,
        constraints: Arc<TransitionConstraints>,
    ) -> Self {
        let mut transition_potentials = vec![0.0; transition_scores.len()];
        for (source, target) in constraints.iter_transitions() {
            let index = source * constraints.tag_count() + target;
            transition_potentials[index] = f64::from(transition_scores[index]).exp();
        }
        Self {
            transition_scores,
            transition_potentials,
            constraints,
        }
    }

    /// Multiplies every transition score by `factor`.
    #[must_use]
    pub fn scale_transitions(self, factor: f32) -> Self {
        let scores = self.transition_scores.iter().map(|score| score * factor);
        Self::new(scores.collect(), self.constraints)
    }

    pub(super) fn transition_scores(&self) -> &[f32] {
        &self.transition_scores
    }

    /// Builds the lattice of a whole text, whose first and last tags are constrained.
    pub fn build_lattice(&self, emissions: &[f32]) -> CrfLattice<'_> {
        let TransitionConstraints {
            can_start, can_end, ..
        } = &*self.constraints;
        let token_count = emissions.len() / self.tag_count();
        CrfLattice::new(self, emissions, |token_index, tag| {
            (token_index > 0 || can_start[tag]) && (token_index + 1 < token_count || can_end[tag])
        })
    }

    /// Returns the log partition function and the expected counts. The first and last tags are
    /// unconstrained, because a window boundary may fall inside an entity.
    pub fn compute_posterior(&self, emissions: &[f32]) -> (f64, ExpectedCounts) {
        let lattice = CrfLattice::new(self, emissions, |_, _| true);
        let (token_count, tag_count) = (lattice.token_count(), self.tag_count());
        let mut counts = ExpectedCounts::new_zeroed(token_count, tag_count);
        for (index, count) in counts.tags.iter_mut().enumerate() {
            *count = lattice
                .start_span(index / tag_count, index % tag_count)
                .probability as f32;
        }
        for (source, target) in self.constraints.iter_transitions() {
            let pairs = (1..token_count).filter_map(|token_index| {
                lattice.extend_span(lattice.start_span(token_index - 1, source), target)
            });
            counts.transitions[source * tag_count + target] =
                pairs.map(|pair| pair.probability).sum::<f64>() as f32;
        }
        (lattice.log_partition, counts)
    }

    fn tag_count(&self) -> usize {
        self.constraints.tag_count()
    }
}

impl<'a> CrfLattice<'a> {
    /// Runs the forward and backward recursions over the `(token_index, tag)` pairs for which
    /// `is_allowed` returns true.
    fn new(
        scorer: &'a CrfScorer,
        emissions: &[f32],
        is_allowed: impl Fn(usize, usize) -> bool,
    ) -> Self {
        let tag_count = scorer.tag_count();
        let transitions: Vec<_> = scorer
            .constraints
            .iter_transitions()
            .map(|(source, target)| {
                (
                    source,
                    target,
                    scorer.transition_potentials[source * tag_count + target],
                )
            })
            .collect();

        let mut log_partition = 0.0;
        let mut emission_potentials = Vec::with_capacity(emissions.len());
        let mut alpha = vec![0.0; emissions.len()];
        for (token_index, scores) in emissions.chunks(tag_count).enumerate() {
            let max_score = f64::from(scores.iter().copied().fold(f32::MIN, f32::max));
            emission_potentials.extend(scores.iter().enumerate().map(|(tag, &score)| {
                let gap = (max_score - f64::from(score)).clamp(0.0, MAX_EMISSION_GAP);
                f64::from(is_allowed(token_index, tag)) * (-gap).exp()
            }));
            let row_start = token_index * tag_count;
            let (previous_rows, row) = alpha[..row_start + tag_count].split_at_mut(row_start);
            match previous_rows.rchunks(tag_count).next() {
                Some(previous_row) => {
                    for &(source, target, potential) in &transitions {
                        row[target] += previous_row[source] * potential;
                    }
                }
                None => row.fill(1.0),
            }
            let potentials = &mut emission_potentials[row_start..];
            let factors = row.iter().zip(&*potentials);
            let normalizer: f64 = factors.map(|(alpha, potential)| alpha * potential).sum();
            for (alpha, potential) in row.iter_mut().zip(potentials) {
                *potential /= normalizer;
                *alpha *= *potential;
            }
            log_partition += max_score + normalizer.ln();
        }

        let mut beta = vec![1.0; emissions.len()];
        for next_start in (tag_count..emissions.len()).step_by(tag_count).rev() {
            let (row, next_row) = beta[next_start - tag_count..].split_at_mut(tag_count);
            row.fill(0.0);
            for &(source, target, potential) in &transitions {
                row[source] +=
                    potential * emission_potentials[next_start + target] * next_row[target];
            }
        }
        Self {
            scorer,
            emission_potentials,
            alpha,
            beta,
            log_partition,
        }
    }

    /// Returns the length of the sequence.
    pub fn token_count(&self) -> usize {
        self.alpha.len() / self.scorer.tag_count()
    }

    /// Returns the marginal of the one-token span that assigns `tag` to the token at `token_index`.
    pub fn start_span(&self, token_index: usize, tag: usize) -> SpanMarginal {
        let alpha = self.alpha[token_index * self.scorer.tag_count() + tag];
        self.compute_marginal(token_index, tag, alpha)
    }

    /// Returns the marginal of `span` followed by `tag`, or `None` if `span` ends the sequence.
    pub fn extend_span(&self, span: SpanMarginal, tag: usize) -> Option<SpanMarginal> {
        let tag_count = self.scorer.tag_count();
        let emission = self.emission_potentials.get(span.end * tag_count + tag)?;
        let transition = self.scorer.transition_potentials[span.last_tag * tag_count + tag];
        Some(self.compute_marginal(span.end, tag, span.alpha * transition * emission))
    }

    fn compute_marginal(&self, last_index: usize, last_tag: usize, alpha: f64) -> SpanMarginal {
        SpanMarginal {
            probability: alpha * self.beta[last_index * self.scorer.tag_count() + last_tag],
            end: last_index + 1,
            last_tag,
            alpha,
        }
    }
}
