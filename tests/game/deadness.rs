//! `is_dead`, against its definition with no short cuts.

use std::collections::HashMap;

use proptest::prelude::*;
use yoshis_cookie::game::{Board, Cookie};

use crate::random::{boards, cases};
use crate::support::board;

type Stock = (usize, usize, [u8; 7]);

/// Tries every line: each axis, each kind, and each number of Yoshi cookies in it.
fn can_be_cut(stock: Stock, known: &mut HashMap<Stock, bool>) -> bool {
    let (width, height, counts) = stock;
    if let Some(answer) = (width * height == 0).then_some(true).or(known.get(&stock).copied()) {
        return answer;
    }
    let mut answer = false;
    for (length, width, height) in [(width, width, height - 1), (height, width - 1, height)] {
        for (kind, wild) in (0..7).flat_map(|kind| (0..=length).map(move |wild| (kind, wild))) {
            let mut left = counts.map(i32::from);
            left[kind] -= (length - wild) as i32;
            left[Cookie::Yoshi.number()] -= wild as i32;
            answer = answer
                || length >= 2
                    && left.iter().all(|&count| count >= 0)
                    && can_be_cut((width, height, left.map(|count| count as u8)), known);
        }
    }
    known.insert(stock, answer);
    answer
}

fn is_dead_by_definition(board: &Board) -> bool {
    !can_be_cut((board.width(), board.height(), board.counts()), &mut HashMap::new())
}

#[test]
fn known_boards() {
    for dead in ["H", "Y", "HF", "HH/HF", "HFD/HFD/HFS", "HHH/HHF/FFD"] {
        assert!(board(dead).is_dead(), "{dead}");
    }
    for alive in ["HH", "SY", "YY", "HF/FH", "HY/FY", "DDF/DFD/HFY"] {
        assert!(!board(alive).is_dead(), "{alive}");
    }
    assert!(!Board::EMPTY.is_dead());
}

proptest! {
    #![proptest_config(cases(3_000))]

    #[test]
    fn agrees_with_the_definition(board in boards()) {
        prop_assert_eq!(board.is_dead(), is_dead_by_definition(&board));
    }
}
