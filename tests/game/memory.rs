//! Positions read from the console's memory.

use serde_json::Value;
use yoshis_cookie::game::{Carry, Command, Direction, MEMORY_BYTES, MemoryError, Outcome, State};

use crate::support::{plan, stage};

type Ram = [u8; MEMORY_BYTES];

fn dumps() -> Vec<(Ram, Value)> {
    let read = |line| {
        let case: Value = serde_json::from_str(line).unwrap();
        let hex = case["ram"].as_str().unwrap();
        (std::array::from_fn(|at| u8::from_str_radix(&hex[2 * at..][..2], 16).unwrap()), case)
    };
    include_str!("../vectors/memory.jsonl").lines().map(read).collect()
}

fn poked(bytes: &[(usize, u8)]) -> Result<State, MemoryError> {
    let mut ram = dumps()[0].0;
    bytes.iter().for_each(|&(address, value)| ram[address] = value);
    State::from_memory(&ram)
}

#[test]
fn the_vectors_play_on_from_their_memory() {
    for (ram, case) in dumps() {
        let stored = State::from_memory(&ram).unwrap().to_string();
        let start = stored.parse::<State>().unwrap().play();
        let cursor = start.cursor().unwrap();
        assert_eq!(case["board"], start.board().to_string());
        assert_eq!(case["cursor"]["row"], cursor.row(start.board()));
        assert_eq!(case["cursor"]["column"], cursor.column());

        let (end, then) =
            (start.run(&plan(case["plan"].as_str().unwrap())).unwrap(), &case["then"]);
        assert_eq!(then["outcome"], end.outcome().name());
        assert_eq!(then["board"], end.board().to_string());
        assert_eq!(then["frames"], end.frames());
        assert_eq!(then["rng_after"], end.generator().unwrap().0);
        let next = end.next().map(|carry| carry.deal().board().to_string());
        assert_eq!(case["next_board"].as_str(), next.as_deref());
    }
}

#[test]
fn seconds_are_high_byte_first_and_timers_low() {
    let clocks = [(0xAA, 0), (0xAB, 2), (0xAC, 1), (0xAD, 40), (0xAE, 53), (0x416, 3), (0x417, 1)];
    let parts = poked(&clocks).unwrap().position().parts().unwrap();
    assert_eq!((parts.stage_frames, parts.earlier_seconds, parts.lines[0].timer), (127, 294, 259));
}

#[test]
fn a_kept_command_is_read() {
    let kept = |code| poked(&[(0x3E0, code)]).unwrap().position().parts().unwrap().kept;
    let expected =
        [Command::Shift(Direction::Down), Command::Move(Direction::Up), Command::Nothing];
    assert_eq!([3, 8, 9].map(kept), expected.map(Some));
}

#[test]
fn the_wait_before_a_stage_gives_its_start() {
    let coming = |number| {
        let bytes = [(0x3D9, 0x14), (0x40B, 4), (0x40C, number), (0x424, 7), (0xAC, 0), (0xAD, 40)];
        poked(&bytes).unwrap().to_string().parse::<Carry>().unwrap()
    };
    let third = coming(3);
    assert_eq!((third.stage, third.generator.0, third.round_seconds), (stage(4, 3), 7, 40));
    assert_eq!(coming(1).round_seconds, 0);
}

#[test]
fn what_is_no_position_says_why() {
    for (address, value, words) in [
        (0x3D9, 0x03, "a slide"),
        (0x3D9, 0x01, "the title"),
        (0x4A0, 1, "demo"),
        (0x40B, 0, "$040B holds $00, which is not a round"),
        (0x2E0, 0, "$02E0 holds $00, which is not a cookie"),
        (0x3E7, 3, "width"),
        (0x3E3, 14, "cursor is off the board"),
        (0x481, 0, "setup"),
        (0x417, 0xFF, "row's timer"),
        (0xAA, 9, "fewer seconds"),
    ] {
        let error = poked(&[(address, value)]).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn damaged_memory_is_refused_or_plays_to_an_end() {
    let (mut random, mut read) = (fastrand::Rng::with_seed(9), 0);
    for (whole, _) in dumps() {
        for _ in 0..400 {
            let mut ram = whole;
            (0..6).for_each(|_| ram[random.usize(0x220..0x4A0)] = random.u8(..0x1C));
            let Ok(state) = State::from_memory(&ram) else { continue };
            assert_eq!(state.to_string().parse(), Ok(state));
            let end = state.play().run(&plan("W100000"));
            assert!(end.map_or(true, |it| it.outcome() != Outcome::Unfinished), "{state}");
            read += 1;
        }
    }
    assert!((1000..9000).contains(&read), "{read}");
}
