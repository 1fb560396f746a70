//! The files inside the binary: the site, the OpenAPI document, its viewer, and the notices.

use std::sync::Arc;

use axum::body::Body;
use axum::http::header::{ALLOW, CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, HOST};
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use utoipa_swagger_ui::Config;

use super::previews::Preview;
use crate::api::formats::{NO_STORE, Reply, typed};
use crate::api::problem::{Code, Problem, excerpt};
use crate::api::settings::Settings;
use crate::api::work::Work;

/// Scripts and requests stay on this origin, and nobody frames the page.
const POLICY: &str = "default-src 'self'; img-src 'self' data: blob:; \
    style-src 'self' 'unsafe-inline'; object-src 'none'; base-uri 'none'; form-action 'self'; \
    frame-ancestors 'none'";

/// A debug build reads the site from disk, so that an edit shows at once. A release keeps files
/// only briefly, because those of two releases may not fit together.
const PAGE_CACHING: &str = if cfg!(debug_assertions) { "no-store" } else { "public, max-age=300" };

/// What a view's own tags replace in `index.html`.
const TITLE: &str = "<title>Yoshi's Cookie routes</title>";

/// What the cookies' drawings replace there. A browser loads a file of drawings anew for each board
/// that is drawn, and shows no cookies meanwhile.
const DRAWINGS: &str = "<!-- cookies.svg -->";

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

/// The file or view that a path names. The first page has no name.
fn name_in(uri: &Uri) -> &str {
    match uri.path() {
        "/index.html" => "",
        path => path.strip_prefix('/').unwrap_or(path),
    }
}

pub async fn site(work: Work, method: Method, uri: Uri, headers: HeaderMap) -> Reply {
    let (app, is_file) = (work.app.clone(), name_in(&uri).contains('.'));
    let find = move || {
        let reply = if is_file { site_file(&uri)? } else { view(&uri, &headers, &app.settings)? };
        let refusal = || (StatusCode::METHOD_NOT_ALLOWED, [(ALLOW, "GET,HEAD")]).into_response();
        Ok(if method == Method::GET { reply } else { refusal() })
    };
    // A debug build lists and reads the folder.
    work.costly_if(cfg!(debug_assertions) || !is_file, find).await
}

fn site_file(uri: &Uri) -> Reply {
    let name = name_in(uri);
    let listed = Site::iter().any(|file| file == name);
    let file = listed.then(|| Site::get(name)).flatten().ok_or_else(|| not_found(uri))?;
    Ok(page(file.metadata.mimetype(), file.data))
}

/// The site's one page, with the tags of the view that the path names.
fn view(uri: &Uri, headers: &HeaderMap, settings: &Settings) -> Reply {
    let name = name_in(uri);
    let preview = Preview::of(
        if name.is_empty() { "start" } else { name },
        uri.query().unwrap_or_default(),
        settings,
    );
    let preview = preview.ok_or_else(|| not_found(uri))?;
    // The Host is the client's word, so a page that rests on it is kept by no one. The first page is
    // asked for most, and makes do with a relative address.
    let host = headers.get(HOST).and_then(|it| it.to_str().ok());
    let host = host.filter(|_| settings.public_url.is_none() && !name.is_empty());
    let base = settings.public_url.clone().or(host.map(|host| format!("http://{host}")));
    let text = |name| {
        let file = Site::get(name).ok_or_else(Problem::internal);
        file.map(|it| String::from_utf8_lossy(&it.data).into_owned())
    };
    let tags = preview.tags(&base.unwrap_or_default());
    let html = text("index.html")?.replacen(DRAWINGS, &text("cookies.svg")?, 1);
    let html = html.replacen(TITLE, &tags, 1);
    let mut response = page("text/html", html);
    if host.is_some() {
        response.headers_mut().insert(CACHE_CONTROL, NO_STORE);
    }
    Ok(response)
}

pub async fn openapi(work: Work) -> Reply {
    let app = work.app.clone();
    work.costly(move || Ok(typed("application/json", app.document.clone()))).await
}

pub async fn docs(work: Work, uri: Uri) -> Reply {
    work.costly(move || docs_file(&uri)).await
}

fn docs_file(uri: &Uri) -> Reply {
    match uri.path().strip_prefix("/docs/").unwrap_or_default() {
        "" => Ok(page("text/html", include_str!("docs/index.html"))),
        "start.js" => Ok(page("text/javascript", include_str!("docs/start.js"))),
        "notices.txt" => Ok(page("text/plain", include_str!("../../../notices/NOTICES.txt"))),
        // The bundle's first line refers its readers here.
        "swagger-ui-bundle.js.LICENSE.txt" => {
            Ok(page("text/plain", include_str!("../../../notices/swagger-ui-bundle.txt")))
        }
        name @ ("swagger-ui.css" | "swagger-ui-bundle.js") => {
            let file = utoipa_swagger_ui::serve(name, Arc::new(Config::default())).ok().flatten();
            let file = file.ok_or_else(Problem::internal)?;
            Ok(page(&file.content_type, file.bytes))
        }
        _ => Err(not_found(uri)),
    }
}
