//! `plan_window`, `widen` and the filters.

use serde_json::{Value, json};

use super::checks::{assert_replays, assert_window};
use crate::support::{Server, escaped};
use crate::{list, number, text};

/// Checks a complete route's `plan_window` by giving its plans to the counts round it.
fn assert_plan_window(server: &Server, count: usize, route: &Value) -> usize {
    let plan = |stage: &Value| format!("&plan={}", escaped(text(&stage["plan"])));
    let plans: String = list(&route["stages"]).iter().map(plan).collect();
    assert_window(&route["plan_window"], count, |other| {
        let reply = server.get(&format!("/v1/route?menu_count={other}{plans}"));
        reply.status == 200 && reply.json()["complete"] == true
    })
}

#[test]
fn a_plan_window_is_the_counts_on_which_the_plans_work() {
    let server = Server::shared();
    for query in ["objective=shifts", "objective=frames", "objective=frames&steer=hurry"] {
        for count in (0..256).step_by(15) {
            let route = server.json(&format!("/v1/route?menu_count={count}&{query}"));
            if route["complete"] == true {
                assert_plan_window(&server, count, &route);
            }
        }
    }
}

#[test]
fn round_1_has_windows_of_a_third_and_half_a_second() {
    let server = Server::shared();
    for (count, shifts, first, last) in [(85, 31, 75, 96), (120, 34, 104, 135)] {
        let route = server.json(&format!("/v1/route?menu_count={count}"));
        let window = json!({"first": first, "last": last, "length": last - first + 1});
        assert_eq!((&route["shifts"], &route["plan_window"]), (&json!(shifts), &window));
    }
}

#[test]
fn widen_finds_plans_for_more_counts_or_leaves_the_route_as_it_is() {
    let server = Server::shared();
    let is_wide =
        |row: &&Value| row["complete"] == true && number(&row["plan_window"]["length"]) >= 16;
    let wide_counts = |query| {
        let ranking = server.json(&format!("/v1/routes?{query}"));
        Vec::from_iter(
            list(&ranking["routes"]).iter().filter(is_wide).map(|it| number(&it["menu_count"])),
        )
    };
    let (usual, widened) = (wide_counts(""), wide_counts("widen=16"));
    assert!(usual.iter().all(|count| widened.contains(count)));
    let gained = *widened.iter().find(|count| !usual.contains(count)).unwrap();
    let route = server.json(&format!("/v1/route?menu_count={gained}&widen=16"));
    assert_replays(&server, &route);
    assert!(assert_plan_window(&server, gained as usize, &route) >= 16);

    let url = "/v1/route?menu_count=85";
    assert_eq!(server.json(&format!("{url}&widen=256")), server.json(url));
}

#[test]
fn the_filters_leave_out_narrow_windows() {
    let server = Server::shared();
    let all = server.json("/v1/routes");
    for (key, least) in [("window", 2), ("plan_window", 20)] {
        let wide = list(&all["routes"]).iter().filter(|row| number(&row[key]["length"]) >= least);
        let wide: Vec<_> = wide.cloned().collect();
        assert!((1..256).contains(&wide.len()));
        assert_eq!(list(&server.json(&format!("/v1/routes?min_{key}={least}"))["routes"]), wide);
    }
}
