// One worker of the analysis. The build puts the editor's bindings before this.

const COUNT_MILLISECONDS = 200;

/** @type {Promise<unknown>} */
let loaded;
let isCancelled = false;

/** @param {FromWorker} message */
const answer = (message) => postMessage(message);

/** Lets messages in. A timer would take 4 ms. */
const yielded = (() => {
  const { port1, port2 } = new MessageChannel();
  return () =>
    new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(undefined);
    });
})();

/** @param {Assignment} assignment */
async function serve({ task, place, size, channel }) {
  const team = new BroadcastChannel(channel);
  /** @type {Uint8Array[]} */
  const inbox = [];
  team.onmessage = ({ data }) => inbox.push(data);
  let [reports, countedAt] = [0, performance.now()];
  await loaded;
  await wasm_bindgen.serve(task, place, size, {
    report: (progress) => answer({ progress, number: reports++ }),
    send: (message) => size > 1 && team.postMessage(message),
    async receive(trials) {
      if (performance.now() > countedAt + COUNT_MILLISECONDS) {
        answer({ trials });
        countedAt = performance.now();
      }
      // One turn may let in only one of several.
      for (let known = -1; inbox.length > known; await yielded()) known = inbox.length;
      return isCancelled ? undefined : inbox.splice(0);
    },
    fail: (failed) => answer({ failed }),
  });
  team.close();
  answer("done");
}

/** @param {MessageEvent<ToWorker>} event */
self.onmessage = ({ data }) => {
  isCancelled = data === "cancel";
  if (data === "cancel") return;
  if ("module" in data) loaded = wasm_bindgen({ module_or_path: data.module });
  else serve(data).catch((error) => answer({ failed: `${error}` }));
};
