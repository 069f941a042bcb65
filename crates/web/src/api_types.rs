//! The request and response types of the HTTP API. `js/api_types.js` mirrors them.
//!
//! | Request | Input | Response |
//! |---|---|---|
//! | `GET /` | [`PageParams`] | HTML |
//! | `GET /api/terms` | [`QueueFilter`] | [`QueueListing`] |
//! | `GET /api/term` | [`TermParams`] | [`TermDetails`] |
//! | `POST /api/votes` | [`VoteRequest`] | [`VoteReport`] |
//! | `POST /api/withdrawals` | [`WithdrawalRequest`] | [`VoteReport`] |
//!
//! Every request also takes [`AuthParams`]. A failed API request returns an [`ErrorResponse`].

use std::collections::BTreeMap;

use lexsmith_review::{ActiveVote, TermDecision};
pub(crate) use lexsmith_review::{QueueFilter, QueueListing, TermDetails, VoteReport};
use lexsmith_task::{Diagnostic, Language, Message};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
pub(crate) struct AuthParams {
    /// The access token, which only a shared server checks.
    #[serde(default)]
    pub token: String,
    /// The id of the lexicon for which the page was loaded.
    #[serde(rename = "lexicon")]
    pub lexicon_id: Option<String>,
}

#[derive(Deserialize)]
pub(crate) struct PageParams {
    /// A language tag. An unknown one is ignored.
    #[serde(rename = "lang")]
    pub language_tag: Option<String>,
}

#[derive(Deserialize)]
pub(crate) struct TermParams {
    pub term: String,
}

/// Decisions that are saved in one transaction.
#[derive(Deserialize)]
pub(crate) struct VoteRequest {
    pub reviewer: String,
    pub decisions: Vec<TermDecision>,
}

/// The `undo` list of a [`VoteReport`].
#[derive(Deserialize)]
pub(crate) struct WithdrawalRequest(pub Vec<ActiveVote>);

#[derive(Serialize)]
pub(crate) struct ErrorResponse {
    /// The keys `code`, `arguments` and `message`.
    #[serde(flatten)]
    diagnostic: Diagnostic,
    /// The message in each language, by tag. The error can come from any crate, whereas the page
    /// embeds only its own messages.
    translations: BTreeMap<&'static str, String>,
}

impl From<Diagnostic> for ErrorResponse {
    fn from(diagnostic: Diagnostic) -> Self {
        let translations =
            Language::ALL.map(|language| (language.tag(), diagnostic.render(language)));
        Self {
            diagnostic,
            translations: translations.into(),
        }
    }
}
