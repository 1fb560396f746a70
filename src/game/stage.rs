//! Rounds and stages, and the tables that they index.

use std::fmt;

/// How far a result can be trusted, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Evidence {
    /// The result depends on a table byte that was guessed from the table's pattern.
    Estimated,
    /// Model-read from the game's code, and never run in an emulator.
    Read,
    /// Confirmed by published measurements of the cartridge.
    Measured,
}

impl Evidence {
    /// Every grade, weakest first.
    pub const ALL: [Self; 3] = [Self::Estimated, Self::Read, Self::Measured];

    /// `estimated`, `read` or `measured`.
    pub fn name(self) -> &'static str {
        ["estimated", "read", "measured"][self as usize]
    }
}

/// The speed chosen in the menu.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Speed {
    /// A line that appears waits five intervals before it advances.
    Low,
    /// A line that appears waits three intervals before it advances.
    #[default]
    Medium,
    /// A line that appears waits one interval before it advances.
    High,
}

impl Speed {
    /// Every speed, slowest first.
    pub const ALL: [Self; 3] = [Self::Low, Self::Medium, Self::High];

    /// `low`, `medium` or `high`.
    pub fn name(self) -> &'static str {
        ["low", "medium", "high"][self as usize]
    }

    /// The play frames that a line waits after it appears. The game keeps only the low byte.
    pub(crate) fn hang(self, interval: u16) -> u16 {
        interval * [5, 3, 1][self as usize] % 256
    }
}

/// A round, from 1 to 99.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Round(u8);

impl Round {
    /// The last round that the menu offers, and the end of a normal game.
    pub const LAST_NORMAL: Self = Self(10);
    /// The end of an expert game.
    pub const LAST: Self = Self(99);

    /// The round of that number, if there is one.
    pub fn new(number: u8) -> Option<Self> {
        (1..=Self::LAST.0).contains(&number).then_some(Self(number))
    }

    /// From 1 to 99.
    pub fn number(self) -> u8 {
        self.0
    }

    /// Whether the round's boards hold a shell: Round 11 and up.
    pub fn is_expert(self) -> bool {
        self > Self::LAST_NORMAL
    }

    /// The row of the game's tables that the round uses, from 1 to 10.
    pub fn level(self) -> u8 {
        if self.is_expert() { (self.0 - 10).min(10) } else { self.0 }
    }

    /// The number of kinds among the round's incoming cookies.
    pub fn incoming_kinds(self) -> usize {
        match self.level() {
            1 => 3,
            2 | 3 => 4,
            _ => 5,
        }
    }

    /// The round's first stage.
    pub fn first_stage(self) -> Stage {
        Stage { round: self, number: 1 }
    }

    /// The round's ten stages.
    pub fn stages(self) -> impl Iterator<Item = Stage> {
        (1..=Stage::PER_ROUND).map(move |number| Stage { round: self, number })
    }
}

/// The size of a stage's board and the number of kinds on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The number of kinds that the fill draws from.
    pub kinds: usize,
}

/// Width, height and kinds as decimal digits, by level and stage. Later levels repeat the last.
const LAYOUTS: [[usize; 10]; 7] = [
    [442, 332, 542, 552, 333, 443, 543, 553, 553, 553],
    [443, 543, 553, 653, 434, 444, 544, 554, 554, 654],
    [653, 663, 554, 554, 654, 654, 654, 664, 664, 664],
    [444, 544, 554, 654, 664, 445, 545, 545, 555, 555],
    [545, 555, 655, 655, 655, 665, 665, 665, 665, 665],
    [655, 665, 665, 665, 665, 665, 665, 665, 665, 665],
    [665; 10],
];

/// One of a round's ten stages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stage {
    round: Round,
    number: u8,
}

impl Stage {
    /// Stages in a round.
    pub const PER_ROUND: u8 = 10;
    /// Round 1 Stage 1.
    pub const FIRST: Self = Self { round: Round(1), number: 1 };

    /// The stage of that number, from 1 to 10, if there is one.
    pub fn new(round: Round, number: u8) -> Option<Self> {
        (1..=Self::PER_ROUND).contains(&number).then_some(Self { round, number })
    }

    /// The stage's round.
    pub fn round(self) -> Round {
        self.round
    }

    /// From 1 to 10.
    pub fn number(self) -> u8 {
        self.number
    }

    /// The stage that follows, unless the game ends here.
    pub fn next(self) -> Option<Self> {
        if self.number < Self::PER_ROUND {
            Some(Self { number: self.number + 1, ..self })
        } else if self.round == Round::LAST_NORMAL {
            None
        } else {
            Round::new(self.round.0 + 1).map(Round::first_stage)
        }
    }

    /// The size and kinds of the stage's board.
    pub fn layout(self) -> Layout {
        let level = usize::from(self.round.level()).min(LAYOUTS.len());
        let digits = LAYOUTS[level - 1][usize::from(self.number) - 1];
        Layout { width: digits / 100, height: digits / 10 % 10, kinds: digits % 10 }
    }

    /// This stage, and every later one to the end of its game.
    pub(crate) fn onward(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |stage| stage.next())
    }

    /// This stage, and every later one to the end of `last_round`.
    pub(crate) fn through(self, last_round: Round) -> impl Iterator<Item = Self> {
        self.onward().take_while(move |stage| stage.round <= last_round)
    }

    /// The round and the stage in the form `4-3`.
    pub(crate) fn short_name(self) -> String {
        format!("{}-{}", self.round.0, self.number)
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Round {} Stage {}", self.round.0, self.number)
    }
}
