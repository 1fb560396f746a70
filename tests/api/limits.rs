//! Each limit: the most that passes, and the least that is refused.

use std::net::Shutdown;

use serde_json::json;

use crate::support::{Server, deep_search, eventually};

#[test]
fn a_plan_has_at_most_1000_actions_and_100000_frames_of_waiting() {
    let server = Server::shared();
    let play =
        |plan: String| server.post("/v1/simulate", json!({"board": "HFD/FDH", "plan": plan}));
    assert_eq!(play("U0 ".repeat(2) + &"W100 ".repeat(998)).json()["shifts"], 2);
    assert!(play("B ".repeat(1001)).problem(422, "plan_too_long", Some("plan")).contains("1000"));
    assert_eq!(play("W100000".into()).json()["frames"], 100_000);
    for plan in ["W100000 W1", "W99999999999999999999999"] {
        assert!(play(plan.into()).problem(422, "plan_too_long", Some("plan")).contains("100000"));
    }
}

#[test]
fn limits_follow_their_flags() {
    let server = Server::with("--max-actions 2 --max-wait 5 --max-boards 1 --max-json-depth 2");
    assert_eq!(server.get("/v1/simulate?menu_count=1&plan=BW5").status, 200);
    for plan in ["BBB", "W6"] {
        server.get(&format!("/v1/simulate?menu_count=1&plan={plan}")).problem(
            422,
            "plan_too_long",
            Some("plan"),
        );
    }
    assert_eq!(server.get("/v1/identify?board=H").status, 200);
    server.get("/v1/identify?board=H&board=H").problem(422, "too_many_boards", Some("board"));
    assert_eq!(server.post("/v1/simulate", json!({"board": ["HF"], "plan": "\"[[["})).status, 400);
    assert_eq!(server.post("/v1/simulate", json!({"board": ["HF"]})).status, 200);
    server.post("/v1/simulate", json!({"board": [["H"]]})).problem(400, "json_too_deep", None);
}

#[test]
fn sizes_follow_their_flags() {
    let server = Server::with("--max-url-bytes 64 --max-body-bytes 16 --max-head-bytes 8192");
    server.get(&format!("/v1/boards/{}", "1".repeat(54))).problem(414, "url_too_long", None);
    assert_eq!(server.post("/v1/solve", r#"{"menu_count":1}"#).status, 200);
    server.post("/v1/solve", r#"{"menu_count":10}"#).problem(413, "body_too_large", None);
    for (length, status) in [(8_000, 200), (20_000, 431)] {
        let header = format!("Cookie: {}", "x".repeat(length));
        assert_eq!(server.request("GET", "/healthz", &[&header], b"").status, status);
    }
}

#[test]
fn deep_nesting_and_endless_boards_are_refused() {
    let server = Server::shared();
    let nested = format!(r#"{{"board": {}{}}}"#, "[".repeat(30_000), "]".repeat(30_000));
    server.post("/v1/solve", nested).problem(400, "json_too_deep", None);
    for (round, boards) in [(1, 101), (10, 11)] {
        let url = format!("/v1/identify?round={round}{}", "&board=H".repeat(boards));
        server.get(&url).problem(422, "too_many_boards", Some("board"));
    }
}

#[test]
fn a_long_url_is_a_414() {
    let server = Server::shared();
    let start = "/v1/simulate?menu_count=1&plan=";
    let url = |length: usize| start.to_owned() + &"+".repeat(length - start.len());
    assert_eq!(server.get(&url(32_768)).status, 200);
    server.get(&url(32_769)).problem(414, "url_too_long", None);
    // These two are refused before they are a request.
    assert_eq!(server.get(&url(70_000)).status, 414);
    assert_eq!(server.get(&url(2_000_000)).status, 431);
}

#[test]
fn a_large_body_is_a_413_however_it_is_framed() {
    let server = Server::shared();
    let body = |length: usize| r#"{"menu_count": 1}"#.to_owned() + &" ".repeat(length - 17);
    assert_eq!(server.post("/v1/solve", body(65_536)).status, 200);
    for length in [65_537, 8_000_000] {
        server.post("/v1/solve", body(length)).problem(413, "body_too_large", None);
    }
    let chunk = format!("Transfer-Encoding: chunked\r\n\r\n10001\r\n{}\r\n", body(0x10001));
    for framing in ["Content-Length: 999999999999\r\n\r\n", &chunk] {
        let mut connection = server.connect();
        connection.write(format!("POST /v1/solve HTTP/1.1\r\nHost: a\r\n{framing}")).unwrap();
        let reply = connection.receive().unwrap();
        reply.problem(413, "body_too_large", None);
        assert_eq!(reply.header("connection"), Some("close"));
    }
}

#[test]
fn idle_and_dripping_connections_are_closed() {
    let server = Server::with("--header-timeout 1");
    let (mut silent, mut used, mut dripping) =
        (server.connect(), server.connect(), server.connect());
    assert_eq!(used.get("/healthz").unwrap().status, 200);
    dripping.write("GET /healthz HTTP/1.1\r\nHost: a\r\nX-Slow: ").unwrap();
    eventually("the dripping is cut off", || dripping.write("a").is_err());
    assert!(silent.is_closed() && used.is_closed());
}

#[test]
fn a_body_that_never_comes_is_a_408() {
    let server = Server::with("--body-timeout 0.2");
    let mut connection = server.connect();
    connection.write("POST /v1/solve HTTP/1.1\r\nHost: a\r\nContent-Length: 50\r\n\r\n{").unwrap();
    let reply = connection.receive().unwrap();
    reply.problem(408, "body_timeout", None);
    assert!(reply.header("connection") == Some("close") && connection.is_closed());
}

#[test]
fn a_reply_says_when_it_leaves_a_body_unread() {
    let server = Server::shared();
    for (method, is_closed) in [("GET", true), ("PUT", true), ("OPTIONS", true), ("POST", false)] {
        let reply = server.request(method, "/v1/solve?menu_count=1", &[], &[b' '; 50_000]);
        assert_eq!(reply.header("connection") == Some("close"), is_closed, "{method}");
    }
}

#[test]
fn http_1_1_needs_exactly_one_host_even_for_a_kept_reply() {
    let server = Server::shared();
    for (rest, is_served) in [
        ("1.1\r\nHost: [::1]:80", true),
        ("1.1\r\nHost:", true),
        ("1.0", true),
        ("1.1", false),
        ("1.1\r\nHost: a\r\nHost: a", false),
        ("1.0\r\nHost: a b/c", false),
    ] {
        let mut connection = server.connect();
        connection.write(format!("GET /v1/boards/1 HTTP/{rest}\r\n\r\n")).unwrap();
        let reply = connection.receive().unwrap();
        if is_served {
            assert_eq!(reply.status, 200, "{rest}");
        } else {
            assert!(reply.problem(400, "invalid_host", None).contains("Host"));
        }
    }
}

#[test]
fn a_client_that_never_reads_is_dropped() {
    let server = Server::with("--write-timeout 0.2 --header-timeout 1000");
    let mut deaf = server.connect();
    // Far more than the sockets' buffers hold.
    deaf.write("GET /docs/swagger-ui-bundle.js HTTP/1.1\r\nHost: a\r\n\r\n".repeat(100)).unwrap();
    server.logged("swagger-ui-bundle.js");
    server.await_metric("connections", 1);
}

#[test]
fn the_limit_on_a_head_is_exact() {
    for (flags, limit) in [("", 128 << 10), ("--max-head-bytes 9000", 9000)] {
        let server = Server::with(flags);
        for (length, status) in [(limit, 200), (limit + 1, 431), (limit / 4 * 5, 431)] {
            let (start, end) = ("GET /healthz HTTP/1.1\r\nHost: a\r\nCookie: ", "\r\n\r\n");
            let mut connection = server.connect();
            let filler = "x".repeat(length - start.len() - end.len());
            connection.write([start, &filler, end].concat()).unwrap();
            assert_eq!(connection.receive().unwrap().status, status, "{length}");
        }
    }
}

#[test]
fn a_request_has_at_most_100_headers() {
    let server = Server::shared();
    // `Host` is one more.
    for (count, status) in [(99, 200), (100, 431)] {
        assert_eq!(server.request("GET", "/healthz", &vec!["A: b"; count], b"").status, status);
    }
}

#[test]
fn only_a_movie_may_be_longer_than_other_bodies() {
    let server = Server::with("--max-body-bytes 16 --max-movie-bytes 100000");
    let post = |url, length| server.request("POST", url, &[], &vec![b' '; length]);
    assert_ne!(post("/v1/review", 100_000).status, 413);
    assert!(post("/v1/review", 100_001).problem(413, "body_too_large", None).contains("100000"));
    post("/v1/simulate", 17).problem(413, "body_too_large", None);
}

#[test]
fn a_client_that_half_closes_has_hung_up() {
    let server = Server::start();
    let mut connection = server.begin(&deep_search(1));
    server.await_metric("searches_running", 1);
    connection.socket().shutdown(Shutdown::Write).unwrap();
    assert!(connection.is_closed());
    server.await_metric("searches_cancelled_total", 1);
}
