// Starts Python in a kernel's worker. JupyterLite takes this module for Pyodide itself.
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide as loadCore } from "./pyodide.js";

export async function loadPyodide(options) {
  const page = new BroadcastChannel(new URL("../..", import.meta.url).pathname);
  page.postMessage("starting");
  try {
    const core = loadCore({ ...options, createPyodideModule, packages: [] });
    const [pyodide, packages] = await Promise.all([core, fetchPackages()]);
    unpack(packages, pyodide);
    reportFailures(pyodide);
    // Before the student's files are mounted: each import would ask the page for them first.
    pyodide.runPython("import pyodide_kernel, piplite, tablegames.execution, anywidget, numpy");
    pyodide.runPython(`
      from tablegames.execution.printing import CellPrinting
      CellPrinting(pyodide_kernel.ipython_shell)
    `);
    page.postMessage("ready");
    return pyodide;
  } catch (error) {
    page.postMessage("failed");
    throw error;
  }
}

async function fetchPackages() {
  const { body } = await fetch(new URL("packages.bin", import.meta.url));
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

// The page may delete or rename the student's files at any time. So Python remembers none for
// long, and an `errno` in the page's answer becomes an OSError.
function reportFailures({ FS, ERRNO_CODES }) {
  const { mount } = FS;
  FS.mount = (drive, ...rest) => {
    const root = mount(drive, ...rest);
    if (!drive.API) return root;
    const request = drive.API.request.bind(drive.API), create = drive.createNode.bind(drive);
    const known = [], forget = () => known.splice(0).forEach(FS.hashRemoveNode);
    drive.createNode = (...details) => {
      known.push(create(...details));
      setTimeout(forget);
      return known.at(-1);
    };
    drive.API.request = (question) => {
      const answer = request(question);
      if (!answer?.errno) return answer;
      forget();
      throw new FS.ErrnoError(ERRNO_CODES[answer.errno]);
    };
    return root;
  };
}
