//! The catalogue of boards.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};
use yoshis_cookie::book::dealable_boards;

use crate::support::Server;
use crate::{assert_has, assert_same, list, number, text};

fn deals_in(pattern: &Value, round: u8, stage: u8) -> Option<u64> {
    let is_there = |it: &&Value| it["round"] == round && it["stage"] == stage;
    list(&pattern["stages"]).iter().find(is_there).map(|it| number(&it["deals"]))
}

#[test]
fn the_catalogue_has_every_dealable_board_with_the_plans_that_solve_gives() {
    let server = Server::shared();
    let (reply, mut connection) = (server.json("/v1/patterns"), server.connect());
    let patterns = list(&reply["patterns"]);
    let listed = BTreeSet::from_iter(patterns.iter().map(|it| text(&it["pattern"]).to_owned()));
    assert_eq!(listed, dealable_boards().iter().map(ToString::to_string).collect());
    assert_eq!(patterns.len(), listed.len());
    for pattern in patterns {
        let board = text(&pattern["pattern"]);
        assert_eq!(pattern["id"], board.replace('/', "-"));
        assert_eq!(pattern["kinds"], BTreeSet::from_iter(board.replace('/', "").chars()).len());
        for objective in ["shifts", "frames"] {
            let url = format!("/v1/solve?board={board}&objective={objective}");
            let (solved, best) =
                (connection.get(&url).unwrap().json(), &pattern[format!("fewest_{objective}")]);
            assert_same(best, &solved, &["verdict", "plan"]);
            match pattern["dead"] == true {
                true => assert_has(best, json!({"plan": null, "shifts": null, "frames": null})),
                false => assert_same(best, &solved, &["shifts", "frames"]),
            }
        }
    }
}

#[test]
fn a_stage_lists_the_boards_that_its_256_bytes_deal() {
    let server = Server::shared();
    let mut connection = server.connect();
    for (round, stage) in [(1, 2), (2, 1), (10, 10)] {
        let place = format!("round={round}&stage={stage}");
        let mut dealt = BTreeMap::new();
        for byte in 0..256 {
            let deal = connection.get(&format!("/v1/deal?rng={byte}&{place}")).unwrap().json();
            *dealt.entry(text(&deal["pattern"]).to_owned()).or_insert(0) += 1;
        }
        let reply = server.json(&format!("/v1/patterns?{place}"));
        let entry = |it: &Value| (text(&it["pattern"]).into(), deals_in(it, round, stage).unwrap());
        assert_eq!(BTreeMap::from_iter(list(&reply["patterns"]).iter().map(entry)), dealt);
    }
}

#[test]
fn a_round_or_a_stage_alone_filters_too() {
    let server = Server::shared();
    let all = server.json("/v1/patterns");
    for key in ["round", "stage"] {
        let is_there = |it: &&Value| list(&it["stages"]).iter().any(|place| place[key] == 3);
        let expected = Vec::from_iter(list(&all["patterns"]).iter().filter(is_there));
        assert!(!expected.is_empty() && expected.len() < list(&all["patterns"]).len());
        assert_eq!(server.json(&format!("/v1/patterns?{key}=3"))["patterns"], json!(expected));
    }
    server.get("/v1/patterns?round=11").problem(400, "invalid_parameter", Some("round"));
}

#[test]
fn the_csv_has_what_the_json_has() {
    let server = Server::shared();
    let (reply, table) = (server.json("/v1/patterns"), server.get("/v1/patterns?format=csv"));
    let mut reader = csv::Reader::from_reader(&table.body[..]);
    let header = reader.headers().unwrap().clone();
    let rows = Vec::from_iter(reader.records().map(Result::unwrap));
    assert_eq!(rows.len(), list(&reply["patterns"]).len());
    for (row, pattern) in rows.iter().zip(list(&reply["patterns"])) {
        for (name, cell) in header.iter().zip(row) {
            let value = name.rsplit_once('_').map_or(&pattern[name], |it| &pattern[it.0][it.1]);
            let place =
                |it: &Value| format!("{}-{} deals {}", it["round"], it["stage"], it["deals"]);
            let expected = match value {
                Value::Null => String::new(),
                Value::Array(stages) => Vec::from_iter(stages.iter().map(place)).join("; "),
                _ => value.to_string().replace('"', ""),
            };
            assert_eq!(cell, expected, "{name}");
        }
    }
}

#[test]
fn a_patterns_state_deals_it_and_its_alternatives_clear_it() {
    let server = Server::shared();
    for listed in list(&server.json("/v1/patterns")["patterns"]).iter().step_by(23) {
        let place = list(&listed["stages"]).last().unwrap();
        let query = format!("round={}&stage={}&speed=high", place["round"], place["stage"]);
        let url = format!("/v1/patterns/{}?{query}&objective=frames", text(&listed["id"]));
        let pattern = server.json(&url);
        assert_has(&pattern, listed.clone());
        let start = format!("state={}", text(&pattern["state"]));
        let solved = server.json(&format!("/v1/solve?{start}&objective=frames"));
        assert_same(&solved["start"], &pattern, &["board", "pattern", "dead", "width", "height"]);
        assert_same(&solved["start"], place, &["round", "stage"]);
        assert_eq!(solved["start"]["speed"], "high");
        assert_eq!(pattern["alternatives"][0]["plan"], solved["plan"]);
        let alternatives = list(&pattern["alternatives"]);
        assert!(alternatives.is_sorted_by_key(|it| number(&it["frames"])));
        for alternative in alternatives {
            let plan = text(&alternative["plan"]).replace(' ', "");
            let played = server.json(&format!("/v1/simulate?{start}&plan={plan}"));
            assert_eq!(played["outcome"], "cleared");
            assert_same(&played, alternative, &["shifts", "frames", "next"]);
        }
    }
}

#[test]
fn an_id_may_have_any_kinds_and_a_wrong_one_is_explained() {
    let server = Server::shared();
    for id in ["dcd-cdc-dcd", "HFH%2FFHF%2FHFH", "010-101-010"] {
        assert_eq!(server.json(&format!("/v1/patterns/{id}"))["id"], "HFH-FHF-HFH");
    }
    for (id, words) in [
        ("HH-FF", "never deal it"),
        ("nothing", "an id is a board"),
        ("%FF", "an id is a board"),
        ("HFH-FHF-HFH?round=9", "1-2 does"),
    ] {
        let detail = server.get(&format!("/v1/patterns/{id}")).problem(404, "not_found", None);
        assert!(detail.contains(words), "{detail}");
    }
}
