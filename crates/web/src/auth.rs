//! Access control.
//!
//! Any site that a reviewer visits can make their browser send requests to this server. Such a
//! request has that site's `Origin` or, after DNS rebinding, that site's name as its `Host`.

use std::net::{IpAddr, SocketAddr};

use axum::http::uri::Authority;
use axum::http::{HeaderMap, header};

use crate::api_error::ApiError;
use crate::error::Error;

pub(crate) enum AccessPolicy {
    /// Allows requests to a loopback address, without a token.
    Local,
    /// Allows requests that have `token`.
    Shared { host: String, token: String },
}

impl AccessPolicy {
    /// Creates a shared policy with a random 128-bit token, or a local one if `host` is `None`.
    pub fn new(host: Option<String>) -> Result<Self, Error> {
        let Some(host) = host else {
            return Ok(Self::Local);
        };
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|reason| Error::TokenGeneration { reason })?;
        let token = format!("{:032x}", u128::from_le_bytes(bytes));
        Ok(Self::Shared { host, token })
    }

    /// Returns the URL of the page at `address`, with the token if one is required.
    pub fn format_url(&self, address: SocketAddr) -> String {
        match self {
            Self::Local => format!("http://{address}/"),
            Self::Shared { token, .. } => format!("http://{address}/?token={token}"),
        }
    }

    /// Checks that `Host` names this server, and that each `Origin` matches it.
    pub fn check_headers(&self, headers: &HeaderMap) -> Result<(), ApiError> {
        let authority = headers
            .get(header::HOST)
            .and_then(|value| Authority::try_from(value.as_bytes()).ok())
            .filter(|authority| self.is_allowed_host(authority.host()))
            .ok_or(ApiError::InvalidHost)?;
        let expected_origin = format!("http://{authority}");
        headers
            .get_all(header::ORIGIN)
            .iter()
            .all(|origin| {
                origin
                    .as_bytes()
                    .eq_ignore_ascii_case(expected_origin.as_bytes())
            })
            .ok_or(ApiError::CrossOrigin)
    }

    pub fn check_token(&self, request_token: &str) -> Result<(), ApiError> {
        let Self::Shared { token, .. } = self else {
            return Ok(());
        };
        // These hashes compare in constant time, so the response time does not leak the token.
        let is_valid = blake3::hash(token.as_bytes()) == blake3::hash(request_token.as_bytes());
        is_valid.ok_or(ApiError::InvalidToken)
    }

    /// Only the host name is checked, because a tunnel can change the port.
    fn is_allowed_host(&self, name: &str) -> bool {
        let address = name.trim_matches(['[', ']']).parse::<IpAddr>();
        name.eq_ignore_ascii_case("localhost")
            || match self {
                Self::Local => address.is_ok_and(|address| address.is_loopback()),
                Self::Shared { host, .. } => address.is_ok() || name.eq_ignore_ascii_case(host),
            }
    }
}
