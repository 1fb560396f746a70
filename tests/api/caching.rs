//! ETags, compression, CORS, the two caches, and replicas.

use std::io::Read;

use crate::support::{Reply, Server, hard_board};

const NO_CACHES: &str = "--reply-cache-bytes 0 --search-cache-bytes 0";

fn revalidate(server: &Server, url: &str, tags: &str) -> Reply {
    server.request("GET", url, &[&format!("If-None-Match: {tags}")], b"")
}

#[test]
fn an_etag_follows_the_bytes_and_earns_a_304() {
    let server = Server::with("--max-age 77");
    let reply = server.get("/v1/boards/1");
    let etag = reply.header("etag").unwrap();
    assert_eq!(reply.header("cache-control"), Some("public, max-age=77"));
    assert_eq!(server.get("/v1/boards/257").header("etag"), Some(etag));
    assert_ne!(server.get("/v1/boards/2").header("etag"), Some(etag));

    for tags in [etag, &format!("W/{etag}"), &format!("\"other\", {etag}"), "*"] {
        let unchanged = revalidate(&server, "/v1/boards/1", tags);
        assert_eq!((unchanged.status, unchanged.header("etag")), (304, Some(etag)));
        assert_eq!(unchanged.header("cache-control"), reply.header("cache-control"));
    }
    assert_eq!(revalidate(&server, "/v1/boards/1", "\"other\"").body, reply.body);
    assert_eq!(revalidate(&server, "/v1/boards/x", "*").status, 400);
}

#[test]
fn head_gives_the_headers_of_get() {
    let server = Server::start();
    let mut connection = server.connect();
    connection.send("HEAD", "/v1/game", &[], b"").unwrap();
    let head = connection.receive_head().unwrap();
    let get = connection.get("/v1/game").unwrap();
    for name in ["etag", "content-type", "content-length"] {
        assert_eq!(head.header(name).unwrap(), get.header(name).unwrap());
    }
}

#[test]
fn errors_health_and_metrics_are_never_kept() {
    let server = Server::start();
    for url in ["/healthz", "/metrics", "/v1/boards/x"].repeat(2) {
        assert_eq!(server.get(url).header("cache-control"), Some("no-store"), "{url}");
    }
    assert_eq!(server.metric("reply_cache_hits_total"), 0);
}

#[test]
fn large_replies_are_compressed_for_those_who_ask() {
    let server = Server::start();
    let gzip = |url| server.request("GET", url, &["Accept-Encoding: gzip, br"], b"");
    for _cold_then_kept in 0..2 {
        let (packed, plain) = (gzip("/v1/boards"), server.get("/v1/boards"));
        assert_eq!(
            (packed.header("content-encoding"), plain.header("content-encoding")),
            (Some("gzip"), None)
        );
        assert!([&packed, &plain].iter().all(|it| it.header("vary") == Some("accept-encoding")));
        assert_ne!(packed.header("etag"), plain.header("etag"));
        let mut unpacked = Vec::new();
        flate2::read::GzDecoder::new(&packed.body[..]).read_to_end(&mut unpacked).unwrap();
        assert!(unpacked == plain.body && packed.body.len() < plain.body.len() / 5);
    }
    for small in ["/v1/boards/1", "/v1/solve?menu_count=1&round=10"] {
        assert_eq!(gzip(small).header("content-encoding"), None);
    }
}

#[test]
fn any_accept_encoding_gets_a_success_that_it_can_read() {
    let server = Server::start();
    for (accepted, packs_small, packs_large) in [
        ("identity;q=0", false, false),
        ("*;q=0", false, false),
        ("gzip;q=0, br", false, false),
        ("gzip;q=0.5, identity", false, false),
        ("", false, false),
        ("br, GZIP ; q=0.1", false, true),
        ("*", false, true),
        ("gzip, identity; q=0.0", true, true),
        ("gzip, *;q=0", true, true),
    ] {
        for (url, is_packed) in [("/v1/boards/1", packs_small), ("/v1/boards", packs_large)] {
            let reply = server.request("GET", url, &[&format!("Accept-Encoding: {accepted}")], b"");
            assert_eq!(reply.status, 200);
            assert_eq!(reply.header("content-encoding").is_some(), is_packed, "{accepted} {url}");
            assert_eq!(reply.body.starts_with(b"\x1f\x8b"), is_packed, "{accepted} {url}");
        }
        let accepted = format!("Accept-Encoding: {accepted}");
        assert_eq!(server.request("GET", "/v1/boards/x", &[&accepted], b"").status, 400);
    }
}

#[test]
fn any_site_may_call_the_api() {
    let server = Server::start();
    let origin = "Origin: https://example.org";
    for url in ["/v1/boards/1", "/v1/boards/1", "/v1/boards/x"] {
        let reply = server.request("GET", url, &[origin], b"");
        assert_eq!(reply.header("access-control-allow-origin"), Some("*"));
        assert!(reply.header("access-control-expose-headers").unwrap().contains("retry-after"));
    }
    let asks = [
        origin,
        "Access-Control-Request-Method: POST",
        "Access-Control-Request-Headers: content-type",
    ];
    let preflight = server.request("OPTIONS", "/v1/solve", &asks, b"");
    assert_eq!(
        (preflight.status, preflight.header("access-control-allow-headers")),
        (200, Some("*"))
    );
    assert!(preflight.header("access-control-allow-methods").unwrap().contains("POST"));
}

#[test]
fn instances_agree_byte_for_byte_with_or_without_their_caches() {
    let (cached, uncached) = (Server::start(), Server::with(&format!("{NO_CACHES} --workers 1")));
    let search = format!("/v1/solve?board={}", hard_board(2));
    let urls = [
        "/v1/boards?round=5",
        &search,
        "/v1/routes?last_round=2",
        "/v1/route?menu_count=7",
        "/openapi.json",
    ];
    let ask = |server: &Server, url, headers| {
        let mut reply = server.request("GET", url, headers, b"");
        reply.headers.retain(|(name, _)| name != "date" && name != "x-request-id");
        reply
    };
    for url in urls.repeat(2) {
        for headers in [&[][..], &["Accept-Encoding: gzip"]] {
            assert!(ask(&cached, url, headers) == ask(&uncached, url, headers), "{url}");
        }
    }
    assert_eq!(cached.metric("reply_cache_hits_total"), 2 * urls.len() as u64);
    assert_eq!(
        uncached.metric("reply_cache_hits_total") + uncached.metric("searches_cached_total"),
        0
    );
}

#[test]
fn a_search_is_kept_however_it_is_asked_for() {
    let server = Server::start();
    let board = hard_board(3);
    let first = server.json(&format!("/v1/solve?board={board}&effort=quick"));
    let body = format!(r#"{{"board": "{}", "effort": "quick"}}"#, board.to_lowercase());
    assert_eq!(server.post("/v1/solve", body).json(), first);
    server.json("/v1/routes");
    assert_eq!(server.get("/v1/routes?format=csv&min_window=2").status, 200);
    assert_eq!(
        (server.metric("searches_started_total"), server.metric("searches_cached_total")),
        (2, 2)
    );
}

#[test]
fn the_caches_stay_within_their_bytes() {
    let server = Server::with("--reply-cache-bytes 60000 --search-cache-bytes 100000");
    for count in 0..256 {
        server.json(&format!("/v1/boards/{count}"));
    }
    for round in 1..=10 {
        assert_eq!(server.get(&format!("/v1/routes?round={round}")).status, 200);
        server.json(&format!("/v1/solve?effort=quick&board={}", hard_board(round)));
    }
    assert!((1..=60_000).contains(&server.metric("reply_cache_bytes")));
    assert!((1..=100_000).contains(&server.metric("search_cache_bytes")));
}

#[test]
fn the_site_is_kept_for_its_own_time_unless_a_page_names_its_host() {
    let server = Server::with("--page-max-age 60");
    let kept = Some("public, max-age=60");
    for (url, caching) in
        [("/", kept), ("/js/main.js", kept), ("/docs", kept), ("/live", Some("no-store"))]
    {
        assert_eq!(server.get(url).header("cache-control"), caching, "{url}");
    }
}
