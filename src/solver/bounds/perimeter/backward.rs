//! Plays backward from the empty board, and notes the class of each board that it meets.
//!
//! A board's *spare* is the horizon, less its stock's arrival, less the frames from the board to
//! the end. Undoing a shift or a pass never raises it, so the search stops where it runs out.

use rustc_hash::FxHashSet;

use super::coded::{Class, CodedBoard};
use super::sketch::{Place, Sketch};
use super::stocks::Stocks;
use crate::game::{Axis, frames};
use crate::solver::control::{Halted, Meter};
use crate::solver::kernel::Kernel;
use crate::solver::turn;

/// Noting this many classes takes about as long as searching one position.
const NOTES_A_POSITION: u32 = 4;
/// Boards with less spare lead to so few others that meeting one twice is cheaper than checking.
const WORTH_CHECKING: u32 = 2 * frames::SHIFT;
/// A note waits for this many more, while its place in the sketch loads.
const WAITING: usize = 32;

struct Backward<'a, 'b, K> {
    kernel: K,
    meter: &'a mut Meter<'b>,
    stocks: &'a Stocks,
    sketch: Sketch,
    /// By spare: boards to undo, with their stocks' places.
    queues: Vec<Vec<(CodedBoard, usize)>>,
    waiting: [(Place, u8); WAITING],
    notes: usize,
    notes_paid: usize,
}

/// Gives each class one more than the most spare of a board that ends a run of shifts in it.
/// Also gives the number of notes that this took.
pub fn fill<K: Kernel>(
    kernel: K,
    meter: &mut Meter,
    (stocks, horizon): (&Stocks, u32),
    sketch: Sketch,
) -> Result<(Sketch, usize), Halted> {
    let (queues, waiting) = (vec![Vec::new(); horizon as usize + 1], Default::default());
    let mut search =
        Backward { kernel, meter, stocks, sketch, queues, waiting, notes: 0, notes_paid: 0 };
    for (place, waypoint) in stocks.all.iter().enumerate().filter(|(_, it)| it.stock.is_empty()) {
        let board = CodedBoard::empty([waypoint.stock.height, waypoint.stock.width]);
        search.queues[(horizon - waypoint.arrival) as usize].push((board, place));
    }
    // The most spare goes first, so a board's first turn is its best.
    let mut seen = FxHashSet::default();
    for spare in (0..=horizon).rev() {
        while let Some((board, place)) = search.queues[spare as usize].pop() {
            if seen.insert(board) {
                search.undo(&board, place, spare);
                search.pay()?;
            }
        }
        search.queues.pop();
    }
    for (place, number) in search.waiting {
        search.sketch.raise(place, number);
    }
    Ok((search.sketch, search.notes))
}

impl<K: Kernel> Backward<'_, '_, K> {
    fn pay(&mut self) -> Result<(), Halted> {
        let positions = (self.notes - self.notes_paid) as u32 / NOTES_A_POSITION;
        self.notes_paid += (positions * NOTES_A_POSITION) as usize;
        self.meter.spend(positions)
    }

    /// Meets every board that one pass or one shift makes into `board`.
    fn undo(&mut self, board: &CodedBoard, place: usize, spare: u32) {
        self.kernel.run(
            #[inline(always)]
            || {
                // A pass leaves no match along its axis, and a shift makes none along its own.
                let matched = [board.has_match(Axis::Row), board.has_match(Axis::Column)];
                for pass in &self.stocks.all[place].passes {
                    let Some(spare) = spare.checked_sub(pass.delay) else { break };
                    let axis = pass.lines.axis;
                    if matched[axis as usize] {
                        continue;
                    }
                    let (mut before, mut left) = (*board, pass.lines.bits);
                    for count in 0..pass.lines.count().min(7) {
                        before.insert_line(axis, left.trailing_zeros() as usize, pass.kinds[count]);
                        left &= left - 1;
                    }
                    self.note(before.class(axis.other()), spare);
                    if self.leads_on(pass.from, spare) {
                        self.meet(&before, pass.from, spare);
                    }
                }
                let Some(spare) = spare.checked_sub(frames::SHIFT) else { return };
                let counts = [board.line_count(Axis::Row), board.line_count(Axis::Column)];
                if counts[0].min(counts[1]) < 2 {
                    return;
                }
                let leads_on = self.leads_on(place, spare);
                for axis in Axis::ALL {
                    if matched[axis as usize] {
                        continue;
                    }
                    // The board before a shift is settled.
                    let crossings = board.crossings(axis);
                    let settled = u32::from(!crossings.clearing) << (16 * axis as u32);
                    for turn in turn::each(turn::of_size(counts) & settled) {
                        self.note(crossings.after(turn), spare);
                        if leads_on {
                            self.meet(&board.turned(turn), place, spare);
                        }
                    }
                }
            },
        );
    }

    /// Whether there is anything to undo. Every stock but the root has a pass with no delay.
    #[inline(always)]
    fn leads_on(&self, place: usize, spare: u32) -> bool {
        place != 0 || spare >= frames::SHIFT
    }

    #[inline(always)]
    fn meet(&mut self, board: &CodedBoard, place: usize, spare: u32) {
        if spare >= WORTH_CHECKING {
            self.queues[spare as usize].push((*board, place));
        } else {
            self.undo(board, place, spare);
        }
    }

    #[inline(always)]
    fn note(&mut self, class: Class, spare: u32) {
        let note = (self.sketch.locate(self.kernel, class), spare as u8 + 1);
        let (place, number) = std::mem::replace(&mut self.waiting[self.notes % WAITING], note);
        self.sketch.raise(place, number);
        self.notes += 1;
    }
}
