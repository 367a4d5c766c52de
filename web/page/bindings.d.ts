/** What the page gives the player. `src/player/browser.rs` has the other side of both of these. */
interface Host {
  load(name: string): string | null;
  store(name: string, text: string): void;
  download(name: string, text: string, contents: string): void;
  randomId(): string;
}

interface Bindings {
  (options: { module_or_path: ArrayBuffer | Uint8Array }): Promise<unknown>;
  play(canvas: HTMLCanvasElement, archive: Uint8Array, host: Host): Promise<void>;
  stop(): void;
  mix(rate: number, count: number): Float32Array;
  versions(): string;
  simulate(archive: Uint8Array, key: string, replay?: string, shots?: string[]): string;
}

declare const wasm_bindgen: Bindings;
