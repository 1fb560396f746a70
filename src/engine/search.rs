//! The questions that take too long to answer on a thread that serves connections.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::Refusal;
use crate::game::{Board, Cookie};
use crate::solver::{Control, Effort};

/// A slow question. Equal ones have equal answers, so an answer may be shared and kept.
pub trait Search: Clone + Eq + Hash + Send + Sync + 'static {
    type Answer: Any + Send + Sync;

    fn key(&self) -> Key {
        Key::of(self)
    }

    fn run(&self, control: &Control) -> Result<Self::Answer, Refusal>;

    /// Whether it takes some milliseconds, and seldom over a hundred.
    fn is_short(&self) -> bool;

    /// Roughly the memory that an answer holds beyond its own size.
    fn heap_bytes(answer: &Self::Answer) -> usize;
}

/// A question, and other searches' answers that it needs. Those follow from the question, so they
/// are no part of its identity, and its key does not keep them alive.
#[derive(Clone)]
pub struct Informed<Q, T>(pub Q, pub T);

impl<Q: PartialEq, T> PartialEq for Informed<Q, T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<Q: Eq, T> Eq for Informed<Q, T> {}

impl<Q: Hash, T> Hash for Informed<Q, T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

/// What all the searches for one answer about a stage may spend: see [`Control::allow`]. Ordinary
/// boards stay well below it. A million take about 45 ms.
pub fn allowance(effort: Effort) -> u64 {
    match effort {
        Effort::Quick | Effort::Normal => 40_000_000,
        Effort::Deep => 130_000_000,
        Effort::Unlimited => u64::MAX,
    }
}

/// Whether a search of shifts alone on `board` [is short](Search::is_short). Yoshi cookies can make
/// any but the smallest board stubborn.
pub fn is_small(board: &Board, effort: Effort) -> bool {
    let (cells, is_tame) = (board.width() * board.height(), board.holding(Cookie::Yoshi) == 0);
    match effort {
        _ if cells <= 9 => true,
        Effort::Quick => is_tame,
        Effort::Normal => is_tame && cells <= 16,
        Effort::Deep | Effort::Unlimited => false,
    }
}

/// Tells any search from any other, of whatever type.
#[derive(Clone)]
pub struct Key(Arc<dyn Comparable>);

impl Key {
    pub fn of(question: &(impl Any + Clone + Eq + Hash + Send + Sync)) -> Self {
        Self(Arc::new(question.clone()))
    }
}

trait Comparable: Any + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;

    fn feed(&self, hasher: &mut dyn Hasher);
}

impl<T: Any + Eq + Hash + Send + Sync> Comparable for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn feed(&self, mut hasher: &mut dyn Hasher) {
        self.hash(&mut hasher);
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        Comparable::equals(&*self.0, &*other.0)
    }
}

impl Eq for Key {}

impl Hash for Key {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        Comparable::feed(&*self.0, hasher);
    }
}
