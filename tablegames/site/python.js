// Starts Python in a kernel's worker. JupyterLite takes this module for Pyodide itself.
import { load } from "./load.js";

const started = start(); // at once, since page.js makes the first worker before any kernel asks for it
export const loadPyodide = () => started;

async function start() {
  const page = new BroadcastChannel(new URL("../..", import.meta.url).pathname);
  page.postMessage("starting");
  try {
    const pyodide = await load({ indexURL: new URL(".", import.meta.url).href }, ["packages.bin", "page.bin"]);
    reportFailures(pyodide);
    // Before the student's files are mounted: each import would ask the page for them first.
    pyodide.pyimport("tablegames.pyodide.patches").start_the_kernel();
    page.postMessage("ready");
    return pyodide;
  } catch (error) {
    page.postMessage("failed");
    throw error;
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
