//! One test for each published measurement of the cartridge, and for each screenshot of it.

use std::collections::HashSet;

use yoshis_cookie::game::{Axis, Board, Cursor, EventKind, Generator};

use crate::support::{board, every_deal, first_deal, played, stage, stages};

fn row_timer_after(plan: &str) -> u16 {
    played(first_deal(1).play(), plan).end.timer(Axis::Row).unwrap()
}

#[test]
fn the_generator_has_period_256() {
    let mut generator = Generator(0);
    let bytes: HashSet<u8> = (0..256).map(|_| generator.step()).collect();
    assert_eq!(bytes.len(), 256);
    assert_eq!(generator, Generator(0));
}

#[test]
fn the_generator_is_c3_at_power_on() {
    let mut generator = Generator::POWER_ON;
    assert_eq!(generator.0, 0xC3);
    assert_eq!(generator.step(), 0xE0);
}

#[test]
fn the_menu_deals_19_checkerboards() {
    let boards: HashSet<Board> = (0..=u8::MAX).map(|count| *first_deal(count).board()).collect();
    assert_eq!(boards.len(), 19);
    for dealt in boards {
        assert_eq!(dealt.canonical(), board("HFHF/FHFH/HFHF/FHFH"));
    }
}

#[test]
fn menu_counts_256_apart_agree() {
    let mut generator = Generator::POWER_ON;
    for frames in 1..=3 * 256 {
        generator.step();
        assert_eq!(generator, Generator::after_menu((frames % 256) as u8), "{frames} frames");
    }
}

#[test]
fn boards_follow_the_size_table() {
    let table = [
        "442 332 542 552 333 443 543 553 553 553",
        "443 543 553 653 434 444 544 554 554 654",
        "653 663 554 554 654 654 654 664 664 664",
        "444 544 554 654 664 445 545 545 555 555",
        "545 555 655 655 655 665 665 665 665 665",
        "655 665 665 665 665 665 665 665 665 665",
    ];
    for stage in stages(1..=10) {
        let row = table.get(usize::from(stage.round().number()) - 1);
        let entry = row.map_or("665", |row| &row[4 * usize::from(stage.number() - 1)..][..3]);
        let shape = |it: &Board| {
            let kinds = it.counts().iter().filter(|&&count| count > 0).count();
            format!("{}{}{kinds}", it.width(), it.height())
        };
        let shapes: Vec<String> = every_deal(stage).map(|deal| shape(deal.board())).collect();
        // A fill may happen to leave out a kind.
        assert!(shapes.iter().all(|shape| shape[..2] == entry[..2]), "{stage}");
        assert_eq!(shapes.iter().max().unwrap(), entry, "{stage}");
    }
}

#[test]
fn a_shift_takes_8_frames_and_7_on_the_timer() {
    assert_eq!(row_timer_after("W1") - row_timer_after("R1 W1"), 7);
    let end = played(first_deal(1).play(), "R1 W1").end;
    assert_eq!((end.frames(), end.timer_frames()), (8 + 1, 7 + 1));
}

#[test]
fn the_first_batch_comes_at_226() {
    for deal in (0..=u8::MAX).map(first_deal) {
        let first = played(deal.play(), "W300").events[0];
        assert_eq!((first.frame, first.axis, first.kind), (224, Axis::Row, EventKind::Drawn));
        assert_eq!(deal.published_first_batch(), 226);
    }
}

#[test]
fn b_turns_205_into_51() {
    assert_eq!(row_timer_after("W19"), 205);
    assert_eq!(row_timer_after("W19 B W1"), 51);
}

#[test]
fn a_second_b_only_lets_41_count_down_to_40() {
    assert_eq!(row_timer_after("W19 B W11"), 41);
    assert_eq!(row_timer_after("W19 B W11 B W1"), 40);
}

#[test]
fn one_shift_on_stage_2_clears_two_columns_and_strands_the_third() {
    for deal in every_deal(stage(1, 2)) {
        let transcript = played(deal.play(), "R1");
        let [clear] = transcript.steps[0].clears[..] else { panic!("{transcript:?}") };
        assert_eq!((clear.lines.axis, clear.lines.count()), (Axis::Column, 2));
        assert_eq!(transcript.end.board().canonical(), board("H/F/H"));
        assert!(transcript.end.board().is_dead());
    }
}

#[test]
fn the_screenshot_of_stage_1_1_shows_a_board_of_the_menu() {
    let seen = board("DHDH/HDHD/DHDH/HDHD");
    let deal = (0..=u8::MAX).map(first_deal).find(|deal| *deal.board() == seen).unwrap();
    assert_eq!(deal.play().position().cursor(), Cursor::at(&seen, 1, 2));
}

#[test]
fn the_screenshot_of_stage_1_2_shows_a_board_and_a_row_that_a_run_can_reach() {
    let second = played(first_deal(57).play(), "R0 W260 R2").end.next().unwrap().deal();
    assert_eq!(*second.board(), board("DCD/CDC/DCD"));
    let parts = played(second.play(), "W440").end.position().parts().unwrap();
    let row = String::from_iter(parts.cookies(Axis::Row).unwrap().map(|it| it.letter()));
    assert_eq!((row.as_str(), parts.lines.map(|it| it.position)), ("DCF", [4, 0]));
    assert_eq!((parts.cursor.row(&parts.board), parts.cursor.column()), (0, 2));
}
