//! `steer=cues`.

use serde_json::{Value, json};
use yoshis_cookie::game::Carry;

use super::checks::{assert_replays, assert_row_is_route};
use super::player::{Habit, Player};
use crate::support::Server;
use crate::{assert_has, assert_same, list, number, text};

const CUES: &str = "steer=cues&objective=frames";

/// Plays a whole sheet by buttons from `carry`, checks each board, and gives the frames.
fn run(route: &Value, mut carry: Carry, habit: Habit, seed: u64) -> u64 {
    let [pace, tap] = ["pace", "tap"].map(|it| number(&route[it]) as u32);
    let mut player = Player { pace, tap, habit, rng: fastrand::Rng::with_seed(seed) };
    let mut frames = 0;
    for stage in list(&route["stages"]) {
        let board = carry.deal().board().to_string();
        assert_eq!(board, text(&stage["board"]), "{habit:?} {seed}: {stage}");
        let sitting = player.play(&carry, stage, |place, sitting| {
            let cues = list(&stage["cues"]).iter().zip(list(&stage["cue_events"]));
            let awaited = cues.filter(|cue| number(cue.0) <= place as u64);
            let drawn =
                ["row", "column"].map(|axis| awaited.clone().any(|cue| cue.1["axis"] == axis));
            assert_eq!(
                sitting.seen,
                drawn.map(|it| [it.into(), 0]),
                "{habit:?} at shift {place} of {stage}"
            );
        });
        assert!(sitting.is_cleared());
        frames += u64::from(sitting.play().frames());
        carry = sitting.play().next().unwrap_or(carry);
    }
    frames
}

fn start(route: &Value) -> Carry {
    text(&route["stages"][0]["state"]).parse().unwrap()
}

#[test]
fn any_timing_within_the_limits_meets_the_sheets_boards() {
    let server = Server::shared();
    let mut most_cues = 0;
    for (query, seeds) in [
        ("menu_count=85&steer=cues", 20),
        ("menu_count=3&steer=cues&objective=frames&pace=40&tap=8", 40),
        ("menu_count=200&steer=cues&objective=frames&pace=50&tap=1&speed=low", 20),
        ("menu_count=120&steer=cues&pace=25&tap=6&speed=high", 20),
    ] {
        let route = server.json(&format!("/v1/route?last_round=10&{query}"));
        assert_eq!(route["complete"], true, "{query}");
        assert_replays(&server, &route);
        let stages = list(&route["stages"]);
        most_cues = stages.iter().map(|it| list(&it["cues"]).len()).fold(most_cues, usize::max);

        let [fastest, slowest] =
            [Habit::Fastest, Habit::Slowest].map(|it| run(&route, start(&route), it, 0));
        // A line that moves on the frame of a press puts it off by one, and on an idle frame does not.
        assert!(fastest < slowest && slowest.abs_diff(number(&route["frames"])) < 100, "{query}");
        for seed in 0..seeds {
            for habit in [Habit::Uneven, Habit::Fitful, Habit::Moody] {
                run(&route, start(&route), habit, seed);
            }
        }
    }
    assert_eq!(most_cues, 2);
}

#[test]
#[should_panic(expected = "at shift")]
fn a_player_past_the_limits_is_caught() {
    let mut route = Server::shared().json(&format!("/v1/route?menu_count=85&round=7&{CUES}"));
    route["pace"] = json!(45);
    run(&route, start(&route), Habit::Slowest, 0);
}

#[test]
fn a_route_from_a_state_holds_with_less_on_the_rounds_clock() {
    let server = Server::shared();
    let deal = server.json("/v1/deal?rng=7&round=6&stage=4&speed=low&round_seconds=95");
    let route = server.json(&format!("/v1/route?state={}&{CUES}&pace=35", text(&deal["state"])));
    assert_eq!(route["complete"], true);
    for seconds in (0..=95).step_by(5) {
        let mut carry = start(&route);
        carry.round_seconds = seconds;
        run(&route, carry, Habit::Moody, seconds.into());
    }
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn every_count_gets_through_the_whole_game() {
    let server = Server::shared();
    for query in ["steer=cues", "steer=cues&objective=frames&pace=40&tap=8"] {
        let ranking = server.json(&format!("/v1/routes?last_round=10&{query}"));
        let complete = list(&ranking["routes"]).iter().filter(|row| row["complete"] == true);
        assert_eq!(complete.count(), 256, "{query}");
    }
}

#[test]
fn count_85_at_pace_30_is_quick_and_has_little_to_learn() {
    let url = format!("/v1/route?menu_count=85&last_round=10&{CUES}&pace=30&tap=1");
    let route = Server::shared().json(&url);
    assert!(number(&route["frames"]) <= 84_030, "{}", route["frames"]);
    assert!(number(&route["cue_count"]) <= 30 && list(&route["patterns"]).len() <= 60);
}

#[test]
fn round_1_is_ranked_as_it_is_routed() {
    let server = Server::shared();
    let ranking = server.json(&format!("/v1/routes?{CUES}"));
    let rows = list(&ranking["routes"]);
    let rank = |row: &Value| (number(&row["frames"]), 256 - number(&row["plan_window"]["length"]));
    assert!(rows.is_sorted_by_key(rank));
    for row in rows.iter().step_by(8) {
        let route = server.json(&format!("/v1/route?menu_count={}&{CUES}", row["menu_count"]));
        assert_row_is_route(row, &route);
        assert_replays(&server, &route);
    }
}

#[test]
fn every_count_of_a_plan_window_can_follow_the_same_sheet() {
    let server = Server::shared();
    for query in ["menu_count=85", "menu_count=120&widen=30"] {
        let route = server.json(&format!("/v1/route?{query}&last_round=2&{CUES}"));
        let [first, length] = ["first", "length"].map(|it| number(&route["plan_window"][it]));
        assert!(length >= 20, "{query}: {length}");
        for count in first..first + length {
            let mut deal = server.json(&format!("/v1/boards/{count}"));
            for stage in list(&route["stages"]) {
                assert_same(&deal, stage, &["pattern"]);
                let (state, plan) =
                    (text(&deal["state"]), text(&stage["paced_plan"]).replace(' ', ""));
                deal =
                    server.json(&format!("/v1/simulate?state={state}&plan={plan}"))["next"].take();
            }
        }
    }
}

#[test]
fn the_paced_plan_idles_for_the_pace_and_each_slow_step() {
    let server = Server::shared();
    let route = server.json(&format!("/v1/route?menu_count=1&plan=R0+R2&{CUES}&pace=10&tap=4"));
    let stage = &route["stages"][0];
    assert_has(stage, json!({"plan": "R0 R2", "verdict": null}));
    // One step up to row 0 and two down to row 2; the row appears on the 225th timer frame.
    let paced = match list(&stage["cues"]) {
        [] => "W13 R0 W16 R2",
        [cue] if cue == 0 => "W238 R0 W16 R2",
        [_] => "W13 R0 W220 R2",
        _ => panic!("{stage}"),
    };
    assert_eq!(stage["paced_plan"], paced);
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn a_blocked_route_says_where_and_why_and_what_pace_would_do() {
    let server = Server::shared();
    let url = |pace| format!("/v1/route?menu_count=85&last_round=5&{CUES}&pace={pace}");
    let route = server.json(&url(150));
    let (last, pace) = (list(&route["stages"]).last().unwrap(), number(&route["workable_pace"]));
    assert_has(&route["blocked_at"], json!({"round": last["round"], "stage": last["stage"]}));
    assert_has(last, json!({"plan": null, "cues": null, "paced_plan": null}));
    assert!(text(&last["reason"]["detail"]).contains(&format!("with pace={pace}")), "{last}");
    assert_replays(&server, &route);
    assert_has(&server.json(&url(pace)), json!({"complete": true, "workable_pace": null}));
    assert_eq!(server.json(&url(pace + 1))["complete"], false);

    let clumsy = server.json(&format!("/v1/route?menu_count=85&last_round=10&{CUES}&tap=60"));
    assert_has(&clumsy, json!({"complete": false, "workable_pace": null}));
    let detail = &list(&clumsy["stages"]).last().unwrap()["reason"]["detail"];
    assert!(text(detail).contains("speed=low and pace="), "{detail}");
}

#[test]
fn a_slower_speed_is_named_where_it_would_do() {
    let server = Server::shared();
    let route =
        |rest: &str| server.json(&format!("/v1/route?menu_count=85&round=10&{CUES}&{rest}"));
    let detail = |route: &Value| {
        text(&list(&route["stages"]).last().unwrap()["reason"]["detail"]).to_owned()
    };
    let blocked = route("pace=50");
    assert_has(&blocked, json!({"complete": false, "workable_speed": "low"}));
    assert!(detail(&blocked).contains("speed=low"), "{blocked}");
    assert_has(&route("pace=50&speed=low"), json!({"complete": true, "workable_speed": null}));

    let slower = route("pace=90");
    assert_has(&slower, json!({"complete": false, "workable_speed": null}));
    let pace = detail(&slower).split("speed=low and pace=").nth(1).unwrap()[..2].to_owned();
    assert_eq!(route(&format!("pace={pace}&speed=low"))["complete"], true);
}

#[test]
fn parameters_that_do_not_go_together_are_refused() {
    let server = Server::shared();
    for (query, parameter) in [
        ("menu_count=1&pace=30", "pace"),
        ("menu_count=1&steer=cues&incoming=use", "incoming"),
        ("menu_count=1&steer=cues&plan=R0+W5+R2", "plan"),
        ("menu_count=1&steer=hurry&objective=frames&widen=9", "widen"),
        ("state=1AQEBXgUAAAAAAMwU&widen=9", "widen"),
    ] {
        let reply = server.get(&format!("/v1/route?{query}"));
        reply.problem(400, "conflicting_parameters", Some(parameter));
    }
}
