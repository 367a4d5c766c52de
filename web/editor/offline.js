// Working offline, and new versions. `workers/service-worker.js` is the other half.

export const VERSION = document.body.dataset.version ?? "";
const UPDATE_MILLISECONDS = 60 * 60 * 1000;

/** @type {Promise<unknown>[]} */
const keeping = [];
/** @type {ServiceWorkerRegistration | undefined} */
let registration;

/**
 * The service worker then has the file without a second download.
 * @param {string} name
 */
export async function fetchAndKeep(name) {
  const url = `${VERSION}/${name}`;
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${name} gave the status ${response.status}`);
  const copy = response.clone();
  const keep = async () => {
    const cache = await caches.open(`${new URL(".", location.href)} ${VERSION}`);
    await ((await cache.match(url)) ? copy.body?.cancel() : cache.put(url, copy));
  };
  // There is no cache over plain HTTP, or where storage is refused.
  keeping.push(keep().catch(() => {}));
  return response;
}

/** @param {Tell} tell */
export async function keepOffline(tell) {
  await Promise.all(keeping);
  try {
    registration = await navigator.serviceWorker.register("service-worker.js");
  } catch {
    // The editor still works, though only online.
    return;
  }
  const tellIfReady = () => registration?.waiting && navigator.serviceWorker.controller && tell({ hasUpdate: {} });
  const follow = () => registration?.installing?.addEventListener("statechange", tellIfReady);
  const check = () => registration?.update().catch(() => {});
  registration.addEventListener("updatefound", follow);
  follow();
  tellIfReady();
  check();
  setInterval(check, UPDATE_MILLISECONDS);
}

export function update() {
  // Another tab may have let it take over already.
  if (!registration?.waiting) return location.reload();
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  registration.waiting.postMessage("take over");
}
