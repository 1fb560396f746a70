//! What a runner who is too slow for their sheet is told.

use serde_json::{Value, json};

use crate::support::Server;
use crate::{assert_has, list, number, text};

fn chance(of: &Value) -> f64 {
    of["chance"].as_f64().unwrap_or(0.0)
}

fn last_reason(route: &Value) -> &Value {
    &list(&route["stages"]).last().unwrap()["reason"]
}

fn assert_reach(route: &Value) {
    let (mut so_far, mut reach) = (1.0, Value::Null);
    for stage in list(&route["stages"]).iter().filter(|it| it["plan"].is_string()) {
        so_far *= chance(stage);
        let stated = stage["chance_so_far"].as_f64().unwrap();
        assert!((stated - so_far).abs() < 0.005, "{stage}");
        if stated >= 0.5 {
            reach = json!({"round": stage["round"], "stage": stage["stage"]});
        }
    }
    assert_eq!(route["reach"], reach);
}

#[test]
fn the_workable_think_gives_an_even_chance_and_a_little_more_does_not() {
    let server = Server::shared();
    let route = |think| {
        server.json(&format!("/v1/route?menu_count=120&last_round=2&speed=low&think={think}"))
    };
    let slow = route(120);
    assert!(chance(&slow) < 0.5 && slow["reach"].is_object() && slow["workable_speed"].is_null());
    let think = number(&slow["workable_think"]);
    let works = route(think);
    assert!(chance(&works) >= 0.5 && chance(&route(think * 9 / 8)) < 0.5, "{think}");
    assert_has(&works, json!({"workable_think": null, "reach": {"round": 2, "stage": 10}}));
    [slow, works].iter().for_each(assert_reach);
    assert_has(
        &server.json("/v1/route?menu_count=1"),
        json!({"reach": null, "workable_think": null}),
    );
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn a_slower_speed_is_named_only_where_it_gives_an_even_chance() {
    let server = Server::shared();
    let route = |rest| server.json(&format!("/v1/route?menu_count=120&last_round=10&{rest}"));
    assert_has(&route("think=33"), json!({"workable_speed": "low"}));
    assert!(chance(&route("think=33&speed=low")) >= 0.5);

    let hopeless = route("think=90&speed=low");
    assert_reach(&hopeless);
    assert!((33..45).contains(&number(&hopeless["workable_think"])));
    assert_has(&route("think=50"), json!({"workable_speed": null}));
}

#[test]
fn a_dead_board_is_blamed_on_pace_only_if_a_faster_player_avoids_it() {
    let server = Server::shared();
    for slow in ["think=180&last_round=4", "steer=cues&pace=150&last_round=4"] {
        let route = server.json(&format!("/v1/route?menu_count=120&{slow}"));
        let reason = last_reason(&route);
        assert!(
            reason["code"] == "too_slow" && text(&reason["detail"]).contains("; with "),
            "{reason}"
        );
    }
    let dead = server.json("/v1/route?menu_count=61&round=2&think=180");
    assert!(last_reason(&dead)["code"] != "too_slow" && dead["workable_think"].is_null(), "{dead}");
}

#[test]
fn every_plan_has_a_play_that_clears_its_board() {
    let server = Server::shared();
    let assert_clears = |entry: &Value| {
        let body = json!({"state": entry["state"], "plan": text(&entry["paced_plan"])});
        assert_eq!(server.post("/v1/simulate", body).json()["outcome"], "cleared", "{entry}");
    };
    let route = server.json("/v1/route?menu_count=120&round=5&last_round=6&speed=high&think=60");
    let follow = server.json("/v1/follow?round=6&stage=7&last_round=6&speed=high&think=60");
    let hopeless = server.json("/v1/follow?round=1&stage=9&last_round=1&think=400");
    let entries =
        [&route["stages"], &follow["boards"], &hopeless["boards"]].into_iter().flat_map(list);
    let planned = Vec::from_iter(entries.filter(|it| it["plan"].is_string()));
    assert!(planned.len() > 100);
    planned.into_iter().for_each(assert_clears);
}

#[test]
fn the_typical_play_reacts_to_a_cue_in_15_frames() {
    let server = Server::shared();
    let sheet = "R1 R3\nU2 (row appears) D1 R0";
    let body = json!({"menu_count": 120, "think": 40, "walk": 1, "sheet": sheet});
    let stage = server.post("/v1/route", body).json()["stages"][1].take();
    let cued = json!({"state": stage["state"], "plan": "W40 U2 (row appears) W15 D1 W40 R0"});
    let paced = json!({"state": stage["state"], "plan": stage["paced_plan"]});
    let [cued, paced] = [cued, paced].map(|it| server.post("/v1/simulate", it).json());
    assert_has(&paced, json!({"outcome": "cleared", "frames": cued["frames"]}));
}
