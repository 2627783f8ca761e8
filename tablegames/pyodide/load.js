// Starts the bundle's Python, for the site and for a guest alike, from a snapshot of its memory.
import createModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";

export async function load(options, archives) {
  const core = loadPyodide({ ...options, createPyodideModule, _loadSnapshot: fetchPacked("memory.bin") });
  const [pyodide, ...packed] = await Promise.all([core, ...archives.map(fetchPacked)]);
  for (const bytes of packed) unpack(bytes, pyodide);
  pyodide.runPython("__import__('random').seed()"); // or every visit would deal the same games
  return pyodide;
}

async function createPyodideModule(settings) {
  const python = await createModule(settings), { restoreSnapshot } = python.API;
  python.growMemory(settings.INITIAL_MEMORY);
  // How Python calls C depends on the browser, and the snapshot holds the way that Deno has.
  const place = (python.__PyRuntime + python.HEAP32[python.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4]) / 4;
  python.API.restoreSnapshot = (snapshot) => {
    const ours = python.HEAP32[place], restored = restoreSnapshot(snapshot);
    python.HEAP32[place] = ours;
    return restored;
  };
  return python;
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
