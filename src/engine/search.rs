//! The questions that take too long to answer on a thread that serves connections.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::Refusal;
use crate::game::{Board, Cookie};
use crate::solver::{Control, Effort};

/// About how long a search takes. No search waits behind longer ones.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Length {
    /// Some milliseconds, and seldom over a hundred.
    Short,
    /// Some tenths of a second at most.
    Medium,
    Long,
}

impl Length {
    pub fn short_if(is_short: bool) -> Self {
        if is_short { Self::Short } else { Self::Long }
    }
}

/// A slow question. Equal questions have equal answers, so an answer may be shared and cached.
///
/// `Inputs` are the answers of other searches that this one needs. They follow from the question, so
/// they are not part of its cache key.
pub trait Search<Inputs = ()>: Clone + Eq + Hash + Send + Sync + 'static {
    type Answer: Any + Send + Sync;

    /// Cost tables are slow to make and serve many requests, so they are cached apart from the rest.
    const IS_COST_TABLE: bool = false;

    fn run(&self, inputs: &Inputs, control: &Control) -> Result<Self::Answer, Refusal>;

    fn length(&self) -> Length;

    /// Roughly the memory that an answer holds beyond its own size.
    fn heap_bytes(answer: &Self::Answer) -> usize;

    /// Roughly the memory that the question holds as a cache's key, if that can be much.
    fn key_bytes(&self) -> usize {
        0
    }
}

/// The positions that all the searches for one stage may visit: see [`Control::set_budget`]. Ordinary
/// boards stay well below this. A million take about 45 ms.
pub fn budget(effort: Effort) -> u64 {
    match effort {
        Effort::Quick | Effort::Normal => 40_000_000,
        Effort::Deep => 130_000_000,
        Effort::Unlimited => u64::MAX,
    }
}

/// Whether a search of shifts alone on `board` [is short](Length::Short). Yoshi cookies can make
/// any but the smallest board slow to search.
pub fn is_small(board: &Board, effort: Effort) -> bool {
    let (cells, has_no_yoshi) = (board.width() * board.height(), board.holding(Cookie::Yoshi) == 0);
    match effort {
        _ if cells <= 9 => true,
        Effort::Quick => has_no_yoshi,
        Effort::Normal => has_no_yoshi && cells <= 16,
        Effort::Deep | Effort::Unlimited => false,
    }
}

/// The cache key of a search of any type.
#[derive(Clone)]
pub struct Key(Arc<dyn DynKey>);

impl Key {
    pub fn of(question: &(impl Any + Clone + Eq + Hash + Send + Sync)) -> Self {
        Self(Arc::new(question.clone()))
    }
}

trait DynKey: Any + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;

    fn hash_into(&self, hasher: &mut dyn Hasher);
}

impl<T: Any + Eq + Hash + Send + Sync> DynKey for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn hash_into(&self, mut hasher: &mut dyn Hasher) {
        self.hash(&mut hasher);
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        DynKey::equals(&*self.0, &*other.0)
    }
}

impl Eq for Key {}

impl Hash for Key {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        DynKey::hash_into(&*self.0, hasher);
    }
}
