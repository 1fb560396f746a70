//! The files inside the binary: the site, the OpenAPI document, its viewer, and the notices.

use std::sync::Arc;

use axum::body::Body;
use axum::http::header::{ALLOW, CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::http::{Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use utoipa_swagger_ui::Config;

use super::State;
use crate::api::formats::{Reply, typed};
use crate::api::problem::{Code, Problem, excerpt};

/// Scripts and requests stay on this origin, and nobody frames the page.
const POLICY: &str = "default-src 'self'; img-src 'self' data: blob:; \
    style-src 'self' 'unsafe-inline'; object-src 'none'; base-uri 'none'; form-action 'self'; \
    frame-ancestors 'none'";

/// A debug build reads the site from disk, so that an edit shows at once. A release keeps files
/// only briefly, because those of two releases may not fit together.
const PAGE_CACHING: &str = if cfg!(debug_assertions) { "no-store" } else { "public, max-age=300" };

#[derive(rust_embed::Embed)]
#[folder = "site/"]
struct Site;

fn page(media_type: &str, body: impl Into<Body>) -> Response {
    let charset = if media_type.starts_with("text/") { "; charset=utf-8" } else { "" };
    let content_type = [(CONTENT_TYPE, format!("{media_type}{charset}"))];
    let fixed = [(CONTENT_SECURITY_POLICY, POLICY), (CACHE_CONTROL, PAGE_CACHING)];
    (content_type, fixed, body.into()).into_response()
}

fn not_found(uri: &Uri) -> Problem {
    let detail = format!("there is nothing at {}; /docs lists the paths", excerpt(uri.path()));
    Problem::new(Code::NotFound, detail)
}

pub async fn site(method: Method, uri: Uri) -> Reply {
    let name = uri.path().strip_prefix('/').unwrap_or(uri.path());
    let name = if name.is_empty() { "index.html" } else { name };
    let listed = Site::iter().any(|file| file == name);
    let file = listed.then(|| Site::get(name)).flatten().ok_or_else(|| not_found(&uri))?;
    if method != Method::GET {
        return Ok((StatusCode::METHOD_NOT_ALLOWED, [(ALLOW, "GET,HEAD")]).into_response());
    }
    Ok(page(file.metadata.mimetype(), file.data))
}

pub async fn openapi(app: State) -> Response {
    typed("application/json", app.document.clone())
}

pub async fn docs(uri: Uri) -> Reply {
    match uri.path().strip_prefix("/docs/").unwrap_or_default() {
        "" => Ok(page("text/html", include_str!("docs/index.html"))),
        "start.js" => Ok(page("text/javascript", include_str!("docs/start.js"))),
        "notices.txt" => Ok(page("text/plain", include_str!("../../../NOTICES.txt"))),
        // The bundle's first line refers its readers here.
        "swagger-ui-bundle.js.LICENSE.txt" => {
            Ok(page("text/plain", include_str!("../../../notices/swagger-ui-bundle.txt")))
        }
        name @ ("swagger-ui.css" | "swagger-ui-bundle.js") => {
            let file = utoipa_swagger_ui::serve(name, Arc::new(Config::default())).ok().flatten();
            let file = file.ok_or_else(Problem::internal)?;
            Ok(page(&file.content_type, file.bytes))
        }
        _ => Err(not_found(&uri)),
    }
}
