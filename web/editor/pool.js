// The workers that the analysis runs in. `workers/worker.js` is the other end, and src/analysis/parallel.rs says how a team works.

const CORES = Math.max(1, navigator.hardwareConcurrency || 2);
/** Enough for a level's solver, players and map at once. Further teams wait. */
const MAX_IN_TEAMS = 3 * CORES;
/** A job for one worker never yields, so a drag must not start more than it can finish. */
const MAX_ALONE = 2;
/** A worker that has not left a cancelled job by then is ended. */
const GRACE_MILLISECONDS = 1000;
/** Workers give their memory back once there has been no work for so long. */
const IDLE_MILLISECONDS = 60_000;

/**
 * @typedef {object} Job
 * @property {Uint8Array} task
 * @property {boolean} isParallel
 * @property {(reply: Reply) => void} reply
 * @property {number} reports How many have been passed on. Every member makes the same ones.
 * @property {boolean} isOver
 */

export class Pool {
  #name = `topple ${Math.random()}`;
  #started = 0;
  /** @type {Map<number, Job>} */
  #jobs = new Map();
  /** @type {Map<number, Job>} */
  #waiting = new Map();
  /** @type {Worker[]} */
  #idle = [];
  /** @type {Map<Worker, Job>} */
  #busy = new Map();
  /** @type {number | undefined} */
  #idleTimer;
  #module;
  #script;

  /**
   * @param {WebAssembly.Module} module
   * @param {string} script
   */
  constructor(module, script) {
    this.#module = module;
    this.#script = script;
  }

  /**
   * @param {Uint8Array} task
   * @param {boolean} isParallel
   * @param {(reply: Reply) => void} reply
   */
  start(task, isParallel, reply) {
    const [number, job] = [++this.#started, { task, isParallel, reply, reports: 0, isOver: false }];
    this.#jobs.set(number, job);
    this.#waiting.set(number, job);
    this.#dispatch();
    return number;
  }

  /**
   * The editor also calls this when it lets go of a job that has ended.
   * @param {number} number
   */
  cancel(number) {
    const job = this.#jobs.get(number);
    this.#jobs.delete(number);
    this.#waiting.delete(number);
    if (job) this.#end(job);
  }

  #dispatch() {
    clearTimeout(this.#idleTimer);
    this.#idleTimer = setTimeout(() => {
      for (const worker of this.#idle.splice(0)) worker.terminate();
    }, IDLE_MILLISECONDS);
    for (const [number, job] of this.#waiting) {
      const [size, most] = job.isParallel ? [CORES, MAX_IN_TEAMS] : [1, MAX_ALONE];
      if ([...this.#busy.values()].filter((other) => other.isParallel === job.isParallel).length + size > most)
        continue;
      this.#waiting.delete(number);
      for (let place = 0; place < size; place++) {
        const worker = this.#idle.pop() ?? this.#spawn();
        this.#busy.set(worker, job);
        worker.postMessage({ task: job.task, place, size, channel: `${this.#name} ${number}` });
      }
    }
  }

  #spawn() {
    const worker = new Worker(this.#script);
    worker.postMessage({ module: this.#module });
    worker.onmessage = ({ data }) => this.#hear(worker, data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.#hear(worker, { failed: event.message ?? "the browser would not start a worker" });
    };
    return worker;
  }

  /**
   * @param {Worker} worker
   * @param {FromWorker} message
   */
  #hear(worker, message) {
    const job = this.#busy.get(worker);
    if (!job) return;
    if (message === "done" || "failed" in message) {
      this.#busy.delete(worker);
      if (message === "done") this.#idle.push(worker);
      else worker.terminate();
      // The first member to finish has made every report.
      if (!job.isOver) job.reply(message);
      this.#end(job);
      this.#dispatch();
    } else if (!job.isOver && "trials" in message) {
      job.reply(message);
    } else if (!job.isOver && "progress" in message && message.number === job.reports) {
      job.reports++;
      job.reply({ progress: message.progress });
    }
  }

  /** @param {Job} job */
  #end(job) {
    if (job.isOver) return;
    job.isOver = true;
    const members = () => [...this.#busy].filter(([, own]) => own === job).map(([worker]) => worker);
    for (const worker of members()) worker.postMessage("cancel");
    setTimeout(() => {
      for (const worker of members()) this.#hear(worker, { failed: "it did not stop" });
    }, GRACE_MILLISECONDS);
  }
}
