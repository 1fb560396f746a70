//! `/v1/review`, `yoshis-cookie review`, and the pad input that they read back.

use std::io::{Cursor, Write};
use std::process::Output;

use serde_json::{Value, json};
use yoshis_cookie::game::{Buttons, Carry, Odds, Round, Speed};

use crate::cartridge::cartridge;
use crate::documents::root;
use crate::support::{Reply, Server, escaped, program};
use crate::{assert_has, assert_same, list, number, text};

const IDLE: &str = "|0|........|........||\n";
/// Its board is not dead, yet no search finds a plan of shifts for it.
const STUBBORN: &str = "state=2iyhyc1NPrskTAKzYBPqAKgIA9AEAUFUBAAAAAAAAAAAAAAAAAAAAAPk-";
const FIRST: &str = "menu_count=1";

pub fn pad_input(server: &Server, start: &str, plan: &str, format: &str) -> String {
    let reply = server.get(&format!("/v1/simulate?{start}&plan={}&format={format}", escaped(plan)));
    assert_eq!(reply.status, 200, "{}", reply.text());
    reply.text().to_owned()
}

pub fn ask(server: &Server, query: &str, inputs: &str) -> Reply {
    server.post(&format!("/v1/review?{query}"), json!({"inputs": inputs}))
}

fn simulate(server: &Server, start: &str, plan: &Value) -> Value {
    server.json(&format!("/v1/simulate?{start}&plan={}", escaped(text(plan))))
}

fn losses(review: &Value) -> Vec<i64> {
    list(&review["steps"]).iter().map(|step| step["lost_frames"].as_i64().unwrap()).collect()
}

/// Reviews a plan's own buttons, which must play that plan.
fn review_plan(server: &Server, start: &str, plan: &str) -> Value {
    let review =
        ask(server, &format!("{start}&effort=quick"), &pad_input(server, start, plan, "fm2"));
    let (review, truth) = (review.json(), simulate(server, start, &plan.into()));
    assert_same(&review, &truth, &["outcome", "board", "cursor", "shifts", "frames", "next"]);
    assert_same(&simulate(server, start, &review["plan"]), &truth, &["outcome", "board", "shifts"]);
    assert_same(&simulate(server, start, &review["timed_plan"]), &truth, &["frames", "next"]);
    if let Some(lost) = review["lost_frames"].as_i64() {
        assert_eq!(
            lost,
            number(&review["frames"]) as i64 - number(&review["best"]["frames"]) as i64
        );
        assert_eq!(losses(&review).iter().sum::<i64>(), lost);
    }
    review
}

#[test]
fn pad_input_has_a_form_for_each_emulator() {
    let server = Server::shared();
    let lines = |format| pad_input(&server, FIRST, "B R0", format);
    assert!(lines("fm2&pads=1").starts_with("|0|...U..B.|||\n|0|R......A|||\n|0|........|||\n"));
    assert!(lines("fm2&pads=2").starts_with("|0|...U..B.|........||\n|0|R......A|........||\n"));
    assert!(lines("bk2").starts_with("|..|U.....B.|\n|..|...R...A|\n|..|........|\n"));
    assert!(lines("bk2&pads=2").starts_with("|..|U.....B.|........|\n|..|...R...A|........|\n"));
    assert_eq!(lines("fm2&pads=2"), lines("fm2"));
    assert!(
        pad_input(&server, "board=HFD/FDH/DHF/HDF/FHD&cursor=0,0", "R2", "bk2")
            .contains(".D...s..")
    );

    let solved = server.get("/v1/solve?board=HFH/FHF&format=bk2&pads=2");
    assert_eq!(solved.text(), pad_input(&server, "board=HFH/FHF", "U1", "bk2&pads=2"));
    for (query, code) in [
        ("format=fm2&pads=3", "invalid_parameter"),
        ("format=tas&pads=2", "conflicting_parameters"),
        ("pads=2", "conflicting_parameters"),
    ] {
        server.get(&format!("/v1/solve?{FIRST}&{query}")).problem(400, code, Some("pads"));
    }
}

#[test]
fn the_best_plan_loses_nothing_in_any_form() {
    let (server, start) = (Server::shared(), "menu_count=7&round=3");
    let best = server.json(&format!("/v1/solve?{start}&objective=frames"));
    let review = review_plan(&server, start, text(&best["plan"]));
    assert_same(&review["best"], &best, &["verdict", "plan", "shifts", "frames", "lower_bound"]);
    assert_has(&review, json!({"plan": best["plan"], "lost_frames": 0, "ignored_presses": []}));
    assert!(losses(&review).iter().all(|&lost| lost == 0));
    for format in ["fm2&pads=1", "bk2", "bk2&pads=2", "tas"] {
        let inputs = pad_input(&server, start, text(&best["plan"]), format);
        assert_eq!(
            ask(&server, &format!("{start}&effort=quick"), inputs.trim_end()).json(),
            review
        );
    }
}

#[test]
fn each_loss_is_charged_to_its_own_shift() {
    let server = Server::shared();
    let best = server.json(&format!("/v1/solve?{FIRST}&objective=frames"));
    let (first, second) = text(&best["plan"]).split_once(' ').unwrap();
    let waits = review_plan(&server, FIRST, &format!("W5 {first} W3 {second}"));
    assert_has(&waits, json!({"plan": best["plan"], "lost_frames": 8}));
    assert_eq!(losses(&waits), [5, 3]);
    assert_has(&waits["steps"][0], json!({"action": first, "frame": 5, "idle_frames": 5}));
    assert_eq!(waits["steps"][1]["best"]["plan"], second);

    // Undoing a good shift loses its frames twice, and making it again loses none.
    assert_eq!(losses(&review_plan(&server, FIRST, "R1 L1 R1 R3")), [0, 16, 0, 0]);
}

#[test]
fn pauses_and_lost_presses_are_told() {
    let inputs = format!("TAS 99\nT\nL\nT\nRA\n\nD{}D\nDS\nRA", "\n".repeat(6));
    let review = ask(&Server::shared(), FIRST, &inputs).json();
    let ignored = json!([
        {"frame": 1, "movie_frame": 1, "buttons": "L", "during": "pause"},
        {"frame": 5, "movie_frame": 5, "buttons": "D", "during": "slide"},
    ]);
    assert_has(&review, json!({"plan": "R1 R3", "paused_frames": 3, "ignored_presses": ignored}));
    assert_has(&review, json!({"frames": 243, "lost_frames": 3, "timed_plan": "R1 R3"}));
    assert_has(&review, json!({"pauses": [{"frame": 0, "movie_frame": 0, "frames": 3}]}));
    assert_eq!(losses(&review), [0, 0]);
}

#[test]
fn our_own_input_for_an_expert_stage_is_whole_and_blamed_only_beside_a_better_plan() {
    let server = Server::shared();
    for start in ["139&round=11", "7&round=40&speed=high", "200&round=99&speed=low"] {
        let query = format!("menu_count={start}&incoming=use");
        let input = server.get(&format!("/v1/solve?{query}&objective=frames&format=fm2"));
        let review = ask(&server, &query, input.text()).json();
        assert_has(&review, json!({"outcome": "cleared", "plan_is_whole": true}));
        let mut frames_left = number(&review["frames"]) as i64;
        for (step, lost) in list(&review["steps"]).iter().zip(losses(&review)) {
            let gain = frames_left - number(&step["best"]["frames"]) as i64;
            assert!((0..=gain).contains(&lost), "{start}: {step}");
            frames_left -= number(&step["frames"]) as i64;
        }
    }
}

#[test]
fn a_review_to_the_last_press_charges_for_late_presses_and_not_for_a_long_clear() {
    let (server, start) = (Server::shared(), "state=1AQoBZgIAFEYtAMk6");
    let timed = format!("{start}&until=last_press");
    let input = |query| server.get(&format!("/v1/solve?{query}&objective=frames&format=fm2"));
    let (to_end, to_press) = (input(start), input(&timed));
    let lost = |query, input: &str| ask(&server, query, input).json()["lost_frames"].as_i64();
    assert_eq!(lost(&timed, to_press.text()), Some(0));
    assert!(lost(&timed, to_end.text()) > Some(0) && lost(start, to_press.text()) > Some(0));
    assert_eq!(lost(&timed, &format!("{IDLE}{}", to_press.text())), Some(1));
}

#[test]
fn numbered_lines_keep_their_frame_numbers() {
    let server = Server::shared();
    let lines = pad_input(&server, FIRST, "R1 R3", "bk2");
    let numbered = (700..).zip(lines.lines()).map(|(frame, line)| format!("{frame:04} {line}\n"));
    let inputs = String::from_iter(numbered);
    let review = ask(&server, FIRST, &inputs).json();
    assert_has(&review, json!({"first_frame": 700, "lost_frames": 0}));
    assert_eq!(ask(&server, "menu_count=1&first_frame=700", &inputs).json(), review);
    let early = ask(&server, "menu_count=1&first_frame=0", &inputs);
    assert!(early.problem(400, "invalid_parameter", Some("first_frame")).contains("from 700"));
}

#[test]
fn lines_that_stop_early_get_the_best_way_on() {
    let server = Server::shared();
    let review = review_plan(&server, FIRST, "W2 R1 W4");
    assert_has(&review, json!({"outcome": "unfinished", "lost_frames": null}));
    assert_eq!(losses(&review), [2]);
    let rest =
        simulate(&server, &format!("state={}", text(&review["state"])), &review["rest"]["plan"]);
    assert_has(&rest, json!({"outcome": "cleared", "frames": review["rest"]["frames"]}));

    let lost = review_plan(&server, FIRST, "R1 W9000");
    assert_has(&lost, json!({"outcome": "game_over", "lost_frames": null, "rest": null}));
    let hopeless = review_plan(&server, "board=HF/FF", "R0");
    assert_eq!(hopeless["best"]["verdict"], "impossible");
    assert_has(&hopeless["steps"][0], json!({"lost_frames": null, "best": null}));
}

#[test]
fn a_review_of_stubborn_boards_runs_out_of_positions_and_says_so() {
    let (server, start) = (Server::shared(), STUBBORN);
    let review = review_plan(&server, start, &"R0 L0 ".repeat(12));
    let searched = list(&review["steps"]).iter().filter(|step| step["searched"] == true).count();
    assert!((1..8).contains(&searched), "{searched}");
    assert!(review["best"]["plan"].is_string() && review["rest"]["plan"].is_string());
}

#[test]
fn a_stage_that_needs_incoming_cookies_is_compared_with_a_plan_through_them() {
    let (server, start) = (Server::shared(), "menu_count=1&round=11");
    let best =
        server.json(&format!("/v1/solve?{start}&objective=frames&incoming=use&effort=quick"));
    let review = review_plan(&server, start, text(&best["plan"]));
    assert_same(&review["best"], &best, &["plan", "frames"]);
    assert_has(&review, json!({"outcome": "cleared", "lost_frames": 0, "plan_is_whole": true}));
}

#[test]
fn a_review_goes_on_from_its_own_state_even_with_a_shift_put_off() {
    let server = Server::shared();
    let inputs = pad_input(&server, FIRST, "W224 R1 R3", "fm2");
    // The row fires on frame 224, and puts the first shift off.
    let (head, tail) = inputs.split_at(225 * IDLE.len());
    let (whole, first) = (ask(&server, FIRST, &inputs).json(), ask(&server, FIRST, head).json());
    assert_has(&first, json!({"shifts": 0, "frames": 225}));
    let start = format!("state={}", text(&first["state"]));
    let second = ask(&server, &start, tail).json();
    assert_has(
        &second,
        json!({"plan": "R3", "shifts": 2, "lost_frames": 0, "next": whole["next"]}),
    );
    assert_eq!(225 + number(&second["frames"]), whole["frames"]);
    assert_same(&simulate(&server, &start, &second["plan"]), &second, &["shifts", "frames"]);
}

#[test]
fn the_plan_of_random_buttons_replays() {
    let (server, mut rng) = (Server::shared(), fastrand::Rng::with_seed(0xC3));
    for menu_count in 0..6 {
        let mut press = || Buttons::from_bits(rng.u8(..) & rng.u8(..)) - Buttons::START;
        let inputs: String = (0..60).map(|_| format!("|0|{:#}|||\n", press())).collect();
        let start = format!("menu_count={menu_count}");
        let review = ask(&server, &start, &inputs).json();
        let replay = simulate(&server, &start, &review["plan"]);
        assert_same(&review, &replay, &["outcome", "board", "shifts"]);
        assert!(number(&review["shifts"]) > 0);
        for (ours, theirs) in list(&review["steps"]).iter().zip(list(&replay["steps"])) {
            assert_same(ours, theirs, &["action", "board"]);
        }
    }
}

/// A whole movie, whose stage begins on frame 6000 with Start still held from the screen before.
fn whole_movie(server: &Server) -> String {
    let (header, start) = ("version 3\nport0 1\nport1 0\nport2 0\n", "|0|....T...|||\n");
    let (power, reset) = ("|2|........|||\n", "|1|........|||\n");
    let stage = pad_input(server, FIRST, "R1 R3", "fm2");
    [header, power, &IDLE.repeat(5_998), start, start, &stage, reset].concat().replace('\n', "\r\n")
}

#[test]
fn a_whole_movie_is_read_from_its_first_frame_on() {
    let server = Server::shared();
    let (movie, url) = (whole_movie(&server), "/v1/review?menu_count=1&first_frame=6000");
    let review = server.post(url, json!({"inputs": movie})).json();
    assert_has(&review, json!({"outcome": "cleared", "lost_frames": 1, "paused_frames": 0}));
    assert_has(&review["steps"][0], json!({"frame": 1, "movie_frame": 6001}));
    for body in [format!("inputs={}", escaped(&movie)), movie.clone()] {
        assert_eq!(server.request("POST", url, &[], body.as_bytes()).json(), review);
    }

    let detail = ask(&server, FIRST, &movie).problem(422, "reset_in_stage", Some("inputs"));
    assert!(detail.starts_with("frame 0 holds a power cycle"), "{detail}");
    let in_last_clear = pad_input(&server, FIRST, "R1 R3", "fm2");
    let in_last_clear = in_last_clear.strip_suffix(IDLE).unwrap().to_owned() + "|1|........|||";
    let detail = ask(&server, FIRST, &in_last_clear).problem(422, "reset_in_stage", Some("inputs"));
    assert!(detail.starts_with("frame 239 holds a reset"), "{detail}");
}

#[test]
fn a_review_says_when_its_first_frame_looks_wrong_or_input_is_left_over() {
    let server = Server::shared();
    let first = pad_input(&server, FIRST, "R0 R2", "fm2");
    let next =
        format!("state={}", text(&simulate(&server, FIRST, &"R0 R2".into())["next"]["state"]));
    let second = server.get(&format!("/v1/solve?{next}&format=fm2"));
    let movie =
        [&IDLE.repeat(700), &first, &IDLE.repeat(300), second.text(), &IDLE.repeat(9_000)].concat();
    let warnings = |query: &str| {
        let review = ask(&server, query, &movie).json();
        let warnings = list(&review["warnings"]);
        assert!(warnings.iter().all(|it| text(&it["detail"]).contains("/v1/review/run")));
        Value::from_iter(warnings.iter().map(|it| json!([it["code"], it["movie_frame"]])))
    };
    let left_over = json!(["input_left_over", 941]);
    assert_eq!(warnings("menu_count=1"), json!([["first_frame", 700], left_over]));
    assert_eq!(warnings("menu_count=1&first_frame=700"), json!([left_over]));
    assert_eq!(warnings(&format!("{next}&first_frame=1241")), json!([]));
    assert_eq!(warnings(&format!("{next}&first_frame=1243")), json!([["first_frame", 1241]]));
    assert_eq!(ask(&server, FIRST, &first).json()["warnings"], json!([]));
}

#[test]
fn what_cannot_be_reviewed_is_refused_by_name() {
    let server = Server::shared();
    server.post("/v1/review", json!({"menu_count": 1})).problem(
        400,
        "missing_parameter",
        Some("inputs"),
    );
    ask(&server, "", IDLE).problem(400, "missing_parameter", Some("menu_count"));
    ask(&server, "menu_count=1&first_frame=1", IDLE).problem(
        400,
        "invalid_parameter",
        Some("first_frame"),
    );
    for (inputs, cause) in [
        ("R0 R2", "there are no frames"),
        ("|0|R......A|||\n|0|R..|||", "line 2"),
        ("version 3\npalFlag 1\n|0|R......A|||", "PAL"),
        ("version 3\nbinary 1\n|\0\u{1}", "binary"),
    ] {
        let detail = ask(&server, FIRST, inputs).problem(400, "invalid_parameter", Some("inputs"));
        assert!(detail.contains(cause), "{detail}");
    }
    let upload =
        |headers, body: &[u8]| server.request("POST", "/v1/review?menu_count=1", headers, body);
    upload(&["Content-Type: multipart/form-data"], IDLE.as_bytes()).problem(
        400,
        "invalid_body",
        None,
    );
    let run_together = upload(&[], IDLE.trim().repeat(2).as_bytes());
    assert!(
        run_together.problem(400, "invalid_parameter", Some("inputs")).contains("--data-binary")
    );
    upload(&[], &bk2(&"\n".repeat((8 << 20) + 1))).problem(413, "body_too_large", Some("inputs"));
    let mut project = server.connect();
    project
        .write("POST /v1/review HTTP/1.1\r\nHost: a\r\nContent-Length: 99999999\r\n\r\n")
        .unwrap();
    assert!(project.receive().unwrap().problem(413, "body_too_large", None).contains("input log"));
    let endless = "|0|R......A|||\n".repeat(15_000);
    ask(&server, "board=HF/DC", &endless).problem(422, "plan_too_long", Some("inputs"));
}

fn bk2(log: &str) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("Input Log.txt", zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(log.as_bytes()).unwrap();
    zip.finish().unwrap().into_inner()
}

pub fn run_review(movie: &[u8], args: &str) -> Output {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(movie).unwrap();
    program().arg("review").arg(file.path()).args(args.split(' ')).output().unwrap()
}

#[test]
fn the_command_prints_the_json_of_the_api_for_a_whole_bk2() {
    let server = Server::shared();
    let bk2 = bk2(&pad_input(&server, FIRST, "W9 R0 R2", "bk2&pads=2"));

    let reply = server.request("POST", "/v1/review?menu_count=1&first_frame=4", &[], &bk2);
    assert_has(&reply.json(), json!({"plan": "R0 R2", "lost_frames": 6}));
    let printed = run_review(&bk2, "--menu-count 1 --first-frame 4 --json").stdout;
    assert_eq!(String::from_utf8(printed).unwrap().trim_end(), reply.text());
}

#[test]
fn the_command_says_what_it_found_or_why_it_cannot() {
    let movie = whole_movie(&Server::shared());
    let page = run_review(movie.as_bytes(), "--menu-count 1 --first-frame 6000").stdout;
    assert!(String::from_utf8(page).unwrap().contains("241 frames, 1 lost"));
    for (args, cause) in [
        ("--menu-count 1", "power cycle"),
        ("--first-frame 6000", "--menu-count"),
        ("--menu-count 1 --first-frame 7000", "last frame is 6241"),
    ] {
        let output = run_review(movie.as_bytes(), args);
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && output.stdout.is_empty());
        assert!(error.contains(cause) && error.lines().count() == 1, "{error}");
    }
}

#[test]
fn the_command_deals_from_a_cartridge() {
    let (file, game) = (tempfile::NamedTempFile::new().unwrap(), cartridge(&[(4, 1, 0xF0)]));
    std::fs::write(&file, &game).unwrap();
    let odds = Odds::from_cartridge(&game).unwrap();
    let after_setup = |count, odds| {
        let carry = Carry::from_menu(count, Round::new(4).unwrap(), Speed::Medium);
        carry.with_odds(odds).deal().after_setup().0
    };
    let differs = |&count: &u8| after_setup(count, odds) != after_setup(count, Odds::default());
    let count = (0..=u8::MAX).find(differs).unwrap();
    let path = file.path().display();
    let args = format!("--menu-count {count} --round 4 --effort quick --json --cartridge {path}");
    let review: Value = serde_json::from_slice(&run_review(IDLE.as_bytes(), &args).stdout).unwrap();
    assert_eq!(review["start"]["rng"]["setup"], after_setup(count, odds));
}

#[test]
fn the_manual_shows_what_the_command_prints() {
    let stage = pad_input(&Server::shared(), FIRST, "W2 R1 L1 R1 W1 R3", "fm2");
    let mut lines: Vec<_> = stage.split_inclusive('\n').collect();
    lines[25] = "|0|..D.....|||\n";
    let movie = IDLE.repeat(700) + &lines.concat();
    let page = run_review(movie.as_bytes(), "--menu-count 1 --first-frame 700").stdout;
    let page = String::from_utf8(page).unwrap();
    let manual = std::fs::read_to_string(root().join("docs/tas.md")).unwrap();
    assert!(manual.contains(&format!("```text\n{page}```")), "{page}");
}
