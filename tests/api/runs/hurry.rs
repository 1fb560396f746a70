//! `steer=hurry`.

use serde_json::json;

use super::checks::{
    all_routes, assert_is_rest, assert_ranks, assert_replays, assert_row_is_route,
};
use crate::support::Server;
use crate::{assert_has, list, number, text};

const STEERED: &str = "objective=frames&steer=hurry";

#[test]
#[ignore = "very slow, so .ci/release runs it"]
fn every_count_gets_a_complete_round_1() {
    let server = Server::shared();
    let routes = all_routes(&server, STEERED);
    let plain = all_routes(&server, "objective=frames");
    for (route, plain) in routes.iter().zip(&plain) {
        assert_replays(&server, route);
        assert!(number(&route["frames"]) <= plain["frames"].as_u64().unwrap_or(u64::MAX));
    }
    assert_ranks(&server, STEERED, "frames", &routes);
    assert!(routes.iter().any(|route| number(&route["frames"]) <= 3_220));
}

#[test]
fn every_count_gets_through_the_whole_game() {
    let server = Server::shared();
    let query = format!("{STEERED}&last_round=10");
    let ranking = server.json(&format!("/v1/routes?{query}"));
    let rows = list(&ranking["routes"]);
    assert_eq!(rows.iter().filter(|row| row["complete"] == true).count(), 256);
    assert!(number(&rows[0]["frames"]) < 55_000);
    for row in [&rows[0], &rows[255]] {
        let route = server.json(&format!("/v1/route?menu_count={}&{query}", row["menu_count"]));
        assert_row_is_route(row, &route);
        assert_replays(&server, &route);
        assert_eq!((list(&route["stages"]).len(), &route["evidence"]), (100, &json!("estimated")));
    }
}

#[test]
fn only_a_plan_that_solve_gives_keeps_its_verdict() {
    let server = Server::shared();
    let route = server.json(&format!("/v1/route?menu_count=1&last_round=4&{STEERED}"));
    for stage in list(&route["stages"]) {
        let solution =
            server.json(&format!("/v1/solve?state={}&objective=frames", text(&stage["state"])));
        let verdict = (stage["plan"] == solution["plan"]).then_some(&solution["verdict"]);
        assert_eq!(stage["verdict"], json!(verdict));
    }
    assert!(list(&route["stages"]).iter().any(|stage| text(&stage["plan"]).contains('B')));
}

#[test]
fn steering_goes_on_from_a_runners_own_plans() {
    let server = Server::shared();
    let route = server.json(&format!("/v1/route?menu_count=1&plan=L1+L3&{STEERED}"));
    assert_has(&route["stages"][0], json!({"plan": "L1 L3", "verdict": null}));
    assert_replays(&server, &route);
    let rest =
        server.json(&format!("/v1/route?state={}&{STEERED}", text(&route["stages"][1]["state"])));
    assert_is_rest(&rest, &route, 1);
}

#[test]
fn a_route_does_not_depend_on_what_was_asked_before() {
    let url = format!("/v1/route?menu_count=40&last_round=2&{STEERED}");
    let used = Server::start();
    used.json(&format!("/v1/routes?last_round=3&{STEERED}"));
    assert_eq!(used.json(&url), Server::start().json(&url));
}
