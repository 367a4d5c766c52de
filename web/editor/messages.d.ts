// What the editor, its page and its workers tell each other. src/editor/browser/messages.rs has the same types.

type Entries = [path: string, content: { file: Uint8Array } | "folder" | "nothing"][];
type Summary = { id: string; folder: string; title: string; levels: number; bytes: number };
type Listed = { summary: Summary; edited: string; isOurs: boolean };
type StoreFailure = "refused" | "full" | "taken";
type Risk = "mayBeCleared" | "nearlyFull";

type ToPage =
  | { load: { id: string; claims: boolean } }
  | { store: { summary: Summary; isNew: boolean; entries: Entries } }
  | { storeSettings: { entries: Entries } }
  | { delete: { id: string } }
  | { resume: { id?: string } }
  | { download: { name: string; bytes: Uint8Array<ArrayBuffer> } }
  | { pick: { extensions: string[] } }
  | { copy: { text: string } }
  | { paste: object }
  | { title: { text: string } }
  | { update: object };

type FromPage =
  | { listed: Listed[] }
  | { loaded: { id: string; entries: Entries } }
  | { stored: { id: string; failure?: StoreFailure } }
  | { deleted: string }
  | { atRisk: Risk }
  | { dropped: Entries }
  | { pasted: string }
  | { failed: string }
  | { hasUpdate: object };
type Tell = (event: FromPage) => void;

type Reply = { progress: Uint8Array } | { trials: number } | "done" | { failed: string };
type FromWorker = { progress: Uint8Array; number: number } | { trials: number } | "done" | { failed: string };
type Assignment = { task: Uint8Array; place: number; size: number; channel: string };
type ToWorker = { module: WebAssembly.Module } | Assignment | "cancel";

/** A worker's part in one job. */
type Member = {
  report(progress: Uint8Array): void;
  send(message: Uint8Array): void;
  receive(trials: number): Promise<Uint8Array[] | undefined>;
  fail(cause: string): void;
};

/** What `web/build-editor` makes of the Rust code. */
declare const wasm_bindgen: {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  edit(canvas: unknown, visit: object, obey: (order: ToPage) => void, pool: object): Promise<void>;
  tell: Tell;
  canLeave(): boolean;
  downloadProject(): void;
  isEditing(): boolean;
  addLateFile(path: string, bytes: Uint8Array): void;
  mix(rate: number, count: number): Float32Array;
  serve(task: Uint8Array, place: number, size: number, member: Member): Promise<void>;
};
