//! The worker's end of a job. `remote.rs` is the other end.

use std::any::type_name;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::remote::Progress;
use super::task::Task;
use super::{checking, maps, replaying, sweep, tuning, variations, verdicts};
use crate::analysis::Cancellation;
use crate::storage::{Entries, Mirror};

/// Runs a packed task, and gives `send` each packed [`Progress`].
pub async fn serve(
    mut packed: &[u8],
    cancellation: &Cancellation,
    send: &(dyn Fn(Vec<u8>) + Sync),
) -> anyhow::Result<()> {
    let (name, files): (String, Entries) = rmp_serde::from_read(&mut packed)?;
    let mirror = Mirror::default();
    mirror.storage.put_entries(Path::new(""), files)?;
    mirror.take_changed();
    macro_rules! run_one_of {
        ($($task:ty),*) => {$(
            if name == type_name::<$task>() {
                return run::<$task>(rmp_serde::from_slice(packed)?, &mirror, cancellation, send).await;
            }
        )*};
    }
    run_one_of!(
        verdicts::Reviewing,
        verdicts::Solving,
        verdicts::Rate,
        maps::Mapping,
        sweep::Sweep,
        tuning::Tuning,
        variations::Varying,
        checking::Checking,
        replaying::Replaying,
        replaying::Fitting,
        replaying::TryingAgain
    );
    anyhow::bail!("there is no task called {name}")
}

async fn run<K: Task>(
    mut task: K,
    mirror: &Mirror,
    cancellation: &Cancellation,
    send: &(dyn Fn(Vec<u8>) + Sync),
) -> anyhow::Result<()> {
    let failure = Mutex::new(Ok(()));
    let progress = |update| {
        let written = mirror.storage.entries_at(mirror.take_changed());
        match rmp_serde::to_vec(&Progress::<K::Update> { update, written }) {
            _ if cancellation.is_cancelled() => {}
            Ok(bytes) => send(bytes),
            Err(error) => *failure.lock().unwrap_or_else(PoisonError::into_inner) = Err(error),
        }
    };
    task.unpack(&mirror.storage);
    task.run(cancellation, &|update| progress(Some(update))).await;
    progress(None);
    Ok(failure.into_inner().unwrap_or_else(PoisonError::into_inner)?)
}
