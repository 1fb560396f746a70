//! `/v1/identify`, checked against `/v1/route` in both directions.

use serde_json::{Value, json};

use super::routes::{all_routes, run_of};
use crate::support::Server;
use crate::{assert_same, list, number, text};

fn counts(candidate: &Value) -> impl Iterator<Item = usize> {
    list(&candidate["menu_counts"]).iter().map(|count| number(count) as usize)
}

fn boards(route: &Value, seen: usize) -> Vec<&str> {
    list(&route["stages"]).iter().take(seen).map(|stage| text(&stage["board"])).collect()
}

#[test]
fn the_candidates_are_exactly_the_routes_that_open_so() {
    let server = Server::with("--log-level warn");
    for query in ["objective=shifts", "round=2&objective=frames"] {
        let routes = all_routes(&server, query);
        for (route, seen) in routes.iter().flat_map(|route| [1, 2, 4].map(|seen| (route, seen))) {
            let opening = boards(route, seen);
            let url = format!("/v1/identify?{query}&board={}", opening.join("&board="));
            let (reply, seen) = (server.json(&url), opening.len());
            let candidates = list(&reply["candidates"]);

            let mut found: Vec<_> = candidates.iter().flat_map(counts).collect();
            found.sort_unstable();
            let expected: Vec<_> =
                (0..256).filter(|&it| boards(&routes[it], seen) == opening).collect();
            assert_eq!(found, expected, "{url}");

            let mut runs = Vec::new();
            for candidate in candidates {
                let lowest = &routes[counts(candidate).next().unwrap()];
                assert_same(candidate, &lowest["stages"][seen - 1], &["board", "state", "plan"]);
                assert_eq!(candidate["next_board"], lowest["stages"][seen]["board"]);
                assert!(counts(candidate).all(|count| run_of(&routes[count]) == run_of(lowest)));
                assert!(!runs.contains(&run_of(lowest)));
                runs.push(run_of(lowest));
            }
        }
    }
}

#[test]
fn a_dot_stands_for_any_cookie() {
    let server = Server::start();
    let whole = server.json("/v1/identify?board=FCFC/CFCF/FCFC/CFCF");
    assert_eq!(server.json("/v1/identify?board=fc../..../..../...."), whole);
    let blind = server.json("/v1/identify?board=..../..../..../....");
    assert_eq!(list(&blind["candidates"]).iter().flat_map(counts).count(), 256);
}

#[test]
fn a_board_that_is_never_dealt_has_no_candidates() {
    assert_eq!(Server::start().json("/v1/identify?board=HF/FH")["candidates"], json!([]));
}

#[test]
fn boards_may_run_into_the_next_round() {
    let server = Server::start();
    let count = number(&server.json("/v1/routes")["routes"][0]["menu_count"]) as usize;
    let route = server.json(&format!("/v1/route?menu_count={count}&last_round=2"));
    for seen in [10, 11] {
        let reply =
            server.json(&format!("/v1/identify?board={}", boards(&route, seen).join("&board=")));
        let ours = list(&reply["candidates"]).iter().find(|it| counts(it).any(|it| it == count));
        assert_eq!(ours.unwrap()["next_board"], route["stages"][seen]["board"]);
    }
}
