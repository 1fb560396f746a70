//! Outside the API's paths, turns an error into a page for a browser. Errors are never cached, so
//! the two forms need no `Vary`.

use std::convert::Infallible;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::Request;
use axum::http::header::{ACCEPT, CONTENT_LENGTH, CONTENT_TYPE};
use axum::http::{self, StatusCode};
use axum::response::Response;
use futures_util::TryFutureExt;
use tower::{BoxError, Service, service_fn};

use super::encoding::collect;
use crate::api::html::{SITE, escaped, page, way_home};
use crate::api::problem::MEDIA_TYPE;

fn wants_a_page(request: &Request) -> bool {
    let mut accepted = request.headers().get_all(ACCEPT).iter().filter_map(|it| it.to_str().ok());
    !request.uri().path().starts_with("/v1/") && accepted.any(|it| it.contains("text/html"))
}

/// The page has no files of its own, so it looks the same at any depth.
fn html(status: StatusCode, detail: &str, home: &str) -> String {
    let (title, words) = match status {
        StatusCode::NOT_FOUND => ("No such page", "There is nothing at this address.".to_owned()),
        _ => (status.canonical_reason().unwrap_or("Error"), escaped(detail)),
    };
    format!(
        r#"<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <meta name="color-scheme" content="light dark" />
    <title>{title} · {SITE}</title>
    <link rel="icon" href="data:," />
    <style>
      main {{ max-width: 36rem; margin: 15vh auto; padding: 1rem; font: 1.1rem/1.5 system-ui; }}
      p::first-letter {{ text-transform: uppercase; }}
    </style>
  </head>
  <body>
    <main>
      <h1>{title}</h1>
      <p>{words}</p>
      <p><a href="{home}">Go to the first page</a> of {SITE}, or see <a href="{home}docs">the API</a>.</p>
    </main>
  </body>
</html>
"#
    )
}

fn as_page(problem: Response, home: &str) -> Response {
    let (mut head, body) = problem.into_parts();
    let problem: serde_json::Value =
        serde_json::from_slice(&collect(body).unwrap_or_default()).unwrap_or_default();
    let html = html(head.status, problem["detail"].as_str().unwrap_or_default(), home);
    let (own, body) = page("text/html", html).into_parts();
    head.headers.remove(CONTENT_LENGTH);
    head.headers.extend(own.headers);
    Response::from_parts(head, body)
}

/// Wraps `inner`, whose errors are problems in JSON.
pub fn for_browsers<S, B>(
    mut inner: S,
) -> impl Service<Request, Response = Response, Error = Infallible, Future: Send> + Clone
where
    S: Service<Request, Response = http::Response<B>, Error = Infallible, Future: Send> + Clone,
    B: HttpBody<Data = Bytes, Error: Into<BoxError>> + Send + 'static,
{
    service_fn(move |request: Request| {
        let home = wants_a_page(&request).then(|| way_home(request.uri()));
        inner.call(request).map_ok(move |response| {
            let response = response.map(Body::new);
            let is_problem =
                || response.headers().get(CONTENT_TYPE).is_some_and(|it| it == MEDIA_TYPE);
            match home.filter(|_| is_problem()) {
                Some(home) => as_page(response, &home),
                None => response,
            }
        })
    })
}
