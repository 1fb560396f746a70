//! A review tells the frames that buy the next deal from those that are wasted.

use serde_json::{Value, json};

use crate::review::{ask, pad_input, run_review};
use crate::support::{Server, escaped};
use crate::{assert_has, list, number, text};

fn review(server: &Server, state: &Value, plan: &str) -> Value {
    let start = format!("state={}", text(state));
    ask(server, &format!("{start}&effort=quick"), &pad_input(server, &start, plan, "fm2")).json()
}

fn wasted(review: &Value) -> Vec<u64> {
    list(&review["steps"]).iter().map(|step| number(&step["wasted_frames"])).collect()
}

/// The board that `plan` leads to.
fn next_board(server: &Server, state: &Value, plan: &Value) -> Value {
    let url = format!("/v1/simulate?state={}&plan={}", text(state), escaped(text(plan)));
    server.json(&url)["next"]["board"].take()
}

#[test]
fn a_wait_that_buys_the_next_board_is_no_waste() {
    let server = Server::shared();
    let stage = server.json("/v1/route?menu_count=49&steer=hurry")["stages"][4].take();
    let (state, plan) = (&stage["state"], text(&stage["plan"]));
    let own = review(&server, state, plan);
    assert_has(&own, json!({"lost_frames": 39, "steering_frames": 39, "wasted_frames": 0}));
    let elsewhere = next_board(&server, state, &own["best"]["plan"]);
    assert!(own["best"]["other_deal"]["board"] == elsewhere && own["next"]["board"] != elsewhere);

    let slower = review(&server, state, &plan.replace("W38", "W45"));
    assert_has(&slower, json!({"lost_frames": 45, "steering_frames": 39, "wasted_frames": 6}));
    assert_eq!(wasted(&slower), [0, 6]);
    let kept = next_board(&server, state, &slower["best_same_deal"]["plan"]);
    assert_eq!(kept, own["next"]["board"]);

    let start = format!("state={}", text(state));
    let page =
        run_review(pad_input(&server, &start, plan, "fm2").as_bytes(), &format!("--{start}"));
    let page = String::from_utf8(page.stdout).unwrap();
    assert!(page.contains("0 wasted, and 39 spent on the next deal"), "{page}");
    assert!(page.contains("but it leads to another board in 1-6"), "{page}");
}

#[test]
fn a_wait_or_a_slip_that_buys_nothing_is_all_waste() {
    let server = Server::shared();
    let state = server.json("/v1/boards/1")["state"].take();
    for (plan, lost) in [("W9 R1 R3", 9), ("R1 L1 R1 R3", 16)] {
        let review = review(&server, &state, plan);
        assert_has(
            &review,
            json!({"lost_frames": lost, "steering_frames": 0, "wasted_frames": lost}),
        );
        assert_has(&review["best"], json!({"other_deal": null}));
    }
    assert_has(
        &review(&server, &state, "R1"),
        json!({"steering_frames": null, "best_same_deal": null}),
    );
}

#[test]
fn advice_for_a_safe_sheet_keeps_the_boards_that_its_cues_buy() {
    let server = Server::shared();
    let route = server.json("/v1/route?menu_count=116&steer=safe");
    let mut steering = 0;
    for pair in list(&route["stages"]).windows(2) {
        let review = review(&server, &pair[0]["state"], text(&pair[0]["paced_plan"]));
        let advice = &review["best_same_deal"]["plan"];
        assert_eq!(next_board(&server, &pair[0]["state"], advice), review["next"]["board"]);
        assert_eq!(wasted(&review).iter().sum::<u64>(), review["wasted_frames"]);
        steering += number(&review["steering_frames"]);
    }
    assert!(steering > 0);
}

#[test]
fn no_stage_of_a_frame_perfect_steered_route_wastes_a_frame() {
    let server = Server::shared();
    for query in ["menu_count=49&last_round=3", "menu_count=7&round=9&speed=high"] {
        for stage in list(&server.json(&format!("/v1/route?{query}&steer=hurry"))["stages"]) {
            let review = review(&server, &stage["state"], text(&stage["plan"]));
            assert_eq!(review["wasted_frames"], 0, "{stage}");
            assert!(wasted(&review).iter().all(|&it| it == 0), "{stage}");
        }
    }
}

#[test]
fn waiting_for_a_landing_without_b_is_waste() {
    let server = Server::shared();
    let idle = server.json("/v1/simulate?menu_count=1&plan=W740");
    assert_eq!(idle["board"].as_str().unwrap().split('/').count(), 5);
    let rest = server.json(&format!(
        "/v1/solve?state={}&objective=frames&incoming=use&effort=quick",
        text(&idle["state"])
    ));
    let state = &idle["start"]["state"];
    let late = review(&server, state, &format!("W740 {}", text(&rest["plan"])));
    assert!(number(&late["wasted_frames"]) > 300 && number(&late["steering_frames"]) > 0, "{late}");
    assert_eq!(next_board(&server, state, &late["best_same_deal"]["plan"]), late["next"]["board"]);
}
