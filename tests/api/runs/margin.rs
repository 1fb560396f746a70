//! `margin`: sheets that hold at other speeds than the runner's usual one, and that runners share.

use serde_json::{Value, json};

use super::checks::run_of;
use super::runner::Runner;
use crate::support::{Server, eventually};
use crate::{assert_has, assert_same, list, number, text};

const GAME: &str = "/v1/route?menu_count=120&last_round=10";

fn chance(of: &Value) -> f64 {
    of["chance"].as_f64().unwrap()
}

#[test]
#[ignore = "very slow, so .ci/release runs it"]
fn the_default_sheet_holds_on_a_slow_day_and_on_a_fast_one() {
    let server = Server::shared();
    let route = server.json(&format!("{GAME}&steer=safe"));
    let sheet = server.get(&format!("{GAME}&steer=safe&format=text"));
    assert!(number(&route["frames"]) <= 99_500 && number(&route["plan_window"]["length"]) >= 30);
    for (think, walk, least) in [(20, 7, 0.9), (24, 8, 0.7), (24, 9, 0.7), (16, 6, 0.85)] {
        let mut runner = Runner::of(&format!("think={think}&walk={walk}"));
        let kept = runner.try_sheet(&route, runner.start(120), 1_000);
        let body = json!({"menu_count": 120, "think": think, "walk": walk, "sheet": sheet.text()});
        let stated = chance(&server.post("/v1/route", body).json());
        assert!(
            kept.share >= least && (kept.share - stated).abs() < 0.05,
            "{think}: {}",
            kept.share
        );
        assert!(think != 20 || kept.mean_frames <= 99_500.0, "{}", kept.mean_frames);
    }
}

#[test]
fn a_small_change_of_settings_changes_only_the_chances() {
    let server = Server::shared();
    let usual = server.json(&format!("{GAME}&steer=safe"));
    let plans = |route: &Value| {
        Vec::from_iter(list(&route["stages"]).iter().map(|it| it["cued_plan"].clone()))
    };
    for slower in ["think=21", "think=22", "walk=8", "slips=28"] {
        let route = server.json(&format!("{GAME}&{slower}"));
        assert!(plans(&route) == plans(&usual) && chance(&route) < chance(&usual), "{slower}");
    }
    for better in ["think=18", "walk=6", "slips=5"] {
        let route = server.json(&format!("{GAME}&{better}"));
        assert!(plans(&route) == plans(&usual) && chance(&route) > chance(&usual), "{better}");
    }
}

#[test]
fn a_wider_margin_costs_frames_and_holds_on_a_slower_day() {
    let server = Server::shared();
    let figures = [0, 20, 50].map(|margin| {
        let url = format!("/v1/route?menu_count=120&round=5&margin={margin}");
        let (route, mut slow) = (server.json(&url), Runner::of("round=5&think=30&walk=10"));
        (number(&route["frames"]), slow.try_sheet(&route, slow.start(120), 300).share)
    });
    assert!(figures.is_sorted_by(|one, next| one.0 < next.0 && one.1 < next.1), "{figures:?}");
    server.get("/v1/routes?margin=51").problem(400, "invalid_parameter", Some("margin"));
}

#[test]
fn a_trail_keeps_its_margin_and_one_of_format_1_has_none() {
    let server = Server::shared();
    let sheets = [0, 50].map(|margin| {
        let run = format!("menu_count=120&last_round=2&margin={margin}");
        let (route, mut ask) = (server.json(&format!("/v1/route?{run}")), run);
        for stage in list(&route["stages"]) {
            let reply = server.json(&format!("/v1/follow?{ask}"));
            assert_same(&reply, &route, &["last_round"]);
            assert_same(&reply["boards"][0], stage, &["board", "cued_plan"]);
            assert_eq!(text(&stage["trail"]).starts_with("t1"), margin == 0);
            ask = format!("trail={}", reply["boards"][0]["trail"].as_str().unwrap_or_default());
        }
        route
    });
    assert_ne!(run_of(&sheets[0]), run_of(&sheets[1]));
}

#[test]
fn a_stored_trail_of_format_2_still_opens() {
    let stored = "t2FBkABwAPAAoBeAYIAgkBAABIjgD__5CZ2dA";
    let reply = Server::shared().json(&format!("/v1/follow?trail={stored}"));
    assert_has(&reply, json!({"round": 6, "stage": 8, "last_round": 10}));
    assert_eq!(reply["boards"][0]["board"], "HCFDHC/DHOHOH/FDHOFO/DFOFHF/FHDOCH/HOFCHF");
}

#[test]
fn a_new_server_makes_the_default_table_unasked_and_similar_runners_share_it() {
    let server = Server::with_warm_up("--search-threads 1 --search-queue 0");
    assert_eq!(server.get("/v1/solve?menu_count=1").status, 200);
    // This request joins the table's search, although the queue has no room.
    server.json(&format!("{GAME}&steer=safe"));
    eventually("the table is cached", || server.metric("table_cache_bytes") > 0);
    let bytes = server.metric("table_cache_bytes");
    server.json(&format!("{GAME}&think=19&walk=8&slips=30"));
    assert_eq!(server.metric("table_cache_bytes"), bytes);
    assert!(bytes < 3 << 20 && server.metric("searches_started_total") == 2, "{bytes}");
}

#[test]
fn describing_a_runner_asks_for_a_safe_route() {
    let server = Server::shared();
    let safe = server.json("/v1/route?menu_count=120&steer=safe");
    for implied in ["think=20", "walk=7", "slips=15", "margin=20"] {
        assert_eq!(server.json(&format!("/v1/route?menu_count=120&{implied}")), safe);
    }
    assert_eq!(server.json("/v1/routes?think=20"), server.json("/v1/routes?steer=safe"));
    for rest in ["", "&until=last_press"] {
        let url = format!("/v1/route?menu_count=49&steer=hurry{rest}");
        assert_eq!(server.json(&url), server.json(&format!("{url}&objective=frames")));
    }
}
