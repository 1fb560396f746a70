//! `/v1/solve`.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::support::{Server, escaped, hard_board};
use crate::{assert_has, number, text};

/// Checks a solution's promises, and that its outcome is what `simulate` gives its plan.
fn assert_honest(server: &Server, start: &str, objective: &str) -> Value {
    let solution = server.json(&format!("/v1/solve?{start}&objective={objective}"));
    let plan = escaped(solution["plan"].as_str().unwrap_or_default());
    assert_has(&solution, server.json(&format!("/v1/simulate?{start}&plan={plan}")));
    let (bound, result) = (&solution["lower_bound"], number(&solution[objective]));
    match text(&solution["verdict"]) {
        "optimal" => assert_eq!(bound, result),
        "best_known" => assert!(number(bound) < result),
        "impossible" => assert!(bound.is_null() && solution["plan"].is_null()),
        _ => assert!(solution["plan"].is_null()),
    }
    assert_eq!(solution["plan"].is_null(), solution["reason"].is_object());
    assert_eq!(solution["plan"].is_string(), solution["outcome"] == "cleared");
    solution
}

#[test]
fn every_first_board_of_round_1_is_optimal_and_from_the_book() {
    let server = Server::start();
    let book = server.json("/healthz")["book"].take();
    for count in 0..256 {
        let solution = assert_honest(&server, &format!("menu_count={count}"), "shifts");
        assert_has(&solution, json!({"verdict": "optimal", "book": book, "beats_batch": true}));
    }
    assert_eq!(server.metric("searches_started_total"), 0);
}

#[test]
fn every_board_that_round_1_can_deal_is_settled_in_shifts() {
    let server = Server::with("--log-level warn");
    let (mut connection, mut seen) = (server.connect(), HashSet::new());
    for (stage, rng) in (1..=10).flat_map(|stage| (0..256).map(move |rng| (stage, rng))) {
        let deal = connection.get(&format!("/v1/deal?rng={rng}&stage={stage}")).unwrap().json();
        if seen.insert(deal["board"].clone()) {
            let solution =
                assert_honest(&server, &format!("state={}", text(&deal["state"])), "shifts");
            let verdict = if deal["dead"] == true { "impossible" } else { "optimal" };
            assert_eq!(solution["verdict"], verdict, "{}", deal["board"]);
        }
    }
}

#[test]
fn both_objectives_keep_their_promises_in_every_round() {
    let server = Server::shared();
    for (round, count) in (1..=10).flat_map(|round| [(round, 1), (round, 77), (round, 200)]) {
        let start = format!("menu_count={count}&round={round}");
        let [short, fast] = ["shifts", "frames"].map(|it| assert_honest(&server, &start, it));
        assert!(number(&short["shifts"]) <= number(&fast["shifts"]));
        assert!(number(&fast["frames"]) <= number(&short["frames"]));
    }
}

#[test]
fn a_board_outside_the_book_is_searched() {
    let server = Server::shared();
    let solution = assert_honest(&server, "board=DDF/FYH/HFY&cursor=0,0", "shifts");
    assert_has(&solution, json!({"verdict": "optimal", "shifts": 1, "book": null}));
    let large = assert_honest(&server, &format!("board={}", hard_board(1)), "frames");
    assert_eq!(large["verdict"], "best_known");
}

#[test]
fn a_board_that_clears_itself_has_the_empty_plan() {
    let solution = assert_honest(&Server::shared(), "board=HH/FF", "shifts");
    assert_has(&solution, json!({"verdict": "optimal", "plan": "", "shifts": 0}));
}

#[test]
fn impossible_boards_say_why() {
    let server = Server::shared();
    let lone = assert_honest(&server, "board=HF/FF", "shifts");
    assert!(text(&lone["reason"]["detail"]).contains("heart"), "{lone}");
    assert_has(&lone, json!({"verdict": "impossible", "dead": true}));
    let stuck = assert_honest(&server, "board=DDF/DFD/HFY", "shifts");
    assert_has(&stuck, json!({"verdict": "impossible", "dead": false}));
    assert_eq!(assert_honest(&server, "menu_count=1&round=11", "frames")["verdict"], "impossible");
}

/// With an hour on the round's clock, new cookies come as fast as they can.
#[test]
fn verdicts_stay_honest_when_lines_come_before_the_plan_ends() {
    let server = Server::shared();
    let (mut delayed, mut spoilt) = (0, 0);
    for (round, stage, rng) in [(4, 6), (4, 7), (2, 6), (5, 1), (10, 1)]
        .into_iter()
        .flat_map(|(round, stage)| (0..256).step_by(8).map(move |rng| (round, stage, rng)))
    {
        let setup = format!("rng={rng}&round={round}&stage={stage}&speed=high&round_seconds=3600");
        let state = server.json(&format!("/v1/deal?{setup}"))["state"].take();
        // Some start late, so that no plan at all is in time.
        let idle = json!({"state": state, "plan": format!("W{}", rng % 32 * 4)});
        let start = format!("state={}", text(&server.post("/v1/simulate", idle).json()["state"]));
        let solution = assert_honest(&server, &start, "frames");
        delayed += usize::from(solution["incoming"] != json!([]));
        if solution["reason"]["code"] == "spoilt_by_landing" {
            assert_eq!(solution["verdict"], "unknown");
            spoilt += 1;
        }
    }
    assert!(delayed > 0 && spoilt > 0, "{delayed} delayed, {spoilt} spoilt");
}

#[test]
fn text_is_one_line_for_a_bot() {
    let server = Server::shared();
    let plan = server.json("/v1/solve?menu_count=1")["plan"].take();
    let reply = server.get("/v1/solve?menu_count=1&format=text");
    assert_eq!(reply.text(), format!("optimal {}\n", text(&plan)));
    assert_eq!(reply.header("content-type"), Some("text/plain; charset=utf-8"));
    assert_eq!(server.get("/v1/solve?board=HF/FF&format=text").text(), "impossible -\n");
}

#[test]
fn pad_formats_need_a_plan() {
    let server = Server::shared();
    let plan = escaped(text(&server.json("/v1/solve?menu_count=9")["plan"]));
    for format in ["fm2", "tas"] {
        let solved = server.get(&format!("/v1/solve?menu_count=9&format={format}"));
        let played = server.get(&format!("/v1/simulate?menu_count=9&plan={plan}&format={format}"));
        assert_eq!((solved.status, solved.text()), (200, played.text()));
        let dead = server.get(&format!("/v1/solve?board=HF/FF&format={format}"));
        dead.problem(422, "no_plan", Some("format"));
        let planless = server.get(&format!("/v1/simulate?menu_count=9&format={format}"));
        planless.problem(422, "no_plan", Some("plan"));
    }
}
