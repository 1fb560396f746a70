//! Known plans, odd moments, cancelling and reproducing.

use yoshis_cookie::book::Book;
use yoshis_cookie::game::{
    Axis, Board, Carry, Command, Cursor, Direction, Outcome, Parts, Plan, Play, Position, Round,
    Speed,
};
use yoshis_cookie::incoming::{self, Request};
use yoshis_cookie::solver::{Cancelled, Control, Effort, Objective};

use crate::cases::*;

fn quick_plan(position: Position, objective: Objective, known_plan: Option<&Plan>) -> Option<Plan> {
    let mut request = Request::new(position, objective);
    (request.effort, request.known_plan) = (Effort::Quick, known_plan.cloned());
    incoming::solve(&request, &Control::default()).unwrap()
}

fn cost(position: Position, objective: Objective, plan: &Plan) -> Option<(u32, u32)> {
    let end = Play::from(position).run(plan).ok()?;
    (end.outcome() == Outcome::Cleared).then(|| objective.rank(end.shifts(), end.frames()))
}

fn first_stage() -> Position {
    start_of(Carry::from_menu(1, Round::new(1).unwrap(), Speed::Medium))
}

fn after(position: Position, plan: &str) -> Position {
    *Play::from(position).run(&plan.parse().unwrap()).unwrap().position()
}

fn altered(position: Position, alter: impl FnOnce(&mut Parts)) -> Position {
    let mut parts = position.parts().unwrap();
    alter(&mut parts);
    parts.try_into().unwrap()
}

fn book_plan(position: Position, objective: Objective) -> Option<Plan> {
    Book::shipped().solution(position.board(), position.cursor()?, objective)?.plan
}

#[test]
fn a_known_plan_is_never_made_worse() {
    for round in 1..=10 {
        let start = start_of(carry(round, 3, Speed::Medium, 7));
        for objective in Objective::ALL {
            let known = book_plan(start, objective).unwrap();
            let plan = quick_plan(start, objective, Some(&known)).unwrap();
            assert!(
                cost(start, objective, &plan).unwrap() <= cost(start, objective, &known).unwrap()
            );
        }
    }
}

#[test]
fn a_known_plan_that_does_not_clear_is_ignored() {
    let (start, _) = vectors(true)[0];
    let unaided = quick_plan(start, Objective::Frames, None);
    assert!(unaided.is_some());
    for known in ["", "R0", "R6", "W99999"] {
        assert_eq!(quick_plan(start, Objective::Frames, Some(&known.parse().unwrap())), unaided);
    }
}

#[test]
fn a_landing_that_spoils_the_plain_plan_is_played_through() {
    let start = start_of(carry(10, 10, Speed::High, 7));
    let plain = book_plan(start, Objective::Frames).unwrap();
    let late = altered(start, |parts| {
        let row = &mut parts.lines[Axis::Row as usize];
        (row.timer, row.position, row.drawn) = (2, 3, true);
    });
    assert_eq!(cost(late, Objective::Frames, &plain), None);
    let plan = quick_plan(late, Objective::Frames, Some(&plain)).unwrap();
    assert!(cost(late, Objective::Frames, &plan).is_some());
}

#[test]
fn a_stage_that_is_won_or_about_to_be_needs_no_shift() {
    let plan_for = |position| quick_plan(position, Objective::Frames, None).unwrap().to_string();
    assert_eq!(plan_for(after(first_stage(), "R0 R2")), "");
    let with_board = |board: &str, kept| {
        altered(first_stage(), |parts| {
            parts.board = board.parse().unwrap();
            (parts.cursor, parts.kept) = (Cursor::start(&parts.board), kept);
        })
    };
    assert_eq!(plan_for(with_board("FF/CC", None)), "");
    assert_eq!(plan_for(with_board("FC/CF", Some(Command::Shift(Direction::Right)))), "W1");
}

#[test]
fn a_kept_command_and_a_due_b_are_played_first() {
    let commands =
        [Command::Shift(Direction::Up), Command::Move(Direction::Left), Command::Nothing];
    // The plan for a lone cookie begins with a wait, which must not count the command's frames.
    for board in ["H", "HF/DC"] {
        for (kept, timer) in commands.into_iter().flat_map(|kept| [(kept, 0), (kept, 30)]) {
            let moment = altered(first_stage(), |parts| {
                parts.board = board.parse().unwrap();
                parts.cursor = Cursor::start(&parts.board);
                (parts.kept, parts.hurry_due) = (Some(kept), timer > 0);
                parts.lines[Axis::Column as usize].timer = timer;
            });
            assert!(solved(moment, Objective::Frames, Effort::Quick).is_some());
        }
    }
}

#[test]
fn a_game_that_is_lost_or_bound_to_be_has_no_plan() {
    assert_eq!(quick_plan(after(first_stage(), "W99999"), Objective::Frames, None), None);
    let doomed = altered(first_stage(), |parts| {
        parts.board = "HFDCOHF/DCOHFDC/OHFDCOH/FDCOHFD/COHFDCO/HFDCOHF/DCOHFDC".parse().unwrap();
        for line in &mut parts.lines {
            line.slots = [line.slots.into_iter().flatten().next(); 8];
            (line.timer, line.position, line.drawn) = (20, 1, true);
        }
    });
    assert_eq!(quick_plan(doomed, Objective::Frames, None), None);
}

#[test]
fn a_bare_board_gets_shifts_alone() {
    let bare = |board: &str| {
        let board: Board = board.parse().unwrap();
        *Play::bare(board, Cursor::start(&board)).position()
    };
    let end = solved(bare("FCFC/CFCF/FCFC/CFCF"), Objective::Shifts, Effort::Quick);
    assert_eq!(end.map(|end| end.shifts()), Some(2));
    assert_eq!(quick_plan(bare("FC/CH"), Objective::Shifts, None), None);
}

#[test]
fn a_request_gives_the_same_plan_from_the_same_positions() {
    let mut request = Request::new(vectors(true)[1].0, Objective::Frames);
    request.effort = Effort::Quick;
    let [first, second] = [(); 2].map(|()| {
        let control = Control::default();
        (incoming::solve(&request, &control).unwrap().unwrap(), control.positions())
    });
    assert_eq!(first, second);
}

#[test]
fn a_deep_search_stops_when_cancelled() {
    let mut request = Request::new(vectors(true)[0].0, Objective::Frames);
    request.effort = Effort::Unlimited;
    let control = Control::default();
    std::thread::scope(|scope| {
        let search = scope.spawn(|| incoming::solve(&request, &control));
        while control.positions() < 50_000 && !search.is_finished() {
            std::thread::yield_now();
        }
        control.cancel();
        let at_cancel = control.positions();
        assert_eq!(search.join().unwrap(), Err(Cancelled));
        assert!(control.positions() < at_cancel + 100);
    });
}
