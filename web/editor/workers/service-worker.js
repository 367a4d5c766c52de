// Serves one whole version of the editor from the cache, online or not. The next waits until it is let take over.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const VERSION = "{{version}}";
const FILES = "{{files}}".split(" ").map((name) => `${VERSION}/${name}`);
const PAGE = "index.html";
/** Other copies of the editor may share the origin. */
const OWN = `${worker.registration.scope} `;

async function install() {
  const cache = await caches.open(OWN + VERSION);
  for (const file of FILES) {
    if (!(await cache.match(file))) await cache.add(file);
  }
  const page = await (await fetch(PAGE, { cache: "reload" })).text();
  if (!page.includes(VERSION)) throw new Error("the host is between two versions");
  await cache.put(PAGE, new Response(page, { headers: { "Content-Type": "text/html" } }));
}

async function activate() {
  const names = await caches.keys();
  await Promise.all(
    names.filter((name) => name.startsWith(OWN) && name !== OWN + VERSION).map((name) => caches.delete(name)),
  );
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const isPage = ["", PAGE].some((name) => request.url.split(/[?#]/)[0] === worker.registration.scope + name);
  return (await caches.match(isPage ? PAGE : request, { cacheName: OWN + VERSION })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
worker.addEventListener("message", () => worker.skipWaiting());
