//! Seeded random boards, stages and plans, and what must hold for all of them.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;
use yoshis_cookie::game::{
    Action, Board, Carry, Cookie, Direction, Evidence, Generator, Glimpse, Outcome, Plan, Play,
    Shift, Speed,
};

use crate::support::{bare, board, stage};

pub fn cases(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(0xC3),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Each board has its own few kinds, so that lines do match.
pub fn boards() -> impl Strategy<Value = Board> {
    let kinds = subsequence(Cookie::ALL.map(Cookie::letter).to_vec(), 1..=7);
    (1..=7usize, 1..=7usize, kinds).prop_flat_map(|(width, height, kinds)| {
        let row = vec(select(kinds), width).prop_map(String::from_iter);
        vec(row, height).prop_map(|rows| board(&rows.join("/")))
    })
}

/// Anything that a `state` can hold, with the small boards of the early levels favoured.
pub fn carries() -> impl Strategy<Value = Carry> {
    let stages = (prop_oneof![1..=2u8, 11..=12u8, 1..=99u8], 1..=10u8);
    let slots = proptest::array::uniform8(proptest::option::of(select(&Cookie::ALL[..])));
    let seconds = prop_oneof![0..200u16, any::<u16>()];
    let grades = (select(&Speed::ALL[..]), select(&Evidence::ALL[..]));
    (stages, any::<(u8, bool)>(), slots, seconds, grades).prop_map(
        |((round, number), (byte, wild_slot_set), slots, seconds, (speed, evidence))| {
            let mut carry = Carry::new(stage(round, number), speed, Generator(byte));
            (carry.column_slots, carry.wild_slot_set) = (slots, wild_slot_set);
            (carry.round_seconds, carry.evidence) = (seconds, evidence);
            carry
        },
    )
}

pub fn actions() -> impl Strategy<Value = Vec<Action>> {
    use Direction::{Down, Left, Right, Up};
    let shift = (select(&[Right, Left, Up, Down][..]), 0..7u8)
        .prop_map(|(direction, line)| Action::Shift(Shift { direction, line }));
    let wait = prop_oneof![0..4u32, 0..300u32].prop_map(Action::Wait);
    vec(prop_oneof![12 => shift, 2 => Just(Action::Hurry), 1 => wait], 0..300)
}

/// Leaves out the actions that cannot be played when their turn comes.
pub fn playable(mut play: Play, actions: &[Action]) -> Plan {
    let plays = |action: &Action| play.run(&Plan::from_iter([*action])).map(|it| play = it).is_ok();
    actions.iter().copied().filter(plays).collect()
}

fn assert_consistent(start: Play, actions: &[Action]) {
    let plan = playable(start, actions);
    let transcript = start.transcribe(&plan).unwrap();
    let mut frame: u32 = transcript.opening.iter().map(|clear| clear.frames).sum();
    for step in &transcript.steps {
        assert_eq!(step.frame, frame);
        frame += step.frames;
        assert_eq!(step.cursor.is_none(), step.board.is_empty());
        assert!(step.cursor.is_none_or(|cursor| cursor.column() < step.board.width()));
    }
    let end = start.run(&plan).unwrap();
    assert_eq!((end.frames(), end.board()), (frame, transcript.end.board()));
    assert_eq!(bare(*end.board()).run(&Plan::default()).unwrap().frames(), 0, "not settled");
}

proptest! {
    #![proptest_config(cases(500))]

    #[test]
    fn steps_account_for_every_frame_of_a_dealt_stage(carry in carries(), actions in actions()) {
        assert_consistent(carry.deal().play(), &actions);
    }

    #[test]
    fn steps_account_for_every_frame_of_a_bare_board(board in boards(), actions in actions()) {
        assert_consistent(bare(board), &actions);
    }

    #[test]
    fn an_idle_stage_ends(carry in carries()) {
        let plan = Plan::from_iter([Action::Wait(Plan::MAX_WAIT)]);
        prop_assert_ne!(carry.deal().play().run(&plan).unwrap().outcome(), Outcome::Unfinished);
    }

    #[test]
    fn renaming_kinds_changes_nothing(board in boards(), actions in actions()) {
        let plan = playable(bare(board), &actions);
        let [end, renamed] = [board, board.canonical()].map(|it| bare(it).run(&plan).unwrap());
        prop_assert_eq!(end.board().canonical(), renamed.board().canonical());
        prop_assert_eq!((end.frames(), end.cursor()), (renamed.frames(), renamed.cursor()));
    }

    #[test]
    fn what_is_written_reads_back(board in boards(), actions in actions(), carry in carries()) {
        let plan = Plan::from_iter(actions);
        prop_assert_eq!(board.to_string().parse(), Ok(board));
        prop_assert_eq!(plan.to_string().parse(), Ok(plan));
        prop_assert_eq!(carry.to_string().parse(), Ok(carry));
    }
}

proptest! {
    #![proptest_config(cases(5_000))]

    #[test]
    fn a_board_that_is_read_keeps_every_cookie(text in "[HFyo0-2 ,;|/\r\n\t\"é\u{FEFF}]{0,14}") {
        if let Ok(board) = text.parse::<Board>() {
            let symbols = text.chars().filter(char::is_ascii_alphanumeric).count();
            prop_assert_eq!(board.cookies().count(), symbols);
            prop_assert!(text.parse::<Glimpse>().unwrap().fits(&board));
        }
    }

    #[test]
    fn a_plan_that_is_read_keeps_every_action(text in "([RLudBW][0-9 ,]{0,3}é?){0,4}") {
        if let Ok(plan) = text.parse::<Plan>() {
            let letters = text.chars().filter(|it| it.is_alphabetic()).count();
            prop_assert_eq!(plan.actions().len(), letters);
        }
    }

    #[test]
    fn noise_is_neither_a_state_nor_a_panic(text in "1?\\PC{0,20}") {
        prop_assert!(text.parse::<Carry>().is_err());
        let _ = (text.parse::<Board>(), text.parse::<Glimpse>(), text.parse::<Plan>());
    }
}
