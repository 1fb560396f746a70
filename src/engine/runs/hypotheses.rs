//! Every run that could have dealt the boards that a runner saw, however slowly they played.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::windows::MenuStarts;
use crate::game::{Carry, Cookie, Generator, Glimpse, Position, Stage};
use crate::solver::{Cancelled, Control};
use crate::steer::Successors;

/// The most hypotheses that are followed from one board to the next.
const MAX_HYPOTHESES: usize = 2_048;
/// The most strategies that one request tries, over all its hypotheses and boards.
const MAX_STRATEGIES: usize = 1_000_000;

/// A stage's start that fits all the boards so far.
#[derive(Clone)]
pub(super) struct Hypothesis {
    pub carry: Carry,
    /// The menu counts that can lead here.
    pub menu_counts: BTreeSet<u8>,
    /// The stages in which a line appeared, in the explanation that needs the fewest.
    pub stages_with_lines: Vec<Stage>,
    /// How many of the first guesses lead here.
    pub weight: usize,
}

/// Every start that `start`'s generator may come with, and its weight. A board depends on the
/// generator alone, but later boards also depend on the wild slot and the hidden column `slots`.
/// Each of those holds one of `contents`, which are weighted.
pub fn hidden_starts(
    start: Carry,
    slots: impl Iterator<Item = usize>,
    contents: &[(Option<Cookie>, f32)],
) -> Vec<(Carry, f32)> {
    let empty = |wild_slot_set| (Carry { wild_slot_set, column_slots: [None; 8], ..start }, 0.5);
    slots.fold(vec![empty(false), empty(true)], |starts, slot| {
        let fill = |(mut carry, weight): (Carry, f32)| {
            contents.iter().map(move |&(cookie, share)| {
                carry.column_slots[slot] = cookie;
                (carry, weight * share)
            })
        };
        starts.into_iter().flat_map(fill).collect()
    })
}

impl Hypothesis {
    pub fn merge(&mut self, other: &Self) {
        self.menu_counts.extend(&other.menu_counts);
        self.weight = self.weight.saturating_add(other.weight);
        if other.stages_with_lines.len() < self.stages_with_lines.len() {
            self.stages_with_lines.clone_from(&other.stages_with_lines);
        }
    }
}

/// The hypotheses that fit one board. Carries that give the same setup are one hypothesis.
pub(super) struct Hypotheses<'a> {
    seen: &'a Glimpse,
    pub all: Vec<Hypothesis>,
    /// The index in `all` of each carry that fits, kept apart by whether a line has appeared.
    indices: FxHashMap<(Carry, bool), Option<usize>>,
    by_setup: FxHashMap<(Position, bool), usize>,
    /// Whether every hypothesis and every strategy was tried.
    pub is_exhaustive: bool,
}

impl<'a> Hypotheses<'a> {
    fn new(seen: &'a Glimpse, is_exhaustive: bool) -> Self {
        let (all, indices, by_setup) = Default::default();
        Self { seen, all, indices, by_setup, is_exhaustive }
    }

    /// The index in `all` that `carry` has or would have, if its board fits.
    fn index_of(&mut self, carry: Carry, had_line: bool) -> Option<usize> {
        *self.indices.entry((carry, had_line)).or_insert_with(|| {
            let start = carry.deal().play();
            let fits = self.seen.fits(start.board());
            fits.then(|| {
                *self.by_setup.entry((*start.position(), had_line)).or_insert(self.all.len())
            })
        })
    }

    fn add(&mut self, index: usize, new: Hypothesis) {
        match self.all.get_mut(index) {
            Some(known) => known.merge(&new),
            None => self.all.push(new),
        }
    }

    fn guess(&mut self, carry: Carry, menu_count: Option<u8>) {
        if let Some(index) = self.index_of(carry, false) {
            let (menu_counts, stages_with_lines) = (menu_count.into_iter().collect(), Vec::new());
            self.add(index, Hypothesis { carry, menu_counts, stages_with_lines, weight: 1 });
        }
    }

    /// The hypotheses for a round's first board, dealt from the menu at `start`'s round and speed.
    pub fn from_menu(start: Carry, seen: &'a Glimpse) -> Self {
        let (mut found, starts) = (Self::new(seen, true), MenuStarts::of(start));
        (0..=u8::MAX).for_each(|count| found.guess(starts.start(count), Some(count)));
        found
    }

    /// The hypotheses for `start`'s stage after any play. Its setup reads two column slots, and the
    /// next stage's may read a third.
    pub fn in_any_run(start: Carry, seen: &'a Glimpse) -> Self {
        let (mut found, top) = (Self::new(seen, true), 8 - start.stage.layout().height);
        let kinds = Cookie::ALL[..Cookie::DEALT_KINDS].iter().copied().map(Some);
        // Cleared rows leave empty slots behind them, so an empty slot is listed twice.
        let contents = Vec::from_iter([None; 2].into_iter().chain(kinds).map(|it| (it, 1.0)));
        let starts = (0..=u8::MAX).map(|byte| Carry { generator: Generator(byte), ..start });
        for start in starts.filter(|start| seen.fits(start.deal().board())) {
            let hidden = hidden_starts(start, top.saturating_sub(2).max(1)..=top, &contents);
            hidden.into_iter().for_each(|(carry, _)| found.guess(carry, None));
        }
        found
    }

    /// The hypotheses that also fit each of the `later` boards, as they are at the last of them.
    pub fn narrowed_by(
        mut self,
        later: &'a [Glimpse],
        control: &Control,
    ) -> Result<Self, Cancelled> {
        let mut successors = Successors::default();
        for seen in later {
            let mut next = Self::new(seen, self.is_exhaustive && self.all.len() <= MAX_HYPOTHESES);
            self.all.sort_by_key(|it| (it.stages_with_lines.len(), std::cmp::Reverse(it.weight)));
            self.all.truncate(MAX_HYPOTHESES);
            let max_strategies = MAX_STRATEGIES / later.len() / self.all.len().max(1);
            for known in &self.all {
                control.check()?;
                let (mut nexts, mut reached) = (successors.of(known.carry), Vec::new());
                for (carry, has_line) in nexts.by_ref().take(max_strategies.max(1)) {
                    let had_line = has_line || !known.stages_with_lines.is_empty();
                    let index = next.index_of(carry, had_line).filter(|it| !reached.contains(it));
                    if let Some(index) = index {
                        let mut new = Hypothesis { carry, ..known.clone() };
                        new.stages_with_lines.extend(has_line.then_some(known.carry.stage));
                        next.add(index, new);
                        reached.push(index);
                    }
                }
                next.is_exhaustive &= nexts.next().is_none();
            }
            self = next;
        }
        Ok(self)
    }
}
