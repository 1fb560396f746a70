//! The files inside the binary: the site, the OpenAPI document, its viewer, and the notices.

use std::io::{Cursor, Read};

use axum::body::Body;
use axum::http::header::{ALLOW, CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, HOST};
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use utoipa_swagger_ui_vendored::SWAGGER_UI_VENDORED;
use zip::ZipArchive;

use super::previews::Preview;
use crate::api::formats::{NO_STORE, Reply, typed};
use crate::api::problem::{Code, Problem, excerpt};
use crate::api::settings::Settings;
use crate::api::work::Work;

/// The content security policy: scripts and requests stay on this origin, and no site frames the page.
const POLICY: &str = "default-src 'self'; img-src 'self' data: blob:; \
    style-src 'self' 'unsafe-inline'; object-src 'none'; base-uri 'none'; form-action 'self'; \
    frame-ancestors 'none'";

/// The text in `index.html` that is replaced by a view's own tags.
const TITLE: &str = "<title>Yoshi's Cookie routes</title>";

/// The text in `index.html` that is replaced by the cookies' drawings. They are inlined because a
/// browser would load a separate file again for each board, and show no cookies meanwhile.
const DRAWINGS: &str = "<!-- cookies.svg -->";

#[derive(rust_embed::Embed)]
#[folder = "site/"]
struct Site;

fn page(media_type: &str, body: impl Into<Body>) -> Response {
    let charset = if media_type.starts_with("text/") { "; charset=utf-8" } else { "" };
    let content_type = [(CONTENT_TYPE, format!("{media_type}{charset}"))];
    (content_type, [(CONTENT_SECURITY_POLICY, POLICY)], body.into()).into_response()
}

/// `page` with the caching of `--page-max-age`, unless it has its own.
fn cached(mut page: Response, settings: &Settings) -> Response {
    let caching = match settings.page_max_age {
        0 => NO_STORE,
        seconds => format!("public, max-age={seconds}").try_into().expect("it is ASCII"),
    };
    page.headers_mut().entry(CACHE_CONTROL).or_insert(caching);
    page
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
        Ok(if method == Method::GET { cached(reply, &app.settings) } else { refusal() })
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
    let view = if name.is_empty() { "start" } else { name };
    let preview = Preview::of(view, uri.query().unwrap_or_default(), settings);
    let preview = preview.ok_or_else(|| not_found(uri))?;
    // The client controls `Host`, so a page that uses it must not be cached. The first page is the
    // most requested, so it uses a relative address and can be cached.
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
    Ok(cached(work.costly(move || docs_file(&uri)).await?, &work.app.settings))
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
            let media_type = if name.ends_with(".css") { "text/css" } else { "text/javascript" };
            Ok(page(media_type, swagger_ui_file(name).ok_or_else(Problem::internal)?))
        }
        _ => Err(not_found(uri)),
    }
}

/// Unpacks a file of Swagger UI's `dist` folder from the zip that is in the binary.
fn swagger_ui_file(name: &str) -> Option<Vec<u8>> {
    let mut zip = ZipArchive::new(Cursor::new(SWAGGER_UI_VENDORED)).ok()?;
    let path = zip.root_dir(|_| true).ok()??.join("dist").join(name);
    let (index, mut bytes) = (zip.index_for_path(path)?, Vec::new());
    zip.by_index(index).ok()?.read_to_end(&mut bytes).ok()?;
    Some(bytes)
}
