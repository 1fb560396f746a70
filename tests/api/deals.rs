//! `/v1/boards`, `/v1/deal`, `/v1/game` and the `state` string.

use serde_json::json;

use crate::support::Server;
use crate::{assert_has, assert_same, list, text, vectors};

#[test]
fn count_1_deals_the_measured_checkerboard() {
    let mut deal = Server::shared().json("/v1/boards/1");
    let state = deal.as_object_mut().unwrap().remove("state").unwrap();
    assert!(text(&state).bytes().all(|it| it.is_ascii_alphanumeric() || b"-_".contains(&it)));
    let expected = json!({
        "menu_count": 1, "round": 1, "stage": 1, "speed": "medium", "board": "FCFC/CFCF/FCFC/CFCF",
        "width": 4, "height": 4, "cursor": {"row": 1, "column": 2}, "dead": false,
        "rng": {"menu": 224, "fill": 152, "setup": 128}, "timers": {"row": 224, "column": 560},
        "published_first_batch": 226, "evidence": "measured", "pattern": "HFHF/FHFH/HFHF/FHFH",
    });
    assert_eq!(deal, expected);
}

#[test]
fn deals_match_the_vectors() {
    let server = Server::shared();
    for case in vectors("deals") {
        let deal =
            server.json(&format!("/v1/boards/{}?round={}", case["menu_count"], case["round"]));
        assert_same(&deal, &case, &["board", "dead", "timers"]);
        assert_same(&deal["rng"], &case["rng"], &["fill", "setup"]);
    }
}

#[test]
fn setups_match_the_vectors() {
    let server = Server::shared();
    for case in vectors("fills") {
        let [rng, round, stage] = ["rng", "round", "stage"].map(|key| &case[key]);
        let deal = server.json(&format!("/v1/deal?rng={rng}&round={round}&stage={stage}"));
        assert_same(&deal, &case, &["board", "dead", "round", "stage"]);
        assert_eq!((&deal["menu_count"], &deal["rng"]["menu"]), (&json!(null), &json!(null)));
    }
}

#[test]
fn a_count_of_any_size_is_taken_mod_256() {
    let server = Server::shared();
    let one = server.json("/v1/boards/1");
    for count in ["257", "0001", "18446744073709551617", &format!("1{}1", "0".repeat(500))] {
        assert_eq!(server.json(&format!("/v1/boards/{count}")), one);
    }
}

#[test]
fn the_table_lists_each_deal_with_what_solve_gives_it() {
    let server = Server::shared();
    assert_has(&server.json("/v1/boards"), json!({"round": 1, "distinct": 19}));
    for query in ["round=1", "round=4&speed=high", "round=10", "round=11"] {
        let table = server.json(&format!("/v1/boards?{query}"));
        assert_eq!(list(&table["boards"]).len(), 256);
        for (count, row) in list(&table["boards"]).iter().enumerate() {
            let solution = server.json(&format!("/v1/solve?menu_count={count}&{query}"));
            assert_same(&row["best"], &solution, &["verdict", "plan", "shifts", "frames"]);
            assert_has(row, solution["start"].clone());
        }
    }
}

#[test]
fn a_setup_tells_what_it_assumed() {
    let server = Server::shared();
    let bare = server.json("/v1/deal?rng=195&stage=3");
    assert_eq!(bare["assumed"], json!(["column_slots", "wild_slot", "round_seconds"]));
    let memory = "column_slots=....HFDH&wild_slot=set&round_seconds=90";
    let full = server.json(&format!("/v1/deal?rng=195&stage=3&{memory}"));
    assert_has(&full, json!({"assumed": [], "board": bare["board"]}));
    assert_ne!(full["state"], bare["state"]);
    assert_ne!(full["timers"], bare["timers"]);
}

#[test]
fn the_constants_describe_the_whole_game() {
    let game = Server::shared().json("/v1/game");
    assert_has(
        &game["generator"],
        json!({"multiplier": 5, "power_on_seed": 0xC3, "demo_seed": 0xFB}),
    );
    assert_eq!(game["cookies"][4], json!({"number": 4, "letter": "O", "name": "circle"}));
    assert_eq!(list(&game["stages"]).len(), 100);
    let first = json!({"width": 4, "height": 4, "kinds": 2, "timers": {"row": 224, "column": 560}});
    assert_has(&game["stages"][0], first);
}

/// People store these strings. Add to this list, and never change what is in it.
#[test]
fn states_of_format_1_still_open() {
    let server = Server::shared();
    for (state, expected) in [
        (
            "1AQEBXgUAAAAAAMwU",
            json!({"round": 1, "stage": 1, "speed": "medium", "board": "FCFC/CFCF/FCFC/CFCF"}),
        ),
        ("1AQIBgAIAoKoEAB5k", json!({"stage": 2, "board": "HCH/CHC/HCH", "evidence": "read"})),
        (
            "1BAMCwwOAHy0sAdx9",
            json!({"round": 4, "speed": "high", "timers": {"row": 228, "column": 456}}),
        ),
        ("1YwEABAMAAAAAAPuV", json!({"round": 99, "speed": "low", "dead": true})),
    ] {
        assert_has(&server.json(&format!("/v1/simulate?state={state}"))["start"], expected);
    }
}
