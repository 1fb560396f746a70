//! Text as chats deliver it, and the replies that are made for them.

use serde_json::{Value, json};

use crate::support::{Server, escaped};
use crate::{assert_same, list, text};

const DEAD: &str = "menu_count=61&round=2";

fn as_slack_sends(message: &str) -> String {
    let names = "❤heart 🌼blossom 💎gem 🏁checkered_flag 🔵large_blue_circle ⭐star 🐚shell \
        ➡arrow_right ⬅arrow_left ⬆arrow_up ⬇arrow_down 🅱b ⏳hourglass_flowing_sand \
        ✅white_check_mark ❌x 🚧construction";
    let named = names.split(' ').fold(message.replace('\u{FE0F}', ""), |message, entry| {
        let (symbol, name) = entry.split_at(entry.chars().next().unwrap().len_utf8());
        message.replace(symbol, &format!(":{name}:"))
    });
    assert!(named.is_ascii(), "{named}");
    named
}

fn deliveries(message: &str) -> [String; 8] {
    let flat = message.replace('\n', " ");
    [
        message.to_owned(),
        message.replace('\n', "\r\n"),
        format!("{flat}\u{34F}"),
        format!("||{flat}|| \u{E0000}"),
        message.lines().map(|line| format!("||{line}||\n")).collect(),
        message.lines().map(|line| format!("||{line}|| ")).collect(),
        as_slack_sends(message),
        as_slack_sends(&flat),
    ]
}

#[test]
fn a_message_ends_with_its_verdict_and_reads_back_however_it_is_delivered() {
    let server = Server::shared();
    for (path, start, more, ending) in [
        ("solve", "menu_count=1", "", "✅ optimal: 2 shifts, 3.99 s (fewest shifts)"),
        ("solve", "board=HF/FF", "", "❌ impossible: no shifts alone clear it"),
        ("solve", "board=H/F", "", "❌ impossible"),
        ("solve", "board=HH", "", "✅ optimal: 0 shifts"),
        ("solve", DEAD, "&incoming=use&pace=60", "✅ best known: 3 shifts"),
        ("solve", DEAD, "&incoming=use&effort=quick", "✅ best known"),
        ("simulate", "menu_count=1", "&plan=R1R3", "✅ cleared: 2 shifts, 3.99 s"),
        ("simulate", "menu_count=1", "&plan=W9000", "❌ game over: 0 shifts"),
        ("simulate", "menu_count=1", "&plan=(row+appears)", "🚧 unfinished: 0 shifts"),
        ("simulate", "menu_count=1", "&plan=(row+appears)R1", "🚧 unfinished: 1 shift"),
        ("simulate", "menu_count=1", "", "🚧 unfinished: 0 shifts, 0.00 s"),
    ] {
        let url = format!("/v1/{path}?{start}{more}");
        let (reply, message) = (server.json(&url), server.get(&format!("{url}&format=emoji")));
        assert!(message.text().lines().last().unwrap().starts_with(ending), "{}", message.text());
        for sent in deliveries(message.text()) {
            let read = server.json(&format!("/v1/read?board={}", escaped(&sent)));
            assert_same(&read, &reply["start"], &["board"]);
            let played = server.json(&format!("/v1/simulate?{start}&plan={}", escaped(&sent)));
            assert_same(&played, &reply, &["outcome", "shifts"]);
        }
    }
}

#[test]
fn every_parameter_ignores_invisible_characters() {
    let server = Server::shared();
    let state = server.json("/v1/boards/1")["state"].clone();
    let clean = json!({"state": state, "plan": ["R1", "R3"], "tap": "12", "format": "json"});
    let expected = server.post("/v1/simulate", &clean).json();
    for mark in ['\u{34F}', '\u{E0000}', '\u{AD}', '\u{61C}', '\u{202C}', '\u{3164}', '\u{E01EF}'] {
        let marked = |it: &str| String::from_iter(it.chars().flat_map(|it| [it, mark]));
        let body = json!({"state": marked(text(&state)), "plan": [marked("R1"), marked("R3")],
            "tap": marked("12"), "format": marked("json")});
        assert_eq!(server.post("/v1/simulate", format!("{body}{mark}")).json(), expected);
        assert_eq!(
            server.json(&format!("/v1/boards/{}", escaped(&marked("12"))))["menu_count"],
            12
        );
    }
}

#[test]
fn numbered_shifts_may_have_cues_among_them() {
    let server = Server::shared();
    let play = |plan| server.json(&format!("/v1/simulate?menu_count=1&plan={}", escaped(plan)));
    for plan in ["1. R1 (row appears) 2. R3", "1) R1 2) (row 1 appears) 3) R3"] {
        assert_eq!(play(plan), play("R1 (row appears) R3"));
    }
    for plan in ["2. R3 1. R1", "1. R1 3. R2 (row appears) 2. R3"] {
        let refusal = server.get(&format!("/v1/simulate?menu_count=1&plan={}", escaped(plan)));
        refusal.problem(400, "invalid_parameter", Some("plan"));
    }
}

#[test]
fn a_sheet_reads_back_however_it_is_delivered() {
    let server = Server::shared();
    let score = |sheet: &str| server.post("/v1/route", json!({"menu_count": 198, "sheet": sheet}));
    let sheet = server.get("/v1/route?menu_count=198&format=text");
    let expected = score(sheet.text()).json();
    assert_eq!(expected["complete"], true);
    for sent in deliveries(sheet.text()) {
        assert_eq!(score(&sent).json(), expected, "{sent}");
    }
    let titled = format!("1-1 to 1-10, as I play it\n{}", sheet.text());
    assert_eq!(score(&titled).json(), expected);
    let numbered = sheet.text().lines().map(|line| line[2..].replacen(' ', ". ", 1) + "\n");
    assert_eq!(score(&String::from_iter(numbered)).json(), expected);
    for same in ["1. R1 2. R3", "1-1 1. R1 2. R3", "1-1 R1 R3 BLOCKED: see 1-2 R1"] {
        assert_eq!(score(same).json(), score("R1 R3").json(), "{same}");
    }
    for (sheet, words) in [
        ("1-1 R1 R3 1-3 U1", "named 1-3"),
        ("1. R1 R3\n3. U1", "named 3"),
        ("2. R0 D1 R0\n1. R1 R3", "starts at 2"),
    ] {
        let detail = score(sheet).problem(400, "invalid_parameter", Some("sheet"));
        assert!(detail.contains(words), "{detail}");
    }
}

fn or_dash(value: &Value) -> &str {
    value.as_str().unwrap_or("-")
}

#[test]
fn moves_in_text_has_a_line_for_each_move() {
    let (server, url) = (Server::shared(), "/v1/moves?board=HFH/FHF");
    let line = |it: &Value| {
        let loss = it["loss"].as_u64().map_or("-".to_owned(), |it| format!("+{it}"));
        let [action, verdict, plan] = ["action", "verdict", "plan"].map(|key| or_dash(&it[key]));
        format!("{action} {loss} {verdict} {plan}\n")
    };
    let lines: String = list(&server.json(url)["moves"]).iter().map(line).collect();
    assert!(lines.contains("+1 optimal") && lines.contains("- impossible -"));
    assert_eq!(server.get(&format!("{url}&format=text")).text(), lines);
}

#[test]
fn follow_in_text_has_the_likeliest_boards_and_fits_one_message() {
    let server = Server::shared();
    let trail = server.json("/v1/follow?menu_count=120")["boards"][0]["trail"].clone();
    for query in ["menu_count=120", "round=1&stage=5", &format!("trail={}", text(&trail))] {
        let reply = server.json(&format!("/v1/follow?{query}"));
        let message = server.get(&format!("/v1/follow?{query}&format=text"));
        let (boards, lines) = (list(&reply["boards"]), Vec::from_iter(message.text().lines()));
        for (board, line) in boards.iter().zip(&lines).take(10) {
            let [name, cookies, percent, plan] = line.splitn(4, ' ').collect::<Vec<_>>()[..] else {
                panic!("{line}")
            };
            assert_eq!(name, format!("{}-{}", reply["round"], reply["stage"]));
            assert_eq!([cookies, plan], ["board", "cued_plan"].map(|key| or_dash(&board[key])));
            let shown = percent.trim_end_matches('%').parse::<f64>().unwrap_or(0.0);
            let rest = 100.0 * board["chance"].as_f64().unwrap() - shown;
            assert!((-1e-6..0.1).contains(&rest), "{line}: {board}");
        }
        assert!(message.text().len() < 2_000 && lines.len() == boards.len().min(11));
        let more = format!("and {} more", boards.len().saturating_sub(10));
        assert_eq!(lines[lines.len() - 1].starts_with(&more), boards.len() > 10);
    }
    let lost = server.get("/v1/follow?round=1&stage=5&board=HH&format=text");
    assert!(lost.text().starts_with("1-5 no board: "), "{}", lost.text());
}

#[test]
fn every_picture_has_an_address_that_ends_in_its_extension() {
    let server = Server::shared();
    let mut checked = 0;
    for (path, item) in server.json("/openapi.json")["paths"].as_object().unwrap() {
        let query = match path.as_str() {
            "/v1/solve" => "menu_count=1",
            "/v1/simulate" => "menu_count=1&plan=R1",
            "/v1/deal" => "rng=1",
            "/v1/read" => "board=H.",
            _ => "",
        };
        let path = path.replace("{menu_count}", "1").replace("{id}", "HFH-FHF-HFH");
        let types = item["get"]["responses"]["200"]["content"].as_object().into_iter().flatten();
        for format in types.filter_map(|(name, _)| name.strip_prefix("image/")?.get(..3)) {
            let plain = server.get(&format!("{path}?{query}&format={format}"));
            let ending = server.get(&format!("{path}.{format}?{query}"));
            assert_eq!((ending.status, ending.body), (200, plain.body), "{path}.{format}");
            checked += 1;
        }
    }
    assert_eq!(checked, 14);
    assert_eq!(server.get("/v1/boards/1.PNG?format=png").header("content-type"), Some("image/png"));
    server.get("/v1/boards/1.png?format=svg").problem(
        400,
        "conflicting_parameters",
        Some("format"),
    );
    server.get("/v1/boards/1.gif").problem(400, "invalid_parameter", Some("format"));
    server.get("/v1/route.png?menu_count=1").problem(404, "not_found", None);
}
