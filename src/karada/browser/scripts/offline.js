// The site's service worker. It keeps one whole release, and a newer one takes over at the next opening.

/** The build writes these two before this file. */
const [RELEASE, FILES] = /** @type {[string, string[]]} */ (Reflect.get(self, "release"));
const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const FAMILY = `karada ${scope.registration.scope} `;
const CACHE = FAMILY + RELEASE;

async function keepRelease() {
  const cache = await caches.open(CACHE);
  // A part's name has its hash. Any other file may be an older one in the browser's own cache.
  await cache.addAll(FILES.map((file) => new Request(file, { cache: file.endsWith(".bin") ? "default" : "reload" })));
  await scope.skipWaiting();
}

async function dropOthers() {
  for (const name of await caches.keys()) if (name.startsWith(FAMILY) && name !== CACHE) await caches.delete(name);
  await scope.clients.claim();
}

/** @param {Request} request */
async function reply(request) {
  // Some hosts redirect index.html to the folder, so only the folder is kept.
  const address = request.url.replace(/\/index\.html(?=$|[?#])/, "/");
  return (await caches.match(address, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true })) ?? fetch(request);
}

scope.addEventListener("install", (event) => event.waitUntil(keepRelease()));
scope.addEventListener("activate", (event) => event.waitUntil(dropOthers()));
scope.addEventListener("fetch", (event) => event.request.method === "GET" && event.respondWith(reply(event.request)));
