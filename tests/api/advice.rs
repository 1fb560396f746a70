//! `/v1/moves`, and `incoming`, `known` and `alternatives` on `/v1/solve`.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::support::{Server, escaped};
use crate::{assert_has, assert_same, list, number, text};

/// Late in Round 10 at high speed: a row lands before the fastest plan ends.
const HURRIED: &str = "state=1CgoBygIAAACwBNB5";

fn simulated(server: &Server, start: &str, plan: &Value) -> Value {
    server.json(&format!("/v1/simulate?{start}&plan={}", escaped(text(plan))))
}

#[test]
fn a_plan_that_is_in_time_stands_in_for_a_faster_one_that_is_not() {
    let server = Server::shared();
    let [short, fast] =
        ["shifts", "frames"].map(|it| server.json(&format!("/v1/solve?{HURRIED}&objective={it}")));
    assert_eq!([&short["outcome"], &fast["outcome"]], ["cleared"; 2]);
    assert!(number(&fast["frames"]) <= number(&short["frames"]));
    assert!(list(&fast["incoming"]).iter().all(|it| it["event"] == "drawn"));
    let moves = server.json(&format!("/v1/moves?{HURRIED}&objective=frames&effort=quick"));
    assert!(number(&moves["moves"][0]["frames"]) <= number(&fast["frames"]));
}

#[test]
fn incoming_cookies_clear_an_expert_stage_and_are_never_worse() {
    let server = Server::shared();
    for start in ["menu_count=1&round=11", "menu_count=1", HURRIED] {
        let url = format!("/v1/solve?{start}&objective=frames");
        let (avoided, used) = (server.json(&url), server.json(&format!("{url}&incoming=use")));
        assert_has(&used, json!({"verdict": "best_known", "outcome": "cleared"}));
        assert_has(&used, json!({"lower_bound": null, "reason": null, "progress": null}));
        assert_has(&used, simulated(&server, start, &used["plan"]));
        assert!(avoided["plan"].is_null() || number(&used["frames"]) <= number(&avoided["frames"]));
    }
}

#[test]
fn a_bare_board_keeps_its_verdict_and_gets_progress_if_it_has_no_plan() {
    let server = Server::shared();
    let dead = server.json("/v1/solve?board=HFH/FHD/HFH&incoming=use");
    assert_eq!(dead["verdict"], "impossible");
    let left = simulated(&server, "board=HFH/FHD/HFH", &dead["progress"]["plan"])["board"].take();
    assert!(left == dead["progress"]["board"] && text(&left).len() < 11, "{dead}");
    let solvable = server.json("/v1/solve?board=HF/FH&incoming=use");
    assert_has(&solvable, json!({"verdict": "optimal", "progress": null}));
    assert!(server.json("/v1/solve?board=HFH/FHD/HFH")["progress"].is_null());
}

#[test]
fn the_reply_is_never_worse_than_a_known_plan() {
    let server = Server::shared();
    let ask = |query: &str, known: &Value| {
        server.json(&format!("/v1/solve?{query}&known={}", escaped(text(known))))
    };
    let board = "board=HFDHCH/CHFDHF/HFHOCH/CHDHDC/OCHOHO/HFDHDH&cursor=2,3";
    let good = server.json(&format!("/v1/solve?{board}"));
    let quick = ask(&format!("{board}&effort=quick"), &good["plan"]);
    assert!(quick["known_clears"] == true && number(&quick["shifts"]) <= number(&good["shifts"]));

    // Even one that lets lines land, which nothing is proved about.
    let landing = server.json("/v1/solve?menu_count=1&round=11&incoming=use")["plan"].take();
    let kept = ask("menu_count=1&round=11", &landing);
    assert_has(&kept, json!({"plan": landing, "verdict": "best_known", "lower_bound": null}));

    let plain = server.json("/v1/solve?menu_count=1");
    for wrong in ["R0", "R5", "R0 R2 R0"] {
        let reply = ask("menu_count=1", &json!(wrong));
        assert!(reply["known_clears"] == false && plain["known_clears"].is_null());
        assert_same(&reply, &plain, &["plan", "verdict"]);
    }
}

#[test]
fn alternatives_clear_different_lines_and_give_their_next_deals() {
    let (server, start) = (Server::shared(), "menu_count=1&round=2");
    let reply = server.json(&format!("/v1/solve?{start}&objective=frames&alternatives=6"));
    let (alternatives, mut orders) = (list(&reply["alternatives"]), HashSet::new());
    assert!(alternatives.len() == 6 && alternatives.is_sorted_by_key(|it| number(&it["frames"])));
    assert_eq!(alternatives[0]["plan"], reply["plan"]);
    for alternative in alternatives {
        let outcome = simulated(&server, start, &alternative["plan"]);
        assert_same(alternative, &outcome, &["shifts", "frames", "next"]);
        let clears = list(&outcome["steps"]).iter().flat_map(|step| list(&step["clears"]));
        assert!(
            orders.insert(String::from_iter(
                clears.map(|it| format!("{}{}", it["axis"], it["lines"]))
            ))
        );
    }
    let refused = server.get("/v1/solve?menu_count=1&alternatives=2&format=text");
    refused.problem(400, "conflicting_parameters", Some("alternatives"));
    server.get("/v1/solve?menu_count=1&alternatives=21").problem(
        400,
        "invalid_parameter",
        Some("alternatives"),
    );
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn asking_for_more_never_gives_less() {
    let server = Server::shared();
    let spoilt = "state=2CSw-Y0itSsqmSpklLUMejY0CAFVWqxYAkJUq0zwAPAA4ADwAAAAAutsAACnUow";
    let delayed = "state=2hai2SpNyrSJODUt1ke6UcoOIWDYAJkAB4FImAAAAAAAAAAAAAKwFAAAAAD2Z";
    let rank = |query: &str, objective: &str| {
        let reply = server.json(&format!("/v1/solve?{query}&objective={objective}"));
        reply["plan"].as_str().map_or(u64::MAX, |_| number(&reply[objective]))
    };
    assert_eq!(rank(&format!("{spoilt}&effort=quick&alternatives=5"), "frames"), 649);
    let mut starts = vec![spoilt.to_owned(), delayed.to_owned()];
    // Boards off the book, with a line about to land.
    starts.extend((0..6).map(|count| {
        let start = format!("menu_count={}&round=10&speed=high", 40 * count);
        let later = simulated(&server, &start, &format!("R0 U1 R2 W{}", 350 + 10 * count).into());
        format!("state={}", text(&later["state"]))
    }));
    for (start, objective) in starts.iter().flat_map(|it| [(it, "frames"), (it, "shifts")]) {
        for incoming in ["avoid", "use"] {
            let asked = format!("{start}&incoming={incoming}");
            let least = rank(&format!("{asked}&effort=quick"), objective);
            let bare = server.json(&format!("/v1/simulate?{start}"))["board"].take();
            let bare =
                server.json(&format!("/v1/solve?board={}&objective={objective}", text(&bare)));
            let known =
                format!("effort=quick&known={}", escaped(bare["plan"].as_str().unwrap_or("")));
            for more in ["effort=quick&alternatives=5", "effort=normal", &known] {
                let query = format!("{asked}&{more}");
                assert!(rank(&query, objective) <= least, "{query} {objective}");
            }
        }
    }
}

#[test]
fn every_move_has_its_board_its_plan_and_its_loss() {
    let server = Server::shared();
    for (start, objective, count) in
        [("menu_count=1", "frames", 16), ("board=DDF/FYH/HFY", "shifts", 12)]
    {
        let reply = server.json(&format!("/v1/moves?{start}&objective={objective}"));
        let (moves, best) = (
            list(&reply["moves"]),
            server.json(&format!("/v1/solve?{start}&objective={objective}")),
        );
        assert_eq!((moves.len(), &moves[0][objective]), (count, &best[objective]));
        assert!(moves.is_sorted_by_key(|it| it["loss"].as_u64().unwrap_or(u64::MAX)));
        for it in moves {
            assert_same(it, &simulated(&server, start, &it["action"]), &["board", "dead"]);
            if it["plan"].is_string() {
                assert!(text(&it["plan"]).starts_with(text(&it["action"])));
                assert_same(it, &simulated(&server, start, &it["plan"]), &["shifts", "frames"]);
                assert_eq!(it["loss"], number(&it[objective]) - number(&best[objective]));
            }
        }
    }
    let dead = server.post("/v1/moves", json!({"board": ["HF", "FD"]})).json();
    assert!(
        list(&dead["moves"]).iter().all(|it| it["verdict"] == "impossible" && it["loss"].is_null())
    );
    assert_eq!(server.json("/v1/moves?board=HH/FF")["moves"], json!([]));
}

#[test]
fn asking_again_after_each_shift_never_loses_ground() {
    let server = Server::shared();
    for objective in ["shifts", "frames"] {
        let (mut start, mut left) = ("menu_count=198&round=7".to_owned(), u64::MAX);
        while left > 0 {
            let best =
                server.json(&format!("/v1/solve?{start}&objective={objective}&effort=quick"));
            assert!(number(&best[objective]) <= left, "{start}");
            let first = simulated(&server, &start, &best["steps"][0]["action"]);
            left = number(&best[objective]) - number(&first[objective]);
            start = format!("state={}", first["state"].as_str().unwrap_or_default());
        }
    }
}
