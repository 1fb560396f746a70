//! Which run a runner is on, from the boards that they have seen.

use std::cmp::Reverse;
use std::iter::successors;

use rustc_hash::FxHashMap;

use super::Style;
use super::hypotheses::{Hypotheses, Hypothesis};
use super::survey::{Menu, Surveyed};
use crate::book::Book;
use crate::engine::Refusal;
use crate::engine::search::Search;
use crate::engine::solve::{Cause, Obstacle};
use crate::game::{Board, Carry, Cursor, Deal, Glimpse, Plan, Stage, State};
use crate::solver::Control;

/// What each earlier stage of the round is taken to have put on its clock, where that is unknown.
/// It is a slow stage's, because a person's route also holds with less.
const SECONDS_A_STAGE: u16 = 20;

/// Runs are one candidate if so many of their deals agree. A slot can change a board two stages on.
const DEALS_TO_AGREE: usize = 3;

/// A run that fits the boards, as it stands at the last of them.
#[derive(Clone)]
pub struct Candidate {
    /// Lowest first; none if the boards do not begin at the menu.
    pub menu_counts: Vec<u8>,
    pub carry: Carry,
    pub board: Board,
    pub plan: Option<Plan>,
    pub next_board: Option<Board>,
    pub lines_drawn: Vec<Stage>,
}

#[derive(Clone)]
pub struct Identification {
    /// The runs that fit if no line was drawn between the boards.
    pub candidates: Vec<Candidate>,
    pub drawn_candidates: Vec<Candidate>,
    pub is_exhaustive: bool,
}

/// The boards of consecutive stages.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Sighting {
    /// Any start of the first board's stage, for its speed and its cartridge.
    start: Carry,
    is_from_menu: bool,
    /// It reaches to the last board.
    style: Style,
    seen: Vec<Glimpse>,
}

fn stages_from(first: Stage) -> impl Iterator<Item = Stage> {
    successors(Some(first), |stage| stage.next())
}

impl Sighting {
    /// `menu` is a start from the menu. The boards begin there, or else at `stage` of its round.
    pub fn new(
        menu: Carry,
        stage: Option<Stage>,
        style: Style,
        seen: Vec<Glimpse>,
    ) -> Result<Self, Refusal> {
        let first = stage.unwrap_or(menu.stage);
        style.stages_from(first)?;
        let too_many =
            || Refusal::TooManyBoards { given: seen.len(), stages: stages_from(first).count() };
        let reached = stages_from(first).nth(seen.len().saturating_sub(1)).ok_or_else(too_many)?;
        let style = Style { last_round: style.last_round.max(reached.round()), ..style };
        let start = stage.map_or(menu, |stage| {
            Carry::new(stage, menu.speed, menu.generator).with_odds(menu.odds)
        });
        Ok(Self { start, is_from_menu: stage.is_none(), style, seen })
    }

    /// The unsteered runs to tell apart, if the boards begin at the menu.
    pub fn menu(&self) -> Option<Menu> {
        self.is_from_menu.then_some(Menu { start: self.start, style: self.style })
    }

    fn opens(&self, surveyed: &Surveyed) -> Option<Candidate> {
        let stages = surveyed.route.stages.get(..self.seen.len())?;
        let fits = self.seen.iter().zip(stages).all(|(glimpse, stage)| glimpse.fits(&stage.board));
        let last = stages.last().filter(|_| fits)?;
        let State::Start(carry) = last.from else { return None };
        Some(Candidate {
            menu_counts: vec![surveyed.menu_count],
            carry,
            board: last.board,
            plan: last.plan.clone(),
            next_board: last.next.map(|carry| *carry.deal().board()),
            lines_drawn: Vec::new(),
        })
    }

    /// Each distinct run of [`Self::menu`]'s survey that opens with the boards.
    pub fn candidates_in(&self, survey: &[Surveyed]) -> Vec<Candidate> {
        let mut candidates: Vec<(u8, Candidate)> = Vec::new();
        for (run, new) in survey.iter().filter_map(|it| Some((it.same_as, self.opens(it)?))) {
            // Runs that agree through the survey's last round may still part at the board after it.
            match candidates.iter_mut().find(|it| it.0 == run && it.1.next_board == new.next_board)
            {
                Some((_, known)) => known.menu_counts.extend(new.menu_counts),
                None => candidates.push((run, new)),
            }
        }
        candidates.into_iter().map(|(_, candidate)| candidate).collect()
    }

    /// Why no run fits, for when none does.
    pub fn obstacle(&self) -> Obstacle {
        for ((glimpse, stage), number) in
            self.seen.iter().zip(stages_from(self.start.stage)).zip(1..)
        {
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
        Obstacle {
            code: Cause::NoRunFits,
            detail: format!("no run was found that deals these cookies; {advice}"),
        }
    }

    /// What `solve` gives a deal, and the deal that follows.
    fn played(&self, deal: &Deal) -> (Option<Plan>, Option<Deal>) {
        let (board, objective) = (deal.board(), self.style.objective);
        let plan =
            Book::shipped().solution(board, Cursor::start(board), objective).and_then(|it| it.plan);
        let next = plan.as_ref().and_then(|plan| deal.play().run(plan).ok()?.next());
        (plan, next.map(|carry| carry.deal()))
    }

    fn candidate(&self, hypothesis: &Hypothesis) -> Candidate {
        let round_seconds = SECONDS_A_STAGE * u16::from(hypothesis.carry.stage.number() - 1);
        let deal = Carry { round_seconds, ..hypothesis.carry }.deal();
        let (plan, next) = self.played(&deal);
        Candidate {
            menu_counts: hypothesis.menu_counts.iter().copied().collect(),
            carry: *deal.carry(),
            board: *deal.board(),
            plan,
            next_board: next.map(|next| *next.board()),
            lines_drawn: hypothesis.lines_drawn.clone(),
        }
    }

    /// One candidate for all the hypotheses that go on alike, the likeliest first.
    fn merged(&self, mut hypotheses: Vec<Hypothesis>) -> Vec<Candidate> {
        let likelihood = |it: &Hypothesis| (it.lines_drawn.len(), Reverse(it.weight));
        hypotheses.sort_by_key(likelihood);
        let (mut merged, mut places) = (Vec::<Hypothesis>::new(), FxHashMap::default());
        for hypothesis in hypotheses {
            let deals = successors(Some(hypothesis.carry.deal()), |deal| self.played(deal).1);
            let future: Vec<_> =
                deals.take(DEALS_TO_AGREE).map(|it| (*it.board(), it.after_setup())).collect();
            let place = *places.entry(future).or_insert(merged.len());
            match merged.get_mut(place) {
                Some(known) => known.absorb(&hypothesis),
                None => merged.push(hypothesis),
            }
        }
        merged.sort_by_key(likelihood);
        merged.iter().map(|hypothesis| self.candidate(hypothesis)).collect()
    }
}

/// From the menu, the answer's `candidates` allow for any of the book's plans, where those of
/// [`Sighting::candidates_in`] are for the ones that `solve` gives.
impl Search for Sighting {
    type Answer = Identification;

    fn run(&self, control: &Control) -> Result<Identification, Refusal> {
        let guess = if self.is_from_menu { Hypotheses::from_menu } else { Hypotheses::in_any_run };
        let found = guess(self.start, &self.seen[0]).through(&self.seen[1..], control)?;
        let (undrawn, drawn) = found.all.into_iter().partition(|it| it.lines_drawn.is_empty());
        Ok(Identification {
            candidates: self.merged(undrawn),
            drawn_candidates: self.merged(drawn),
            is_exhaustive: found.is_exhaustive,
        })
    }

    /// Every run that fits the first board is followed, and a row of it leaves few.
    fn is_short(&self) -> bool {
        self.seen.len() == 1 || self.seen[0].known() >= self.seen[0].size().0
    }

    fn heap_bytes(found: &Identification) -> usize {
        let bytes = |it: &Candidate| {
            let plan = it.plan.as_ref().map_or(0, |plan| size_of_val(plan.actions()));
            size_of::<Candidate>() + it.menu_counts.len() + plan + size_of_val(&it.lines_drawn[..])
        };
        found.candidates.iter().chain(&found.drawn_candidates).map(bytes).sum()
    }
}
