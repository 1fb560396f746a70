//! What is refused, and how the refusal names its cause.

use crate::support::Server;

/// The URL, then the problem's status, code and parameter, and some words of its detail.
#[rustfmt::skip]
const REFUSED: &[(&str, u16, &str, &str, &str)] = &[
    ("/v1/boards/one", 400, "invalid_parameter", "menu_count", "whole number"),
    ("/v1/boards/-1", 400, "invalid_parameter", "menu_count", "from 0 up"),
    ("/v1/boards/%FF", 400, "invalid_parameter", "menu_count", "whole number"),
    ("/v1/boards/1?round=100", 400, "invalid_parameter", "round", "1 to 99"),
    ("/v1/boards/1?round=", 400, "invalid_parameter", "round", "empty"),
    ("/v1/boards/1?speed=fast", 400, "invalid_parameter", "speed", "low, medium, high"),
    ("/v1/boards/1?rnd=2", 400, "unknown_parameter", "rnd", "round, speed"),
    ("/v1/boards?round=1&round=1", 400, "duplicate_parameter", "round", "once"),
    ("/v1/game?round=1", 400, "unknown_parameter", "round", "none"),
    ("/v1/deal", 400, "missing_parameter", "rng", "generator byte"),
    ("/v1/deal?rng=256", 400, "invalid_parameter", "rng", "0xC3"),
    ("/v1/deal?rng=C3", 400, "invalid_parameter", "rng", "0xC3"),
    ("/v1/deal?rng=1&stage=11", 400, "invalid_parameter", "stage", "1 to 10"),
    ("/v1/deal?rng=1&column_slots=HFD", 400, "invalid_parameter", "column_slots", "eight"),
    ("/v1/solve", 400, "missing_parameter", "menu_count", "menu_count, state, board"),
    ("/v1/solve?menu_count=1.5", 400, "invalid_parameter", "menu_count", "whole number"),
    ("/v1/solve?menu_count=1&board=HF/FH", 400, "conflicting_parameters", "board", "only one"),
    ("/v1/solve?board=HF/FH&round=2", 400, "conflicting_parameters", "round", "with menu_count"),
    ("/v1/solve?menu_count=1&cursor=0,0", 400, "conflicting_parameters", "cursor", "with board"),
    ("/v1/solve?state=1AAAAAAAAAAAAAAAA", 400, "invalid_parameter", "state", "mistyped"),
    ("/v1/solve?board=HF/F", 400, "invalid_parameter", "board", "row 1"),
    ("/v1/solve?board=H0/0H", 400, "invalid_parameter", "board", "mixes letters and digits"),
    ("/v1/solve?board=HFHFHFHF", 400, "invalid_parameter", "board", "7x7"),
    ("/v1/solve?board=HF/FH&cursor=1", 400, "invalid_parameter", "cursor", "1,2"),
    ("/v1/solve?board=HF/FH&cursor=2,0", 422, "off_board", "cursor", "0 to 1"),
    ("/v1/solve?board=HF/FH&effort=unlimited", 400, "invalid_parameter", "effort", "deep"),
    ("/v1/solve?board=HF/FH&format=csv", 400, "invalid_parameter", "format", "text"),
    ("/v1/simulate?menu_count=1&plan=R0+X1", 400, "invalid_parameter", "plan", "action 2"),
    ("/v1/simulate?menu_count=1&plan=R4", 422, "off_board", "plan", "action 1 (R4)"),
    ("/v1/simulate?menu_count=1&plan=R9", 422, "off_board", "plan", "action 1"),
    ("/v1/simulate?menu_count=1&plan=R0+R2+R0", 422, "after_end", "plan", "action 3"),
    ("/v1/route?board=HF/FH", 400, "unknown_parameter", "board", "state"),
    ("/v1/route?menu_count=1&round=11", 422, "expert_round", "round", "shell"),
    ("/v1/route?menu_count=1&last_round=11", 422, "expert_round", "last_round", "1 to 10"),
    ("/v1/route?menu_count=1&round=3&last_round=2", 422, "empty_span", "last_round", "Round 3"),
    ("/v1/route?menu_count=1&steer=hurry&objective=shifts", 400, "conflicting_parameters", "steer", "remove objective"),
    ("/v1/route?menu_count=1&plan=R0R2&plan=R5", 422, "off_board", "plan", "Round 1 Stage 2"),
    ("/v1/route?menu_count=1&plan=R0R2&plan=Q", 400, "invalid_parameter", "plan", "plan 2"),
    ("/v1/routes?round=11", 422, "expert_round", "round", "expert"),
    ("/v1/identify", 400, "missing_parameter", "board", "saw"),
    ("/v1/identify?board=HF/FH&round=20", 422, "expert_round", "round", "expert"),
    ("/v1/identify?board=HF/FH&board=H.X", 400, "invalid_parameter", "board", "board 2"),
];

#[test]
fn each_refusal_names_the_parameter_and_the_cause() {
    let server = Server::shared();
    for &(url, status, code, parameter, words) in REFUSED {
        let detail = server.get(url).problem(status, code, Some(parameter));
        assert!(detail.contains(words), "{url}: {detail}");
    }
}

#[test]
fn json_is_never_misread() {
    let server = Server::shared();
    for (body, code, parameter) in [
        (r#"{"board": "HF/FH""#, "invalid_body", None),
        (r#"["HF", "FH"]"#, "invalid_body", None),
        (r#"{"board": "HF/FH"} {}"#, "invalid_body", None),
        (r#"{"board": "HF/FH", "board": "HH"}"#, "duplicate_parameter", Some("board")),
        (r#"{"board": "HF/FH", "colour": null}"#, "unknown_parameter", Some("colour")),
        (r#"{"board": ["HF/FH", "HF"]}"#, "invalid_parameter", Some("board")),
        (r#"{"board": ["", "HF", "FH"]}"#, "invalid_parameter", Some("board")),
        (r#"{"board": ["HF FH"]}"#, "invalid_parameter", Some("board")),
        (r#"{"board": [[10, 1], [0, 1, 0]]}"#, "invalid_parameter", Some("board")),
        (r#"{"board": [["H", ",", "F"], ["F", ",", "H"]]}"#, "invalid_parameter", Some("board")),
        (r#"{"board": "HF/FH", "cursor": {"x": 0, "y": 1}}"#, "invalid_parameter", Some("cursor")),
        (r#"{"board": "HF/FH", "plan": ["R", "0"]}"#, "invalid_parameter", Some("plan")),
        (r#"{"menu_count": true}"#, "invalid_parameter", Some("menu_count")),
        (r#"{"menu_count": [1]}"#, "invalid_parameter", Some("menu_count")),
    ] {
        server.post("/v1/simulate", body).problem(400, code, parameter);
    }
    let twice = server.post("/v1/solve?board=HH", r#"{"board": "HH"}"#);
    twice.problem(400, "duplicate_parameter", Some("board"));
    for body in [&b"HF/FH"[..], b"\xFF\xFE{\0}\0"] {
        server.request("POST", "/v1/solve", &[], body).problem(400, "invalid_body", None);
    }
}

#[test]
fn unknown_paths_and_methods_are_problems_too() {
    let server = Server::shared();
    for url in
        ["/v1/nothing", "/v1/boards/1/2", "/docs/nothing", "/../Cargo.toml", "/%2e%2e/Cargo.toml"]
    {
        server.get(url).problem(404, "not_found", None);
    }
    for url in ["/v1/solve", "/v1/boards/1", "/healthz", "/"] {
        let reply = server.request("DELETE", url, &[], b"");
        reply.problem(405, "method_not_allowed", None);
        assert!(reply.header("allow").unwrap().contains("GET"));
    }
}

#[test]
fn a_long_value_is_not_echoed_whole() {
    let reply = Server::shared().get(&format!("/v1/boards/1?speed={}", "%C3%A9".repeat(3000)));
    assert!(reply.problem(400, "invalid_parameter", Some("speed")).len() < 200);
}
