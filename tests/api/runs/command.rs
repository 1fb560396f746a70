//! `yoshis-cookie route`.

use std::process::Output;

use serde_json::{Value, json};

use crate::support::{Server, program};
use crate::{assert_has, assert_same, list, number, text};

/// Runs the command with the flags that spell a query.
fn route(query: &str) -> Output {
    let flag = |(name, value): (&str, &str)| format!("--{}={value}", name.replace('_', "-"));
    let flags = query.split('&').filter_map(|it| it.split_once('=')).map(flag);
    program().arg("route").args(flags).output().unwrap()
}

fn printed(query: &str) -> String {
    let output = route(query);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_command_prints_what_the_api_gives() {
    let server = Server::shared();
    for query in [
        "menu_count=49&steer=hurry&last_round=2",
        "menu_count=1&plan=R0R2&format=csv&to=1-3",
        "menu_count=120&steer=safe&format=text",
    ] {
        let reply = server.get(&format!("/v1/route?{query}"));
        assert_eq!(printed(query).trim_end(), reply.text().trim_end());
    }
}

#[test]
fn a_span_of_expert_rounds_is_the_chain_of_requests_for_each() {
    let (server, style) = (Server::shared(), "steer=hurry&effort=quick");
    let span = format!("menu_count=1&round=11&last_round=12&{style}&until=last_press");
    let whole: Value = serde_json::from_str(&printed(&span)).unwrap();
    let first = server.json(&format!("/v1/route?menu_count=1&round=11&{style}&incoming=use"));
    let state = text(&first["next"]["state"]);
    let last =
        server.json(&format!("/v1/route?state={state}&{style}&incoming=use&until=last_press"));

    let stages = [list(&first["stages"]), list(&last["stages"])].concat();
    assert_eq!(list(&whole["stages"]).len(), 20);
    for (ours, theirs) in list(&whole["stages"]).iter().zip(&stages) {
        assert_same(ours, theirs, &["state", "plan", "frames"]);
    }
    let total = |key: &str| number(&first["frames"]) + number(&last[key]);
    assert_has(&whole, json!({"frames": total("frames"), "last_press": total("last_press")}));

    let refusal = server.get(&format!("/v1/route?{span}&incoming=use"));
    let detail = refusal.problem(422, "expert_round", Some("last_round"));
    assert!(detail.contains("next.state") && detail.contains("yoshis-cookie route"), "{detail}");
}

#[test]
fn a_wrong_flag_gets_one_line_that_names_it() {
    for (query, start) in [
        ("menu_count=1&last_round=11", "error: --last-round: a game of rounds 1 to 10 ends"),
        ("menu_count=1&steer=left", "error: --steer: "),
        ("menu_count=1&round=11&steer=safe", "error: --round: Round 11 is an expert round"),
        ("round=11", "error: --menu-count: say where play starts"),
    ] {
        let output = route(query);
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && output.stdout.is_empty());
        assert!(said.starts_with(start) && said.lines().count() == 1, "{said}");
    }
}
