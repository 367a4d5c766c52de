//! Jobs in Web Workers: what `web/editor/pool.js` and `worker.js` provide, and what they call.

use std::pin::Pin;
use std::sync::mpsc::Sender;

use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::prelude::*;

use super::bindings::wake;
use crate::analysis::{Cancellation, Mailbox, Team};
use crate::editor::jobs::{self, Reply, WorkerPool};

#[wasm_bindgen]
extern "C" {
    type Pool;
    #[wasm_bindgen(method)]
    fn start(this: &Pool, task: Vec<u8>, is_parallel: bool, reply: JsValue) -> u32;
    #[wasm_bindgen(method)]
    fn cancel(this: &Pool, job: u32);

    /// A worker's part in one job.
    pub type Member;
    #[wasm_bindgen(method)]
    fn report(this: &Member, progress: Vec<u8>);
    #[wasm_bindgen(method)]
    fn send(this: &Member, message: Vec<u8>);
    /// Gives the messages that have come, or nothing if the job is over.
    #[wasm_bindgen(method)]
    fn receive(this: &Member, trials: usize) -> Promise;
    #[wasm_bindgen(method)]
    fn fail(this: &Member, cause: &str);
}

pub struct WebWorkers(Pool);

impl WebWorkers {
    pub fn new(pool: JsValue) -> Self {
        Self(pool.unchecked_into())
    }
}

impl WorkerPool for WebWorkers {
    fn start(&self, task: Vec<u8>, is_parallel: bool, replies: Sender<Reply>) -> u32 {
        let reply = Closure::<dyn FnMut(JsValue)>::new(move |reply| {
            let reply = serde_wasm_bindgen::from_value(reply)
                .unwrap_or_else(|error| Reply::Failed(error.to_string()));
            if replies.send(reply).is_ok() {
                wake();
            }
        });
        self.0.start(task, is_parallel, reply.into_js_value())
    }

    fn cancel(&self, job: u32) {
        self.0.cancel(job);
    }
}

impl Mailbox for Member {
    fn send(&self, message: Vec<u8>) {
        Self::send(self, message);
    }

    fn receive<'a>(&'a self, work: &'a Cancellation) -> Pin<Box<dyn Future<Output = Vec<Vec<u8>>> + 'a>> {
        Box::pin(async {
            let received = wasm_bindgen_futures::JsFuture::from(Self::receive(self, work.trials())).await;
            let Ok(messages) = received.and_then(JsCast::dyn_into::<Array>) else {
                work.cancel();
                return Vec::new();
            };
            messages.iter().map(|message| Uint8Array::new(&message).to_vec()).collect()
        })
    }
}

/// Does a task as the member at `place` in a team of `size`.
#[wasm_bindgen]
pub async fn serve(task: Vec<u8>, place: usize, size: usize, member: JsValue) {
    let [for_team, for_panic, member] = [0; 3].map(|_| member.clone().unchecked_into::<Member>());
    // The worker ends with a panic, so nothing else could tell its cause.
    std::panic::set_hook(Box::new(move |panic| for_panic.fail(panic.payload_as_str().unwrap_or_default())));
    let cancellation = Cancellation::in_team(Team::new(place, size, for_team));
    if let Err(error) = jobs::serve(&task, &cancellation, &|progress| member.report(progress)).await {
        member.fail(&error.to_string());
    }
}
