//! A stage in real time: its scenes, and the grades of its shifts.

use serde_json::{Value, json};

use crate::support::{Server, escaped};
use crate::{assert_has, assert_same, list, number, text};

/// Each of `presses` is held for one frame.
fn inputs(frames: usize, presses: &[(usize, &str)]) -> String {
    let mut lines = vec![""; frames];
    presses.iter().for_each(|&(frame, buttons)| lines[frame] = buttons);
    format!("TAS {frames}\n{}", lines.join("\n").trim_end())
}

fn column(items: &Value, key: &str) -> Value {
    list(items).iter().map(|item| item[key].clone()).collect()
}

#[test]
fn scenes_are_those_of_the_plan_that_the_buttons_play() {
    let server = Server::shared();
    for start in ["menu_count=1", "menu_count=61&round=2", "menu_count=7&round=12"] {
        let best = server.json(&format!("/v1/solve?{start}&incoming=use&effort=quick"));
        let (state, plan) = (&best["start"]["state"], escaped(text(&best["plan"])));
        let lines = server.get(&format!("/v1/simulate?{start}&plan={plan}&format=tas"));
        let body = json!({"state": state, "inputs": lines.text(), "plan": best["plan"]});
        let played = server.post("/v1/practice", body).json();
        assert_same(&played, &best, &["outcome", "frames", "incoming", "next"]);
        assert_eq!(
            column(&played["shifts"], "grade"),
            json!(vec!["planned"; number(&best["shifts"]) as usize])
        );

        let scenes = list(&played["scenes"]);
        assert!(scenes.is_sorted_by_key(|scene| number(&scene["frame"])));
        let clears = Vec::from_iter(list(&best["steps"]).iter().flat_map(|it| list(&it["clears"])));
        let shown = Vec::from_iter(scenes.iter().map(|it| &it["clear"]).filter(|it| !it.is_null()));
        assert!(clears.ends_with(&shown));
        let last = scenes.last().unwrap();
        assert_eq!(
            number(&last["frame"]) + number(&last["clear"]["frames"]),
            number(&best["frames"])
        );
    }
}

#[test]
fn a_slip_and_its_undoing_are_graded_and_timed() {
    let presses =
        [(20, "UA"), (24, "D"), (50, "DA"), (70, "RA"), (90, "D"), (96, "D"), (105, "RA")];
    let body = json!({"menu_count": 1, "plan": "R1 R3", "inputs": inputs(120, &presses)});
    let played = Server::shared().post("/v1/practice", body).json();
    let shifts = &played["shifts"];
    assert_eq!(column(shifts, "action"), json!(["U2", "D2", "R1", "R3"]));
    assert_eq!(column(shifts, "grade"), json!(["slip", "undo", "planned", "planned"]));
    assert_has(
        &shifts[3],
        json!({"place": 1, "play_frames": 27, "step_frames": [6, 9], "needed_steps": 2}),
    );
    assert_eq!(
        column(&played["scenes"], "frame"),
        json!([0, 20, 28, 50, 58, 70, 78, 90, 96, 105, 113])
    );
}

#[test]
fn the_opposite_shift_is_planned_only_if_it_gives_the_same_board() {
    for (round, grade) in [(1, "planned"), (5, "slip")] {
        let server = Server::shared();
        let row = &server.json(&format!("/v1/boards/1?round={round}"))["cursor"]["row"];
        let (plan, inputs) = (format!("R{row}"), inputs(30, &[(1, "LA")]));
        let body = json!({"menu_count": 1, "round": round, "plan": plan, "inputs": inputs});
        assert_eq!(server.post("/v1/practice", body).json()["shifts"][0]["grade"], grade);
    }
}

#[test]
fn an_idle_player_sees_the_lines_come_until_the_game_is_over() {
    let server = Server::shared();
    let ask = |frames| {
        server.post("/v1/practice", json!({"menu_count": 1, "inputs": inputs(frames, &[])})).json()
    };
    let early = ask(300);
    assert_eq!(column(&early["scenes"], "frame"), json!([0, 224]));
    assert_eq!(early["scenes"][1]["lines"]["row"]["cookies"], early["incoming"][0]["cookies"]);

    let (late, waited) = (ask(100_000), server.json("/v1/simulate?menu_count=1&plan=W100000"));
    assert_same(&late, &waited, &["outcome", "frames", "incoming"]);
    assert_eq!(column(&late["scenes"], "board"), json!([waited["board"]]));
    let axis = text(&list(&waited["incoming"]).last().unwrap()["axis"]);
    assert_eq!(late["scenes"][0]["lines"][axis]["has_room"], false);
}

#[test]
fn it_needs_a_stage_and_its_buttons() {
    let server = Server::shared();
    let refuse = |body: Value, status, code, parameter| {
        server.post("/v1/practice", body).problem(status, code, Some(parameter))
    };
    refuse(json!({"menu_count": 1}), 400, "missing_parameter", "inputs");
    refuse(json!({"board": "HF/FH", "inputs": "TAS 1"}), 400, "unknown_parameter", "board");
    refuse(json!({"menu_count": 1, "inputs": "|1|........|||"}), 422, "reset_in_stage", "inputs");
}
