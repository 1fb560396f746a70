//! What the service's HTML pages share. They may be served under any sub-path of a proxy, so they
//! link to each other by relative addresses.

use axum::body::Body;
use axum::http::Uri;
use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};

pub const SITE: &str = "Yoshi's Cookie routes";

/// The content security policy: scripts and requests stay on this origin, and no site frames the page.
const POLICY: &str = "default-src 'self'; img-src 'self' data: blob:; \
    style-src 'self' 'unsafe-inline'; object-src 'none'; base-uri 'none'; form-action 'self'; \
    frame-ancestors 'none'";

/// A page, or one of its files.
pub fn page(media_type: &str, body: impl Into<Body>) -> Response {
    let charset = if media_type.starts_with("text/") { "; charset=utf-8" } else { "" };
    let content_type = [(CONTENT_TYPE, format!("{media_type}{charset}"))];
    (content_type, [(CONTENT_SECURITY_POLICY, POLICY)], body.into()).into_response()
}

/// `text` for an element's content, or for an attribute in double quotes.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// The first page's address, relative to `uri`. It ends with a slash.
pub fn way_home(uri: &Uri) -> String {
    match uri.path().matches('/').count() {
        0 | 1 => "./".to_owned(),
        slashes => "../".repeat(slashes - 1),
    }
}
