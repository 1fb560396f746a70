//! `state`, `live` and `/v1/memory`.

use serde_json::{Value, json};

use crate::support::{Server, escaped};
use crate::{assert_has, assert_same, number, text, vectors};

fn state_after(server: &Server, plan: &str) -> String {
    let outcome = server.json(&format!("/v1/simulate?menu_count=1&plan={}", escaped(plan)));
    format!("state={}", text(&outcome["state"]))
}

fn raw(case: &Value) -> Vec<u8> {
    let hex = text(&case["ram"]);
    (0..2048).map(|at| u8::from_str_radix(&hex[2 * at..][..2], 16).unwrap()).collect()
}

#[test]
fn play_goes_on_from_a_state_and_counts_from_there() {
    let server = Server::shared();
    let rest = server.json(&format!("/v1/simulate?{}&plan=R2", state_after(&server, "R0")));
    assert_has(&rest, json!({"frames": 232, "shifts": 1, "max_pace": 213, "beats_batch": true}));
    assert_has(&rest, json!({"state": null, "live": null}));
    assert_has(&rest["steps"][0], json!({"frame": 0}));
    assert_has(&rest["start"], json!({"round": 1, "stage": 1, "board": "CFCF/CFCF/FCFC/CFCF"}));
    assert_same(
        &rest,
        &server.json("/v1/simulate?menu_count=1&plan=R0+R2"),
        &["next", "rng_after"],
    );
    assert_has(&server.json("/v1/simulate?board=HF/FH"), json!({"state": null, "live": null}));
}

#[test]
fn live_shows_what_is_on_its_way() {
    let outcome = Server::shared().json("/v1/simulate?menu_count=1&plan=W225");
    let cookies = &outcome["incoming"][0]["cookies"];
    let row = json!({"position": 1, "lands_at": 8, "has_room": true, "cookies": cookies});
    let column = json!({"position": 0, "lands_at": 8, "has_room": true, "cookies": null});
    assert_has(&outcome["live"], json!({"lines": {"row": row, "column": column}}));
    assert_has(&outcome["live"], json!({"timers": {"row": 168, "column": 336}}));
    assert_eq!(outcome["live"]["counters"], json!([0, 0, 0, 0, 0]));
}

#[test]
fn every_start_takes_the_state_of_a_moment() {
    let server = Server::shared();
    let start = state_after(&server, "R0 W230");
    let best = server.json(&format!("/v1/solve?{start}"));
    assert_has(&best, json!({"verdict": "optimal", "shifts": 1, "beats_batch": true}));
    assert_eq!(server.json(&format!("/v1/moves?{start}"))["moves"][0]["shifts"], 1);
    assert_same(
        &server.json(&format!("/v1/route?{start}"))["stages"][0],
        &best,
        &["plan", "frames"],
    );
    let cut = server.get(&format!("/v1/solve?{}", &start[..start.len() - 3]));
    assert!(cut.problem(400, "invalid_parameter", Some("state")).contains("cut short"));
}

#[test]
fn slow_steps_of_the_cursor_leave_less_time_to_think() {
    let server = Server::shared();
    let url = "/v1/simulate?state=1CgkBWwIAAFRdAEn3&plan=R0D2U4L4U1U4D5R2D1U4R1";
    let pace = |tap| server.json(&format!("{url}{tap}"))["max_pace"].take();
    assert_eq!([pace(""), pace("&tap=1"), pace("&tap=8")], [30, 30, 16]);
}

#[test]
fn memory_gives_a_state_that_plays_on_as_the_vectors_do() {
    let server = Server::shared();
    for case in vectors("memory") {
        let hex = text(&case["ram"]);
        let read = server.json(&format!("/v1/memory?ram={hex}"));
        assert_same(&read, &case, &["board", "cursor"]);
        let dumped = hex.to_uppercase().replace("000000", "00 00\r\n00");
        let forms = [dumped, format!("ram={hex}"), json!({"ram": hex}).to_string()];
        for body in forms.map(String::into_bytes).into_iter().chain([raw(&case)]) {
            assert_eq!(server.request("POST", "/v1/memory", &[], &body).json(), read);
        }
        let outcome = json!({"state": read["state"], "plan": case["plan"]});
        let outcome = server.post("/v1/simulate", outcome).json();
        assert_has(&outcome, case["then"].clone());
        assert_eq!(outcome["next"]["board"], case["next_board"]);
    }
}

#[test]
fn memory_before_a_stage_gives_its_start_and_other_memory_says_what_it_is() {
    let (server, whole) = (Server::shared(), raw(&vectors("memory")[0]));
    let poked = |address: usize, value| {
        let mut ram = whole.clone();
        ram[address] = value;
        server.request("POST", "/v1/memory", &[], &ram)
    };
    let coming = poked(0x3D9, 0x14).json();
    assert!(coming["playing"] == false && text(&coming["state"]).starts_with('1'));
    let dealt = server.json(&format!("/v1/simulate?state={}", text(&coming["state"])));
    assert_same(&coming, &dealt, &["board", "cursor", "live"]);

    assert!(poked(0x3D9, 0x12).problem(422, "not_in_play", None).contains("menu"));
    for mode in [0x15, 0x1B] {
        assert!(poked(0x3D9, mode).problem(422, "not_in_play", None).contains("paused"));
    }
    assert!(poked(0x4A0, 1).problem(422, "not_in_play", None).contains("demo"));
    assert!(poked(0x40B, 0).problem(422, "no_position", None).contains("$040B"));
    let short = server.request("POST", "/v1/memory", &[], &whole[1..]);
    assert!(short.problem(400, "invalid_body", None).contains("2047 bytes"));
    for (ram, words) in [("00ff", "4 hex digits"), ("00fg", "'g', at $0001")] {
        let refused = server.get(&format!("/v1/memory?ram={ram}"));
        assert!(refused.problem(400, "invalid_parameter", Some("ram")).contains(words));
    }
}

#[test]
fn a_plan_is_found_whatever_command_was_kept() {
    let server = Server::shared();
    for case in vectors("memory").iter().take(2) {
        for code in [1, 4, 6, 9] {
            let mut ram = raw(case);
            ram[0x3E0] = code;
            let state = server.request("POST", "/v1/memory", &[], &ram).json()["state"].take();
            let best = server.post("/v1/solve", json!({"state": state, "incoming": "use"})).json();
            assert_eq!(best["outcome"], "cleared", "{state}");
            assert!(number(&best["shifts"]) > 0);
        }
    }
}

#[test]
fn a_typed_board_is_read_back_as_replies_write_it() {
    let server = Server::shared();
    let read = |text| server.get(&format!("/v1/read?board={}", escaped(text)));
    assert_eq!(read("d\td\tf\r\nF\t.\tH\r\n").json(), json!({"board": "DDF/F.H"}));
    read("HF/F").problem(400, "invalid_parameter", Some("board"));
}
