//! The router, its middleware and its request handlers.

use std::sync::Arc;

use axum::extract::rejection::{JsonRejection, QueryRejection};
use axum::extract::{Query, Request, State};
use axum::http::{HeaderName, header};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};

use crate::api_error::ApiError;
use crate::api_types::{
    AuthParams, PageParams, QueueFilter, QueueListing, TermDetails, TermParams, VoteReport,
    VoteRequest, WithdrawalRequest,
};
use crate::auth::AccessPolicy;
use crate::page::ReviewPageConfig;
use crate::shared_session::SharedSession;

const SECURITY_HEADERS: [(HeaderName, &str); 4] = [
    (header::CACHE_CONTROL, "no-store"),
    // Another site could otherwise frame the page, and turn the reviewer's key presses into votes.
    (header::CONTENT_SECURITY_POLICY, "frame-ancestors 'none'"),
    // The page's URL contains the token.
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
];

pub(crate) struct AppState {
    pub session: SharedSession,
    pub page_config: ReviewPageConfig,
    pub access_policy: AccessPolicy,
}

type SharedState = State<Arc<AppState>>;
type ApiResult<T> = Result<Json<T>, ApiError>;

pub(crate) fn build_router(state: AppState) -> Router {
    let state = Arc::new(state);
    Router::new()
        .route("/", get(get_page))
        .route("/api/terms", get(list_terms))
        .route("/api/term", get(get_term_details))
        .route("/api/votes", post(cast_votes))
        .route("/api/withdrawals", post(withdraw_votes))
        .layer(middleware::from_fn_with_state(
            Arc::clone(&state),
            enforce_access_policy,
        ))
        .with_state(state)
}

async fn enforce_access_policy(state: SharedState, request: Request, next: Next) -> Response {
    let response = match authorize_request(&state, &request) {
        Ok(()) => next.run(request).await,
        Err(error) if request.uri().path().starts_with("/api/") => error.into_response(),
        Err(error) => error.into_text_response(),
    };
    (SECURITY_HEADERS, response).into_response()
}

fn authorize_request(state: &AppState, request: &Request) -> Result<(), ApiError> {
    state.access_policy.check_headers(request.headers())?;
    let Query(AuthParams { token, lexicon_id }) = Query::try_from_uri(request.uri())?;
    state.access_policy.check_token(&token)?;
    lexicon_id
        .is_none_or(|id| id == state.page_config.lexicon_id)
        .ok_or(ApiError::LexiconMismatch)
}

async fn get_page(
    state: SharedState,
    Query(params): Query<PageParams>,
) -> Result<Html<String>, ApiError> {
    let language = params.language_tag.and_then(|tag| tag.parse().ok());
    let html = state.page_config.render_page(language);
    html.map(Html).map_err(ApiError::from_internal)
}

async fn list_terms(
    state: SharedState,
    query: Result<Query<QueueFilter>, QueryRejection>,
) -> ApiResult<QueueListing> {
    let Query(filter) = query?;
    let listing = state
        .session
        .run_operation(move |session| session.list_terms(&filter));
    listing.await.map(Json)
}

async fn get_term_details(
    state: SharedState,
    query: Result<Query<TermParams>, QueryRejection>,
) -> ApiResult<TermDetails> {
    let Query(TermParams { term }) = query?;
    let details = state
        .session
        .run_operation(move |session| session.get_term_details(&term));
    details.await.map(Json)
}

async fn cast_votes(
    state: SharedState,
    body: Result<Json<VoteRequest>, JsonRejection>,
) -> ApiResult<VoteReport> {
    let Json(request) = body?;
    let report = state
        .session
        .run_operation(move |session| session.cast_votes(&request.reviewer, &request.decisions));
    report.await.map(Json)
}

async fn withdraw_votes(
    state: SharedState,
    body: Result<Json<WithdrawalRequest>, JsonRejection>,
) -> ApiResult<VoteReport> {
    let Json(WithdrawalRequest(votes)) = body?;
    let report = state
        .session
        .run_operation(move |session| session.withdraw_votes(&votes));
    report.await.map(Json)
}
