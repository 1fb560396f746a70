//! What the rest of a stage is likely to cost once a line lands.
//!
//! A landing gets a *score*, which is higher the likelier the stage is then to be won. The score's
//! weights were tuned on the simulated player, in rounds 7 to 10.

use fastrand::Rng;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Screen;
use super::pace::Age;
use super::timings::sigmoid;
use crate::game::stock::Stock;
use crate::game::{Axis, Board, Cookie};

/// The frames that a lost game counts as.
const LOSS: f32 = 11_000.0;
/// The frames that the rest of a stage counts as after the best of landings, short of a clear.
const PLAYING_ON: f32 = 1_700.0;

/// The score of a dead 5x5 board of five kinds.
const BASE: f32 = -0.95;
/// The score for the board's width, and again for its height, from 1 to 7. A small board is far
/// from a game over and takes few shifts to clear, and one line may be rescued by its own copy.
const SIDES: [f32; Board::MAX_SIDE] = [1.1, 0.7, 0.4, 0.2, 0.0, -0.25, -0.55];
const NOT_DEAD: f32 = 0.1;
const PER_ABSENT_KIND: f32 = 0.3;
const PER_YOSHI: f32 = 0.05;
/// The score for a shell, which clears only among Yoshi cookies, and for one of those to go with it.
const SHELL: f32 = -1.2;
const YOSHI_FOR_SHELL: f32 = 0.6;
const MOST_YOSHIS: u8 = 3;
/// The score for each point of [disorder](crate::solver::disorder), which falls as lines fill.
const PER_DISORDER: f32 = -0.000_175;
/// The score for each shift that fits before the other line lands too.
const PER_SPARE_SHIFT: f32 = 0.11;
pub const MOST_SPARE_SHIFTS: f32 = 8.0;
/// Early in a stage the lines are slow and most landings can be cleared, so scores count for less.
const EARLY_WEIGHT: f32 = 0.35;

/// How many times a line's hidden cookies are guessed.
const GUESSES: usize = 12;

/// What a landing does, judged by the counts that it leaves.
#[derive(Clone, Copy)]
pub enum Landing {
    Clears,
    Scores(f32),
    EndsGame,
}

pub struct LandingCosts {
    weight: f32,
    dead: FxHashSet<Stock>,
    /// The chance of a board that is not dead, by the counts with a line's seen cookies, and the
    /// number of its hidden ones.
    chances: FxHashMap<(Stock, u8), f32>,
    guesses: [[Cookie; Board::MAX_SIDE]; GUESSES],
}

/// Random lines of the kinds on `screen`, in their proportions there, since a stage favours some.
fn guessed_lines(screen: &Screen) -> [[Cookie; Board::MAX_SIDE]; GUESSES] {
    let seen = screen.board.cookies().chain(screen.cookies.into_iter().flatten().flatten());
    let dealt = &Cookie::ALL[..Cookie::DEALT_KINDS];
    let mut pool = Vec::from_iter(seen.filter(|it| dealt.contains(it)));
    pool.extend(dealt);
    // Sorted, so that a shift leaves the guesses as they were.
    pool.sort_unstable();
    let (mut rng, mut last) = (Rng::with_seed(1), None);
    let mut guess = |()| loop {
        // Neighbours in an incoming line always differ.
        let cookie = pool[rng.u32(..pool.len() as u32) as usize];
        if last.replace(cookie) != Some(cookie) {
            return cookie;
        }
    };
    [[(); _]; _].map(|line| line.map(&mut guess))
}

impl LandingCosts {
    pub fn new(screen: &Screen, age: Age) -> Self {
        let weight = if age == Age::Unknown { 1.0 } else { EARLY_WEIGHT };
        let (dead, chances) = Default::default();
        Self { weight, dead, chances, guesses: guessed_lines(screen) }
    }

    fn chance_not_dead(&mut self, stock: Stock, hidden: u8) -> f32 {
        *self.chances.entry((stock, hidden)).or_insert_with(|| {
            let guesses = &self.guesses[..if hidden == 0 { 1 } else { GUESSES }];
            let can_be_emptied = |guess: &&[Cookie; _]| {
                stock.with_cookies(&guess[..hidden.into()]).sorted().can_be_emptied(&mut self.dead)
            };
            guesses.iter().filter(can_be_emptied).count() as f32 / guesses.len() as f32
        })
    }

    /// What the line of `axis` does if it lands on `screen`'s board.
    pub fn landing(&mut self, screen: &Screen, axis: Axis) -> Landing {
        if screen.board.line_count(axis) == Board::MAX_SIDE {
            return Landing::EndsGame;
        }
        let (stock, hidden) = match screen.landed(axis) {
            Some((landed, _)) if landed.board.is_empty() => return Landing::Clears,
            Some((landed, _)) => (Stock::of(&landed.board), 0),
            None => {
                let seen = Vec::from_iter(screen.line(axis).iter().flatten().copied());
                let hidden = screen.line(axis).len() - seen.len();
                (Stock::of(&screen.board).with_line(axis, &seen), hidden as u8)
            }
        };
        let kinds = stock.kinds.iter().filter(|&&count| count > 0).count();
        let shell = match (stock.kinds[Stock::KINDS - 1], stock.wild) {
            (0, _) => 0.0,
            (_, 0) => SHELL,
            _ => SHELL + YOSHI_FOR_SHELL,
        };
        Landing::Scores(
            BASE + shell
                + SIDES[usize::from(stock.width) - 1]
                + SIDES[usize::from(stock.height) - 1]
                + NOT_DEAD * self.chance_not_dead(stock, hidden)
                + PER_ABSENT_KIND * (Cookie::DEALT_KINDS as f32 - kinds as f32)
                + PER_YOSHI * f32::from(stock.wild.min(MOST_YOSHIS)),
        )
    }

    /// The cost in frames of the stage after `landing`, on a board of that `disorder`, with time
    /// for `spare_shifts` before the other line lands.
    pub fn cost(&self, landing: Landing, disorder: i32, spare_shifts: f32) -> f32 {
        match landing {
            Landing::Clears => 0.0,
            Landing::Scores(counts) => {
                let score =
                    counts + PER_DISORDER * disorder as f32 + PER_SPARE_SHIFT * spare_shifts;
                PLAYING_ON + LOSS * sigmoid(-self.weight * score)
            }
            Landing::EndsGame => PLAYING_ON + LOSS,
        }
    }
}
