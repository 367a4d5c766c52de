// The projects in IndexedDB. docs/project-files.md describes the format.

const FORMAT = 1;
/** The editor's settings lie among the files, as if they were a project's. */
const SETTINGS = "settings";
const NEARLY_FULL = 0.8;
/** Firefox asks the user, who may never answer. */
const PERSIST_MILLISECONDS = 3000;

/** @typedef {Summary & { edited: number, owner: string }} ProjectRecord */

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Every key of a file is `[project, path]`, and an array sorts after any text.
 * @param {string} id
 */
const filesOf = (id) => IDBKeyRange.bound([id], [id, []]);

/**
 * @param {IDBObjectStore} files
 * @param {string} id
 * @returns {Promise<Entries>}
 */
async function read(files, id) {
  const [keys, values] = await Promise.all([
    resultOf(files.getAllKeys(filesOf(id))),
    resultOf(files.getAll(filesOf(id))),
  ]);
  return keys.map((key, index) => [
    /** @type {string[]} */ (key)[1],
    values[index] ? { file: values[index] } : "folder",
  ]);
}

/**
 * @param {IDBObjectStore} files
 * @param {string} id
 * @param {Entries} entries
 */
function write(files, id, entries) {
  for (const [path, content] of entries) {
    if (content === "nothing") files.delete([id, path]);
    else files.put(content === "folder" ? null : content.file, [id, path]);
  }
}

/** @param {unknown} error */
const isFull = (error) => error instanceof DOMException && error.name === "QuotaExceededError";

export class Store {
  /** Only the tab that last opened a project may write to it. */
  #tab = crypto.getRandomValues(new BigUint64Array(1))[0].toString(16);
  #otherTabs = new BroadcastChannel("topple projects");
  /** @type {Promise<IDBDatabase> | undefined} */
  #database;
  /** @type {Set<Risk>} */
  #checked = new Set();
  #tell;

  /** @param {Tell} tell */
  constructor(tell) {
    this.#tell = tell;
    this.#otherTabs.onmessage = ({ data: deleted }) => {
      if (deleted) tell({ deleted });
      this.#tellOfProjects();
    };
    // A tab that was asleep has missed their messages.
    document.addEventListener("visibilitychange", () => document.hidden || this.#tellOfProjects());
  }

  async #open() {
    const request = indexedDB.open("topple", FORMAT);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("projects", { keyPath: "id" });
      request.result.createObjectStore("files");
    };
    const database = await resultOf(request);
    database.onclose = database.onversionchange = () => {
      database.close();
      this.#database = undefined;
    };
    return database;
  }

  /**
   * All of `work` is done, or none.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(projects: IDBObjectStore, files: IDBObjectStore) => Promise<T> | T} work
   */
  async #transact(mode, work) {
    this.#database ??= this.#open();
    const database = await this.#database.catch((error) => {
      this.#database = undefined;
      throw error;
    });
    const transaction = database.transaction(["projects", "files"], mode, { durability: "strict" });
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const worked = (async () => work(transaction.objectStore("projects"), transaction.objectStore("files")))();
    const [result] = await Promise.all([worked, ended]).catch((error) => {
      if (!transaction.error) transaction.abort();
      throw error;
    });
    return result;
  }

  /** @returns {Promise<Listed[]>} */
  async #list() {
    /** @type {ProjectRecord[]} */
    const records = await this.#transact("readonly", (projects) => resultOf(projects.getAll()));
    const format = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
    records.sort((a, b) => b.edited - a.edited);
    return records.map(({ edited, owner, ...summary }) => ({
      summary,
      edited: format.format(edited),
      isOurs: owner === this.#tab,
    }));
  }

  #tellOfProjects() {
    // The next write reports a storage that fails.
    this.#list().then(
      (listed) => this.#tell({ listed }),
      () => {},
    );
  }

  /** @param {string} [deleted] */
  #changed(deleted) {
    this.#otherTabs.postMessage(deleted);
    this.#tellOfProjects();
  }

  /** Where storage is refused, there is nothing. */
  async visit() {
    try {
      return {
        projects: await this.#list(),
        settings: await this.#transact("readonly", (_, files) => read(files, SETTINGS)),
      };
    } catch (error) {
      if (error instanceof DOMException && error.name === "VersionError") {
        this.#tell({
          failed:
            "Your projects were stored by a newer Topple, and are unharmed. Load the page again while you are online.",
        });
      }
      return { projects: [], settings: [] };
    }
  }

  /** @param {{ id: string, claims: boolean }} order */
  async load({ id, claims }) {
    const loaded = this.#transact(claims ? "readwrite" : "readonly", async (projects, files) => {
      const record = await resultOf(projects.get(id));
      if (!record) throw new Error("it is gone");
      if (claims) projects.put({ ...record, owner: this.#tab });
      return read(files, id);
    });
    await loaded.then(
      (entries) => this.#tell({ loaded: { id, entries } }),
      (error) => {
        const full = "This browser's storage is too full to open that project. Download it, or delete another.";
        this.#tell({ failed: isFull(error) ? full : `The browser cannot read that project (${error}).` });
      },
    );
    this.#changed();
  }

  /** @param {{ summary: Summary, isNew: boolean, entries: Entries }} order */
  async store({ summary, isNew, entries }) {
    const { id } = summary;
    /** @type {Promise<StoreFailure | undefined>} */
    const stored = this.#transact("readwrite", async (projects, files) => {
      if (!isNew && (await resultOf(projects.get(id)))?.owner !== this.#tab) return "taken";
      projects.put({ ...summary, edited: Date.now(), owner: this.#tab });
      write(files, id, entries);
    });
    const failure = await stored.catch((error) => (isFull(error) ? "full" : "refused"));
    this.#tell({ stored: { id, failure } });
    if (failure) return;
    this.#changed();
    // Over plain HTTP nothing can be asked.
    this.#check("nearlyFull", async () => {
      const { usage = 0, quota = Number.POSITIVE_INFINITY } = (await navigator.storage?.estimate()) ?? {};
      return usage > NEARLY_FULL * quota;
    });
    if (!isNew) this.#check("mayBeCleared", async () => !(await this.#persist()));
  }

  /** @type {Promise<unknown> | undefined} */
  #persisting;

  #persist() {
    const unanswered = () => new Promise((resolve) => setTimeout(resolve, PERSIST_MILLISECONDS));
    this.#persisting ??= Promise.race([navigator.storage?.persist(), unanswered()]);
    return this.#persisting;
  }

  /**
   * Tells of each risk once.
   * @param {Risk} risk
   * @param {() => Promise<boolean>} isThere
   */
  async #check(risk, isThere) {
    if (!this.#checked.has(risk) && (await isThere().catch(() => false)) && !this.#checked.has(risk)) {
      this.#checked.add(risk);
      this.#tell({ atRisk: risk });
    }
  }

  /** @param {Entries} entries */
  storeSettings(entries) {
    // They are only conveniences, and the project's next write reports a storage that fails.
    this.#transact("readwrite", (_, files) => write(files, SETTINGS, entries)).catch(() => {});
  }

  /** @param {string} id */
  async delete(id) {
    const deleted = this.#transact("readwrite", (projects, files) => {
      projects.delete(id);
      files.delete(filesOf(id));
    });
    await deleted.then(
      () => this.#changed(id),
      (error) => this.#tell({ failed: `The browser could not delete the project (${error}).` }),
    );
  }
}
