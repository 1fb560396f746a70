//! `pace` on `solve?incoming=use`.

use serde_json::{Value, json};
use yoshis_cookie::game::{Carry, Speed};

use super::player::{Habit, Player};
use super::starts::{dead_boards, expert_stages};
use crate::support::{Server, escaped};
use crate::{assert_has, assert_same, list, number, text};

fn solve(server: &Server, start: &str, rest: &str) -> Value {
    server.json(&format!("/v1/solve?{start}&incoming=use&{rest}"))
}

/// Each start must get a plan that clears by buttons at both extremes, and at 99% of other timings.
fn assert_playable(starts: &[Carry], pace: u32, timings: usize) {
    let (server, mut failures, mut hard) = (Server::shared(), 0, 0);
    for carry in starts {
        let ask = |effort| {
            solve(&server, &format!("state={carry}&effort={effort}"), &format!("pace={pace}"))
        };
        let mut reply = ask("normal");
        if reply["plan"].is_null() {
            (reply, hard) = (ask("deep"), hard + 1);
        }
        assert!(reply["holds"].as_f64().is_some_and(|it| it >= 0.99), "{carry}: {reply}");
        assert!(!text(&reply["plan"]).contains(['B', 'W']));
        let plan = escaped(text(&reply["paced_plan"]));
        let slowest = server.json(&format!("/v1/simulate?state={carry}&plan={plan}"));
        assert_same(&reply, &slowest, &["outcome", "frames", "shifts", "incoming", "next"]);

        let clears = |habit, seed| {
            let mut player = Player { pace, tap: 8, habit, rng: fastrand::Rng::with_seed(seed) };
            player.play(carry, &reply, |_, _| {}).is_cleared()
        };
        assert!(clears(Habit::Slowest, 0) && clears(Habit::Fastest, 0), "{carry}");
        failures += (0..timings as u64).filter(|&seed| !clears(Habit::Uneven, seed)).count();
    }
    assert!(100 * failures <= starts.len() * timings && hard <= 1, "{failures} {hard}");
}

#[test]
fn dead_boards_are_cleared_at_a_slow_pace() {
    let starts = dead_boards(Speed::Medium).into_iter().step_by(19);
    assert_playable(&Vec::from_iter(starts), 90, 20);
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn expert_stages_are_cleared_at_the_usual_pace() {
    assert_playable(&expert_stages(8), 20, 100);
}

/// A beam that is left to wander spends the whole allowance on these.
#[test]
#[ignore = "slow, so .ci/run runs it"]
fn stubborn_stages_are_cleared_at_the_default_effort() {
    let server = Server::shared();
    for (state, pace) in [("1BAgBzgMAAAChAFpx", 90), ("1NAkAswMAAADgABAo", 20)] {
        let reply = solve(&server, &format!("state={state}"), &format!("pace={pace}"));
        assert_has(&reply, json!({"outcome": "cleared"}));
    }
}

#[test]
fn a_board_that_needs_no_new_cookies_keeps_a_plain_plan() {
    let reply = solve(&Server::shared(), "menu_count=1&objective=frames", "pace=20");
    assert_has(
        &reply,
        json!({"plan": "R1 R3", "cues": [], "cue_events": [], "holds": 1.0, "verdict": "best_known"}),
    );
}

#[test]
fn cues_count_from_the_moment_that_was_asked_about() {
    let server = Server::shared();
    let moment = server.json("/v1/simulate?menu_count=61&round=2&plan=R0+W260");
    assert_eq!(list(&moment["incoming"]).len(), 1);
    let start = format!("state={}", text(&moment["state"]));
    let reply = solve(&server, &start, "pace=30");
    assert_has(&reply, json!({"outcome": "cleared"}));
    for cue in list(&reply["cue_events"]) {
        let is_it = |it: &&Value| it["axis"] == cue["axis"] && it["event"] == cue["event"];
        assert!(
            list(&reply["incoming"]).iter().filter(is_it).count() as u64 >= number(&cue["count"])
        );
    }
    let line = server.get(&format!("/v1/solve?{start}&incoming=use&pace=30&format=text"));
    assert_eq!(line.text().matches('(').count(), list(&reply["cues"]).len());
}

#[test]
fn a_pace_that_is_too_slow_is_told_what_would_do() {
    let server = Server::shared();
    let start = "menu_count=1&round=30&speed=high";
    let reply = solve(&server, start, "pace=300&effort=quick");
    assert_has(&reply, json!({"verdict": "unknown", "plan": null, "cues": null, "holds": null}));
    let pace = format!("pace={}", number(&reply["workable_pace"]));
    assert!(
        reply["reason"]["code"] == "too_slow" && text(&reply["reason"]["detail"]).contains(&pace)
    );
    assert_eq!(solve(&server, start, &pace)["outcome"], "cleared");
}

#[test]
fn a_pace_needs_timers_and_incoming_cookies() {
    let server = Server::shared();
    for (query, parameter) in [
        ("menu_count=1", "pace"),
        ("board=HF/FH&incoming=use", "pace"),
        ("menu_count=1&incoming=use&known=R0", "known"),
        ("menu_count=1&incoming=use&alternatives=2", "alternatives"),
    ] {
        server.get(&format!("/v1/solve?pace=20&{query}")).problem(
            400,
            "conflicting_parameters",
            Some(parameter),
        );
    }
}
