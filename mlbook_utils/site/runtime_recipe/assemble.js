// Runs under Deno, in a copy of this folder that has its packages and `wheels/`.
// Leaves in `out/` all that a page needs of other people's code.
import { build, stop } from "esbuild";
import { loadPyodide } from "pyodide";

const PYODIDE = "node_modules/pyodide/";
await Deno.mkdir("out");

// Not a module, so that the editor also loads from a page that was opened as a file.
const { metafile } = await build({
  entryPoints: ["editor.js"],
  outdir: "out",
  bundle: true,
  minify: true,
  metafile: true,
});
await stop();
const bundled = new Set(
  Object.keys(metafile.inputs).flatMap((file) => file.match(/.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []),
);
const notices = [...bundled].map(
  (folder) => `${folder.split("node_modules/").at(-1)}\n\n${Deno.readTextFileSync(`${folder}/LICENSE`)}`,
);
await Deno.writeTextFile("out/editor-licenses.txt", notices.join("\n\n"));

for (const name of ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"]) {
  await Deno.copyFile(PYODIDE + name, `out/${name}`);
}
// Its list of packages is dropped: they live on another host.
const { info } = JSON.parse(await Deno.readTextFile(`${PYODIDE}pyodide-lock.json`));
await Deno.writeTextFile("out/pyodide-lock.json", JSON.stringify({ info, packages: {} }));

const python = await loadPyodide({ indexURL: await Deno.realPath(PYODIDE) });
python.FS.mkdir("/wheels");
for (const { name } of Deno.readDirSync("wheels")) {
  python.FS.writeFile(`/wheels/${name}`, await Deno.readFile(`wheels/${name}`));
}
python.FS.chdir("/wheels");
python.runPython(await Deno.readTextFile("precompile.py"));
for (const name of ["stdlib.bin", "libraries.bin", "python-licenses.txt"]) {
  await Deno.writeFile(`out/${name}`, python.FS.readFile(name));
}
