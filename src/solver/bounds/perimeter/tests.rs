//! Tests the perimeter against brute force on the rules, and `CodedBoard` against `Grid`.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::Perimeter;
use super::coded::CodedBoard;
use crate::game::{Axis, Board, Cursor, Play, frames};
use crate::solver::Control;
use crate::solver::bounds::Floors;
use crate::solver::control::Meter;
use crate::solver::grid::Grid;
use crate::solver::kernel::Portable;
use crate::solver::shift::{self, ShiftCode};

/// A board, and for each of its shifts the next board's index and the frames of the passes between.
type Position = (Board, Vec<(ShiftCode, usize, u32)>);

/// Every board that shifts can make of a settled `start`.
fn reachable(start: Board) -> Vec<Position> {
    let (mut all, mut indices) = (vec![(start, Vec::new())], FxHashMap::from_iter([(start, 0)]));
    let mut place = 0;
    while let Some(&(board, _)) = all.get(place) {
        let grid = Grid::new(&board);
        for shift in shift::each(if board.is_empty() { 0 } else { shift::all(&grid) }) {
            let on_line = Cursor::start(&board).on_line(shift.axis(), shift.index());
            let play = Play::bare(board, on_line).run(&shift::plan(grid, &[shift])).unwrap();
            let next = *indices.entry(*play.board()).or_insert_with(|| {
                all.push((*play.board(), Vec::new()));
                all.len() - 1
            });
            all[place].1.push((shift, next, play.frames() - frames::SHIFT));
        }
        place += 1;
    }
    all
}

/// The fewest frames from each board to the end, not counting cursor moves (Dijkstra).
fn fewest_frames(all: &[Position]) -> Vec<Option<u32>> {
    let (mut parents, mut queue) = (vec![Vec::new(); all.len()], BinaryHeap::new());
    for (place, (board, shifts)) in all.iter().enumerate() {
        shifts.iter().for_each(|&(_, next, passes)| parents[next].push((place, passes)));
        queue.extend(board.is_empty().then_some(Reverse((0, place))));
    }
    let mut fewest = vec![None; all.len()];
    while let Some(Reverse((total, place))) = queue.pop() {
        if fewest[place].is_none() {
            fewest[place] = Some(total);
            let earlier = |&(parent, passes)| Reverse((total + passes + frames::SHIFT, parent));
            queue.extend(parents[place].iter().map(earlier));
        }
    }
    fewest
}

#[test]
fn no_finish_beats_the_perimeter_and_many_meet_it() {
    let boards = [
        "HFD/FDH/DHF",
        "HFH/FHF/HFH",
        "HFHF/FDFD/DHDH",
        "HDH/FHF/HDH/FHF",
        "HFDC/CDFH",
        "HF/FD/DH/HF/FH",
        "HFHFHFH/FHFHFHF",
        "HF/FH/HF/FH/HF/FH/FH",
        "HFHF/FHFH/HFHF/FHFH",
        "HSHS/OHSH/SOHO",
    ];
    let control = Control::default();
    for text in boards {
        let board: Board = text.parse().unwrap();
        assert!(!board.is_dead(), "{text}");
        let all = reachable(board);
        let fewest = fewest_frames(&all);
        // The last class table is far too small, on purpose.
        for (depth, bytes) in [(0, 1 << 16), (13, 1 << 18), (30, 1 << 20), (90, 1 << 20), (30, 256)]
        {
            let tools = (&mut Meter::new(&control, u64::MAX), &mut Floors::default());
            let root = Grid::new(&board).stock();
            let table = Perimeter::new(Portable, tools, (root, depth), bytes).unwrap();
            let (mut met, mut root_boards) = (0, 0);
            for (board, shifts) in all.iter().filter(|(board, _)| !board.is_empty()) {
                let grid = Grid::new(board);
                let Some(lookup) = table.lookup(Portable, &grid, shift::all(&grid)) else {
                    continue;
                };
                root_boards += usize::from(grid.stock() == root);
                for &(shift, next, passes) in shifts {
                    let Some(rest) = fewest[next] else { continue };
                    assert!(lookup.after(shift.axis()) <= passes + rest, "{board} {shift:?}");
                    met += usize::from(lookup.after(shift.axis()) == passes + rest);
                    for &(second, last, more_passes) in &all[next].1 {
                        let Some(rest) = fewest[last] else { continue };
                        let left = passes + frames::SHIFT + more_passes + rest;
                        assert!(lookup.next_shifts(shift, left) & second.bit() != 0, "{board}");
                    }
                }
            }
            assert!(root_boards > 0, "{text}");
            assert!(met > 0 || bytes < 1 << 20, "{text} is never bounded exactly at {depth}");
        }
    }
}

#[test]
fn coded_boards_shift_grow_and_classify_as_grids_do() {
    let mut rng = Rng::with_seed(4);
    for case in 0..1_500 {
        let letters = [&b"HF"[..], b"HFDCOS"][case % 2];
        let (width, height) = (rng.usize(2..=7), rng.usize(2..=7));
        let mut cookie = |_| char::from(letters[rng.usize(..letters.len())]);
        let rows: Vec<String> =
            (0..height).map(|_| (0..width).map(&mut cookie).collect()).collect();
        let board: Board = rows.join("/").parse().unwrap();
        let grid = Grid::new(&board);
        let coded = CodedBoard::of(&grid);

        for shift in shift::each(shift::all(&grid)) {
            let (along, across) = (shift.axis(), shift.axis().other());
            let (shifted, crossings) = (coded.shifted(shift), coded.crossings(along));
            assert!(shifted == CodedBoard::of(&grid.shifted(shift)), "{board} {shift:?}");
            assert_eq!(shifted.class(along), coded.class(along), "{board} {shift:?}");
            assert_eq!(crossings.after(shift), shifted.class(across), "{board} {shift:?}");
            assert_eq!(crossings.before(), coded.class(across), "{board}");
            assert_eq!(shifted.has_match(across), grid.is_cleared_by(shift), "{board} {shift:?}");
            assert_eq!(crossings.clearing >> (shift.0 & 15) & 1 == 1, grid.is_cleared_by(shift));
        }

        // Removes a line from the board's text, and inserts it again with `insert_line`.
        let (kind, index) = (rng.usize(..6), rng.usize(..height.min(width)));
        let letter = &"HFDCOS"[kind..=kind];
        let code = |rows: &[String]| CodedBoard::of(&Grid::new(&rows.join("/").parse().unwrap()));
        for axis in Axis::ALL {
            let (mut with, mut without) = (rows.clone(), rows.clone());
            if axis == Axis::Row {
                with[height - 1 - index] = letter.repeat(width);
                without.remove(height - 1 - index);
            } else {
                with.iter_mut().for_each(|row| row.replace_range(index..=index, letter));
                without.iter_mut().for_each(|row| row.replace_range(index..=index, ""));
            }
            let mut grown = code(&without);
            grown.insert_line(axis, index, kind as u8);
            assert!(grown == code(&with), "{board} {axis:?} {index}");
        }
    }
}
