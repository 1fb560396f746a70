//! Which boards are dealt, and how one stage leads to the next.

use std::collections::HashSet;

use yoshis_cookie::game::{Board, Carry, Cookie, Evidence, Generator, Layout, Round, Speed};

use crate::support::{every_deal, first_deal, played, recorded_stages, stage, stages};

#[test]
fn the_game_deals_827_boards_and_65_are_dead() {
    let deals = stages(1..=10).flat_map(every_deal);
    let boards: HashSet<Board> = deals.map(|deal| deal.board().canonical()).collect();
    assert_eq!(boards.len(), 827);
    assert_eq!(boards.iter().filter(|board| board.is_dead()).count(), 65);
}

#[test]
fn no_dealt_cookie_equals_its_neighbour() {
    for deal in stages(1..=7).flat_map(every_deal) {
        let (width, cookies) = (deal.board().width(), Vec::from_iter(deal.board().cookies()));
        let beside = cookies.chunks(width).flat_map(|row| row.iter().zip(&row[1..]));
        let above = cookies.iter().zip(&cookies[width..]);
        assert!(beside.chain(above).all(|(one, other)| one != other), "{}", deal.board());
    }
}

#[test]
fn an_expert_board_is_its_levels_board_with_one_shell() {
    for (expert, normal) in stages(11..=20).zip(stages(1..=10)) {
        for (shelled, plain) in every_deal(expert).zip(every_deal(normal)) {
            let pairs = shelled.board().cookies().zip(plain.board().cookies());
            let changed: Vec<Cookie> = pairs.filter(|(a, b)| a != b).map(|pair| pair.0).collect();
            assert_eq!(changed, [Cookie::Shell], "{expert}");
        }
    }
}

#[test]
fn levels_start_again_at_round_11_and_stay_at_10() {
    let level = |round| Round::new(round).unwrap().level();
    assert_eq!([1, 10, 11, 19, 20, 21, 99].map(level), [1, 10, 1, 9, 10, 10, 10]);
    assert_eq!(stage(99, 10).layout(), Layout { width: 6, height: 6, kinds: 5 });
    assert_eq!([0, 100].map(Round::new), [None, None]);
}

#[test]
fn only_rounds_10_and_99_end_a_game() {
    let last: Vec<_> = stages(1..=99).filter(|stage| stage.next().is_none()).collect();
    assert_eq!(last, [stage(10, 10), stage(99, 10)]);
    assert_eq!(stage(9, 10).next(), Some(stage(10, 1)));
    assert_eq!(stage(11, 9).next(), Some(stage(11, 10)));
}

/// Replays each recorded 6x6 clear with no incoming line, as another stage with the same board.
fn carries_after_clearing(round: u8, number: u8) -> Vec<Option<Carry>> {
    let target = stage(round, number);
    let replay = |(carry, plan): (Carry, _)| {
        let mut moved = carry;
        (moved.stage, moved.round_seconds) = (target, 100);
        let end = moved.deal().play().run(&plan).ok()?;
        end.board().is_empty().then(|| end.next())
    };
    let carries: Vec<_> = recorded_stages().into_iter().filter_map(replay).collect();
    assert!(!carries.is_empty());
    carries
}

#[test]
fn clearing_the_last_stage_deals_nothing_more() {
    assert!(carries_after_clearing(10, 10).iter().all(Option::is_none));
}

#[test]
fn the_rounds_seconds_add_up_and_start_again_with_the_next_round() {
    for next in carries_after_clearing(9, 10) {
        assert_eq!(next.map(|it| (it.stage, it.round_seconds)), Some((stage(10, 1), 0)));
    }
    for (carry, plan) in recorded_stages() {
        let end = carry.deal().play().run(&plan).unwrap();
        if let Some(next) = end.next().filter(|next| next.stage.number() > 1) {
            assert_eq!(u32::from(next.round_seconds - carry.round_seconds), end.frames() / 60);
        }
    }
}

#[test]
fn only_a_cleared_stage_has_a_next() {
    assert_eq!(played(first_deal(1).play(), "R0").end.next(), None);
    assert_eq!(played(first_deal(1).play(), "W100000").end.next(), None);
    assert_eq!(played(first_deal(1).play(), "R0 R2").end.next().unwrap().stage, stage(1, 2));
}

#[test]
fn evidence_weakens_after_an_estimated_stage_and_never_recovers() {
    let first = |round| Carry::from_menu(1, Round::new(round).unwrap(), Speed::Low).evidence;
    assert_eq!([1, 2, 3].map(first), [Evidence::Measured, Evidence::Read, Evidence::Read]);

    let estimated = stage(3, 1)..=stage(7, 2);
    for (carry, plan) in recorded_stages() {
        let Some(next) = carry.deal().play().run(&plan).unwrap().next() else { continue };
        let as_normal = stage(carry.stage.round().level(), carry.stage.number());
        let rests_on_estimate =
            estimated.contains(&as_normal) || carry.evidence == Evidence::Estimated;
        let expected = if rests_on_estimate { Evidence::Estimated } else { Evidence::Read };
        assert_eq!(next.evidence, expected, "after {}", carry.stage);
    }
}

#[test]
fn slots_left_over_change_the_setup_but_not_its_board() {
    let mut moved_generators = 0;
    for byte in 0..=u8::MAX {
        let mut carry = Carry::new(stage(5, 3), Speed::Medium, Generator(byte));
        let empty = carry.deal();
        carry.column_slots = [Some(Cookie::Diamond); 8];
        assert_eq!(carry.deal().board(), empty.board());
        moved_generators += usize::from(carry.deal().after_setup() != empty.after_setup());
    }
    assert!(moved_generators > 0);
}
