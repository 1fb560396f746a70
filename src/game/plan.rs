//! Plans, and the actions that they are made of.

use std::fmt;

use super::{Axis, Board, Direction, PlanError};

/// The rotation of one row or column by one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shift {
    /// The direction in which the cookies move.
    pub direction: Direction,
    /// The row from the top, or the column from the left, on the board at that moment.
    pub line: u8,
}

impl Shift {
    /// The shift of the same line in the opposite direction.
    pub(crate) fn undone(self) -> Self {
        use Direction::{Down, Left, Right, Up};
        Self { direction: [Left, Right, Down, Up][self.direction as usize], ..self }
    }

    /// The line's `y` or `x`, if it is on `board`.
    pub(crate) fn index_on(self, board: &Board) -> Option<usize> {
        let (axis, line) = (self.direction.axis(), usize::from(self.line));
        let from_far_side = board.line_count(axis).checked_sub(line + 1)?;
        Some(if axis == Axis::Row { from_far_side } else { line })
    }
}

impl Board {
    /// Every shift of a line of two or more: rows from the top, then columns from the left.
    pub fn shifts(&self) -> impl Iterator<Item = Shift> + use<> {
        use Direction::{Down, Left, Right, Up};
        let along = |axis, directions: [Direction; 2]| {
            let lines = if self.line_length(axis) >= 2 { self.line_count(axis) as u8 } else { 0 };
            (0..lines).flat_map(move |line| directions.map(|direction| Shift { direction, line }))
        };
        along(Axis::Row, [Right, Left]).chain(along(Axis::Column, [Up, Down]))
    }
}

/// One word of a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Action {
    /// Walk to a line and shift it: `R1`, `L0`, `U2` or `D3`.
    Shift(Shift),
    /// Hold B on the next frame that reads the pad: `B`.
    Hurry,
    /// Let play frames go by: `W30`.
    Wait(u32),
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Hurry => f.write_str("B"),
            Self::Wait(frames) => write!(f, "W{frames}"),
            Self::Shift(Shift { direction, line }) => {
                f.write_str(["R", "L", "U", "D"][direction as usize])?;
                line.fmt(f)
            }
        }
    }
}

/// A list of actions.
///
/// ```
/// let plan: yoshis_cookie::game::Plan = "r1,u0 bw30".parse()?;
/// assert_eq!(plan.to_string(), "R1 U0 B W30");
/// # Ok::<(), yoshis_cookie::game::PlanError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Plan(Vec<Action>);

impl Plan {
    /// Whether the plan has no B and no wait.
    pub(crate) fn is_shifts_alone(&self) -> bool {
        self.actions().iter().all(|it| matches!(it, Action::Shift(_)))
    }

    /// The most actions that [`str::parse`] reads.
    pub const MAX_ACTIONS: usize = 1_000;
    /// The most frames of waiting that [`str::parse`] reads.
    pub const MAX_WAIT: u32 = 100_000;

    /// Reads a plan of at most `max_actions`, which waits at most `max_wait` frames in all.
    pub fn read(text: &str, max_actions: usize, max_wait: u32) -> Result<Self, PlanError> {
        super::notation::read_actions(text, max_actions, max_wait).map(Self)
    }

    /// The actions, in order.
    pub fn actions(&self) -> &[Action] {
        &self.0
    }
}

impl FromIterator<Action> for Plan {
    fn from_iter<I: IntoIterator<Item = Action>>(actions: I) -> Self {
        Self(actions.into_iter().collect())
    }
}

impl std::str::FromStr for Plan {
    type Err = PlanError;

    fn from_str(text: &str) -> Result<Self, PlanError> {
        Self::read(text, Self::MAX_ACTIONS, Self::MAX_WAIT)
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, action) in self.0.iter().enumerate() {
            if index > 0 {
                f.write_str(" ")?;
            }
            action.fmt(f)?;
        }
        Ok(())
    }
}
