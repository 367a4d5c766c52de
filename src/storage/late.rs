//! The built-in files that the editor in a browser fetches after its first frame: the manual and the web player.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

static FILES: Mutex<BTreeMap<String, &[u8]>> = Mutex::new(BTreeMap::new());

/// `path` is from the top of the checkout.
pub fn add_late_file(path: String, bytes: Vec<u8>) {
    FILES.lock().unwrap_or_else(PoisonError::into_inner).insert(path, bytes.leak());
}

pub fn late_file(path: &str) -> Option<&'static [u8]> {
    FILES.lock().unwrap_or_else(PoisonError::into_inner).get(path).copied()
}
