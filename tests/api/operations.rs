//! Logs, metrics, panics, pages, starting and stopping.

use serde_json::{Value, json};

use crate::assert_has;
use crate::support::{Server, deep_search, program};

#[test]
fn each_request_is_logged_with_its_id() {
    let server = Server::with("--log-format json");
    let reply = server.get("/v1/boards/1?round=%0A2x");
    let id = reply.header("x-request-id").unwrap();
    let line: Value = serde_json::from_str(&server.logged(id)).unwrap();
    let expected = json!({"request_id": id, "method": "GET", "url": "/v1/boards/1?round=%0A2x", "status": 400});
    assert_has(&line, expected);
    assert_ne!(server.get("/healthz").header("x-request-id"), Some(id));
}

#[test]
fn a_clients_text_cannot_forge_a_field_of_the_log() {
    let server = Server::start();
    server.request("GET", "/é\"status=500\\", &["X-Request-Id: forger"], b"");
    let line = server.logged("forger");
    let fields = r#"request_id="forger" method="GET" url="/é\"status=500\\" status=404 bytes="#;
    assert!(line.contains(&format!("Z  INFO request {fields}")), "{line}");
}

#[test]
fn a_proxys_request_id_is_kept_if_it_is_plain() {
    let server = Server::start();
    let with_id = |id| server.request("GET", "/v1/game", &[&format!("X-Request-Id: {id}")], b"");
    assert_eq!(with_id("edge-7").header("x-request-id"), Some("edge-7"));
    assert!(server.logged("edge-7").contains("status=200"));
    let replaced = with_id("\" status=500");
    assert!(replaced.header("x-request-id").unwrap().parse::<u64>().is_ok());
}

#[test]
fn a_request_whose_client_hangs_up_is_logged_and_counted() {
    let server = Server::start();
    let waits = server.begin(&deep_search(1));
    server.await_metric("searches_running", 1);
    drop((waits, server.begin(&deep_search(2))));
    for seed in [1, 2] {
        assert!(server.logged(&deep_search(seed)).contains("status=499 bytes=0"));
    }
    assert_eq!(server.metric(r#"requests_total{route="/v1/solve",status="499"}"#), 2);
}

#[test]
fn metrics_have_bounded_labels() {
    let server = Server::start();
    let visit = |number| {
        server.get(&format!("/v1/boards/{number}"));
        server.request(&format!("M{number}"), &format!("/page{number}"), &[], b"");
        server.get("/metrics").text().lines().count()
    };
    let lines: Vec<_> = (0..20).map(visit).collect();
    assert_eq!(lines[1], lines[19]);
    assert_eq!(
        server.metric(r#"requests_total{route="/v1/boards/{menu_count}",status="200"}"#),
        20
    );
    assert_eq!(server.metric(r#"request_seconds_count{route="other"}"#), 20);
}

#[test]
fn a_panic_is_a_500_for_that_request_alone() {
    let server = Server::with("--panic-drill --workers 1 --search-threads 1 --search-queue 0");
    let mut connection = server.connect();
    for url in ["/drill/panic", "/drill/search-panic"] {
        let reply = connection.get(url).unwrap();
        reply.problem(500, "internal", None);
        assert!(server.logged(reply.header("x-request-id").unwrap()).contains("ERROR"));
        assert_eq!(connection.get("/v1/boards/1").unwrap().status, 200);
    }
    assert_eq!(server.json("/v1/solve?board=DDF/FYH/HFY")["verdict"], "optimal");
    assert_eq!(Server::start().get("/drill/panic").status, 404);
}

#[test]
fn pages_forbid_outside_requests() {
    let server = Server::start();
    for url in ["/", "/?view=routes", "/docs", "/docs/"] {
        let page = server.get(url);
        assert_eq!(
            (page.status, page.header("content-type")),
            (200, Some("text/html; charset=utf-8"))
        );
        assert!(page.header("content-security-policy").unwrap().starts_with("default-src 'self';"));
        assert_eq!(page.header("x-content-type-options"), Some("nosniff"));
    }
    let docs = server.get("/docs");
    let files: Vec<_> = docs.text().split('"').filter_map(|it| it.strip_prefix('.')).collect();
    assert_eq!(files.len(), 5);
    assert!(files.iter().all(|url| server.get(url).status == 200));
}

#[test]
fn the_binary_carries_its_notices() {
    let server = Server::start();
    let notices = server.get("/docs/notices.txt");
    for words in ["SmartBear Software", "Apache License", "hyper", "Tokio Contributors"] {
        assert!(notices.text().contains(words), "{words}");
    }
    let bundle = server.get("/docs/swagger-ui-bundle.js");
    let named = bundle.text().split(' ').find(|word| word.ends_with("LICENSE.txt")).unwrap();
    assert!(server.get(&format!("/docs/{named}")).text().contains("@license"));
}

#[test]
fn metrics_are_in_the_format_that_they_claim() {
    let page = Server::start().get("/metrics");
    assert!(page.header("content-type").unwrap().starts_with("text/plain; version=0.0.4"));
    assert!(page.text().contains("# TYPE yoshis_cookie_searches_started_total counter\n"));
    assert!(!page.text().contains("# EOF"));
}

#[test]
fn a_wrong_method_is_told_the_right_ones() {
    let server = Server::start();
    for (url, methods) in [("/v1/solve", "GET or POST"), ("/v1/game", "GET"), ("/", "GET")] {
        let detail = server.request("PUT", url, &[], b"").problem(405, "method_not_allowed", None);
        assert_eq!(detail, format!("this path does not take PUT; use {methods}"));
    }
}

#[cfg(unix)]
#[test]
fn sigterm_finishes_the_requests_in_flight() {
    use crate::support::{Connection, hard_board};
    let mut server = Server::with("--search-threads 1 --header-timeout 1000");
    let mut idle = server.connect();
    let blocker = server.begin(&deep_search(1));
    server.await_metric("searches_running", 1);
    let mut in_flight = server.begin(&format!("/v1/solve?board={}", hard_board(2)));
    server.await_metric("searches_waiting", 1);

    server.terminate();
    assert!(idle.is_closed());
    assert!(Connection::open(server.address).is_err());
    drop(blocker);
    assert_eq!(in_flight.receive().unwrap().json()["outcome"], "cleared");
    assert!(server.exit_status().success());
}

#[cfg(unix)]
#[test]
fn a_stuck_request_cannot_hold_up_the_exit() {
    let mut server = Server::with("--shutdown-timeout 0.2 --body-timeout 1000");
    let mut stuck = server.connect();
    stuck
        .write("POST /v1/solve HTTP/1.1\r\nHost: a\r\nExpect: 100-continue\r\nContent-Length: 9\r\n\r\n")
        .unwrap();
    assert_eq!(stuck.receive().unwrap().status, 100);
    server.terminate();
    assert!(server.exit_status().success());
    server.logged("still in flight");
}

#[test]
fn settings_come_from_the_environment_too() {
    let settings = [("YOSHIS_COOKIE_BIND", "127.0.0.1:0"), ("YOSHIS_COOKIE_MAX_AGE", "5")];
    for command in [&[][..], &["serve"]] {
        let server = Server::spawn(program().args(command).envs(settings));
        assert_eq!(server.get("/v1/game").header("cache-control"), Some("public, max-age=5"));
    }
}
