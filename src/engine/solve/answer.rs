//! The whole answer of `solve`: the best plan, and what else was asked for.

use super::alternatives;
use super::bare::Sourced;
use super::by_hand::ByHand;
use super::question::{IncomingPolicy, Question};
use super::until::Until;
use super::verified::{Verified, without_landing};
use crate::book::Book;
use crate::engine::Refusal;
use crate::engine::search::{Length, Search, budget, is_small};
use crate::game::Transcript;
use crate::incoming::{self, Progress};
use crate::solver::{self, Cancelled, Control, Effort, MAX_ALTERNATIVES};

#[derive(Clone)]
pub struct Answer {
    pub best: Verified,
    /// Whether the known plan clears the board, if one was given.
    pub known_clears: Option<bool>,
    pub alternatives: Option<Vec<Transcript>>,
    /// What to play on a bare board with no plan, if lines may land.
    pub progress: Option<Progress>,
    /// The result for a person. The best plan's transcript is then their slowest play.
    pub by_hand: Option<ByHand>,
}

impl From<Verified> for Answer {
    fn from(best: Verified) -> Self {
        Self { best, known_clears: None, alternatives: None, progress: None, by_hand: None }
    }
}

impl Question {
    fn answer_with(&self, best: Verified) -> Answer {
        let known_clears = self.known.as_ref().map(|_| self.known_clearing().is_some());
        Answer { known_clears, ..best.into() }
    }

    /// The answer if it needs no search.
    pub fn without_search(&self) -> Option<Answer> {
        let is_simple = self.incoming == IncomingPolicy::Avoid && self.until == Until::End;
        if self.alternatives.is_some() || !is_simple {
            return None;
        }
        let best = self.best_by_shifts_alone(|request| Sourced::without_search(request).ok_or(()));
        Some(self.answer_with(best.ok()?))
    }

    /// The best plan and the book's other plans, listed as `alternatives` are. It is empty if the
    /// best plan needs a search.
    pub fn alternatives_in_book(&self) -> Vec<Transcript> {
        let Some(Answer { best, .. }) = self.without_search() else { return Vec::new() };
        let plans = Book::shipped().plans(self.position.board());
        let others = plans.filter_map(|plan| without_landing(&self.start(), plan)).collect();
        alternatives::distinct(&best, others, MAX_ALTERNATIVES)
    }

    /// The bare board's alternative plans that let no line land on the real stage.
    fn other_plans(&self, control: &Control) -> Result<Vec<Transcript>, Cancelled> {
        let Some(count) = self.alternatives else { return Ok(Vec::new()) };
        let mut request = self.request(&self.start().ready(), self.objective);
        Book::shipped().inform(&mut request);
        let found = solver::alternatives(&request, count, control)?.plans;
        Ok(found.iter().filter_map(|timed| without_landing(&self.start(), &timed.plan)).collect())
    }

    fn progress(&self, best: &Verified, control: &Control) -> Result<Option<Progress>, Cancelled> {
        let is_wanted = self.incoming == IncomingPolicy::Use
            && self.position.stage().is_none()
            && best.plan.is_none();
        let Some(cursor) = self.position.cursor().filter(|_| is_wanted) else { return Ok(None) };
        incoming::progress(*self.position.board(), cursor, self.effort, control).map(Some)
    }
}

impl Search for Question {
    type Answer = Answer;

    fn run(&self, (): &(), control: &Control) -> Result<Answer, Refusal> {
        control.set_budget(budget(self.effort));
        if let Some(person) = self.person {
            let (best, by_hand) = self.by_hand(person, control)?;
            return Ok(Answer { by_hand: Some(by_hand), ..best.into() });
        }
        let mut best = self.best(control)?;
        control.set_budget(budget(self.effort) / 2);
        let others = self.other_plans(control)?;
        // A firing may delay the bare board's best plan, and not an alternative.
        others.iter().for_each(|other| best.consider(other.clone()));
        let alternatives = self.alternatives.map(|it| alternatives::distinct(&best, others, it));
        let progress = self.progress(&best, control)?;
        Ok(Answer { alternatives, progress, ..self.answer_with(best) })
    }

    fn length(&self) -> Length {
        let (board, effort) = (self.position.board(), self.effort);
        let is_timed = self.position.stage().is_some();
        Length::short_if(match self.incoming {
            _ if self.until == Until::LastPress => board.cookies().count() <= 9 && !is_timed,
            IncomingPolicy::Avoid => is_small(board, effort),
            // A board grows as lines land.
            IncomingPolicy::Use => {
                board.cookies().count() <= 9
                    && (effort < Effort::Deep || !is_timed)
                    && self.person.is_none()
            }
        })
    }

    fn heap_bytes(answer: &Answer) -> usize {
        let listed = answer.alternatives.as_ref().map_or(0, Vec::len);
        // The key holds a question, and with it perhaps a plan as long as the best.
        size_of::<Self>()
            + (2 + listed) * answer.best.heap_bytes()
            + listed * size_of::<Transcript>()
    }
}
