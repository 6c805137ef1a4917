// The rival, as a worker: Pyodide and NumPy as their makers ship them.
import { loadPyodide } from "./pyodide.mjs";

onmessage = async ({ data: wheel }) => {
  const python = await loadPyodide({ packages: [wheel] });
  python.runPython("import numpy");
  postMessage("ready");
};
