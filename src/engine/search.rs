//! The questions that take too long to answer on a thread that serves connections.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::Refusal;
use crate::solver::Control;

/// A slow question. Equal ones have equal answers, so an answer may be shared and kept.
pub trait Search: Clone + Eq + Hash + Send + Sync + 'static {
    type Answer: Any + Send + Sync;

    fn key(&self) -> Key {
        Key(Arc::new(self.clone()))
    }

    fn run(&self, control: &Control) -> Result<Self::Answer, Refusal>;

    /// Roughly the memory that an answer holds beyond its own size.
    fn heap_bytes(answer: &Self::Answer) -> usize;
}

/// Tells any search from any other, of whatever type.
#[derive(Clone)]
pub struct Key(Arc<dyn Comparable>);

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
