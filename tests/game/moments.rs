//! Positions: cut anywhere, stored, taken apart, and played on.

use std::collections::HashSet;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use proptest::prelude::*;
use yoshis_cookie::game::{
    Action, Axis, Board, Command, Cookie, Direction, Outcome, Parts, Plan, Play, Position,
    PositionError, State, StateError,
};

use crate::random::{actions, carries, cases, playable};
use crate::support::{bare, board, first_deal, plan, played, recorded_stages};

/// Count 1 after `R0 W230 B`: the row has appeared and a B is due.
const STORED: &str = "2gUiSokSRoihKC6rYZBNRKQLAUAAAUFUNAAAAAAAAAAAAwDsAAAAAAeLU";

fn after(text: &str) -> Position {
    *played(first_deal(1).play(), text).end.position()
}

fn changed(text: &str, change: impl FnOnce(&mut Parts)) -> Result<Position, PositionError> {
    let mut parts = after(text).parts().unwrap();
    change(&mut parts);
    parts.try_into()
}

fn assert_every_cut_ends_alike(start: Play, whole: &Plan) {
    let (end, mut first) = (start.run(whole).unwrap(), start);
    for (cut, &action) in whole.actions().iter().enumerate() {
        let stored: Position = first.position().state().unwrap().to_string().parse().unwrap();
        assert_eq!(stored, *first.position());
        let rest = Play::from(stored).run(&whole.actions()[cut..].iter().copied().collect());
        let rest = rest.unwrap();
        assert_eq!(rest.position(), end.position(), "{whole} cut at {cut}");
        for tally in [Play::frames, Play::shifts, Play::timer_frames, Play::lines_drawn] {
            assert_eq!(tally(&first) + tally(&rest), tally(&end), "{whole} cut at {cut}");
        }
        first = first.run(&Plan::from_iter([action])).unwrap();
    }
}

#[test]
fn every_recorded_plan_cut_anywhere_ends_as_the_whole_does() {
    for (carry, plan) in recorded_stages() {
        assert_every_cut_ends_alike(carry.deal().play(), &plan);
    }
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn any_plan_cut_anywhere_ends_as_the_whole_does(carry in carries(), actions in actions()) {
        let start = carry.deal().play();
        assert_every_cut_ends_alike(start, &playable(start, &actions));
    }

    #[test]
    fn a_wait_that_jumps_is_as_many_single_frames(carry in carries(), frames in 0..6000u32) {
        let start = carry.deal().play().run(&plan("B")).unwrap();
        let single = playable(start, &vec![Action::Wait(1); frames as usize]);
        let slow = start.transcribe(&single).unwrap();
        let quick = start.transcribe(&Plan::from_iter([Action::Wait(frames)])).unwrap();
        assert_eq!((slow.end.position(), &slow.events), (quick.end.position(), &quick.events));
        assert_eq!(slow.end.timer_frames(), quick.end.timer_frames());
    }
}

#[test]
fn format_2_is_fixed() {
    assert_eq!(after("R0 W230 B").state().unwrap().to_string(), STORED);
    assert_eq!(format!(" \"{STORED}\"\r\n").parse(), Ok(after("R0 W230 B")));
}

#[test]
fn format_1_gives_the_stage_before_its_first_frame() {
    assert_eq!(first_deal(1).carry().to_string().parse(), Ok(after("")));
}

#[test]
fn a_damaged_state_is_caught() {
    for place in 1..STORED.len() {
        let typed = if STORED[place..].starts_with('A') { 'B' } else { 'A' };
        let mistyped = format!("{}{typed}{}", &STORED[..place], &STORED[place + 1..]);
        for text in [&mistyped, &STORED[..place]] {
            assert_eq!(text.parse::<State>(), Err(StateError::Damaged), "{text}");
        }
    }
    assert_eq!(STORED.replacen('2', "3", 1).parse::<State>(), Err(StateError::UnknownFormat));
}

#[test]
fn forged_fields_are_refused_or_play_to_an_end() {
    let sealed = URL_SAFE_NO_PAD.decode(&STORED[1..]).unwrap();
    let (mut random, mut refused) = (fastrand::Rng::with_seed(2), 0);
    for _ in 0..5000 {
        let mut bytes = sealed[..sealed.len() - 2].to_vec();
        for _ in 0..random.usize(1..4) {
            let place = random.usize(..bytes.len());
            bytes[place] = random.u8(..);
        }
        bytes.extend_from_slice(&crc32fast::hash(&bytes).to_le_bytes()[..2]);
        let text = format!("2{}", URL_SAFE_NO_PAD.encode(bytes));
        match text.parse::<State>() {
            Ok(state) => {
                assert_eq!(state.to_string(), text);
                let end = state.play().run(&plan("W100000"));
                assert!(end.map_or(true, |it| it.outcome() != Outcome::Unfinished), "{text}");
            }
            Err(error) => refused += usize::from(error == StateError::OutOfRange),
        }
    }
    assert!((500..4500).contains(&refused), "{refused}");
}

#[test]
fn ways_to_one_moment_give_one_position() {
    let moments = HashSet::from(["W10 W20", "W30", "W0 W29 W1", "W31"].map(after));
    assert_eq!(moments.len(), 2);
}

#[test]
fn only_a_stage_that_goes_on_has_a_state() {
    for position in [after("R0 R2"), after("W100000"), *bare(board("HF/FH")).position()] {
        assert_eq!((position.state(), position.parts()), (None, None));
    }
}

#[test]
fn parts_are_checked() {
    let refusal = |change: fn(&mut Parts)| changed("W230", change).err();
    assert_eq!(refusal(|_| {}), None);
    assert_eq!(refusal(|it| it.board = Board::EMPTY), Some(PositionError::CursorOffBoard));
    assert_eq!(refusal(|it| it.board = board("HF/FH")), Some(PositionError::CursorOffBoard));
    assert_eq!(refusal(|it| it.kinds[1] = it.kinds[0]), Some(PositionError::Kinds));
    assert_eq!(refusal(|it| it.previous_pick = Cookie::Shell), Some(PositionError::Kinds));
    assert_eq!(refusal(|it| it.lines[1].timer = 9000), Some(PositionError::Timer(Axis::Column)));
    assert_eq!(refusal(|it| it.lines[0].position = 8), Some(PositionError::PastLanding(Axis::Row)));
    assert_eq!(refusal(|it| it.lines[0].slots[3] = None), Some(PositionError::Undrawn(Axis::Row)));
    assert_eq!(refusal(|it| it.lines[1].position = 1), Some(PositionError::Undrawn(Axis::Column)));
    assert_eq!(refusal(|it| it.wild_slot = Some(8)), Some(PositionError::WildSlot));
    assert_eq!(refusal(|it| it.stage_frames = u32::MAX), Some(PositionError::Clock));
}

#[test]
fn a_kept_shift_runs_before_the_plans_own() {
    // The cursor starts on row 1.
    let kept = changed("", |it| it.kept = Some(Command::Shift(Direction::Right))).unwrap();
    for (rest, whole) in [("R3", "R1 R3"), ("W1", "R1"), ("W5 R3", "R1 W4 R3")] {
        assert_eq!(*played(kept.into(), rest).end.position(), after(whole), "{rest}");
    }
}

#[test]
fn the_moves_are_the_shifts_of_lines_of_two_or_more() {
    let moves = |position: &Position| Plan::from_iter(position.moves().map(Action::Shift));
    for (text, expected) in [("HFD", "R0 L0"), ("H/F", "U0 D0"), ("H", "")] {
        assert_eq!(moves(bare(board(text)).position()), plan(expected));
    }
    assert_eq!(moves(bare(board("HF/FH")).position()), plan("R0 L0 R1 L1 U0 D0 U1 D1"));
    assert_eq!(moves(&after("W100000")), Plan::default());
}

#[test]
fn a_resumed_plays_buttons_begin_where_it_does() {
    let (whole, first) =
        (played(first_deal(1).play(), "R0 R2"), played(first_deal(1).play(), "R0"));
    assert_eq!([first.buttons(), played(first.end, "R2").buttons()].concat(), whole.buttons());
}
