//! The interactive review queue.
//!
//! A [`ReviewSession`] locks the store for one operation at a time, so several reviewers and other
//! commands can write concurrently. Reranking is too slow for an operation, and runs in the
//! [`ranking_worker`]. The inputs and results of the operations serialize with camelCase keys, for
//! a JavaScript front end.

mod assessment;
mod candidate_index;
mod corpus_sample;
mod listing;
mod progress;
mod project;
mod ranking_worker;
mod session;
mod similar_terms;
mod snapshot;
mod snippet;
mod view;
mod voting;

pub use assessment::{ActiveVote, ReviewAssessment, ReviewStatus};
pub use listing::{QueueFilter, QueueListing, QueueRow, TermDetails};
pub use progress::{QueueCounts, ReviewProgress, TypeProgress};
pub use project::ReviewProject;
pub use session::{ReviewSession, VoteReport};
pub use snippet::ContextSnippet;
pub use voting::{TermDecision, parse_reviewer_name};
