//! `/v1/identify`, checked against `/v1/route` in both directions.

use serde_json::{Value, json};

use super::checks::{all_routes, run_of};
use crate::support::Server;
use crate::{assert_has, assert_same, list, number, text};

fn counts(candidate: &Value) -> impl Iterator<Item = usize> {
    list(&candidate["menu_counts"]).iter().map(|count| number(count) as usize)
}

fn boards(route: &Value, seen: usize) -> Vec<&str> {
    list(&route["stages"]).iter().take(seen).map(|stage| text(&stage["board"])).collect()
}

#[test]
fn the_candidates_are_exactly_the_routes_that_open_so() {
    let server = Server::shared();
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
    let server = Server::shared();
    let whole = server.json("/v1/identify?board=FCFC/CFCF/FCFC/CFCF");
    assert_eq!(server.json("/v1/identify?board=fc../..../..../...."), whole);
    let blind = server.json("/v1/identify?board=..../..../..../....");
    assert_eq!(list(&blind["candidates"]).iter().flat_map(counts).count(), 256);
}

#[test]
fn when_nothing_fits_the_cause_is_named() {
    let server = Server::shared();
    for (query, code, words) in [
        ("board=HF/FH", "wrong_size", "Round 1 Stage 1 deals one 4 wide and 4 tall"),
        ("board=FCFC/CFCF/FCFC/CFCF&board=HFHF/FHFH", "wrong_size", "board 2 is 4 wide and 2 tall"),
        ("round=2&stage=5&board=HFH/FHF/HFH", "wrong_size", "Round 2 Stage 5"),
        ("board=HHHH/..../..../....", "no_run_fits", "check the cookies"),
        ("stage=2&board=HHH/.../...", "no_run_fits", "the round and the stage"),
    ] {
        let reply = server.json(&format!("/v1/identify?{query}"));
        assert_has(&reply, json!({"candidates": [], "drawn_candidates": []}));
        assert_eq!(reply["reason"]["code"], code);
        assert!(text(&reply["reason"]["detail"]).contains(words), "{reply}");
    }
}

#[test]
fn a_slow_first_board_is_never_misnamed_without_the_truth_beside_it() {
    let server = Server::shared();
    for plan in ["W120+R1+W120+R3", "W230+R1+R3", "W300+R1+W300+R3"] {
        for count in 0..256 {
            let played = server.json(&format!("/v1/simulate?menu_count={count}&plan={plan}"));
            let [first, second] = ["start", "next"].map(|it| text(&played[it]["board"]));
            let reply = server.json(&format!("/v1/identify?board={first}&board={second}"));
            let is_true = |it: &&Value| {
                let deal = server.json(&format!("/v1/simulate?state={}", text(&it["state"])));
                counts(it).any(|it| it == count)
                    && deal["rng_after"] == played["next"]["rng"]["setup"]
            };
            let truth = list(&reply["drawn_candidates"]).iter().find(is_true);
            assert_eq!(truth.expect(plan)["lines_drawn"], json!([{"round": 1, "stage": 1}]));
            assert_has(&reply, json!({"reason": null, "exhaustive": true}));
        }
    }
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn a_runner_is_found_at_any_stage_of_any_run() {
    let server = Server::shared();
    for query in ["menu_count=9&steer=cues&pace=40", "menu_count=77&steer=hurry&objective=frames"] {
        let route = server.json(&format!("/v1/route?last_round=7&{query}"));
        for pair in list(&route["stages"]).windows(2).step_by(3) {
            let [first, second] = [0, 1].map(|it| text(&pair[it]["board"]));
            let url = format!("/v1/identify?round={}&stage={}", pair[0]["round"], pair[0]["stage"]);
            let alone = server.json(&format!("{url}&board={first}"));
            let truth = server.json(&format!("/v1/solve?state={}", text(&pair[0]["state"])));
            let goes_on_alike = |it: &Value| {
                let ours = server.json(&format!("/v1/solve?state={}", text(&it["state"])));
                assert_same(it, &pair[0], &["round", "stage", "board", "pattern"]);
                assert_has(it, json!({"next_board": ours["next"]["board"], "menu_counts": []}));
                ours["rng_after"] == truth["rng_after"]
                    && it["next_board"] == truth["next"]["board"]
            };
            assert!(list(&alone["candidates"]).iter().any(goes_on_alike), "{}", pair[0]);

            let both = server.json(&format!("{url}&board={first}&board={second}"));
            let is_quiet = pair[0]["spare_frames"].is_number();
            let found = list(&both[if is_quiet { "candidates" } else { "drawn_candidates" }]);
            assert!(
                !found.is_empty() && found.iter().all(|it| it["board"] == second),
                "{}",
                pair[0]
            );
        }
    }
}

#[test]
fn boards_that_say_nothing_are_answered_in_part_and_marked() {
    let blind = "&board=....../....../....../....../....../......".repeat(12);
    let reply = Server::shared().json(&format!("/v1/identify?round=7&stage=1{blind}"));
    assert!(reply["exhaustive"] == false && !list(&reply["candidates"]).is_empty());
}

#[test]
fn boards_may_run_into_the_next_round() {
    let server = Server::shared();
    let count = number(&server.json("/v1/routes")["routes"][0]["menu_count"]) as usize;
    let route = server.json(&format!("/v1/route?menu_count={count}&last_round=2"));
    for seen in [10, 11] {
        let reply =
            server.json(&format!("/v1/identify?board={}", boards(&route, seen).join("&board=")));
        let ours = list(&reply["candidates"]).iter().find(|it| counts(it).any(|it| it == count));
        assert_eq!(ours.unwrap()["next_board"], route["stages"][seen]["board"]);
    }
}
