//! The one thread that decodes pictures' files. Many threads that want pictures so need no more memory than one, and
//! an allocator that keeps freed memory apart for each thread can use it again.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::LazyLock;
use std::sync::mpsc::channel;

use rayon::{ThreadPool, ThreadPoolBuilder};

const STACK_BYTES: usize = 8 << 20;

/// `None` where there are no threads, as in a browser.
static THREAD: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    cfg!(not(web)).then(|| ThreadPoolBuilder::new().num_threads(1).stack_size(STACK_BYTES).build().ok())?
});

/// Waits for the result.
pub(super) fn run<T: Send + 'static>(decode: impl FnOnce() -> T + Send + 'static) -> T {
    let Some(thread) = &*THREAD else { return decode() };
    // With `install`, a waiting worker would take up other work while it holds a lock.
    let (sender, receiver) = channel();
    thread.spawn(move || sender.send(catch_unwind(AssertUnwindSafe(decode))).expect("the caller waits"));
    receiver.recv().expect("even a panic is sent").unwrap_or_else(|panic| resume_unwind(panic))
}
