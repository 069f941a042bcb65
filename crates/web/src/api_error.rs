//! The errors of a single request, and their HTTP responses.

use axum::Json;
use axum::extract::rejection::{JsonRejection, QueryRejection};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use lexsmith_task::{Language, Message};

use crate::api_types::ErrorResponse;

#[derive(Debug, thiserror::Error, Message)]
#[message(prefix = "web-api")]
pub(crate) enum ApiError {
    /// The `Host` header is missing or is not a name of this server.
    InvalidHost,
    /// An `Origin` header names another site.
    CrossOrigin,
    /// The access token is missing or wrong.
    InvalidToken,
    /// The page was loaded from a server for another lexicon on the same port.
    LexiconMismatch,
    /// The query string or the body could not be deserialized.
    MalformedRequest {
        #[message(skip)]
        status: StatusCode,
        /// The explanation from axum.
        detail: String,
    },
    /// An operation panicked, or the page could not be rendered.
    Internal {
        #[message(display)]
        source: axum::BoxError,
    },
    /// The review session returned an error.
    #[error(transparent)]
    Session(#[from] lexsmith_review::Error),
}

impl ApiError {
    pub fn from_internal(source: impl Into<axum::BoxError>) -> Self {
        let source = source.into();
        Self::Internal { source }
    }

    /// Creates a plain-text response in both languages, for a browser that navigated to the page.
    pub fn into_text_response(self) -> Response {
        let lines = [Language::Chinese, Language::English].map(|language| self.render(language));
        (self.to_status_code(), lines.join("\n")).into_response()
    }

    /// The page retries a write after every status except 400, 413 and 422.
    fn to_status_code(&self) -> StatusCode {
        match self {
            Self::InvalidHost | Self::CrossOrigin | Self::InvalidToken => StatusCode::FORBIDDEN,
            Self::LexiconMismatch => StatusCode::CONFLICT,
            Self::MalformedRequest { status, .. } => *status,
            Self::Internal { .. } => StatusCode::INTERNAL_SERVER_ERROR,
            Self::Session(lexsmith_review::Error::InvalidVote(_)) => {
                StatusCode::UNPROCESSABLE_ENTITY
            }
            // The request can succeed after someone corrects the lexicon directory.
            Self::Session(_) => StatusCode::SERVICE_UNAVAILABLE,
        }
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let body = ErrorResponse::from(self.to_diagnostic());
        (self.to_status_code(), Json(body)).into_response()
    }
}

impl From<QueryRejection> for ApiError {
    fn from(rejection: QueryRejection) -> Self {
        Self::MalformedRequest {
            status: rejection.status(),
            detail: rejection.body_text(),
        }
    }
}

impl From<JsonRejection> for ApiError {
    fn from(rejection: JsonRejection) -> Self {
        Self::MalformedRequest {
            status: rejection.status(),
            detail: rejection.body_text(),
        }
    }
}
