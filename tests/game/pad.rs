//! A plan's buttons, pressed on a console that knows only the pad, must play that plan.

use std::collections::BTreeMap;

use proptest::prelude::*;
use yoshis_cookie::book::Book;
use yoshis_cookie::game::{Axis, Carry, Cursor, Outcome, Plan, Play, Transcript};

use crate::console::{Console, Seen};
use crate::random::{actions, boards, carries, cases, playable};
use crate::support::{bare, board, every_deal, first_deal, played, recorded_stages, stages};

fn assert_presses_play(transcript: &Transcript, carry: Option<&Carry>) -> Seen {
    let mut console = Console::new(transcript, carry);
    transcript.buttons().iter().for_each(|buttons| console.frame(&buttons.to_string()));
    let end = &transcript.end;
    assert_eq!(console.board(), end.board().to_string());
    assert_eq!((console.frames, console.busy, console.shifts), (end.frames(), 0, end.shifts()));
    assert_eq!(console.cursor(), end.cursor().map(|it| (it.row(end.board()), it.column())));
    assert_eq!(console.timers(), [Axis::Row, Axis::Column].map(|axis| end.timer(axis)));
    assert_eq!(console.game_over, end.outcome() == Outcome::GameOver);
    console.seen
}

fn assert_dealt_presses_play(carry: &Carry, plan: &Plan) -> Seen {
    assert_presses_play(&carry.deal().play().transcribe(plan).unwrap(), Some(carry))
}

/// The buttons up to the last press, with `-` for a frame that has none.
fn presses(start: Play, plan: &str) -> String {
    let frames =
        played(start, plan).buttons().into_iter().map(|it| format!("{:-<1}", it.to_string()));
    frames.collect::<Vec<_>>().join(" ").trim_end_matches([' ', '-']).to_owned()
}

#[test]
fn a_repeated_move_adds_a_button_that_does_nothing() {
    let full = board(&["HFDCOHF/FDCOHFD"; 3].join("/").replacen('/', "/DCOHFDC/", 1));
    let start = Play::bare(full, Cursor::at(&full, 6, 0).unwrap());
    assert_eq!(presses(start, "U3"), "R RS RU UA");
    assert_eq!(presses(start, "D4"), "L LS LU DA");
    assert_eq!(presses(start, "R3"), "D DS DU DS RA");
    assert_eq!(presses(start, "L4"), "U US LA");
}

#[test]
fn b_rides_on_the_next_frame_that_reads_the_pad() {
    let start = first_deal(1).play();
    assert_eq!(presses(start, "B W2 B R1 B L0"), "B - RBA - - - - - - - UB LA");
    assert_eq!(presses(start, "R1 B"), "RA");
}

#[test]
fn a_movie_line_marks_the_buttons_that_are_up() {
    assert_eq!(format!("{:#}", played(first_deal(1).play(), "R1").buttons()[0]), "R......A");
}

#[test]
fn the_console_ignores_a_direction_that_is_only_held() {
    let mut console = Console::new(&played(first_deal(1).play(), ""), None);
    let columns = ["L"; 14].map(|held| {
        console.frame(held);
        console.cursor().unwrap().1
    });
    assert_eq!(columns, [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0]);
}

#[test]
fn recorded_runs_with_b_waits_and_incoming_lines() {
    let stages = recorded_stages();
    let seen: Vec<Seen> = stages.iter().map(|it| assert_dealt_presses_play(&it.0, &it.1)).collect();
    assert!(seen.iter().any(|it| it.hurries > 1));
    assert!(seen.iter().any(|it| it.idle_frames > 0));
    assert!(seen.iter().any(|it| it.kept_commands > 0));
    assert!(seen.iter().any(|it| it.landings > 0));
    assert!(seen.iter().any(|it| it.cross_clears > 0));
}

#[test]
fn every_plan_in_the_book_bare_and_on_the_last_stage_that_deals_its_board() {
    let deals = stages(1..=10).flat_map(every_deal);
    let carries: BTreeMap<_, _> = deals.map(|it| (it.board().canonical(), *it.carry())).collect();
    let book = Book::shipped();
    let mut solved_boards = 0;
    for board in book.boards() {
        for plan in book.plans(board) {
            assert_presses_play(&bare(*board).transcribe(plan).unwrap(), None);
            assert_dealt_presses_play(&carries[board], plan);
        }
        solved_boards += usize::from(book.plans(board).next().is_some());
    }
    assert_eq!(solved_boards, 762);
}

proptest! {
    #![proptest_config(cases(1_000))]

    #[test]
    fn random_plans_on_dealt_stages(carry in carries(), actions in actions()) {
        assert_dealt_presses_play(&carry, &playable(carry.deal().play(), &actions));
    }

    #[test]
    fn random_plans_on_bare_boards(board in boards(), actions in actions()) {
        let plan = playable(bare(board), &actions);
        assert_presses_play(&bare(board).transcribe(&plan).unwrap(), None);
    }
}
