//! `/v1/route` and `/v1/routes`, unsteered.

use serde_json::{Value, json};

use super::checks::{all_routes, assert_is_rest, assert_ranks, assert_replays};
use crate::support::Server;
use crate::{assert_has, assert_same, list, number, text};

#[test]
fn every_route_replays_and_is_ranked_as_it_is_routed() {
    let server = Server::shared();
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
    let server = Server::shared();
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
    let server = Server::shared();
    let best = server.json("/v1/routes")["routes"][0]["menu_count"].take();
    let whole = server.json(&format!("/v1/route?menu_count={best}"));
    assert_eq!(list(&whole["stages"]).len(), 10);
    let rest = server.json(&format!("/v1/route?state={}", text(&whole["stages"][6]["state"])));
    assert_is_rest(&rest, &whole, 6);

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
    let server = Server::shared();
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
fn a_slower_tap_leaves_less_time_to_think() {
    let server = Server::shared();
    let pace = |tap| {
        let route = server.json(&format!("/v1/route?state=1CgkBWwIAAFRdAEn3{tap}"));
        assert_replays(&server, &route);
        number(&route["stages"][0]["max_pace"])
    };
    assert_eq!(pace(""), pace("&tap=1"));
    assert!(pace("&tap=8") + 7 < pace(""));
}

#[test]
fn a_route_goes_on_from_a_wrong_shift() {
    let server = Server::shared();
    // The second has had its row drawn, and the third has a B due.
    for plan in ["U0", "W230+U0+W20", "U0+B"] {
        let slipped = server.json(&format!("/v1/simulate?menu_count=85&plan={plan}"));
        for style in ["", "steer=hurry&objective=frames", "steer=cues&pace=10&tap=2"] {
            let route =
                server.json(&format!("/v1/route?state={}&{style}", text(&slipped["state"])));
            assert_same(&route["stages"][0], &slipped, &["board", "cursor", "live", "state"]);
            assert_replays(&server, &route);
            assert!(style.is_empty() || route["complete"] == true, "{plan} {style}");
        }
    }
}

#[test]
fn csv_has_a_row_for_each_stage_or_count() {
    let server = Server::shared();
    for (url, key) in [
        ("/v1/route?menu_count=3&last_round=10", "stages"),
        ("/v1/route?menu_count=3&round=5&steer=cues&pace=40", "stages"),
        ("/v1/routes?last_round=2", "routes"),
        ("/v1/routes?steer=cues", "routes"),
    ] {
        let (json, reply) = (server.json(url), server.get(&format!("{url}&format=csv")));
        assert_eq!(reply.header("content-type"), Some("text/csv; charset=utf-8"));
        let mut reader = csv::Reader::from_reader(&reply.body[..]);
        let header = reader.headers().unwrap().clone();
        let released = match key {
            "stages" => {
                "round,stage,board,plan,verdict,shifts,frames,spare_frames,max_pace,evidence,state,"
            }
            _ => {
                "menu_count,board,complete,blocked_round,blocked_stage,shifts,frames,max_pace,\
                  evidence,same_as,window_first,window_last,window_length,"
            }
        };
        assert!(
            reply.text().starts_with(released) && header.iter().any(|it| it.starts_with("cue"))
        );
        let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
        assert_eq!(rows.len(), list(&json[key]).len());
        for (row, expected) in rows.iter().zip(list(&json[key])) {
            for (name, cell) in header.iter().zip(row) {
                let path = name.replace("window_", "window/").replace("blocked_", "blocked_at/");
                match expected.pointer(&format!("/{path}")).unwrap_or(&Value::Null) {
                    Value::Null => assert_eq!(cell, "", "{name}"),
                    Value::String(value) => assert_eq!(cell, value, "{name}"),
                    Value::Array(values) => {
                        let words = values.iter().map(|it| it.to_string().replace('"', ""));
                        assert_eq!(cell, Vec::from_iter(words).join(" "), "{name}");
                    }
                    value => assert_eq!(cell, value.to_string(), "{name}"),
                }
            }
        }
    }
}
