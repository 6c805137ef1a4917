// Runs the book's Python, away from the page. `static/python.js` starts it and talks to it.

// Past this, Python gets a MemoryError. Without a limit, a phone would close the tab.
const MOST_BYTES = 2 ** 29;
const grow = WebAssembly.Memory.prototype.grow;
WebAssembly.Memory.prototype.grow = function (pages) {
  if (this.buffer.byteLength + pages * 2 ** 16 > MOST_BYTES) throw new RangeError("Out of memory");
  return grow.call(this, pages);
};

// A file never changes under its address, so later pages use this copy, whatever the
// host says about caching. Where a browser won't keep one, each page fetches its own.
async function shelfFor(runtime, book) {
  const shelf = await caches.open(new URL("..", runtime).href);
  const isCurrent = ({ url }) => url === book || url.startsWith(runtime);
  for (const old of await shelf.keys()) if (!isCurrent(old)) shelf.delete(old);
  return shelf;
}

async function start({ runtime, book, bytes }) {
  const plainFetch = fetch;
  const shelf = await shelfFor(runtime, book).catch(() => {});
  let arrived = 0;
  async function download(address) {
    const kept = await shelf?.match(address);
    const response = kept ?? (await plainFetch(address));
    if (!response.ok) throw new Error(`${address} gave ${response.status}`);
    if (!kept) shelf?.put(address, response.clone()).catch(() => {});
    const counter = new TransformStream({
      transform(chunk, stream) {
        postMessage({ progress: (arrived += chunk.length) / bytes });
        stream.enqueue(chunk);
      },
    });
    return response.body.pipeThrough(counter);
  }
  const unpack = async (address) =>
    new Response((await download(address)).pipeThrough(new DecompressionStream("gzip")));

  // Pyodide asks for its own files by address, so answer with ones already under way.
  const underWay = {
    [`${runtime}pyodide.asm.wasm`]: download(`${runtime}pyodide.asm.wasm`).then(
      (body) => new Response(body, { headers: { "Content-Type": "application/wasm" } }),
    ),
    [`${runtime}python_stdlib.zip`]: unpack(`${runtime}stdlib.bin`),
  };
  const libraries = unpack(`${runtime}libraries.bin`).then((file) => file.arrayBuffer());
  const sources = unpack(book).then((file) => file.json());
  self.fetch = (address, options) => underWay[address] ?? plainFetch(address, options);
  const loading = Promise.all([import(`${runtime}pyodide.mjs`), import(`${runtime}pyodide.asm.mjs`)]).then(
    ([{ loadPyodide }, asm]) => loadPyodide({ indexURL: runtime, createPyodideModule: asm.default }),
  );
  const [python, zip, files] = await Promise.all([loading, libraries, sources, ...Object.values(underWay)]);

  python.setStdin({ error: true });
  python.FS.writeFile("/lib/libraries.zip", new Uint8Array(zip), { canOwn: true });
  for (const [name, text] of Object.entries(files)) {
    python.FS.mkdirTree(python.PATH.dirname(`${python.FS.cwd()}/${name}`));
    python.FS.writeFile(name, text);
  }
  const bridge = python.pyimport("bridge");
  bridge.start();
  return bridge.call;
}

let call;
onmessage = async ({ data }) => {
  try {
    if (data.start) call = await start(data.start);
    postMessage({ result: data.start ? null : JSON.parse(call(data.address, JSON.stringify(data.values))) });
  } catch (error) {
    // A copy may be what failed, such as a login page that was sent in a file's place.
    if (data.start) await self.caches?.delete(new URL("..", data.start.runtime).href).catch(() => {});
    postMessage({ error: String(error) });
  }
};
