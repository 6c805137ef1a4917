// Runs the book's Python, away from the page. `static/python.js` starts it and talks to it.

// Past this, Python gets a MemoryError. Without a limit, a phone would close the tab.
const MOST_BYTES = 2 ** 29;
const grow = WebAssembly.Memory.prototype.grow;
WebAssembly.Memory.prototype.grow = function (pages) {
  if (this.buffer.byteLength + pages * 2 ** 16 > MOST_BYTES) throw new RangeError("Out of memory");
  return grow.call(this, pages);
};

async function start({ runtime, book, bytes }) {
  let arrived = 0;
  async function download(address) {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`${address} gave ${response.status}`);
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
  const plainFetch = fetch;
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
    postMessage({ error: String(error) });
  }
};
