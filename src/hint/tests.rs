use fastrand::Rng;

use super::pace::{Age, Pace};
use super::simulation::{Habits, play_stage, random_request};
use super::timings::Timings;
use super::*;
use crate::book::Book;
use crate::game::{Axis, Carry, Cookie, Cursor, Generator, Outcome};

fn ask(request: &Request) -> Hint {
    hint(request, &Control::default()).unwrap()
}

/// A request in the first stage, whose lines are slow, with `row` coming at `position`.
fn with_row(board: &str, row: &str, position: u8) -> Request {
    let board: Board = board.parse().unwrap();
    let row = Vec::from_iter(row.chars().map(Cookie::from_letter));
    let screen = Screen::new(board, Cursor::start(&board)).with_line(Axis::Row, position, &row);
    Request { stage: Stage::FIRST, ..Request::new(screen.unwrap()) }
}

fn dealt(round: u8, number: u8, generator: u8) -> Play {
    let stage = Stage::new(Round::new(round).unwrap(), number).unwrap();
    Carry::new(stage, Speed::Medium, Generator(generator)).deal().play()
}

fn request_for(play: &Play) -> Request {
    let stage = play.position().stage().unwrap();
    Request { stage, ..Request::new(Screen::of(play.position()).unwrap()) }
}

/// The board once `hint` is played and the row has landed.
fn after_row_lands(request: &Request, hint: &Hint) -> Board {
    let mut screen = request.screen;
    for &action in hint.plan.actions() {
        let Action::Shift(shift) = action else { panic!("{action} is no shift") };
        screen = screen.shifted(shift).unwrap().1;
        screen.settle();
    }
    screen.landed(Axis::Row).unwrap().0.board
}

#[test]
fn a_screen_shifts_clears_and_lands_as_the_rules_do() {
    let (mut rng, mut landings, mut landings_that_clear) = (Rng::with_seed(1), 0, 0);
    for _ in 0..1_000 {
        let mut play = dealt(1, rng.u8(1..=5), rng.u8(..));
        while let Some(before) = Screen::of(play.position()) {
            let (old, quiet) = (play, play.position().quiet_frames().unwrap());
            let shift = rng.choice(Vec::from_iter(play.position().moves()));
            let expected = if let Some(shift) = shift.filter(|_| quiet > 8) {
                play = play.after(Action::Shift(shift)).unwrap();
                let mut screen = before.shifted(shift).unwrap().1;
                screen.settle();
                screen
            } else {
                play = play.after(Action::Wait(quiet + 1)).unwrap();
                if play.landings() == old.landings() || play.outcome() == Outcome::GameOver {
                    continue;
                }
                let axis = Axis::ALL.into_iter().find(|&it| play.timer(it) > old.timer(it));
                let Some(axis) = axis else { continue };
                let (screen, clears) = before.landed(axis).unwrap();
                landings += 1;
                landings_that_clear += u32::from(clears.lines > 0);
                screen
            };
            assert_eq!(expected.board, *play.board(), "from {before:?}");
            let Some(real) = Screen::of(play.position()) else { break };
            assert_eq!(expected.cursor, real.cursor);
            let pairs = expected.cookies.as_flattened().iter().zip(real.cookies.as_flattened());
            assert!(pairs.filter_map(|(a, b)| a.zip(*b)).all(|(a, b)| a == b), "from {before:?}");
        }
    }
    assert!(landings > 1_000 && landings_that_clear > 20, "{landings}, {landings_that_clear}");
}

#[test]
fn the_first_landing_is_expected_when_the_rules_bring_it() {
    for round in 1..=10 {
        let mut play = dealt(round, 1, round);
        let request = request_for(&play);
        let expected = Timings::new(&request.screen, &Pace::new(&request, Age::Dealt)).wait().1;
        while play.landings() == 0 {
            play = play.after(Action::Wait(1)).unwrap();
        }
        // The estimate ignores that the interval shortens during the wait.
        let error = expected / play.frames() as f32 - 1.0;
        assert!(error.abs() < 0.03, "Round {round}: {expected} against {}", play.frames());
    }
}

#[test]
fn any_screen_gets_a_hint_that_is_kept_when_it_is_known() {
    let mut rng = Rng::with_seed(2);
    for longest in [[2; 60], [4; 60]].concat().into_iter().chain([7; 6]) {
        let request = random_request(&mut rng, longest);
        let first = ask(&request);
        let end = Play::bare(request.screen.board, request.screen.cursor).run(&first.plan).unwrap();
        assert_eq!(first.then == Then::Cleared, end.board().is_empty(), "{request:?}");
        assert!(!first.hurry || first.then == Then::Wait, "{request:?}");
        assert_eq!(
            ask(&Request { known: first.plan.clone(), ..request.clone() }),
            first,
            "{request:?}"
        );
    }
    let empty = Request::new(Screen::new(Board::EMPTY, Cursor::start(&Board::EMPTY)));
    assert_eq!(ask(&empty).then, Then::Cleared);
}

#[test]
fn a_dealt_board_comes_from_the_book_and_its_rest_needs_no_search() {
    let mut play = dealt(5, 6, 7);
    let control = Control::default();
    let plan = hint(&Request { think: 10, ..request_for(&play) }, &control).unwrap().plan;
    assert!(Book::shipped().plans(play.board()).any(|it| *it == plan));
    for played in 1..plan.actions().len() {
        play = play.after(plan.actions()[played - 1]).unwrap();
        let known: Plan = plan.actions()[played..].iter().copied().collect();
        let request = Request { known: known.clone(), ..request_for(&play) };
        assert_eq!(hint(&request, &control).unwrap().plan, known);
    }
    assert_eq!(control.positions(), 0);
}

#[test]
fn a_known_plan_that_does_not_fit_is_ignored() {
    let request = with_row("FCFC/CFCF/FCFC/CFCF", "....", 0);
    for known in ["R6", "R0", "B R0 R2", "W5", "R0 R2 R0"] {
        let hint = ask(&Request { known: known.parse().unwrap(), ..request.clone() });
        assert_eq!(hint, ask(&request), "{known}");
    }
}

#[test]
fn one_line_is_turned_to_match_its_rescue() {
    let request = with_row("HFD", "FDH", 3);
    let hint = ask(&request);
    assert_eq!((hint.plan.to_string(), hint.then), ("L0".into(), Then::Wait));
    assert!(after_row_lands(&request, &hint).is_empty());
}

#[test]
fn a_dead_board_is_set_up_for_the_line_in_sight() {
    let request = with_row("HFH/FHD", "DHF", 1);
    assert!(request.screen.board.is_dead());
    let hint = ask(&request);
    assert_eq!(hint.then, Then::Wait);
    assert!(!after_row_lands(&request, &hint).is_dead());
}

#[test]
fn b_is_held_only_for_a_line_in_full_sight_that_leads_to_a_clear() {
    assert!(ask(&with_row("HF", "HF", 9)).hurry);
    for row in ["H.", "..", "DC"] {
        assert!(!ask(&with_row("HF", row, 9)).hurry, "{row}");
    }
}

#[test]
fn a_line_is_cleared_at_once_before_a_game_over() {
    let request = with_row("HHF/FDH/DCO/COD/OFC/FDO/DCF", "HFD", 1);
    let hint = ask(&Request { stage: Request::new(request.screen).stage, think: 40, ..request });
    assert_eq!(hint.boards[0].height(), 6, "{hint:?}");
}

#[test]
fn the_simulated_player_clears_dead_boards() {
    let mut rng = Rng::with_seed(3);
    let habits = Habits { think: 30, thinks_afresh: true };
    let deals = (0..=255).map(|generator| dealt(2, 5, generator));
    let dead = Vec::from_iter(deals.filter(|it| it.board().is_dead()).take(5));
    assert_eq!(dead.len(), 5);
    for start in dead {
        let end = play_stage(start, habits, &mut rng, &mut |request, _| {
            let Hint { plan, hurry, .. } = ask(request);
            (plan, hurry)
        });
        assert_eq!(end.outcome(), Outcome::Cleared, "{}", start.board());
    }
}

#[test]
fn a_cancelled_hint_stops() {
    let control = Control::default();
    control.cancel();
    assert_eq!(hint(&with_row("HF", "HF", 1), &control), Err(Cancelled));
}
