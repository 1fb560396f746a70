//! Tests the rules that come up too seldom for whole stages to cover them.

use super::*;
use crate::game::incoming::Incoming;
use crate::game::{Cursor, Generator, Outcome, Play, Position, Round, Transcript};

const SQUARE: &str = "HFDC/FDCH/DCHF/CHFD";

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn supply(round: u8, byte: u8, board: &Board) -> Supply {
    let stage = Round::new(round).unwrap().first_stage();
    let carry = Carry::new(stage, Speed::default(), Generator(byte));
    Supply::set_up(&carry, Dealer::new(carry.generator, Cookie::Heart), board)
}

/// A row from the left or a column from the bottom.
fn waiting(supply: &Supply, axis: Axis, board: &Board) -> String {
    supply.line(axis)[..board.line_length(axis)].iter().map(|it| it.letter()).collect()
}

fn put(supply: &mut Supply, axis: Axis, letters: &str) {
    for (along, letter) in letters.chars().enumerate() {
        *supply.slot(axis, along) = Cookie::from_letter(letter);
    }
}

/// Where a due Yoshi cookie goes, if anywhere.
fn yoshi_place(text: &str, axis: Axis, wild_slot: Option<u8>, byte: u8) -> Option<usize> {
    let board = board(text);
    let mut supply = supply(1, 0, &board);
    (supply.cleared[0], supply.wild_slot) = (YOSHI_PRICE, wild_slot);
    supply.dealer.generator = Generator(byte);
    supply.give_yoshi_if_due(axis, &board);
    assert_eq!(supply.dealer.generator, Generator(byte), "it takes no step");
    waiting(&supply, axis, &board).find('Y')
}

#[test]
fn spending_empties_the_lowest_numbered_full_counter_and_unsets_the_wild_slot() {
    let mut supply = supply(1, 0, &board(SQUARE));
    (supply.cleared, supply.wild_slot) = ([14, 0, 15, 40, 0], Some(2));
    assert!(supply.spend_counter());
    assert_eq!((supply.cleared, supply.wild_slot), ([14, 0, 0, 40, 0], None));
    assert!(supply.spend_counter());
    supply.wild_slot = Some(2);
    assert!(!supply.spend_counter());
    assert_eq!((supply.cleared, supply.wild_slot), ([14, 0, 0, 0, 0], Some(2)));
}

#[test]
fn a_yoshi_cookie_is_due_only_while_the_wild_slot_holds_0_to_6() {
    let due = |slot| yoshi_place(SQUARE, Axis::Row, slot, 0).is_some();
    assert_eq!([None, Some(0), Some(6), Some(7)].map(due), [false, true, true, false]);
}

#[test]
fn a_rows_yoshi_cookie_goes_to_the_wild_slot_or_else_by_the_generator() {
    assert_eq!(yoshi_place(SQUARE, Axis::Row, Some(3), 0), Some(3));
    let by_byte = |byte| yoshi_place(SQUARE, Axis::Row, Some(4), byte).unwrap();
    assert_eq!([0, 1, 2, 3, 4, 5, 6].map(by_byte), [0, 1, 1, 2, 2, 3, 0]);
    assert_eq!(yoshi_place("H/F", Axis::Row, Some(4), 77), Some(0));
}

#[test]
fn a_columns_yoshi_cookie_is_counted_from_the_top_by_the_generator() {
    let y = |byte| yoshi_place(SQUARE, Axis::Column, Some(0), byte).unwrap();
    assert_eq!([0, 1, 2, 3, 4].map(y), [3, 2, 1, 0, 3]);
}

#[test]
fn wild_slot_7_buys_the_corner() {
    let board = board(SQUARE);
    for (counter, bought) in [(14, false), (15, true)] {
        let mut supply = supply(1, 0, &board);
        (supply.cleared[4], supply.wild_slot) = (counter, Some(WILD_CORNER));
        supply.draw(Axis::Row, &board);
        assert_eq!(supply.corner == Some(Cookie::Yoshi), bought);
        assert!(!waiting(&supply, Axis::Row, &board).contains('Y'));
    }
}

fn in_play(text: &str) -> Play {
    let board = board(text);
    let carry = Carry::new(Stage::FIRST, Speed::High, Generator(0));
    let incoming = Incoming::new(&carry, supply(1, 0, &board), &board);
    Position::new(board, Cursor::start(&board), Some(incoming)).into()
}

fn played(play: Play, plan: &str) -> Transcript {
    play.transcribe(&plan.parse().unwrap()).unwrap()
}

#[test]
fn yoshi_cookies_count_as_their_lines_kind_and_shells_count_nothing() {
    let end = played(in_play("FYF/YYY/SYS/DDD"), "").end;
    assert_eq!(end.position.incoming.unwrap().supply.cleared, [0, 3, 3, 0, 0]);
}

/// Waits for a line to appear, swaps its cookies for `letters`, and plays until it has landed.
fn land(text: &str, axis: Axis, letters: &str) -> Transcript {
    let mut play = in_play(text);
    play.position.incoming.as_mut().unwrap().timers.restart(axis.other(), u16::MAX);
    play = played(play, &format!("W{}", play.timer(axis).unwrap() + 1)).end;
    put(&mut play.position.incoming.as_mut().unwrap().supply, axis, letters);
    let landing = played(play, "W5000").events[0].frame;
    played(played(play, &format!("W{}", landing - play.frames())).end, "W1")
}

#[test]
fn a_cross_clear_that_empties_the_board_ends_the_stage_a_frame_sooner() {
    for (text, axis, overhead) in [("HF", Axis::Row, 33), ("F/H", Axis::Column, 25)] {
        let Transcript { steps, end, .. } = land(text, axis, "HY");
        assert_eq!(steps[0].frames, 8 * (2 + 2) + overhead - 1);
        assert_eq!(end.outcome(), Outcome::Cleared);
        assert_eq!(end.position.incoming.unwrap().supply.cleared, [3, 1, 0, 0, 0]);
    }
}

#[test]
fn a_cross_clear_draws_the_next_line_only_if_cookies_are_left() {
    let emptied = land("HF", Axis::Row, "HY");
    assert_eq!(emptied.end.generator(), emptied.start.generator());

    let Transcript { start, steps, events, end, .. } = land("HFD", Axis::Row, "HHH");
    assert_eq!((steps[0].frames, end.board()), (8 * (3 + 1) + 33, &board("FD")));
    assert_ne!(end.generator(), start.generator());
    assert_eq!(events.len(), 1, "that draw is no event");
}

/// The waiting line `letters` after a rescue.
fn rescued(round: u8, text: &str, axis: Axis, letters: &str, seconds: u32) -> String {
    let board = board(text);
    let mut supply = supply(round, 0, &board);
    put(&mut supply, axis, letters);
    supply.rescue(axis, &board, seconds);
    waiting(&supply, axis, &board)
}

#[test]
fn a_rescue_comes_once_the_levels_seconds_are_exceeded() {
    let thresholds = |rounds: &[u8], text, axis| -> Vec<u32> {
        let first = |round| (0..99).find(|&it| rescued(round, text, axis, "OOO", it) == "FDH");
        rounds.iter().map(|&round| first(round).unwrap() - 1).collect()
    };
    let (normal, expert) = ([1, 2, 3, 4, 5, 6, 7, 8, 9, 10], [11, 12, 20, 21, 99]);
    let by_level = [2, 10, 19, 27, 36, 44, 53, 61, 70, 87];
    assert_eq!(thresholds(&normal, "HFD", Axis::Row), by_level);
    assert_eq!(thresholds(&normal, "D/F/H", Axis::Column), by_level);
    assert_eq!(thresholds(&expert, "HFD", Axis::Row), [2, 10, 87, 87, 87]);
    assert_eq!(thresholds(&expert, "D/F/H", Axis::Column), [0, 2, 70, 87, 87]);
}

#[test]
fn a_rescue_needs_a_board_one_thick_and_spares_yoshi_cookies() {
    assert_eq!(rescued(1, "HFD/FDH", Axis::Row, "OOO", 99), "OOO");
    assert_eq!(rescued(1, "HFD", Axis::Column, "O", 99), "O");
    assert_eq!(rescued(1, "HFD", Axis::Row, "OYO", 99), "FYH");
}

#[test]
fn a_rescue_may_buy_a_second_yoshi_cookie() {
    let board = board("HFD");
    let mut supply = supply(1, 0, &board);
    (supply.cleared[1], supply.wild_slot) = (YOSHI_PRICE, Some(2));
    put(&mut supply, Axis::Row, "YOO");
    supply.rescue(Axis::Row, &board, 99);
    assert_eq!(waiting(&supply, Axis::Row, &board), "YDY");
}

#[test]
fn a_rescue_never_copies_the_shell() {
    let board = board("HSH");
    for byte in 0..=u8::MAX {
        let mut supply = supply(14, byte, &board);
        supply.rescue(Axis::Row, &board, 99);
        let line = waiting(&supply, Axis::Row, &board);
        assert!(["FHH", "DHH", "CHH", "OHH"].contains(&line.as_str()), "{line}");
    }
}

#[test]
fn a_lone_shell_gets_a_redrawn_row_but_keeps_its_column() {
    let board = board("S");
    let steps_taken = |axis| {
        let mut supply = supply(11, 0, &board);
        let before = supply.dealer.generator;
        supply.rescue(axis, &board, 99);
        assert_ne!(waiting(&supply, axis, &board), "S");
        supply.dealer.generator != before
    };
    assert_eq!([Axis::Row, Axis::Column].map(steps_taken), [true, false]);
}

#[test]
fn cleared_lines_take_their_slots_with_them() {
    let mut supply = supply(1, 0, &board(SQUARE));
    for axis in [Axis::Row, Axis::Column] {
        put(&mut supply, axis.other(), "HFDCOYSD");
        supply.delete_slots(Lines { axis, bits: 0b101 });
        assert_eq!(String::from_iter(supply.line(axis.other()).map(Cookie::letter)), "FCOYSDD");
    }
}
