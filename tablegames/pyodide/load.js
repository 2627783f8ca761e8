// Starts the bundle's Python, for the site and for a guest alike.
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";

export async function load(options, archives) {
  const core = loadPyodide({ ...options, createPyodideModule, packages: [] });
  const [pyodide, ...packed] = await Promise.all([core, ...archives.map(fetchPacked)]);
  for (const bytes of packed) unpack(bytes, pyodide);
  return pyodide;
}

async function fetchPacked(name) {
  const { body } = await fetch(new URL(name, import.meta.url));
  const plain = new Response(body.pipeThrough(new DecompressionStream("gzip")));
  return new Uint8Array(await plain.arrayBuffer());
}

// A line that lists the files' names and sizes, and then the files. Python's unzip takes seconds.
function unpack(bytes, { FS }) {
  let start = bytes.indexOf(10) + 1;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)))) {
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes.subarray(start, (start += size)), { canOwn: true });
  }
}
