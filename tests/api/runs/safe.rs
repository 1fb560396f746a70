//! `steer=safe`, and the chances of routes by hand.

use serde_json::{Value, json};
use yoshis_cookie::game::{Board, Carry, Cursor, Outcome, Play};

use super::checks::assert_row_is_route;
use super::runner::Runner;
use crate::support::{Server, escaped};
use crate::{assert_has, list, number, text};

fn chance(of: &Value) -> f64 {
    of["chance"].as_f64().unwrap_or_else(|| panic!("no chance in {of}"))
}

/// Plays a sheet a thousand times by buttons, and gives the share of runs that keep to it.
fn assert_honest(server: &Server, count: u8, query: &str) -> (Value, f64) {
    let route = server.json(&format!("/v1/route?menu_count={count}&{query}"));
    let mut runner = Runner::of(query);
    let kept = runner.try_sheet(&route, runner.start(count), 1_000);
    assert!(
        (kept.share - chance(&route)).abs() < 0.05,
        "{query}: {} for {}",
        kept.share,
        route["chance"]
    );
    if query.contains("safe") {
        let ratio = kept.mean_frames / number(&route["frames"]) as f64;
        assert!(
            (ratio - 1.0).abs() < 0.01,
            "{query}: {} for {}",
            kept.mean_frames,
            route["frames"]
        );
    }
    (route, kept.share)
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn with_no_margin_the_sheet_is_tuned_to_one_speed() {
    let (route, share) = assert_honest(&Server::shared(), 120, "steer=safe&last_round=10&margin=0");
    assert!(share >= 0.75 && chance(&route) >= 0.75, "{share}");
    assert!(number(&route["frames"]) <= 94_000 && number(&route["plan_window"]["length"]) >= 30);
}

#[test]
#[ignore = "very slow, so .ci/release runs it"]
fn a_slow_runner_keeps_to_theirs_at_low_speed() {
    let query = "steer=safe&last_round=10&think=40&speed=low";
    assert!(chance(&assert_honest(&Server::shared(), 120, query).0) >= 0.4);
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn chances_are_honest_for_other_runners_and_sheets() {
    let server = Server::shared();
    for (count, query) in [
        (7, "steer=safe&last_round=2&think=60&walk=10&slips=60"),
        (33, "steer=safe&last_round=3&think=50&walk=5&slips=40&margin=0"),
        (200, "steer=safe&round=5&think=45&speed=high"),
        (120, "steer=cues&objective=frames&round=7"),
        (85, "steer=cues&last_round=3&pace=15&speed=high"),
    ] {
        let share = assert_honest(&server, count, query).1;
        assert!((0.05..0.9).contains(&share), "{query} tells little at {share}");
    }
}

#[test]
fn max_pace_is_what_simulate_gives_from_the_stages_state() {
    let server = Server::shared();
    let route = server.json("/v1/route?menu_count=120&steer=safe&last_round=10");
    let without_cues: Vec<_> =
        list(&route["stages"]).iter().filter(|it| list(&it["cues"]).is_empty()).collect();
    assert!(without_cues.len() > 10);
    for stage in without_cues {
        let (state, plan) = (text(&stage["state"]), escaped(text(&stage["plan"])));
        let played = server.json(&format!("/v1/simulate?state={state}&plan={plan}&tap=7"));
        assert_eq!(stage["max_pace"], played["max_pace"], "{stage}");
    }
}

#[test]
fn a_sheet_adds_up_and_its_backups_can_be_played() {
    let server = Server::shared();
    let url = "/v1/route?menu_count=120&steer=safe&last_round=4&think=35";
    let route = server.json(url);
    let stages = list(&route["stages"]);
    assert!((stages.iter().map(chance).product::<f64>() / chance(&route) - 1.0).abs() < 0.005);
    assert_eq!(route["frames"], stages.iter().map(|it| number(&it["frames"])).sum::<u64>());
    assert_eq!(stages[0]["backups"], json!([]));
    let mut played = 0;
    for pair in stages.windows(2) {
        let backups = list(&pair[1]["backups"]);
        assert!(backups.len() <= 3 && backups.iter().rev().map(chance).is_sorted());
        assert!(backups.iter().map(chance).sum::<f64>() + chance(&pair[0]) < 1.001);
        assert_eq!(
            text(&pair[1]["state"]).parse::<Carry>().unwrap().deal().board().to_string(),
            pair[1]["board"]
        );
        for backup in backups {
            let board: Board = text(&backup["pattern"]).parse().unwrap();
            assert!(backup["pattern"] != pair[1]["pattern"] && backup["dead"] == board.is_dead());
            assert_eq!(list(&backup["cues"]).len(), list(&backup["cue_events"]).len());
            if !board.is_dead() {
                let plan = text(&backup["plan"]).parse().unwrap();
                let end = Play::bare(board, Cursor::start(&board)).run(&plan).unwrap();
                played += u32::from(end.outcome() == Outcome::Cleared);
                assert_eq!(end.outcome(), Outcome::Cleared, "{backup}");
            }
        }
    }
    assert!(played >= 5, "{played}");

    let table = server.get(&format!("{url}&format=csv"));
    let mut lines = table.text().lines();
    assert!(lines.next().unwrap().ends_with(",chance,backups,elapsed"));
    for (line, stage) in lines.zip(stages) {
        let cells = Vec::from_iter(line.rsplit(',').skip(1).take(2));
        assert_eq!(cells[1].parse::<f64>().unwrap(), chance(stage));
        assert!(list(&stage["backups"]).iter().all(|it| cells[0].contains(text(&it["pattern"]))));
    }
}

#[test]
fn the_ranking_prices_the_risk_and_its_windows_hold() {
    let server = Server::shared();
    let query = "steer=safe&last_round=2";
    let ranking = server.json(&format!("/v1/routes?{query}"));
    let rows = list(&ranking["routes"]);
    let cost = |row: &Value| number(&row["frames"]) as f64 - 17_000.0 * chance(row).ln();
    assert!(rows.len() == 256 && rows.windows(2).all(|it| cost(&it[0]) < cost(&it[1]) + 4.0));
    for row in rows.iter().step_by(16) {
        assert_row_is_route(
            row,
            &server.json(&format!("/v1/route?menu_count={}&{query}", row["menu_count"])),
        );
    }

    let route = server.json(&format!("/v1/route?menu_count=120&widen=30&{query}"));
    let [first, length] = ["first", "length"].map(|it| number(&route["plan_window"][it]));
    assert!(length >= 30);
    let mut runner = Runner::of(query);
    for count in first..first + length {
        assert!(runner.try_sheet(&route, runner.start(count as u8), 20).share > 0.6, "{count}");
    }
}

#[test]
fn a_safe_route_starts_anywhere_and_keeps_own_plans() {
    let server = Server::shared();
    let own = server.json("/v1/route?menu_count=1&steer=safe&plan=R0+R2&plan=R0+D1+R0");
    assert_has(&own, json!({"complete": true}));
    assert_eq!([0, 1].map(|it| text(&own["stages"][it]["plan"])), ["R0 R2", "R0 D1 R0"]);

    // In the second, the row has appeared.
    for plan in ["R0", "R0+W230"] {
        let state = server.json(&format!("/v1/simulate?menu_count=1&plan={plan}"))["state"].take();
        let route = server.json(&format!("/v1/route?state={}&steer=safe", text(&state)));
        assert!(route["complete"] == true && chance(&route) > 0.8, "{route}");
    }
    let dead = server.json("/v1/route?menu_count=61&round=2&steer=safe");
    assert_has(&dead, json!({"complete": false, "chance": null, "frames": null}));
}

#[test]
fn a_runner_who_has_no_chance_is_told_so() {
    let route =
        Server::shared().json("/v1/route?menu_count=120&steer=safe&think=1000&walk=60&slips=1000");
    let reason = &list(&route["stages"]).last().unwrap()["reason"];
    assert!(
        reason["code"] == "too_slow" && text(&reason["detail"]).contains("fewer slips"),
        "{route}"
    );
}

#[test]
fn the_two_kinds_of_player_do_not_mix() {
    let server = Server::shared();
    for (query, parameter) in [
        ("steer=safe&pace=20", "pace"),
        ("steer=safe&tap=8", "tap"),
        ("steer=safe&objective=shifts", "objective"),
        ("steer=safe&incoming=use", "incoming"),
        ("steer=safe&plan=R0+B+R2", "plan"),
        ("steer=cues&think=20", "think"),
        ("steer=none&slips=3", "slips"),
        ("steer=hurry&margin=3", "margin"),
        ("steer=hurry&objective=shifts", "steer"),
    ] {
        let reply = server.get(&format!("/v1/route?menu_count=1&{query}"));
        reply.problem(400, "conflicting_parameters", Some(parameter));
    }
    server.get("/v1/routes?steer=safe&walk=0").problem(400, "invalid_parameter", Some("walk"));
    server.get("/v1/routes?steer=safe&round=11").problem(422, "expert_round", Some("round"));
}
