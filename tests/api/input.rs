//! Requests as people type and paste them.

use serde_json::json;

use crate::support::{Server, escaped};

const USUAL: &str = "/v1/simulate?board=HFD/FDH&cursor=1,2&plan=R0+W3+U1";

#[test]
fn pasted_boards_and_plans_mean_the_same() {
    let server = Server::shared();
    let expected = server.json(USUAL);
    let boards = [
        "hfd/fdh",
        "012/120",
        "HFD,FDH",
        "HFD|FDH",
        " HFD FDH ",
        "\u{FEFF}H F D\r\n\r\nF D H\r\n",
        "0\t1\t2\n1\t2\t0",
        "H;F;D\nF;D;H",
        "| H | F | D |\n|---|---|---|\n| F | D | H |",
        "```md\n| | | |\n|:-:|:-:|:-:|\n| 0 | 1 | 2 |\n| 1 | 2 | 0 |\n```",
        "A | B | C\r\n--- | --- | ---\r\nH | F | D\r\nF | D | H",
        "| | 0 | 1 | 2 |\n|-|-|-|-|\n| 0 | H | F | D |\n| 1 | F | D | H |",
        r#"["HFD", "FDH"]"#,
        "[\n  [0, 1, 2],\n  [1, 2, 0]\n]\n",
        "[['H', 'F', 'D'], ['F', 'D', 'H']]",
        r#"{"width": 3, "board": "HFD\/FDH"}"#,
    ];
    let plans =
        ["r0,w3,u1", "R0W3U1", r#"["R0", "W3", "U1"]"#, "R0\r\nW3\r\nU1\r\n"].iter().cycle();
    for (board, plan) in boards.iter().zip(plans) {
        let (board, plan) = (escaped(board), escaped(plan));
        let url = format!("/v1/simulate?board={board}&cursor=%201,%202&plan={plan}");
        assert_eq!(server.json(&url), expected, "{url}");
        assert_eq!(server.json(&format!("/v1/read?board={board}"))["board"], "HFD/FDH");
    }
    for (doubtful, cause) in [
        ("| 0 | 1 | 2 |\n|-|-|-|\n| 1 | 2 | 0 |", "labels or cookies"),
        ("| H | X | D |\n|-|-|-|\n| F | D | H |", "not a cookie"),
        ("| H | F | D |\n|-|-|-|\n| F | | H |", "empty cell"),
        (r#"{"rows": ["HF"]}"#, "an array of rows"),
    ] {
        let reply = server.get(&format!("/v1/read?board={}", escaped(doubtful)));
        assert!(
            reply.problem(400, "invalid_parameter", Some("board")).contains(cause),
            "{doubtful}"
        );
    }
}

#[test]
fn json_takes_arrays_and_objects() {
    let server = Server::shared();
    let expected = server.json(USUAL);
    for (board, cursor) in [
        (json!(["HFD", "FDH"]), json!({"row": 1, "column": 2})),
        (json!(["h f d", "f d h"]), json!({"column": "2", "row": 1.0})),
        (json!([["H", "F", "D"], ["F", "D", "H"]]), json!("1,2")),
        (json!([[0, 1, 2], ["1", "2", "0"]]), json!([1, 2])),
    ] {
        let body =
            json!({"board": board, "cursor": cursor, "plan": ["R0", "w3", "U1"], "state": null});
        assert_eq!(server.post("/v1/simulate", &body).json(), expected, "{body}");
    }
}

#[test]
fn a_body_is_read_whatever_its_content_type() {
    let server = Server::shared();
    let expected = server.json(USUAL);
    let json = r#"{"board": "HFD\/FDH", "cursor": "1,2", "plan": "R0 W3 U1"}"#;
    let form = "Content-Type: application/x-www-form-urlencoded";
    for (url, headers, body) in [
        ("/v1/simulate", &[form][..], json),
        ("/v1/simulate", &[], &format!("\u{FEFF}{json}\r\n")),
        ("/v1/simulate", &[], &format!("```json\n{json}\n```\n")),
        ("/v1/simulate", &[form], "board=HFD/FDH&cursor=1,2&plan=R0+W3+U1"),
        ("/v1/simulate?cursor=1,2&plan=R0W3U1", &[], r#"{"board": "HFD/FDH"}"#),
        (USUAL, &[], ""),
    ] {
        assert_eq!(
            server.request("POST", url, headers, body.as_bytes()).json(),
            expected,
            "{body}"
        );
    }
}

#[test]
fn words_and_numbers_are_read_loosely() {
    let server = Server::shared();
    let expected = server.json("/v1/solve?menu_count=1&round=2&speed=high&objective=frames");
    let loose = "/v1/solve?menu_count=+257+&round=02&speed=HIGH&objective=%20Frames&format=JSON&";
    assert_eq!(server.json(loose), expected);
    let full_width = json!({
        "menu_count": "１", "round": "２", "speed": "ｈｉｇｈ", "objective": "Ｆｒａｍｅｓ",
    });
    assert_eq!(server.post("/v1/solve", full_width).json(), expected);
    for count in ["1.0", "\"1\"", "340282366920938463463374607431768211457"] {
        let body = format!(
            r#"{{"menu_count": {count}, "round": "2", "speed": "High", "objective": "frames"}}"#
        );
        assert_eq!(server.post("/v1/solve", body).json(), expected, "{count}");
    }
}

#[test]
fn a_generator_byte_is_decimal_or_hex() {
    let server = Server::shared();
    let expected = server.json("/v1/deal?rng=195");
    for byte in ["0xC3", "0Xc3", "$C3", "%24c3"] {
        assert_eq!(server.json(&format!("/v1/deal?rng={byte}")), expected);
    }
}

#[test]
fn http_1_0_needs_no_headers() {
    let server = Server::shared();
    let mut connection = server.connect();
    connection.write("GET /v1/solve?board=HF/FH&format=text HTTP/1.0\r\n\r\n").unwrap();
    assert!(connection.receive().unwrap().text().starts_with("optimal "));
    assert!(connection.is_closed());
}
