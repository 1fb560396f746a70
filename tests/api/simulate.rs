//! `/v1/simulate`.

use serde_json::{Value, json};
use yoshis_cookie::game::{Carry, Speed, Stage};

use crate::support::{Server, escaped};
use crate::{assert_has, assert_same, list, number, text, vectors};

const TOTALS: [&str; 6] = ["outcome", "board", "cursor", "shifts", "frames", "timer_frames"];

/// Checks that the steps follow each other without a gap, and end where the outcome does.
fn assert_steps_add_up(outcome: &Value) {
    let opening = outcome["start"].get("clears").map_or(&[][..], list);
    let mut frame: u64 = opening.iter().map(|clear| number(&clear["frames"])).sum();
    for step in list(&outcome["steps"]) {
        assert_eq!(step["frame"], frame);
        frame += number(&step["frames"]);
    }
    assert_eq!(outcome["frames"], frame);
    if let Some(last) = list(&outcome["steps"]).last() {
        assert_same(last, outcome, &["board", "cursor"]);
    }
}

#[test]
fn bare_boards_match_the_vectors() {
    let server = Server::shared();
    for case in vectors("plays") {
        let request =
            json!({"board": case["start"], "cursor": case["start_cursor"], "plan": case["plan"]});
        let outcome = server.post("/v1/simulate", request).json();
        assert_same(&outcome, &case, &TOTALS);
        assert_steps_add_up(&outcome);
        let untimed = json!({
            "dead": case["dead"], "incoming": null, "beats_batch": null, "spare_frames": null,
            "max_pace": null, "rng_after": null, "next": null,
        });
        assert_has(&outcome, untimed);
    }
}

#[test]
fn runs_match_the_vectors_from_state_to_state() {
    let server = Server::shared();
    for run in vectors("runs") {
        let (count, round, speed) = (&run["menu_count"], &run["round"], text(&run["speed"]));
        let mut start = format!("menu_count={count}&round={round}&speed={speed}");
        for case in list(&run["stages"]) {
            let plan = escaped(text(&case["plan"]));
            let outcome = server.json(&format!("/v1/simulate?{start}&plan={plan}"));
            assert_eq!(outcome["start"]["board"], case["dealt"]);
            assert_same(&outcome, case, &TOTALS);
            assert_eq!(outcome["rng_after"], case["rng_after"]);
            assert_steps_add_up(&outcome);
            assert_eq!(list(&outcome["incoming"]).len(), list(&case["incoming"]).len());
            for (event, expected) in list(&outcome["incoming"]).iter().zip(list(&case["incoming"]))
            {
                assert_has(event, expected.clone());
            }
            start = format!("state={}", outcome["next"]["state"].as_str().unwrap_or_default());
        }
    }
}

#[test]
fn cleared_rows_are_counted_from_the_top() {
    let outcome = Server::shared().json("/v1/simulate?board=HH/FD/DF/CC&cursor=0,0");
    assert_eq!(outcome["start"]["cursor"], json!({"row": 0, "column": 0}));
    let clear = json!({"board": "HH/FD/DF/CC", "axis": "row", "lines": [0, 3], "crossing": null});
    assert_has(&outcome["start"]["clears"][0], clear);
    let lower = Server::shared().json("/v1/simulate?board=FD/DF/CC");
    assert_eq!(lower["start"]["clears"][0]["lines"], json!([2]));
    assert_has(&lower, json!({"board": "FD/DF", "outcome": "unfinished", "steps": []}));
}

#[test]
fn max_pace_is_the_longest_pause_that_draws_no_line() {
    let server = Server::shared();
    let paced = |pace| server.json(&format!("/v1/simulate?menu_count=1&plan=W{pace}R0W{pace}R2"));
    let pace = number(&paced(0)["max_pace"]);
    assert_has(&paced(pace), json!({"beats_batch": true, "incoming": []}));
    assert_has(
        &paced(pace + 1),
        json!({"beats_batch": false, "max_pace": null, "spare_frames": null}),
    );
}

#[test]
fn an_idle_player_sees_a_row_on_frame_224_and_loses() {
    let outcome = Server::shared().json("/v1/simulate?menu_count=1&plan=W100000");
    let events = list(&outcome["incoming"]);
    assert_has(&events[0], json!({"frame": 224, "axis": "row", "event": "drawn"}));
    assert_eq!(text(&events[0]["cookies"]).len(), 4);
    assert_eq!(events.last().unwrap()["event"], "game_over");
    assert_has(&outcome, json!({"outcome": "game_over", "next": null}));
}

#[test]
fn pad_formats_give_the_buttons_of_each_frame() {
    let server = Server::shared();
    let plan = "B W70 R0 R2";
    let play = Carry::from_menu(1, Stage::FIRST.round(), Speed::Medium).deal().play();
    let frames = play.transcribe(&plan.parse().unwrap()).unwrap().buttons();
    let url = format!("/v1/simulate?menu_count=1&plan={}", escaped(plan));
    assert_eq!(server.json(&url)["frames"], frames.len());

    let fm2: String = frames.iter().map(|buttons| format!("|0|{buttons:#}|........||\n")).collect();
    assert!(
        fm2.starts_with("|0|......B.|........||\n|0|........|........||\n")
            && fm2.contains("|0|R......A|")
    );
    assert_eq!(server.get(&format!("{url}&format=fm2")).text(), fm2);

    let tas: String = frames.iter().map(|buttons| format!("{buttons}\n")).collect();
    assert_eq!(
        server.get(&format!("{url}&format=tas")).text(),
        format!("TAS {}\n{tas}", frames.len())
    );
}

#[test]
fn an_error_counts_only_the_actions_that_were_written() {
    let server = Server::shared();
    for (plan, code, words) in [
        ("R0+(row+appears)+R5", "off_board", "action 2 (R5)"),
        ("W0+W5+W5+R0+(row+appears)+R5+R1", "off_board", "action 5 (R5)"),
        ("(row+appears)+R0+R2+R1", "after_end", "action 3 (R1)"),
    ] {
        let reply = server.get(&format!("/v1/simulate?menu_count=1&plan={plan}"));
        reply.problem(422, code, Some("plan"));
        assert!(reply.text().contains(words), "{}", reply.text());
    }
}
