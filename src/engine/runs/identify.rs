//! Which run a runner is on, from the boards that they have seen.

use std::cmp::Reverse;
use std::iter::successors;

use rustc_hash::FxHashMap;

use super::hypotheses::{Hypotheses, Hypothesis};
use super::player::Player;
use super::survey::{CountRoute, Survey};
use crate::book::Book;
use crate::engine::Refusal;
use crate::engine::search::{Length, Search};
use crate::engine::solve::{Cause, Obstacle};
use crate::game::{Board, Carry, Cursor, Deal, Glimpse, Plan, Round, Stage};
use crate::solver::{Control, Objective};

/// The seconds assumed for each earlier stage of the round, where the clock is unknown. This is slow,
/// because a person's route also holds with fewer seconds on the clock.
const SECONDS_PER_STAGE: u16 = 20;

/// Runs are merged if this many of their deals agree. A slot can change the board two stages later.
const DEALS_TO_AGREE: usize = 3;

/// A run that fits the boards, described at the last of them.
#[derive(Clone)]
pub struct MatchingRun {
    /// The counts that deal the run, lowest first. Empty if the boards do not begin at the menu.
    pub menu_counts: Vec<u8>,
    pub carry: Carry,
    pub board: Board,
    pub plan: Option<Plan>,
    pub next_board: Option<Board>,
    pub stages_with_lines: Vec<Stage>,
}

#[derive(Clone)]
pub struct Identification {
    /// The runs that fit if no line appeared between the boards.
    pub candidates: Vec<MatchingRun>,
    pub drawn_candidates: Vec<MatchingRun>,
    pub is_exhaustive: bool,
}

/// The boards that a runner saw in consecutive stages.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct IdentifyQuestion {
    /// Any start of the first board's stage, which gives the speed and the odds.
    start: Carry,
    is_from_menu: bool,
    objective: Objective,
    /// The round that the runs end with, which is no earlier than the last board's.
    last_round: Round,
    seen: Vec<Glimpse>,
}

impl IdentifyQuestion {
    /// `menu` is a start from the menu. The boards begin there, or else at `stage` of its round.
    pub fn new(
        menu: Carry,
        stage: Option<Stage>,
        objective: Objective,
        last_round: Round,
        seen: Vec<Glimpse>,
    ) -> Result<Self, Refusal> {
        let first = stage.unwrap_or(menu.stage);
        super::span(first, last_round, false)?;
        let too_many =
            || Refusal::TooManyBoards { given: seen.len(), stages: first.onward().count() };
        let reached = first.onward().nth(seen.len().saturating_sub(1)).ok_or_else(too_many)?;
        let last_round = last_round.max(reached.round());
        let start = stage.map_or(menu, |stage| {
            Carry::new(stage, menu.speed, menu.generator).with_odds(menu.odds)
        });
        Ok(Self { start, is_from_menu: stage.is_none(), objective, last_round, seen })
    }

    /// The unsteered runs to tell apart, if the boards begin at the menu.
    pub fn survey(&self) -> Result<Option<Survey>, Refusal> {
        let survey = || Survey::new(self.start, Player::unsteered(self.objective), self.last_round);
        self.is_from_menu.then(survey).transpose()
    }

    fn matching_run(&self, counted: &CountRoute) -> Option<MatchingRun> {
        let stages = counted.route.stages.get(..self.seen.len())?;
        let fits = self.seen.iter().zip(stages).all(|(glimpse, stage)| glimpse.fits(&stage.board));
        let last = stages.last().filter(|_| fits)?;
        Some(MatchingRun {
            menu_counts: vec![counted.menu_count],
            carry: last.from.carry()?,
            board: last.board,
            plan: last.plan().cloned(),
            next_board: last.next.map(|carry| *carry.deal().board()),
            stages_with_lines: Vec::new(),
        })
    }

    /// Each distinct run of [`Self::survey`] that begins with the boards.
    pub fn candidates_in(&self, survey: &[CountRoute]) -> Vec<MatchingRun> {
        let mut candidates: Vec<(u8, MatchingRun)> = Vec::new();
        for (run, new) in survey.iter().filter_map(|it| Some((it.same_as, self.matching_run(it)?)))
        {
            // Runs that agree up to the survey's last round may still differ at the board after it.
            match candidates.iter_mut().find(|it| it.0 == run && it.1.next_board == new.next_board)
            {
                Some((_, known)) => known.menu_counts.extend(new.menu_counts),
                None => candidates.push((run, new)),
            }
        }
        candidates.into_iter().map(|(_, candidate)| candidate).collect()
    }

    /// The reason to give if no run fits.
    pub fn obstacle(&self) -> Obstacle {
        for ((glimpse, stage), number) in self.seen.iter().zip(self.start.stage.onward()).zip(1..) {
            let ((width, height), layout) = (glimpse.size(), stage.layout());
            if (width, height) != (layout.width, layout.height) {
                let detail = format!(
                    "board {number} is {width} wide and {height} tall, but {stage} deals one {} wide \
                     and {} tall; check round and stage, and give every board from there on",
                    layout.width, layout.height
                );
                return Obstacle { code: Cause::WrongSize, detail };
            }
        }
        let advice = if self.is_from_menu || self.seen.len() > 1 {
            "check the cookies, or give the last board alone with its round and stage"
        } else {
            "check the cookies, the round and the stage"
        };
        let detail = format!("no run was found that deals these cookies; {advice}");
        Obstacle { code: Cause::NoRunFits, detail }
    }

    /// What `solve` gives a deal, and the deal that follows.
    fn played(&self, deal: &Deal) -> (Option<Plan>, Option<Deal>) {
        let (board, objective) = (deal.board(), self.objective);
        let plan =
            Book::shipped().solution(board, Cursor::start(board), objective).and_then(|it| it.plan);
        let next = plan.as_ref().and_then(|plan| deal.play().run(plan).ok()?.next());
        (plan, next.map(|carry| carry.deal()))
    }

    fn candidate(&self, hypothesis: &Hypothesis) -> MatchingRun {
        let round_seconds = SECONDS_PER_STAGE * u16::from(hypothesis.carry.stage.number() - 1);
        let deal = Carry { round_seconds, ..hypothesis.carry }.deal();
        let (plan, next) = self.played(&deal);
        MatchingRun {
            menu_counts: hypothesis.menu_counts.iter().copied().collect(),
            carry: *deal.carry(),
            board: *deal.board(),
            plan,
            next_board: next.map(|next| *next.board()),
            stages_with_lines: hypothesis.stages_with_lines.clone(),
        }
    }

    /// Merges the hypotheses whose next deals agree, and lists the likeliest first.
    fn merged(&self, mut hypotheses: Vec<Hypothesis>) -> Vec<MatchingRun> {
        let likelihood = |it: &Hypothesis| (it.stages_with_lines.len(), Reverse(it.weight));
        hypotheses.sort_by_key(likelihood);
        let (mut merged, mut places) = (Vec::<Hypothesis>::new(), FxHashMap::default());
        for hypothesis in hypotheses {
            let deals = successors(Some(hypothesis.carry.deal()), |deal| self.played(deal).1);
            let future: Vec<_> =
                deals.take(DEALS_TO_AGREE).map(|it| (*it.board(), it.after_setup())).collect();
            let place = *places.entry(future).or_insert(merged.len());
            match merged.get_mut(place) {
                Some(known) => known.merge(&hypothesis),
                None => merged.push(hypothesis),
            }
        }
        merged.sort_by_key(likelihood);
        merged.iter().map(|hypothesis| self.candidate(hypothesis)).collect()
    }
}

/// The answer's `candidates` allow for any of the book's plans. From the menu, a reply replaces them
/// by [`IdentifyQuestion::candidates_in`], which assumes the plans that `solve` gives.
impl Search for IdentifyQuestion {
    type Answer = Identification;

    fn run(&self, (): &(), control: &Control) -> Result<Identification, Refusal> {
        let guess = if self.is_from_menu { Hypotheses::from_menu } else { Hypotheses::in_any_run };
        let found = guess(self.start, &self.seen[0]).narrowed_by(&self.seen[1..], control)?;
        let (without_lines, with_lines) =
            found.all.into_iter().partition(|it| it.stages_with_lines.is_empty());
        Ok(Identification {
            candidates: self.merged(without_lines),
            drawn_candidates: self.merged(with_lines),
            is_exhaustive: found.is_exhaustive,
        })
    }

    /// The work grows with the runs that fit the first board, and one known row leaves few.
    fn length(&self) -> Length {
        Length::short_if(self.seen.len() == 1 || self.seen[0].known() >= self.seen[0].size().0)
    }

    fn heap_bytes(found: &Identification) -> usize {
        let bytes = |it: &MatchingRun| {
            let plan = it.plan.as_ref().map_or(0, |plan| size_of_val(plan.actions()));
            size_of::<MatchingRun>()
                + it.menu_counts.len()
                + plan
                + size_of_val(&it.stages_with_lines[..])
        };
        found.candidates.iter().chain(&found.drawn_candidates).map(bytes).sum()
    }
}
