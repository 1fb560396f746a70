//! The network's inputs, called facts. The comment on each family lists its values, in order.

use std::ops::Range;

/// A family of facts: one for each combination of `N` small values.
pub struct Family<const N: usize> {
    first: usize,
    /// How many values each of the `N` can have. A higher value counts as the highest.
    ranges: [usize; N],
}

impl<const N: usize> Family<N> {
    const fn end(&self) -> usize {
        let (mut size, mut index) = (1, 0);
        while index < N {
            size *= self.ranges[index];
            index += 1;
        }
        self.first + size
    }

    const fn numbers(&self) -> Range<usize> {
        self.first..self.end()
    }

    const fn then<const M: usize>(&self, ranges: [usize; M]) -> Family<M> {
        Family { first: self.end(), ranges }
    }
}

/// How many values [`ShellProgress`](super::counts::ShellProgress) has.
pub const SHELL_STATES: usize = 4;

/// Objective; shell; width less 1; height less 1.
pub const SIZE: Family<4> = Family { first: 0, ranges: [2, SHELL_STATES, 7, 7] };
/// For each kind on the board and each axis: the line's length less 1; the kind's count less 1.
pub const COUNT: Family<2> = SIZE.then([7, 16]);
/// Shell state; kinds on the board; Yoshi cookies on it.
pub const VARIETY: Family<3> = COUNT.then([SHELL_STATES, 7, 3]);
/// Shell state; kinds that come in, less 3; whether a counter is full; the wild slot as unset, for a
/// line or for the corner.
pub const SUPPLY: Family<4> = VARIETY.then([SHELL_STATES, 3, 2, 3]);
/// Shell state; whether the row has appeared; whether the column has; which of the row, the column
/// and the corner hold a Yoshi cookie, as bits.
pub const WAITING: Family<4> = SUPPLY.then([SHELL_STATES, 2, 2, 8]);
/// For each kind of a line that has appeared: axis; its count there less 1; its count on the board.
pub const ARRIVAL: Family<3> = WAITING.then([2, 4, 8]);
/// For each kind while a Yoshi cookie is needed: its counter; its cookies in sight.
pub const SAVINGS: Family<2> = ARRIVAL.then([16, 14]);
/// For each kind while a Yoshi cookie is needed: how often new lines pick it, from 0 to 3;
/// its counter plus its cookies in sight.
pub const PROSPECT: Family<2> = SAVINGS.then([4, 18]);
/// For the kind that is nearest to earning a Yoshi cookie: cookies still to clear; how many of those
/// are not in sight; lines that have appeared.
pub const SHORTFALL: Family<3> = PROSPECT.then([16, 7, 3]);
/// With no line landed, the row, the column or both: which; shell; the leftover's cookies.
pub const LEFTOVER: Family<3> = SHORTFALL.then([4, SHELL_STATES, 7]);
/// For the same four cases: which; whether any cookie is left over; the leftover's frames over 48.
pub const CLEARING: Family<3> = LEFTOVER.then([4, 2, 20]);
/// For each case with none left over: whether a line must land; the rest of those frames, over 8.
pub const CLEARING_REST: Family<2> = CLEARING.then([2, 6]);

/// For each line that the counts allow: axis; length less 2; holes less 1; far holes.
pub const LINE: Family<4> = CLEARING_REST.then([2, 6, 4, 3]);
/// For each such line: its [`Cut`](super::counts::Cut)'s category; shifts to go less 1; the holes
/// less 1 of a second line of its kind, or 3 if there are too few cookies for one.
pub const CUT: Family<3> = LINE.then([9, 6, 4]);
/// For each axis: axis; length less 2; shifts less 1 to the nearest line that strands no cookie.
pub const NEAREST: Family<3> = CUT.then([2, 6, 7]);

/// For each incoming line: axis; whether it has appeared; the board's thickness less 1; position.
pub const APPROACH: Family<4> = NEAREST.then([2, 2, 7, 14]);
/// For each incoming line: axis; whether it has appeared; whether there is a shell; frames to its
/// landing, with B.
pub const SOONEST: Family<4> = APPROACH.then([2, 2, 2, 28]);
/// For each incoming line: whether it would end the game; frames to its landing, without B.
pub const LATEST: Family<2> = SOONEST.then([2, 32]);
/// For each line that has not appeared: axis; whether a Yoshi cookie is needed; its timer.
pub const APPEARANCE: Family<3> = LATEST.then([2, 2, 32]);
/// Speed; the interval.
pub const PACE: Family<2> = APPEARANCE.then([3, 20]);
/// For the rescue: whether the round is expert; level less 1; the stage's seconds over 9.
pub const CLOCK: Family<3> = PACE.then([2, 5, 5]);

/// How many facts there are.
pub const FACTS: usize = CLOCK.end();

/// The numbers of each family, and the most of them that one position can have.
#[rustfmt::skip]
pub const FAMILIES: [(Range<usize>, i32); 21] = [
    (SIZE.numbers(), 1), (COUNT.numbers(), 10), (VARIETY.numbers(), 1), (SUPPLY.numbers(), 1),
    (WAITING.numbers(), 1), (ARRIVAL.numbers(), 12), (SAVINGS.numbers(), 5),
    (PROSPECT.numbers(), 5), (SHORTFALL.numbers(), 1), (LEFTOVER.numbers(), 4),
    (CLEARING.numbers(), 4), (CLEARING_REST.numbers(), 4), (LINE.numbers(), 12),
    (CUT.numbers(), 12), (NEAREST.numbers(), 2), (APPROACH.numbers(), 2), (SOONEST.numbers(), 2),
    (LATEST.numbers(), 2), (APPEARANCE.numbers(), 2), (PACE.numbers(), 1), (CLOCK.numbers(), 1),
];

/// A scale for frames that is exact up to 8, and then has four steps for each doubling.
pub fn scaled(frames: usize) -> usize {
    let dropped = (frames | 4).ilog2() as usize - 2;
    4 * dropped + (frames >> dropped)
}

/// Some facts about a position.
#[derive(Clone, Copy)]
pub struct Facts {
    numbers: [u16; 94],
    count: usize,
}

impl Facts {
    pub const NONE: Self = Self { numbers: [0; _], count: 0 };

    #[inline(always)]
    pub fn note<const N: usize>(&mut self, family: Family<N>, values: [usize; N]) {
        let digits = values.into_iter().zip(family.ranges);
        let place = digits.fold(0, |place, (value, range)| place * range + value.min(range - 1));
        self.numbers[self.count] = (family.first + place) as u16;
        self.count += 1;
    }

    pub fn numbers(&self) -> impl Iterator<Item = usize> + '_ {
        self.numbers[..self.count].iter().map(|&number| number.into())
    }
}
