//! Spreads a batch of independent work over the cores: on threads, or over a team that shares no memory.
//!
//! A browser's workers are such a team. The analysis is deterministic, so each member runs the whole job and comes to the
//! same batches. It does its share of each, tells the others, and then does whatever it has not heard of. So nobody waits,
//! and a lost message only costs time. A worker hears nothing until it yields, which is why the analysis is `async`.

use std::collections::BTreeMap;
use std::pin::Pin;
use std::sync::{Mutex, PoisonError};

use pollster::FutureExt as _;
use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Cancellation, Trials};

/// One member's way to the others.
pub trait Mailbox: Send + Sync {
    fn send(&self, message: Vec<u8>);
    /// Yields, and gives what has come since the last call. It may cancel the work.
    fn receive<'a>(&'a self, work: &'a Cancellation) -> Pin<Box<dyn Future<Output = Vec<Vec<u8>>> + 'a>>;
}

/// A team, as one of its members sees it.
pub struct Team {
    /// This member's, from 0.
    place: usize,
    size: usize,
    mailbox: Box<dyn Mailbox>,
    batches: Mutex<Batches>,
}

#[derive(Default)]
struct Batches {
    begun: u64,
    /// The messages about each that this member has not finished.
    unread: BTreeMap<u64, Vec<Vec<u8>>>,
}

impl std::fmt::Debug for Team {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "member {} of {}", self.place, self.size)
    }
}

impl Team {
    #[cfg(any(web, test))]
    pub fn new(place: usize, size: usize, mailbox: impl Mailbox + 'static) -> Self {
        Self { place, size, mailbox: Box::new(mailbox), batches: Mutex::default() }
    }

    fn batches(&self) -> std::sync::MutexGuard<'_, Batches> {
        self.batches.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn begin_batch(&self) -> u64 {
        let mut batches = self.batches();
        batches.begun += 1;
        batches.begun
    }

    /// Each message begins with the number of its batch.
    async fn messages_about(&self, batch: u64, cancellation: &Cancellation) -> Vec<Vec<u8>> {
        let arrived = self.mailbox.receive(cancellation).await;
        let unread = &mut self.batches().unread;
        for (number, body) in arrived.iter().filter_map(|message| message.split_first_chunk()) {
            let number = u64::from_le_bytes(*number);
            if number >= batch {
                unread.entry(number).or_default().push(body.into());
            }
        }
        unread.remove(&batch).unwrap_or_default()
    }

    async fn share<T, R: Serialize + DeserializeOwned>(
        &self,
        items: &[T],
        trials: Option<&Trials>,
        cancellation: &Cancellation,
        work: impl Fn(&T) -> R,
    ) -> Vec<R> {
        let batch = self.begin_batch();
        let mut results: Vec<Option<R>> = items.iter().map(|_| None).collect();
        let (own, others): (Vec<_>, Vec<_>) =
            (0..items.len()).partition(|index| index % self.size == self.place);
        // The others begin theirs from the front.
        for next in own.into_iter().chain(others.into_iter().rev()) {
            if results[next].is_none() && !cancellation.is_cancelled() {
                for message in self.messages_about(batch, cancellation).await {
                    let Ok((index, result, news)) = rmp_serde::from_slice::<(usize, R, _)>(&message) else {
                        continue;
                    };
                    results[index] = Some(result);
                    trials.inspect(|trials| trials.learn(news, cancellation));
                }
            }
            if results[next].is_none() {
                let (result, news) = Trials::with_news(trials, || work(&items[next]));
                let mut message = batch.to_le_bytes().to_vec();
                if !cancellation.is_cancelled()
                    && rmp_serde::encode::write(&mut message, &(next, &result, news)).is_ok()
                {
                    self.mailbox.send(message);
                }
                results[next] = Some(result);
            }
        }
        results.into_iter().flatten().collect()
    }
}

/// The result of `work` for each of `items`. What it adds to `trials` saves the whole team time.
pub async fn in_parallel<T: Sync, R: Send + Serialize + DeserializeOwned>(
    items: &[T],
    trials: Option<&Trials>,
    cancellation: &Cancellation,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    if let Some(team) = cancellation.team() {
        return team.share(items, trials, cancellation, work).await;
    }
    // Other work gets the threads only between two parallel runs, so those are kept short.
    let runs = items.chunks(batch_size(cancellation));
    runs.flat_map(|run| run.par_iter().with_max_len(1).map(&work).collect::<Vec<_>>()).collect()
}

/// For work that has batches of its own. Threads take several items at once, and a team takes them in turn.
pub async fn overlapped<T: Sync, R: Send>(
    items: &[T],
    cancellation: &Cancellation,
    work: impl AsyncFn(&T) -> R + Sync,
) -> Vec<R> {
    if cancellation.team().is_none() {
        return items.par_iter().map(|item| work(item).block_on()).collect();
    }
    let mut results = Vec::new();
    for item in items {
        results.push(work(item).await);
    }
    results
}

/// Enough items to keep every core busy.
pub fn batch_size(cancellation: &Cancellation) -> usize {
    16 * cancellation.team().map_or_else(rayon::current_num_threads, |team| team.size)
}

/// Members that take turns on one thread, each until it next yields.
#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::task::{Context, Poll, Waker};

    use super::*;
    use crate::analysis::{Population, Rating, Solver};
    use crate::testing::{HUT, PLACING, game};

    struct Shared {
        place: usize,
        inboxes: Arc<Mutex<Vec<Vec<Vec<u8>>>>>,
        is_lossy: bool,
    }

    impl Mailbox for Shared {
        fn send(&self, message: Vec<u8>) {
            for (place, inbox) in self.inboxes.lock().unwrap().iter_mut().enumerate() {
                if place != self.place && !(self.is_lossy && (message.len() + place).is_multiple_of(2)) {
                    inbox.push(message.clone());
                }
            }
        }

        fn receive<'a>(&'a self, _: &'a Cancellation) -> Pin<Box<dyn Future<Output = Vec<Vec<u8>>> + 'a>> {
            let mut has_yielded = false;
            Box::pin(std::future::poll_fn(move |_| match std::mem::replace(&mut has_yielded, true) {
                true => Poll::Ready(std::mem::take(&mut self.inboxes.lock().unwrap()[self.place])),
                false => Poll::Pending,
            }))
        }
    }

    fn by_three<R>(is_lossy: bool, work: impl AsyncFn(&Cancellation) -> R) -> Vec<R> {
        let inboxes = Arc::new(Mutex::new(vec![Vec::new(); 3]));
        let member = |place| Team::new(place, 3, Shared { place, inboxes: inboxes.clone(), is_lossy });
        let members: Vec<_> = (0..3).map(|place| Cancellation::in_team(member(place))).collect();
        let mut running: Vec<_> = members.iter().map(|member| Box::pin(work(member))).collect();
        let mut results = Vec::new();
        while !running.is_empty() {
            running.retain_mut(|work| {
                let polled = work.as_mut().poll(&mut Context::from_waker(Waker::noop()));
                polled.map(|result| results.push(result)).is_pending()
            });
        }
        results
    }

    #[test]
    fn each_member_of_a_team_gets_the_answer_that_threads_do_even_if_messages_are_lost() {
        for (text, is_lossy) in [(HUT, false), (PLACING, true)] {
            let answers = async |cancellation: &Cancellation| {
                let trials = Trials::new(&game(text));
                let rating = Rating::with_retries(&trials, Population::of(12), cancellation, |_| {}).await;
                (rating, Solver::new(&trials, 150, cancellation).solve(&[], |_| {}).await)
            };
            assert_eq!(by_three(is_lossy, answers), vec![answers(&Cancellation::default()).block_on(); 3]);
        }
    }

    #[test]
    fn a_team_splits_the_work() {
        let done = std::sync::atomic::AtomicUsize::new(0);
        let items: Vec<usize> = (0..30).collect();
        let results = by_three(false, async |cancellation| {
            let work = |item: &usize| {
                done.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
                item * 2
            };
            in_parallel(&items, None, cancellation, work).await
        });
        assert_eq!((done.into_inner(), &results[2][29]), (30, &58));
    }
}
