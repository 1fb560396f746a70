//! `incoming=use` on a route.

use serde_json::json;

use super::checks::{assert_replays, run_of};
use super::sitting::assert_plays_by_buttons;
use crate::support::{Server, escaped};
use crate::{assert_has, list, number, text};

#[test]
fn a_dead_board_does_not_block_a_route() {
    let server = Server::shared();
    let count = server.json("/v1/routes")["routes"][255]["menu_count"].take();
    let blocked = server.json(&format!("/v1/route?menu_count={count}"));
    let route = server.json(&format!("/v1/route?menu_count={count}&incoming=use"));
    let dead = list(&blocked["stages"]).len() - 1;
    assert_eq!(run_of(&route)[..dead], run_of(&blocked)[..dead]);
    assert_has(&route["stages"][dead], json!({"dead": true, "verdict": "best_known"}));
    assert_eq!(route["complete"], true);
    assert_replays(&server, &route);

    let state = text(&route["stages"][dead]["state"]);
    let url =
        format!("/v1/route?state={state}&incoming=use&steer=hurry&objective=frames&last_round=4");
    let steered = server.json(&url);
    assert!(list(&steered["stages"])[2..].iter().all(|stage| stage["dead"] == false));
    assert_eq!(steered["complete"], true);
    assert_replays(&server, &steered);
}

#[test]
fn an_expert_round_is_routed_alone_and_leads_to_the_next() {
    let server = Server::shared();
    let url = "/v1/route?menu_count=1&round=11&incoming=use&objective=frames";
    let route = server.json(url);
    assert_eq!((&route["complete"], list(&route["stages"]).len()), (&json!(true), 10));
    assert_has(&route["next"], json!({"round": 12, "stage": 1}));
    assert_replays(&server, &route);
    server.get(&format!("{url}&last_round=12")).problem(422, "expert_round", Some("last_round"));
}

#[test]
fn steering_shortens_an_expert_round_from_its_start_or_a_moment_of_it() {
    let server = Server::shared();
    let style = "incoming=use&objective=frames&effort=quick";
    let route =
        |start: &str, steer| server.json(&format!("/v1/route?{start}&{style}&steer={steer}"));
    let [plain, steered] = ["none", "hurry"].map(|steer| route("menu_count=1&round=11", steer));
    assert!(number(&steered["frames"]) * 100 <= number(&plain["frames"]) * 94);
    assert_replays(&server, &steered);
    assert_plays_by_buttons(&steered, |url| server.get(url).text().to_owned());

    let late = text(&steered["stages"][8]["state"]);
    let moment = server.json(&format!("/v1/simulate?state={late}&plan=R0+W40"));
    let rest = route(&format!("state={}", text(&moment["state"])), "hurry");
    assert_eq!((&rest["complete"], list(&rest["stages"]).len()), (&json!(true), 2));
    assert_replays(&server, &rest);

    let plan = text(&plain["stages"][0]["plan"]);
    let own = route(&format!("menu_count=1&round=11&plan={}", escaped(plan)), "hurry");
    assert_eq!((&own["complete"], text(&own["stages"][0]["plan"])), (&json!(true), plan));
    assert_replays(&server, &own);
}
