//! A cache that is bounded by bytes.

use std::hash::Hash;

use prometheus_client::metrics::gauge::Gauge;
use quick_cache::sync::{Cache, DefaultLifecycle};
use quick_cache::{DefaultHashBuilder, OptionsBuilder, Weighter};

/// The cache's own bookkeeping for an entry, and the allocator's.
const ENTRY_OVERHEAD: usize = 256;
const USUAL_ENTRY_BYTES: u64 = 4096;

#[derive(Clone)]
struct ByBytes;

impl<K, V> Weighter<K, (V, usize)> for ByBytes {
    fn weight(&self, _: &K, (_, bytes): &(V, usize)) -> u64 {
        (bytes + size_of::<(K, V)>() + ENTRY_OVERHEAD) as u64
    }
}

pub struct ByteCache<K, V> {
    /// `None` if the capacity is 0.
    cache: Option<Cache<K, (V, usize), ByBytes>>,
    held: Gauge,
}

impl<K: Eq + Hash, V: Clone> ByteCache<K, V> {
    /// An entry must fit in one of the `shards`. The gauge `held` shows the bytes in use.
    pub fn new(capacity: u64, shards: usize, held: Gauge) -> Self {
        let options = OptionsBuilder::new()
            .shards(shards)
            .weight_capacity(capacity)
            .estimated_items_capacity((capacity / USUAL_ENTRY_BYTES).clamp(1, 1 << 20) as usize)
            .build();
        let (hasher, lifecycle) = (DefaultHashBuilder::default(), DefaultLifecycle::default());
        let cache = options.ok().filter(|_| capacity > 0);
        Self { cache: cache.map(|it| Cache::with_options(it, ByBytes, hasher, lifecycle)), held }
    }

    pub fn is_enabled(&self) -> bool {
        self.cache.is_some()
    }

    pub fn get(&self, key: &K) -> Option<V> {
        self.cache.as_ref()?.get(key).map(|(value, _)| value)
    }

    /// Caches `value` if there is room. `bytes` is the heap memory that it and `key` hold.
    pub fn insert(&self, key: K, value: V, bytes: usize) {
        if let Some(cache) = &self.cache {
            cache.insert(key, (value, bytes));
            self.held.set(cache.weight() as i64);
        }
    }
}
