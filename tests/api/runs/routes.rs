//! `/v1/route` and `/v1/routes`.

use serde_json::{Value, json};

use crate::support::{Server, escaped};
use crate::{assert_has, assert_same, list, number, text};

const TOTALS: [&str; 7] =
    ["complete", "blocked_at", "shifts", "frames", "max_pace", "evidence", "book"];

/// Plays a route through `/v1/simulate`, from state to state, and checks its totals.
pub fn assert_replays(server: &Server, route: &Value) {
    let stages = list(&route["stages"]);
    let mut connection = server.connect();
    let mut state = stages[0]["state"].clone();
    let mut cleared = true;
    for stage in stages {
        assert!(cleared, "a stage follows one that is not cleared");
        let plan = escaped(stage["plan"].as_str().unwrap_or_default());
        let url = format!("/v1/simulate?state={}&plan={plan}", text(&state));
        let outcome = connection.get(&url).unwrap().json();
        assert_same(&outcome["start"], stage, &["round", "stage", "board", "state", "evidence"]);
        assert_same(&outcome, stage, &["shifts", "frames", "spare_frames", "max_pace"]);
        (state, cleared) = (outcome["next"]["state"].clone(), outcome["outcome"] == "cleared");
    }
    let last = stages.last().unwrap();
    let sum = |key| cleared.then(|| stages.iter().map(|it| number(&it[key])).sum::<u64>());
    let totals = json!({
        "complete": cleared,
        "blocked_at": (!cleared).then(|| json!({"round": last["round"], "stage": last["stage"]})),
        "shifts": sum("shifts"),
        "frames": sum("frames"),
        "max_pace": stages.iter().map(|it| it["max_pace"].as_u64()).min().unwrap(),
        "evidence": last["evidence"],
    });
    assert_has(route, totals);
}

/// The boards and plans of a route.
pub fn run_of(route: &Value) -> Vec<(&Value, &Value)> {
    list(&route["stages"]).iter().map(|stage| (&stage["board"], &stage["plan"])).collect()
}

pub fn all_routes(server: &Server, query: &str) -> Vec<Value> {
    (0..256).map(|count| server.json(&format!("/v1/route?menu_count={count}&{query}"))).collect()
}

/// Checks each row of a ranking against that count's own route, and the order of the rows.
pub fn assert_ranks(server: &Server, query: &str, objective: &str, routes: &[Value]) {
    let ranking = server.json(&format!("/v1/routes?{query}"));
    let runs: Vec<_> = routes.iter().map(run_of).collect();
    let mut order = Vec::new();
    for row in list(&ranking["routes"]) {
        let count = number(&row["menu_count"]) as usize;
        assert_same(row, &routes[count], &TOTALS);
        let same_as = runs.iter().position(|run| *run == runs[count]);
        assert_has(row, json!({"board": runs[count][0].0, "same_as": same_as}));

        let [first, last, length] =
            ["first", "last", "length"].map(|it| number(&row["window"][it]) as usize);
        let is_same = |other: usize| runs[other % 256] == runs[count];
        assert!(
            (first..first + length).all(is_same) && !is_same(first + 255) && !is_same(last + 1)
        );
        assert!((first + length - 1) % 256 == last && (count + 256 - first) % 256 < length);
        order.push((
            row["complete"] == false,
            row[objective].as_u64(),
            256 - length,
            (count + 255) % 256,
        ));
    }
    assert_eq!(order.len(), 256);
    assert!(order.is_sorted_by(|a, b| a < b));
}

#[test]
fn every_route_replays_and_is_ranked_as_it_is_routed() {
    let server = Server::with("--log-level warn");
    for (span, objective) in
        [("round=1", "shifts"), ("last_round=10", "frames"), ("round=7&speed=high", "frames")]
    {
        let query = format!("{span}&objective={objective}");
        let routes = all_routes(&server, &query);
        routes.iter().for_each(|route| assert_replays(&server, route));
        assert_ranks(&server, &query, objective, &routes);
    }
}

#[test]
fn a_plain_route_plays_what_solve_gives() {
    let server = Server::start();
    let route = server.json("/v1/route?menu_count=5&last_round=10&objective=frames");
    assert_eq!(
        (&route["stages"][0]["menu_count"], &route["stages"][1]["menu_count"]),
        (&json!(5), &json!(null))
    );
    for stage in list(&route["stages"]) {
        let solution =
            server.json(&format!("/v1/solve?state={}&objective=frames", text(&stage["state"])));
        assert_same(stage, &solution, &["plan", "verdict", "reason", "shifts", "frames"]);
    }
}

#[test]
fn a_route_from_a_state_is_the_rest_of_the_run() {
    let server = Server::start();
    let best = server.json("/v1/routes")["routes"][0]["menu_count"].take();
    let whole = server.json(&format!("/v1/route?menu_count={best}"));
    assert_eq!(list(&whole["stages"]).len(), 10);
    let rest = server.json(&format!("/v1/route?state={}", text(&whole["stages"][6]["state"])));
    assert_eq!(list(&rest["stages"]), &list(&whole["stages"])[6..]);

    let expert = server.json("/v1/boards/1?round=11")["state"].take();
    server.get(&format!("/v1/route?state={}", text(&expert))).problem(
        422,
        "expert_round",
        Some("state"),
    );
    let last = text(&whole["stages"][9]["state"]);
    server.get(&format!("/v1/route?state={last}&plan=R0&plan=R0")).problem(
        422,
        "too_many_plans",
        Some("plan"),
    );
}

#[test]
fn a_runner_keeps_their_own_plans() {
    let server = Server::start();
    let route = server.json("/v1/route?menu_count=1&plan=w9,l1,l3");
    assert_has(&route["stages"][0], json!({"plan": "W9 L1 L3", "verdict": null, "shifts": 2}));
    assert!(route["stages"][1]["verdict"].is_string());
    assert_replays(&server, &route);

    let unfinished = server.json("/v1/route?menu_count=1&plan=R0");
    assert_eq!(unfinished["blocked_at"], json!({"round": 1, "stage": 1}));
    assert_eq!(unfinished["stages"][0]["reason"]["code"], "plan_does_not_clear");
    assert_replays(&server, &unfinished);
}

#[test]
fn min_window_leaves_out_narrow_windows() {
    let server = Server::start();
    let all = server.json("/v1/routes");
    let wide = list(&all["routes"]).iter().filter(|row| number(&row["window"]["length"]) >= 2);
    let wide: Vec<_> = wide.cloned().collect();
    assert!((1..256).contains(&wide.len()));
    assert_eq!(list(&server.json("/v1/routes?min_window=2")["routes"]), wide);
}

#[test]
fn csv_has_a_row_for_each_stage_or_count() {
    let server = Server::start();
    for (url, key) in
        [("/v1/route?menu_count=3&last_round=10", "stages"), ("/v1/routes?last_round=2", "routes")]
    {
        let (json, reply) = (server.json(url), server.get(&format!("{url}&format=csv")));
        assert_eq!(reply.header("content-type"), Some("text/csv; charset=utf-8"));
        let mut reader = csv::Reader::from_reader(&reply.body[..]);
        let header = reader.headers().unwrap().clone();
        let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
        assert_eq!(rows.len(), list(&json[key]).len());
        for (row, expected) in rows.iter().zip(list(&json[key])) {
            for (name, cell) in header.iter().zip(row) {
                let path = name.replace("window_", "window/").replace("blocked_", "blocked_at/");
                match expected.pointer(&format!("/{path}")).unwrap_or(&Value::Null) {
                    Value::Null => assert_eq!(cell, "", "{name}"),
                    Value::String(value) => assert_eq!(cell, value, "{name}"),
                    value => assert_eq!(cell, value.to_string(), "{name}"),
                }
            }
        }
    }
}
