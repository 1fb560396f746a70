//! Every run that could have dealt the boards that a runner saw, however slowly they played.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::windows::Neighbours;
use crate::game::{Carry, Cookie, Generator, Glimpse, Position, Stage};
use crate::solver::{Cancelled, Control};
use crate::steer::Sequels;

/// The most hypotheses that are followed from one board to the next.
const MOST_HYPOTHESES: usize = 2_048;
/// The most ways through a stage that are tried, from all hypotheses and for all boards together.
const MOST_WAYS: usize = 1_000_000;

/// A stage's start that fits all the boards so far.
#[derive(Clone)]
pub(super) struct Hypothesis {
    pub carry: Carry,
    /// The menu counts that can lead here.
    pub menu_counts: BTreeSet<u8>,
    /// The stages in which a line was drawn, on the way here with the fewest.
    pub lines_drawn: Vec<Stage>,
    /// How many of the first guesses lead here.
    pub weight: usize,
}

impl Hypothesis {
    pub fn absorb(&mut self, other: &Self) {
        self.menu_counts.extend(&other.menu_counts);
        self.weight = self.weight.saturating_add(other.weight);
        if other.lines_drawn.len() < self.lines_drawn.len() {
            self.lines_drawn.clone_from(&other.lines_drawn);
        }
    }
}

/// Those that fit one board. Carries that are set up alike are one hypothesis.
pub(super) struct Hypotheses<'a> {
    seen: &'a Glimpse,
    pub all: Vec<Hypothesis>,
    /// Each carry's place in `all`, with and without a drawn line, if it fits.
    places: FxHashMap<(Carry, bool), Option<usize>>,
    by_setup: FxHashMap<(Position, bool), usize>,
    /// Whether no way was left untried.
    pub is_exhaustive: bool,
}

impl<'a> Hypotheses<'a> {
    fn new(seen: &'a Glimpse, is_exhaustive: bool) -> Self {
        let (all, places, by_setup) = Default::default();
        Self { seen, all, places, by_setup, is_exhaustive }
    }

    /// The place in `all` that `carry` has or would have, if its board fits.
    fn place_of(&mut self, carry: Carry, is_drawn: bool) -> Option<usize> {
        *self.places.entry((carry, is_drawn)).or_insert_with(|| {
            let start = carry.deal().play();
            let fits = self.seen.fits(start.board());
            fits.then(|| {
                *self.by_setup.entry((*start.position(), is_drawn)).or_insert(self.all.len())
            })
        })
    }

    fn add(&mut self, place: usize, new: Hypothesis) {
        match self.all.get_mut(place) {
            Some(known) => known.absorb(&new),
            None => self.all.push(new),
        }
    }

    fn guess(&mut self, carry: Carry, menu_count: Option<u8>) {
        if let Some(place) = self.place_of(carry, false) {
            let menu_counts = menu_count.into_iter().collect();
            self.add(place, Hypothesis { carry, menu_counts, lines_drawn: Vec::new(), weight: 1 });
        }
    }

    /// The first board of a round from the menu, as `start` is.
    pub fn from_menu(start: Carry, seen: &'a Glimpse) -> Self {
        let (mut found, neighbours) = (Self::new(seen, true), Neighbours::of(start));
        (0..=u8::MAX).for_each(|count| found.guess(neighbours.start(count), Some(count)));
        found
    }

    /// The stage of `start` in any run. Its board depends on the generator alone; the rest of its
    /// setup looks at the wild slot and two column slots, and the next stage's may at a third.
    pub fn in_any_run(start: Carry, seen: &'a Glimpse) -> Self {
        let mut found = Self::new(seen, true);
        let beside_the_top = 8 - start.stage.layout().height;
        let slots = beside_the_top.saturating_sub(2).max(1)..=beside_the_top;
        let kinds = Cookie::ALL[..Cookie::DEALT_KINDS].iter().copied().map(Some);
        // Slots that are not drawn again slide down and leave empty ones, so those count as often.
        let contents: Vec<_> = [None; 2].into_iter().chain(kinds).collect();
        for generator in (0..=u8::MAX).map(Generator) {
            let mut carries = vec![Carry { generator, column_slots: [None; 8], ..start }];
            if !seen.fits(carries[0].deal().board()) {
                continue;
            }
            for slot in slots.clone() {
                let with = |mut carry: Carry, cookie| {
                    carry.column_slots[slot] = cookie;
                    carry
                };
                carries = carries
                    .iter()
                    .flat_map(|&carry| contents.iter().map(move |&it| with(carry, it)))
                    .collect();
            }
            for wild_slot_set in [false, true] {
                carries
                    .iter()
                    .for_each(|&carry| found.guess(Carry { wild_slot_set, ..carry }, None));
            }
        }
        found
    }

    /// Those that also fit each of the `later` boards.
    pub fn through(mut self, later: &'a [Glimpse], control: &Control) -> Result<Self, Cancelled> {
        let mut sequels = Sequels::default();
        for seen in later {
            let mut next = Self::new(seen, self.is_exhaustive && self.all.len() <= MOST_HYPOTHESES);
            self.all.sort_by_key(|it| (it.lines_drawn.len(), std::cmp::Reverse(it.weight)));
            self.all.truncate(MOST_HYPOTHESES);
            let most_ways = MOST_WAYS / later.len() / self.all.len().max(1);
            for known in &self.all {
                control.check()?;
                let (mut ways, mut reached) = (sequels.of(known.carry), Vec::new());
                for way in ways.by_ref().take(most_ways.max(1)) {
                    let is_drawn = way.is_drawn || !known.lines_drawn.is_empty();
                    let place =
                        next.place_of(way.carry, is_drawn).filter(|it| !reached.contains(it));
                    if let Some(place) = place {
                        let mut new = Hypothesis { carry: way.carry, ..known.clone() };
                        new.lines_drawn.extend(way.is_drawn.then_some(known.carry.stage));
                        next.add(place, new);
                        reached.push(place);
                    }
                }
                next.is_exhaustive &= ways.next().is_none();
            }
            self = next;
        }
        Ok(self)
    }
}
