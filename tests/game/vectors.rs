//! Every line of the vector files that needs no solver.

use serde_json::{Value, json};
use yoshis_cookie::game::{Axis, Board, Carry, Cursor, Generator, Play, Round, Speed, Stage};

use crate::support::{byte, start_of};

fn cases(text: &str, expected: usize) -> Vec<Value> {
    let cases: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(cases.len(), expected);
    cases
}

fn round(case: &Value) -> Round {
    Round::new(byte(&case["round"])).unwrap()
}

/// Checks each field of `actual` against the field of that name in `case`.
fn assert_fields(case: &Value, actual: Value) {
    for (name, value) in actual.as_object().unwrap() {
        assert_eq!(value, &case[name], "{name} in {case}");
    }
}

fn assert_outcome(case: &Value, play: &Play) {
    let cursor =
        play.cursor().map(|it| json!({"row": it.row(play.board()), "column": it.column()}));
    let actual = json!({
        "outcome": play.outcome().name(),
        "board": play.board().to_string(),
        "cursor": cursor,
        "shifts": play.shifts(),
        "frames": play.frames(),
        "timer_frames": play.timer_frames(),
    });
    assert_fields(case, actual);
}

#[test]
fn deals() {
    for case in cases(include_str!("../vectors/deals.jsonl"), 206) {
        let deal = Carry::from_menu(byte(&case["menu_count"]), round(&case), Speed::Medium).deal();
        let actual = json!({
            "board": deal.board().to_string(),
            "dead": deal.board().is_dead(),
            "rng": {"fill": deal.after_fill().0, "setup": deal.after_setup().0},
            "timers": {"row": deal.timer(Axis::Row), "column": deal.timer(Axis::Column)},
        });
        assert_fields(&case, actual);
    }
}

#[test]
fn fills() {
    for case in cases(include_str!("../vectors/fills.jsonl"), 150) {
        let stage = Stage::new(round(&case), byte(&case["stage"])).unwrap();
        let deal = Carry::new(stage, Speed::Medium, Generator(byte(&case["rng"]))).deal();
        let board = deal.board();
        assert_fields(&case, json!({"board": board.to_string(), "dead": board.is_dead()}));
    }
}

#[test]
fn plays() {
    for case in cases(include_str!("../vectors/plays.jsonl"), 150) {
        let board: Board = case["start"].as_str().unwrap().parse().unwrap();
        let [row, column] = ["row", "column"].map(|key| byte(&case["start_cursor"][key]).into());
        let start = Play::bare(board, Cursor::at(&board, row, column).unwrap());
        let end = start.run(&case["plan"].as_str().unwrap().parse().unwrap()).unwrap();
        assert_outcome(&case, &end);
        assert_fields(&case, json!({"dead": end.board().is_dead()}));
    }
}

#[test]
fn runs() {
    for run in cases(include_str!("../vectors/runs.jsonl"), 60) {
        let mut carry = Some(start_of(&run));
        for case in run["stages"].as_array().unwrap() {
            // Through the `state` string, which must lose nothing.
            let deal = carry.unwrap().to_string().parse::<Carry>().unwrap().deal();
            assert_fields(case, json!({"dealt": deal.board().to_string()}));
            let plan = case["plan"].as_str().unwrap().parse().unwrap();
            let transcript = deal.play().transcribe(&plan).unwrap();
            let incoming: Vec<Value> = (transcript.events.iter())
                .map(|it| json!({"frame": it.frame, "axis": it.axis.name(), "event": it.kind.name()}))
                .collect();
            let rng_after = transcript.end.generator().unwrap().0;
            assert_fields(case, json!({"incoming": incoming, "rng_after": rng_after}));
            assert_outcome(case, &transcript.end);
            carry = transcript.end.next();
        }
    }
}
