//! What the book inside the program promises. Loading it replays every plan.

use serde_json::Value;
use yoshis_cookie::book::{Book, dealable_boards};
use yoshis_cookie::game::{Board, Cursor, Plan, Play};
use yoshis_cookie::solver::{Control, Objective, Request, Solution, Verdict, is_lower_bound};

fn answer(board: &Board, objective: Objective) -> Solution {
    Book::shipped().solution(board, Cursor::start(board), objective).unwrap()
}

fn live_boards(most_cells: usize) -> Vec<Board> {
    let mut boards = dealable_boards();
    boards.retain(|board| !board.is_dead() && board.cookies().count() <= most_cells);
    boards
}

#[test]
fn it_holds_the_827_dealable_boards() {
    let boards: Vec<Board> = Book::shipped().boards().copied().collect();
    assert_eq!((boards.len(), &boards), (827, &dealable_boards()));
    for board in boards.iter().filter(|board| board.is_dead()) {
        assert_eq!(answer(board, Objective::Frames).verdict, Verdict::Impossible);
    }
}

#[test]
fn the_file_is_as_the_program_writes_it() {
    assert_eq!(Book::shipped().to_string(), include_str!("../../src/book/book.txt"));
    let copy: Book = Book::shipped().to_string().parse().unwrap();
    assert_eq!(copy.digest(), Book::shipped().digest());
}

#[test]
fn fewest_shifts_are_proved_for_all_762_that_are_not_dead() {
    let boards = live_boards(usize::MAX);
    assert_eq!(boards.len(), 762);
    for board in boards {
        assert_eq!(answer(&board, Objective::Shifts).verdict, Verdict::Optimal, "{board}");
    }
}

#[test]
fn fewest_frames_are_proved_up_to_20_cells_and_bounded_beyond() {
    assert_eq!(live_boards(20).len(), 309);
    let (mut total, mut gap, mut proved) = (0, 0, 0);
    for board in live_boards(usize::MAX) {
        let solution = answer(&board, Objective::Frames);
        let (frames, bound) = (solution.frames.unwrap(), solution.lower_bound.unwrap());
        let least = if board.cookies().count() <= 20 { frames } else { 1 };
        assert!((least..=frames).contains(&bound), "{board}");
        (total, gap, proved) =
            (total + frames, gap + frames - bound, proved + u32::from(frames == bound));
    }
    assert!(total < 355_752 && gap < 10_000 && proved >= 484, "{total}, {gap}, {proved}");
}

#[test]
fn nearly_every_board_has_plans_that_clear_other_lines() {
    let clears = |board: &Board, plan: &Plan| {
        let steps = Play::bare(*board, Cursor::start(board)).transcribe(plan).unwrap().steps;
        Vec::from_iter(steps.iter().flat_map(|step| &step.clears).map(|clear| clear.lines))
    };
    let has_a_choice = |board: &&Board| {
        let mut all = Book::shipped().plans(board).map(|plan| clears(board, plan));
        all.next().is_some_and(|first| all.any(|other| other != first))
    };
    let count = live_boards(usize::MAX).iter().filter(has_a_choice).count();
    assert!(count > 740, "{count}");
}

#[test]
fn it_is_never_worse_than_the_vectors_and_meets_their_proofs() {
    for line in include_str!("../vectors/solved.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let board: Board = case["board"].as_str().unwrap().parse().unwrap();
        for objective in Objective::ALL {
            let solution = answer(&board, objective);
            let ours = objective.rank(solution.shifts, solution.frames).0.map(u64::from);
            let theirs = case[objective.name()].as_u64();
            assert_eq!(ours.is_some(), theirs.is_some(), "{line}");
            if case[format!("{}_proved", objective.name())] == true {
                assert_eq!(ours, theirs, "{line}");
            }
            assert!(ours <= theirs, "{ours:?} for {line}");
        }
    }
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn the_quicker_proofs_hold_when_run_again_and_fail_just_above_the_best_plan() {
    for (objective, most_cells) in [(Objective::Shifts, 25), (Objective::Frames, 16)] {
        for board in live_boards(most_cells) {
            let request = Request::new(board, Cursor::start(&board), objective);
            let Solution { lower_bound, shifts, frames, .. } = answer(&board, objective);
            let holds = |bound| is_lower_bound(&request, bound, &Control::default());
            assert_eq!(holds(lower_bound.unwrap()), Ok(true), "{board}");
            // A search that prunes everything would pass the check above, but not this one.
            assert_eq!(holds(objective.rank(shifts, frames).0.unwrap() + 1), Ok(false), "{board}");
        }
    }
}

#[test]
fn it_answers_whatever_the_kinds_are_called_but_only_for_the_starting_cursor() {
    let (board, renamed): (Board, Board) =
        ("HFH/FHF/HFH".parse().unwrap(), "SOS/OSO/SOS".parse().unwrap());
    assert_eq!(answer(&board, Objective::Frames), answer(&renamed, Objective::Frames));

    let elsewhere = Cursor::at(&board, 2, 0).unwrap();
    assert_eq!(Book::shipped().solution(&board, elsewhere, Objective::Frames), None);
    let wild: Board = "HYH/YHY/HFF".parse().unwrap();
    assert_eq!(Book::shipped().solution(&wild, Cursor::start(&wild), Objective::Frames), None);
}

#[test]
fn the_docs_show_its_results() {
    let output = crate::commands::succeeds(&std::env::temp_dir(), "verify");
    let (_, results) = output.split_once("\n\n").unwrap();
    assert!(
        include_str!("../../docs/methods/book.md").contains(results),
        "docs/methods/book.md lacks:\n{results}"
    );
}
