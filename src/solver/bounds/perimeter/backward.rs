//! Searches backward from the empty board, and records the class of each board that it visits.
//!
//! A board's *slack* is the horizon, less the frames from the root to its stock, less the frames
//! from the board to the end. Undoing a shift or a pass never raises it, so the search stops at 0.

use rustc_hash::FxHashSet;

use super::class_table::{ClassTable, Slot};
use super::coded::{Class, CodedBoard};
use super::stocks::Stocks;
use crate::game::{Axis, frames};
use crate::solver::control::{Halted, Meter};
use crate::solver::kernel::Kernel;
use crate::solver::shift;

/// Recording this many classes takes about as long as searching one position.
const WRITES_PER_POSITION: u32 = 4;
/// Boards with less slack have so few parents that a repeat visit is cheaper than a check for one.
const MIN_SLACK_TO_CHECK: u32 = 2 * frames::SHIFT;
/// Each write to the class table is delayed by this many writes, while its slot is prefetched.
const WAITING: usize = 32;

struct Backward<'a, 'b, K> {
    kernel: K,
    meter: &'a mut Meter<'b>,
    stocks: &'a Stocks,
    classes: ClassTable,
    /// Indexed by slack: the boards to expand, each with its index in [`Stocks::all`].
    queues: Vec<Vec<(CodedBoard, usize)>>,
    waiting: [(Slot, u8); WAITING],
    writes: usize,
    writes_paid: usize,
}

/// Stores for each class 1 plus the highest slack of a board of that class that ends a run of
/// shifts. Returns the table and the number of writes.
pub fn fill<K: Kernel>(
    kernel: K,
    meter: &mut Meter,
    (stocks, horizon): (&Stocks, u32),
    classes: ClassTable,
) -> Result<(ClassTable, usize), Halted> {
    let (queues, waiting) = (vec![Vec::new(); horizon as usize + 1], Default::default());
    let mut search =
        Backward { kernel, meter, stocks, classes, queues, waiting, writes: 0, writes_paid: 0 };
    for (index, node) in stocks.all.iter().enumerate().filter(|(_, it)| it.stock.is_empty()) {
        let board = CodedBoard::empty([node.stock.height, node.stock.width]);
        search.queues[(horizon - node.from_root) as usize].push((board, index));
    }
    // The highest slack goes first, so a board's first visit is its best.
    let mut seen = FxHashSet::default();
    for slack in (0..=horizon).rev() {
        while let Some((board, index)) = search.queues[slack as usize].pop() {
            if seen.insert(board) {
                search.undo(&board, index, slack);
                search.pay()?;
            }
        }
        search.queues.pop();
    }
    for (slot, number) in search.waiting {
        search.classes.raise(slot, number);
    }
    Ok((search.classes, search.writes))
}

impl<K: Kernel> Backward<'_, '_, K> {
    fn pay(&mut self) -> Result<(), Halted> {
        let positions = (self.writes - self.writes_paid) as u32 / WRITES_PER_POSITION;
        self.writes_paid += (positions * WRITES_PER_POSITION) as usize;
        self.meter.spend(positions)
    }

    /// Visits every board from which one pass or one shift leads to `board`.
    fn undo(&mut self, board: &CodedBoard, index: usize, slack: u32) {
        self.kernel.run(
            #[inline(always)]
            || {
                // A pass leaves no match along its axis, and a shift makes none along its own.
                let matched = [board.has_match(Axis::Row), board.has_match(Axis::Column)];
                for pass in &self.stocks.all[index].passes {
                    let Some(slack) = slack.checked_sub(pass.delay) else { break };
                    let axis = pass.lines.axis;
                    if matched[axis as usize] {
                        continue;
                    }
                    let (mut before, mut left) = (*board, pass.lines.bits);
                    for count in 0..pass.lines.count().min(7) {
                        before.insert_line(axis, left.trailing_zeros() as usize, pass.kinds[count]);
                        left &= left - 1;
                    }
                    self.record(before.class(axis.other()), slack);
                    if self.has_parents(pass.from, slack) {
                        self.visit(&before, pass.from, slack);
                    }
                }
                let Some(slack) = slack.checked_sub(frames::SHIFT) else { return };
                let counts = [board.line_count(Axis::Row), board.line_count(Axis::Column)];
                if counts[0].min(counts[1]) < 2 {
                    return;
                }
                let has_parents = self.has_parents(index, slack);
                for axis in Axis::ALL {
                    if matched[axis as usize] {
                        continue;
                    }
                    // The board before a shift is settled.
                    let crossings = board.crossings(axis);
                    let settled = u32::from(!crossings.clearing) << (16 * axis as u32);
                    for shift in shift::each(shift::of_size(counts) & settled) {
                        self.record(crossings.after(shift), slack);
                        if has_parents {
                            self.visit(&board.shifted(shift), index, slack);
                        }
                    }
                }
            },
        );
    }

    /// Whether there is anything to undo. Every stock but the root has a pass with no delay.
    #[inline(always)]
    fn has_parents(&self, index: usize, slack: u32) -> bool {
        index != 0 || slack >= frames::SHIFT
    }

    #[inline(always)]
    fn visit(&mut self, board: &CodedBoard, index: usize, slack: u32) {
        if slack >= MIN_SLACK_TO_CHECK {
            self.queues[slack as usize].push((*board, index));
        } else {
            self.undo(board, index, slack);
        }
    }

    #[inline(always)]
    fn record(&mut self, class: Class, slack: u32) {
        let record = (self.classes.locate(self.kernel, class), slack as u8 + 1);
        let (slot, number) = std::mem::replace(&mut self.waiting[self.writes % WAITING], record);
        self.classes.raise(slot, number);
        self.writes += 1;
    }
}
