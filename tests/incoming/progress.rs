//! `progress` against a search of every board that shifts can reach.

use std::collections::{HashSet, VecDeque};

use fastrand::Rng;
use yoshis_cookie::game::{Action, Board, Cursor, Plan, Play};
use yoshis_cookie::incoming::{self, Progress};
use yoshis_cookie::solver::{Cancelled, Control, Effort};

fn cookies(board: &Board) -> usize {
    board.width() * board.height()
}

fn progress(board: Board, effort: Effort) -> Progress {
    let cursor = Cursor::start(&board);
    let progress = incoming::progress(board, cursor, effort, &Control::default()).unwrap();
    let end = Play::bare(board, cursor).run(&progress.plan).unwrap();
    assert_eq!(*end.board(), progress.board);
    assert_eq!(end.shifts() as usize, progress.plan.actions().len());
    progress
}

/// The fewest cookies that can be left, and the fewest shifts that leave so few.
fn by_brute_force(board: Board) -> (usize, usize) {
    let start = Play::bare(board, Cursor::start(&board)).run(&Plan::default()).unwrap();
    let (mut queue, mut seen) = (VecDeque::from([start]), HashSet::from([*start.board()]));
    let mut best = (usize::MAX, 0);
    while let Some(play) = queue.pop_front() {
        best = best.min((cookies(play.board()), play.shifts() as usize));
        for shift in play.position().moves() {
            let child = play.run(&Plan::from_iter([Action::Shift(shift)])).unwrap();
            queue.extend(seen.insert(*child.board()).then_some(child));
        }
    }
    best
}

#[test]
fn small_boards_are_left_as_small_as_they_can_be_in_the_fewest_shifts() {
    let mut rng = Rng::with_seed(4);
    for case in 0..120 {
        let (width, height) = [(3, 3), (4, 2), (2, 3), (1, 4)][case % 4];
        let letters = ["HFD", "HHFFDS", "HHFFDDCY"][case % 3];
        let mut row = || {
            (0..width)
                .map(|_| rng.choice(letters.as_bytes()).map(|&it| char::from(it)).unwrap())
                .collect()
        };
        let rows: Vec<String> = (0..height).map(|_| row()).collect();
        let board = rows.join("/").parse().unwrap();
        let found = progress(board, Effort::Normal);
        let found = (cookies(&found.board), found.plan.actions().len());
        assert_eq!(found, by_brute_force(board), "{board}");
    }
}

#[test]
fn an_expert_board_is_cut_down_to_its_shell_and_one_cookie() {
    let board = "FDFOHF/DFOFCD/CDFHFH/FCDFCF/CSOHFH/FDFDHF".parse().unwrap();
    // The last line to go has two cookies or more, so the shell is never left alone.
    assert_eq!(cookies(&progress(board, Effort::Quick).board), 2);
}

#[test]
fn a_board_with_nothing_to_clear_is_left_alone() {
    for board in ["S", "HF/DC", "HFDCO"].map(|text| text.parse().unwrap()) {
        let found = progress(board, Effort::Deep);
        assert_eq!((found.plan, found.board), (Plan::default(), board));
    }
}

#[test]
fn a_cancelled_search_gives_nothing() {
    let (board, control) = ("HFH/FHS".parse().unwrap(), Control::default());
    control.cancel();
    let found = incoming::progress(board, Cursor::start(&board), Effort::Normal, &control);
    assert_eq!(found, Err(Cancelled));
}
