//! The pixels of the pictures that were painted last. All projects share it, so that memory does not grow with the
//! number of pictures or of projects.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Content;

/// Beside the largest picture, which may be larger than this by itself.
const BUDGET_BYTES: usize = 112 << 20;

static CACHE: Mutex<Cache> = Mutex::new(Cache::new());
static NEXT_KEY: AtomicU64 = AtomicU64::new(0);

struct Entry {
    content: Arc<Content>,
    last_use: u64,
}

struct Cache {
    entries: BTreeMap<u64, Entry>,
    bytes: usize,
    uses: u64,
}

impl Cache {
    const fn new() -> Self {
        Self { entries: BTreeMap::new(), bytes: 0, uses: 0 }
    }

    fn get(&mut self, key: u64) -> Option<Arc<Content>> {
        let entry = self.entries.get_mut(&key)?;
        self.uses += 1;
        entry.last_use = self.uses;
        Some(entry.content.clone())
    }

    fn insert(&mut self, key: u64, content: Arc<Content>, budget: usize) {
        self.remove(key);
        self.uses += 1;
        self.bytes += content.bytes;
        self.entries.insert(key, Entry { content, last_use: self.uses });
        while self.bytes > budget
            && let Some(largest) = self.entries.values().map(|entry| entry.content.bytes).max()
            && self.bytes - largest > budget
            && let Some((&oldest, _)) = self.entries.iter().min_by_key(|(_, entry)| entry.last_use)
        {
            self.remove(oldest);
        }
    }

    fn remove(&mut self, key: u64) {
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
        Self(NEXT_KEY.fetch_add(1, Ordering::Relaxed))
    }

    pub fn get(&self) -> Option<Arc<Content>> {
        cache().get(self.0)
    }

    pub fn set(&self, content: Arc<Content>) {
        cache().insert(self.0, content, BUDGET_BYTES);
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        cache().remove(self.0);
    }
}

#[cfg(test)]
mod tests {
    use resvg::tiny_skia::Pixmap;

    use super::*;

    #[test]
    fn the_picture_that_was_used_longest_ago_goes_first_and_one_vast_picture_fits() {
        let content = |side| Arc::new(Content::of_pixmap(Pixmap::new(side, side).unwrap()));
        let (mut cache, budget) = (Cache::new(), 2 * content(10).bytes);
        for key in 0..50 {
            cache.insert(key, content(10), budget);
            assert!(cache.get(0).is_some());
        }
        assert_eq!(cache.entries.keys().copied().collect::<Vec<_>>(), [0, 48, 49]);
        cache.insert(50, content(100), budget);
        cache.insert(51, content(10), budget);
        assert_eq!(cache.entries.keys().copied().collect::<Vec<_>>(), [0, 50, 51]);
    }
}
