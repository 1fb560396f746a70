//! The files inside the binary: the site, the OpenAPI document, its viewer, and the notices.

use std::io::{Cursor, Read};
use std::time::Duration;

use axum::http::header::{ALLOW, CACHE_CONTROL, HOST, LOCATION, UPGRADE_INSECURE_REQUESTS};
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use utoipa_swagger_ui_vendored::SWAGGER_UI_VENDORED;
use zip::ZipArchive;

use super::previews::View;
use crate::api::formats::{NO_STORE, Reply, typed};
use crate::api::html::{page, way_home};
use crate::api::problem::{Code, Problem, excerpt};
use crate::api::settings::Settings;
use crate::api::work::Work;

// How long a preview's searches may hold up a reply. A person does not see the tags, and their page
// makes the same searches itself. Chats' crawlers give up after five to ten seconds.
const BROWSER_PATIENCE: Duration = Duration::from_millis(100);
const CRAWLER_PATIENCE: Duration = Duration::from_secs(3);
const CARD_PATIENCE: Duration = Duration::from_secs(8);

/// The text in `index.html` that is replaced by a view's own tags.
const TITLE: &str = "<title>Yoshi's Cookie routes</title>";

/// The text in `index.html` that is replaced by the cookies' drawings. They are inlined because a
/// browser would load a separate file again for each board, and show no cookies meanwhile.
const DRAWINGS: &str = "<!-- cookies.svg -->";

#[derive(rust_embed::Embed)]
#[folder = "site/"]
struct Site;

/// `page` with the caching of `--page-max-age`, unless it has its own.
fn cached(mut page: Response, settings: &Settings) -> Response {
    let caching = match settings.page_max_age {
        0 => NO_STORE,
        seconds => format!("public, max-age={seconds}").try_into().expect("it is ASCII"),
    };
    page.headers_mut().entry(CACHE_CONTROL).or_insert(caching);
    page
}

fn header<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name).and_then(|it| it.to_str().ok())
}

/// The sub-path that a proxy says it serves the site under, such as `/cookie`, or else "".
fn prefix(headers: &HeaderMap) -> &str {
    let given = header(headers, "x-forwarded-prefix").filter(|it| it.starts_with('/'));
    given.unwrap_or_default().trim_end_matches('/')
}

/// The site's address as the request's headers give it, with no trailing slash.
fn requested_base(headers: &HeaderMap) -> Option<String> {
    let scheme = header(headers, "x-forwarded-proto").filter(|it| *it == "https").unwrap_or("http");
    Some(format!("{scheme}://{}{}", header(headers, HOST.as_str())?, prefix(headers)))
}

fn not_found(uri: &Uri, headers: &HeaderMap, settings: &Settings) -> Problem {
    let base = settings.public_url.as_deref().unwrap_or(prefix(headers));
    let path = excerpt(uri.path());
    Problem::new(
        Code::NotFound,
        format!("there is nothing at {base}{path}; {base}/docs lists the paths"),
    )
}

/// What a path outside the API names.
enum Target {
    /// `/`, which opens the start view with the visitor's own settings, whatever its query.
    FirstPage,
    View(&'static View),
    /// A view's name and a slash, under which the page's relative addresses would not work.
    Slashed(&'static View),
    /// A view's name and `.png`.
    Card(&'static View),
    File(rust_embed::EmbeddedFile),
}

impl Target {
    fn of(path: &str) -> Option<Self> {
        let name = path.strip_prefix('/')?;
        if ["", "index.html"].contains(&name) {
            return Some(Self::FirstPage);
        }
        let view = |suffix| name.strip_suffix(suffix).and_then(View::named);
        let file = || Site::iter().any(|file| file == name).then(|| Site::get(name)).flatten();
        (view("").map(Self::View))
            .or_else(|| view("/").map(Self::Slashed))
            .or_else(|| view(".png").map(Self::Card))
            .or_else(|| file().map(Self::File))
    }
}

/// The query with its `?`, or "".
fn search(uri: &Uri) -> String {
    uri.query().map(|query| format!("?{query}")).unwrap_or_default()
}

pub async fn site(work: Work, method: Method, uri: Uri, headers: HeaderMap) -> Reply {
    let (settings, path) = (&work.app.settings, uri.path().to_owned());
    // A debug build lists and reads the folder.
    let target = work.costly_if(cfg!(debug_assertions), move || Ok(Target::of(&path))).await?;
    let reply = match target.ok_or_else(|| not_found(&uri, &headers, settings))? {
        _ if method != Method::GET => {
            return Ok((StatusCode::METHOD_NOT_ALLOWED, [(ALLOW, "GET,HEAD")]).into_response());
        }
        Target::File(file) => page(file.metadata.mimetype(), file.data),
        Target::Slashed(view) => {
            let location = [(LOCATION, format!("../{}{}", view.name, search(&uri)))];
            (StatusCode::PERMANENT_REDIRECT, location).into_response()
        }
        Target::Card(view) => card(&work, view, &uri).await?,
        Target::View(view) => index(&work, view, Some(&uri), &headers).await?,
        Target::FirstPage => {
            let start = View::named("start").ok_or_else(Problem::internal)?;
            index(&work, start, None, &headers).await?
        }
    };
    Ok(cached(reply, settings))
}

fn uncached_if(is_uncached: bool, mut reply: Response) -> Response {
    reply.headers_mut().extend(is_uncached.then_some((CACHE_CONTROL, NO_STORE)));
    reply
}

async fn card(work: &Work, view: &'static View, uri: &Uri) -> Reply {
    let preview = view.preview(work, uri.query().unwrap_or_default(), CARD_PATIENCE).await;
    let draw = move || Ok(uncached_if(!preview.is_complete, typed("image/png", preview.card()?)));
    work.costly(draw).await
}

/// The site's one page, with the tags of a `link` to `view`. The first page has no link.
async fn index(work: &Work, view: &'static View, link: Option<&Uri>, headers: &HeaderMap) -> Reply {
    // Crawlers ask for HTML too, but only a browser that is opening a page sends one of these.
    let is_browser = headers.contains_key(UPGRADE_INSECURE_REQUESTS)
        || header(headers, "sec-fetch-mode") == Some("navigate");
    let patience = if is_browser { BROWSER_PATIENCE } else { CRAWLER_PATIENCE };
    let preview = view.preview(work, link.and_then(Uri::query).unwrap_or_default(), patience).await;

    // The client controls its headers, so a page that uses them must not be cached. The first page is
    // the most requested, so it uses a relative address and can be cached.
    let public_url = work.app.settings.public_url.clone();
    let requested = requested_base(headers).filter(|_| public_url.is_none() && link.is_some());
    let is_uncached = requested.is_some() || !preview.is_complete;
    let (base, search) = (public_url.or(requested), link.map(search).unwrap_or_default());
    let address =
        base.as_ref().map(|base| format!("{base}{}{search}", link.map_or("/", Uri::path)));
    let card = format!("{}/{}.png{search}", base.as_deref().unwrap_or("."), view.name);
    let write = move || {
        let text = |name| {
            let file = Site::get(name).ok_or_else(Problem::internal);
            file.map(|it| String::from_utf8_lossy(&it.data).into_owned())
        };
        let html = text("index.html")?.replacen(DRAWINGS, &text("cookies.svg")?, 1);
        let html = html.replacen(TITLE, &preview.tags(address.as_deref(), &card), 1);
        Ok(uncached_if(is_uncached, page("text/html", html)))
    };
    work.costly(write).await
}

pub async fn openapi(work: Work) -> Reply {
    let app = work.app.clone();
    work.costly(move || Ok(typed("application/json", app.document.clone()))).await
}

pub async fn docs(work: Work, uri: Uri, headers: HeaderMap) -> Reply {
    let app = work.app.clone();
    let file = work.costly(move || docs_file(&uri, &headers, &app.settings)).await?;
    Ok(cached(file, &work.app.settings))
}

fn docs_file(uri: &Uri, headers: &HeaderMap, settings: &Settings) -> Reply {
    match uri.path().strip_prefix("/docs/").unwrap_or_default() {
        "" => {
            Ok(page("text/html", include_str!("docs/index.html").replace("{home}", &way_home(uri))))
        }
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
        _ => Err(not_found(uri, headers, settings)),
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
