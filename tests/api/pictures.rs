//! Pictures and emoji, for a chat.

use serde_json::json;
use sha2::{Digest, Sha256};

use crate::support::{Server, escaped};
use crate::{assert_same, list, text};

const DEAD: &str = "menu_count=61&round=2";

/// The values of an attribute, in order.
fn attributes<'a>(svg: &'a str, name: &str) -> Vec<&'a str> {
    let values = svg.split(&format!(" {name}=\"")).skip(1).collect::<Vec<_>>();
    values.into_iter().map(|rest| rest.split_once('"').unwrap().0).collect()
}

#[test]
fn arrows_limits_the_shifts_on_one_board() {
    let server = Server::shared();
    let url = "/v1/simulate?menu_count=1&plan=R0+R0+R0+R0+R0+R0";
    for (more, first) in [("", "R0 R0 R0 R0 R0"), ("&arrows=4", "R0 R0 R0 R0")] {
        let reply = server.get(&format!("{url}&format=svg{more}"));
        assert_eq!(attributes(reply.text(), "data-label")[0], first);
    }
    server.get(&format!("{url}&arrows=4")).problem(400, "conflicting_parameters", Some("arrows"));
}

#[test]
fn a_plans_picture_has_each_board_as_it_stands_and_its_shifts() {
    let server = Server::shared();
    let url = "/v1/solve?menu_count=1&round=10&objective=frames";
    let (best, reply) = (server.json(url), server.get(&format!("{url}&format=svg")));
    assert_eq!(reply.header("content-type"), Some("image/svg+xml"));
    let (mut board, mut steps) = (&best["start"]["board"], list(&best["steps"]).iter());
    for panel in reply.text().split("<svg class=\"board\"").skip(1) {
        let drawn = String::from_iter(attributes(panel, "href").into_iter().map(|it| &it[1..]));
        assert_eq!(drawn, text(board).replace('/', ""));
        let actions = Vec::from_iter(attributes(panel, "data-label")[0].split(' '));
        assert_eq!(panel.matches("class=\"arrow\"").count(), actions.len());
        for (action, step) in actions.into_iter().zip(&mut steps) {
            assert_eq!(step["action"], action);
            board = &step["board"];
        }
    }
    assert_eq!((text(board), steps.len()), ("", 0));
}

#[test]
fn a_pictures_labels_spell_its_plan_with_every_wait() {
    let server = Server::shared();
    let url = "/v1/solve?menu_count=3&round=11&incoming=use&effort=quick";
    let (best, svg) = (server.json(url), server.get(&format!("{url}&format=svg")));
    assert!(text(&best["plan"]).matches('B').count() > 10);
    assert_eq!(attributes(svg.text(), "data-label").join(" ").trim(), text(&best["plan"]));
}

#[test]
fn cues_are_drawn_in_their_places_and_are_waited_for() {
    let server = Server::shared();
    let cued = escaped("R0 (row appears) R2 (Column appears) D0 (column 1 lands)");
    let url = format!("/v1/simulate?{DEAD}&plan={cued}");
    assert_eq!(server.json(&url)["outcome"], "cleared");
    let svg = server.get(&format!("{url}&format=svg"));
    assert_eq!(attributes(svg.text(), "data-label"), ["R0", "", "R2", "", "D0", ""]);
    assert_eq!(attributes(svg.text(), "aria-label")[5], "Wait until the new column lands");

    for (query, status, code) in [
        ("menu_count=1&plan=R1(row+soon)R3", 400, "invalid_parameter"),
        ("menu_count=1&plan=R1(row+appears", 400, "invalid_parameter"),
        ("board=HF/FH&plan=(row+lands)", 400, "conflicting_parameters"),
        ("menu_count=1&plan=(row+appears)R5", 422, "off_board"),
        ("menu_count=1&plan=(row+99+lands)R1", 422, "after_end"),
    ] {
        server.get(&format!("/v1/simulate?{query}")).problem(status, code, Some("plan"));
    }
    let route = "/v1/route?menu_count=1&plan=R1(row+appears)R3";
    server.get(route).problem(400, "conflicting_parameters", Some("plan"));
    assert_eq!(server.json(&format!("{route}&steer=cues"))["stages"][0]["plan"], "R1 R3");
}

/// Each pixel's colour, row by row.
fn decoded(file: &[u8]) -> Vec<[u8; 3]> {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels.as_chunks().0.to_vec()
}

#[test]
fn every_two_cookies_differ_without_their_colours() {
    let server = Server::shared();
    let grey = |letter| {
        let pixels = decoded(&server.get(&format!("/v1/read?board={letter}&format=png")).body);
        Vec::from_iter(
            pixels
                .iter()
                .map(|it| (3 * i32::from(it[0]) + 6 * i32::from(it[1]) + i32::from(it[2])) / 10),
        )
    };
    let cookies = Vec::from_iter("HFDCOYS.".chars().map(grey));
    for (index, one) in cookies.iter().enumerate() {
        for other in &cookies[..index] {
            let unlike = one.iter().zip(other).filter(|(one, other)| one.abs_diff(**other) > 40);
            assert!(unlike.count() > 40 * 40 / 10, "cookie {index}");
        }
    }
}

#[test]
fn a_gif_is_slow_enough_to_follow_and_leaves_out_waiting() {
    let server = Server::shared();
    let hundredths = |query: &str| {
        let reply = server.request(
            "GET",
            &format!("/v1/simulate?{query}&format=gif"),
            &["Accept-Encoding: gzip"],
            b"",
        );
        assert_eq!(
            (reply.header("content-type"), reply.header("content-encoding")),
            (Some("image/gif"), None)
        );
        let frames = gif::DecodeOptions::new().read_info(&reply.body[..]).unwrap().into_iter();
        frames.map(|frame| u32::from(frame.unwrap().delay)).sum::<u32>()
    };
    let plain = hundredths("board=HFD/FDH&plan=R0");
    assert_eq!(hundredths("board=HFD/FDH&plan=W90000+R0"), plain);
    assert!(hundredths("board=HFD/FDH&plan=R0+L0") >= plain + 100);
    assert!(hundredths("menu_count=1&plan=W100000") > hundredths("menu_count=1&plan=W300"));
}

/// A change of the drawings changes these digests. Look at the pictures before you renew them.
#[test]
fn the_bytes_are_the_same_on_every_machine() {
    let server = Server::shared();
    let digests = ["png", "svg", "gif"].map(|format| {
        let url =
            format!("/v1/simulate?{DEAD}&plan=R0(row+appears)R2(column+appears)D0(column+lands)");
        let digest = Sha256::digest(server.get(&format!("{url}&format={format}")).body);
        u32::from_be_bytes(*digest.first_chunk().unwrap())
    });
    assert_eq!(digests, [0x8c31_c208, 0xe219_0fa7, 0x86a3_11e0]);
}

#[test]
fn what_cannot_be_drawn_says_why() {
    let server = Server::shared();
    for (format, shifts) in [("png", 101), ("svg", 101), ("gif", 100)] {
        let url =
            format!("/v1/simulate?board=HFD/COH&plan={}&format={format}", "R0".repeat(shifts));
        assert!(
            server
                .get(&url)
                .problem(422, "plan_too_long", Some("plan"))
                .contains("too long to draw")
        );
    }
    server.get("/v1/solve?board=HF/FF&format=gif").problem(422, "no_plan", Some("format"));
    assert!(
        server.get("/v1/solve?board=HF/FF&format=svg").text().contains("No shifts alone clear it")
    );
    server.get("/v1/boards/1?format=gif").problem(400, "invalid_parameter", Some("format"));
}

#[test]
fn every_reader_takes_emoji_back() {
    let server = Server::shared();
    for query in [
        "board=HFDCOYS/FHDCOYS&effort=quick",
        "menu_count=3&round=11&incoming=use&effort=quick",
        &format!("{DEAD}&incoming=use&pace=60"),
    ] {
        let best = server.json(&format!("/v1/solve?{query}"));
        let message = server.get(&format!("/v1/solve?{query}&format=emoji")).text().to_owned();
        let keycaps = message.replace('0', "0\u{FE0F}\u{20E3}");
        for message in [
            message.replace('\u{FE0F}', ""),
            message.replace('\u{FE0F}', "\u{FE0E}"),
            keycaps,
            message,
        ] {
            let read = server.json(&format!("/v1/read?board={}", escaped(&message)));
            assert_same(&read, &best["start"], &["board"]);
            let (state, board) =
                (&best["start"]["state"], best["start"]["state"].is_null().then_some(&message));
            let played = server
                .post("/v1/simulate", json!({"state": state, "board": board, "plan": message}));
            assert_same(&played.json(), &best, &["outcome", "shifts"]);
        }
    }
    let rows = escaped("🌼🏁🌼🏁/🏁❔🏁🌼");
    assert_eq!(server.json(&format!("/v1/read?board={rows}"))["board"], "FCFC/C.CF");
    let cells = json!({"board": [["❤️", "🌼"], ["🌼", "❤️"]], "plan": ["➡️0"]});
    assert_eq!(server.post("/v1/simulate", cells).json()["outcome"], "cleared");
}

#[test]
fn a_round_as_text_fits_a_message() {
    let server = Server::shared();
    for (round, style, space) in [(10, "steer=hurry", " "), (30, "incoming=use", "")] {
        let url = format!("/v1/route?menu_count=1&round={round}&{style}&objective=frames");
        let (route, lines) = (server.json(&url), server.get(&format!("{url}&format=text")));
        let line = |it: &serde_json::Value| {
            format!("{round}-{} {}\n", it["stage"], text(&it["plan"]).replace(' ', space))
        };
        assert_eq!(lines.text(), String::from_iter(list(&route["stages"]).iter().map(line)));
        assert!(lines.text().len() < 2_000);
    }
}

#[test]
fn a_count_may_be_written_in_hex() {
    let server = Server::shared();
    for count in ["0x78", "$78", "%2478", "0X0178"] {
        assert_eq!(server.json(&format!("/v1/boards/{count}"))["menu_count"], 120);
        assert_eq!(
            server.json(&format!("/v1/simulate?menu_count={count}"))["start"]["menu_count"],
            120
        );
    }
    for count in ["0x", "$-1", "0x7g", "7a"] {
        server.get(&format!("/v1/boards/{count}")).problem(
            400,
            "invalid_parameter",
            Some("menu_count"),
        );
    }
}
