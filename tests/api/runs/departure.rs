//! `reached` and `departure`, against playing the route's plans.

use serde_json::{Value, json};

use crate::support::Server;
use crate::{list, text};

fn next(server: &Server, deal: &Value, plan: &Value) -> Value {
    server.post("/v1/simulate", json!({"state": deal["state"], "plan": plan})).json()["next"].take()
}

/// The first of `stages` whose pattern does not come, if their plans are played from `deal`.
fn played_departure(server: &Server, stages: &[Value], mut deal: Value) -> Value {
    for stage in stages {
        if deal["pattern"] != stage["pattern"] {
            return json!({"round": stage["round"], "stage": stage["stage"]});
        }
        deal = next(server, &deal, &stage["cued_plan"]);
    }
    Value::Null
}

#[test]
fn it_is_the_first_board_that_play_does_not_get() {
    let server = Server::shared();
    for run in ["menu_count=120&last_round=3&steer=safe", "menu_count=198"] {
        let route = server.json(&format!("/v1/route?{run}"));
        let stages = list(&route["stages"]);
        // A missed press, or a stage that is played without its cues.
        let pressed = (0..256).step_by(9).map(|it| (0, server.json(&format!("/v1/boards/{it}"))));
        let hurried = (1..stages.len())
            .map(|it| (it, next(&server, &stages[it - 1], &stages[it - 1]["plan"])));
        let (mut kept, mut later) = (0, 0);
        for (index, deal) in pressed.chain(hurried) {
            let url = format!("/v1/route?{run}&to=1-1&reached={}", text(&deal["state"]));
            let departure = server.json(&url)["departure"].take();
            kept += usize::from(departure.is_null());
            later += usize::from(!departure.is_null() && departure["stage"] != deal["stage"]);
            assert_eq!(departure, played_departure(&server, &stages[index..], deal), "{url}");
        }
        assert!(kept > 5 && later > 5, "{kept} keep to {run}, and {later} leave it later");
    }
}

#[test]
fn it_needs_a_stage_of_the_route_and_json() {
    let server = Server::shared();
    for (round, more) in [(2, ""), (1, "&format=csv")] {
        let deal = server.json(&format!("/v1/boards/1?round={round}"));
        let url = format!("/v1/route?menu_count=1&reached={}{more}", text(&deal["state"]));
        server.get(&url).problem(400, "conflicting_parameters", Some("reached"));
    }
}
