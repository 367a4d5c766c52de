//! The pixels of the pictures that were painted last. All projects share it, so that memory does not grow with the
//! number of pictures or of projects.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Content;

/// Beside the largest picture, which may be larger than this by itself.
const BUDGET_BYTES: usize = 112 << 20;

static CACHE: Mutex<Cache> = Mutex::new(Cache::new());
static NEXT_SLOT: AtomicU64 = AtomicU64::new(0);

/// A picture's slot, and how many times it is halved.
type Key = (u64, u32);

struct Entry {
    content: Arc<Content>,
    last_use: u64,
}

struct Cache {
    entries: BTreeMap<Key, Entry>,
    bytes: usize,
    uses: u64,
}

impl Cache {
    const fn new() -> Self {
        Self { entries: BTreeMap::new(), bytes: 0, uses: 0 }
    }

    fn get(&mut self, key: Key) -> Option<Arc<Content>> {
        let entry = self.entries.get_mut(&key)?;
        self.uses += 1;
        entry.last_use = self.uses;
        Some(entry.content.clone())
    }

    fn insert(&mut self, key: Key, content: Arc<Content>, budget: usize) {
        self.remove(key);
        self.uses += 1;
        self.bytes += content.bytes;
        self.entries.insert(key, Entry { content, last_use: self.uses });
        while self.bytes > budget
            && let Some(largest) = self.entries.values().map(|entry| entry.content.bytes).max()
            && self.bytes - largest > budget
            && let Some((&costliest, _)) = self.entries.iter().max_by_key(|(_, entry)| self.idle_cost(entry))
        {
            self.remove(costliest);
        }
    }

    /// Large pixels go long before the small halvings, which would take just as long to get back.
    fn idle_cost(&self, entry: &Entry) -> u64 {
        (self.uses - entry.last_use).saturating_mul(entry.content.bytes as u64)
    }

    fn remove(&mut self, key: Key) {
        if let Some(entry) = self.entries.remove(&key) {
            self.bytes -= entry.content.bytes;
        }
    }
}

fn cache() -> MutexGuard<'static, Cache> {
    CACHE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One picture's place in the cache, which is freed when this is dropped.
pub(super) struct Slot(u64);

impl Slot {
    pub fn new() -> Self {
        Self(NEXT_SLOT.fetch_add(1, Ordering::Relaxed))
    }

    pub fn get(&self, halvings: u32) -> Option<Arc<Content>> {
        cache().get((self.0, halvings))
    }

    pub fn set(&self, halvings: u32, content: Arc<Content>) {
        cache().insert((self.0, halvings), content, BUDGET_BYTES);
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let mut cache = cache();
        while let Some((&key, _)) = cache.entries.range((self.0, 0)..(self.0 + 1, 0)).next() {
            cache.remove(key);
        }
    }
}

#[cfg(test)]
mod tests {
    use resvg::tiny_skia::Pixmap;

    use super::*;

    fn content(side: u32) -> Arc<Content> {
        Arc::new(Content::of_pixmap(Pixmap::new(side, side).unwrap()))
    }

    #[test]
    fn the_picture_that_was_used_longest_ago_goes_first_and_one_vast_picture_fits() {
        let (mut cache, budget) = (Cache::new(), 2 * content(10).bytes);
        let slots = |cache: &Cache| cache.entries.keys().map(|key| key.0).collect::<Vec<_>>();
        for slot in 0..50 {
            cache.insert((slot, 0), content(10), budget);
            assert!(cache.get((0, 0)).is_some());
        }
        assert_eq!(slots(&cache), [0, 48, 49]);
        cache.insert((50, 0), content(100), budget);
        assert_eq!(slots(&cache), [0, 49, 50]);
    }

    #[test]
    fn small_halvings_outlast_full_size_pixels() {
        let (mut cache, budget) = (Cache::new(), 2 * content(256).bytes);
        for slot in 0..50 {
            for halvings in 0..5 {
                cache.insert((slot, halvings), content(256 >> halvings), budget);
                assert!(cache.bytes <= budget + content(256).bytes);
            }
        }
        assert!((0..50).all(|slot| cache.get((slot, 4)).is_some()));
    }
}
