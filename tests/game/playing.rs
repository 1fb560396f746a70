//! Passes, steps and errors, on boards small enough to work out from the rules.

use yoshis_cookie::game::{Axis, Board, Cursor, EventKind, Outcome, Play, PlayError};

use crate::support::{bare, board, first_deal, plan, played};

/// The axis, lines and frames of each pass that a board opens with.
fn opening(text: &str) -> Vec<(Axis, Vec<usize>, u32)> {
    let clears = played(bare(board(text)), "").opening;
    clears.iter().map(|it| (it.lines.axis, it.lines.indices().collect(), it.frames)).collect()
}

#[test]
fn rows_go_before_columns_and_set_off_chains() {
    let row = (Axis::Row, vec![2], 10 + (16 + 28 + 4) + 4);
    let columns = (Axis::Column, vec![0, 1], 10 + (16 + 24) + (16 + 24 - 2));
    assert_eq!(opening("HH/HF/HF"), [row, columns]);
}

#[test]
fn many_lines_blink_for_longer() {
    let rows = |count: u32| count * (56 + 28) + count * (count - 1);
    assert_eq!(opening("HHHHHHH/FFFFFFF")[0].2, 10 + rows(2));
    assert_eq!(opening("HHHHHHH/FFFFFFF/HHHHHHH")[0].2, 14 + rows(3));
}

#[test]
fn yoshi_cookies_match_anything_and_the_shell_only_itself() {
    for matching in ["HYH", "YY", "Y/S/Y", "SS"] {
        assert_eq!(opening(matching).len(), 1, "{matching}");
    }
    for standing in ["HYF", "SH", "H", "Y", "H/F"] {
        assert_eq!(opening(standing), [], "{standing}");
    }
}

#[test]
fn shifts_wrap_round() {
    let after = |plan| played(bare(board("HFD/COS/FDH")), plan).end.board().to_string();
    let expected = ["DHF/COS/FDH", "HFD/COS/DHF", "CFD/FOS/HDH", "HFH/COD/FDS"];
    assert_eq!(["R0", "L2", "U0", "D2"].map(after), expected);
}

#[test]
fn the_cursor_takes_the_short_way_but_never_three_steps_up() {
    let full = board("HFDCOHF/FDCOHFD/DCOHFDC/COHFDCO/OHFDCOH/HFDCOHF/FDCOHFD");
    let start = Play::bare(full, Cursor::at(&full, 6, 0).unwrap());
    let moves = |letter: char| {
        [0, 1, 2, 3, 4, 5, 6].map(|line| played(start, &format!("{letter}{line}")).end.frames() - 8)
    };
    assert_eq!(moves('U'), [0, 1, 2, 3, 3, 2, 1]);
    assert_eq!(moves('R'), [1, 2, 3, 4, 2, 1, 0]);
}

#[test]
fn the_cursor_starts_past_the_middle_and_stays_on_a_small_board() {
    let start = |text| {
        let cursor = Cursor::start(&board(text));
        (cursor.row(&board(text)), cursor.column())
    };
    assert_eq!(["HFHF/FHFH/HFHF/FHFH", "HFH/FHF/HFH", "H"].map(start), [(1, 2), (0, 2), (0, 0)]);
    assert_eq!(Cursor::at(&board("HF"), 1, 0), None);
    assert_eq!(Cursor::at(&board("HF"), 0, 2), None);
}

#[test]
fn steps_tell_each_action_apart() {
    let transcript = played(first_deal(1).play(), "W5 R0 B W0 R2");
    let steps = transcript.steps.iter();
    let summary: Vec<String> = steps
        .map(|it| format!("{} at {} for {}: {}", it.action, it.frame, it.frames, it.board))
        .collect();
    let expected = [
        "W5 at 0 for 5: FCFC/CFCF/FCFC/CFCF",
        "R0 at 5 for 9: CFCF/CFCF/FCFC/CFCF",
        "B at 14 for 0: CFCF/CFCF/FCFC/CFCF",
        "W0 at 14 for 0: CFCF/CFCF/FCFC/CFCF",
        "R2 at 14 for 232: ",
    ];
    assert_eq!(summary, expected);

    let (first, last) = (&transcript.steps[1], &transcript.steps[4]);
    assert_eq!((first.cursor, first.clears.len()), (Cursor::at(&first.board, 0, 2), 0));
    let [clear] = last.clears[..] else { panic!("{last:?}") };
    assert_eq!((clear.board, clear.frames), (board("CFCF/CFCF/CFCF/CFCF"), 10 + 4 * 56 - 12));
    assert_eq!((last.board, last.cursor), (Board::EMPTY, None));
}

#[test]
fn a_line_off_the_board_is_an_error_that_shows_the_board() {
    let error = bare(board("HFH/FHF/HFH")).run(&plan("R1 U1")).unwrap_err();
    assert!(matches!(error, PlayError::OffBoard { number: 2, .. }));
    assert!(error.to_string().contains("1 wide and 3 tall (H/F/H)"), "{error}");
}

#[test]
fn an_action_after_the_end_is_an_error() {
    for (text, at) in [("R0 R2 R0", 3), ("R0 R2 W0", 3), ("W100000 B", 2)] {
        let error = first_deal(1).play().run(&plan(text)).unwrap_err();
        assert!(matches!(error, PlayError::AfterEnd { number, .. } if number == at), "{text}");
    }
}

#[test]
fn a_line_that_finds_no_room_ends_the_game_and_the_wait() {
    let transcript = played(first_deal(1).play(), "W100000");
    let (end, last) = (transcript.end, transcript.events.last().unwrap());
    assert_eq!((end.outcome(), last.kind), (Outcome::GameOver, EventKind::GameOver));
    assert_eq!(end.board().line_count(last.axis), 7);
    assert_eq!(end.frames(), last.frame + 1);
}

#[test]
fn a_shift_that_a_game_over_cuts_off_is_not_counted() {
    let start = first_deal(1).play();
    let last_frame = played(start, "W100000").end.frames() - 1;
    let end = played(start, &format!("W{last_frame} R0")).end;
    assert_eq!((end.outcome(), end.shifts()), (Outcome::GameOver, 0));
}

#[test]
fn a_firing_line_puts_a_command_off_by_one_frame() {
    let frames = |plan| played(first_deal(1).play(), plan).steps[1].frames;
    assert_eq!(["W223 R1", "W224 R1", "W225 R1"].map(frames), [8, 9, 8]);
}

#[test]
fn a_slide_is_charged_to_the_low_byte_alone() {
    // The column timer starts at 560; the shift's own frame takes it to 514, which is $0202.
    let end = played(first_deal(1).play(), "W45 R1 W1").end;
    assert_eq!(end.timer(Axis::Column), Some(0x0200 - 1));
}
