// Sees to it that the student's files are kept, whole, and that Python gets them as they are.
const fetchFile = (path, { baseUrl }) => fetch(new URL(`${baseUrl}files/${path.split("/").map(encodeURIComponent).join("/")}`, location));
export const published = (path, config) => fetchFile(path, config).then((file) => file.json()).catch(() => null);

// JupyterLite would parse or decode a teacher's file, and Python would read 2.0 as 2.
export function serveBytes({ prototype }, config) {
  const fromTheSite = prototype._getServerContents;
  prototype._getServerContents = async function (path, options) {
    const file = await fromTheSite.call(this, path);
    if (!options?.content || file?.type !== "file") return fromTheSite.call(this, path, options);
    const answer = await fetchFile(path, config), bytes = new Uint8Array(await answer.arrayBuffer());
    return answer.ok ? { ...file, format: "base64", content: btoa(bytes.reduce(this.reduceBytesToString, "")) } : null;
  };
}

// On a slow computer a save would overlap the one before, and be told that the file has changed.
export function saveOneAtATime({ prototype }) {
  const { save } = prototype;
  prototype.save = function () {
    return (this.saving = Promise.allSettled([this.saving]).then(() => save.call(this)));
  };
}

// A page that is closing has no time to save a file, but localStorage takes a text at once.
export async function keepWhatWasJustTyped({ serviceManager: { contents }, shell }, { baseUrl }) {
  const key = `tablegames unsaved ${baseUrl}`;
  for (const [path, file] of JSON.parse(localStorage[key] ?? "[]")) await contents.save(path, file).catch(console.warn);
  delete localStorage[key];
  function keep({ type }) {
    if (document.body.inert) return; // the work has moved to another tab
    const isLeaving = document.hidden || type === "pagehide";
    const unsaved = [...shell.widgets("main")].filter(({ context }) => isLeaving && context?.model.dirty);
    const files = unsaved.map(({ context: { path, model } }) => [
      path,
      model.cells ? { type: "notebook", format: "json", content: model.toJSON() } : { format: "text", content: `${model}` },
    ]);
    try {
      localStorage[key] = JSON.stringify(files);
    } catch {
      localStorage[key] = JSON.stringify(files, (name, part) => (name === "outputs" ? [] : part)); // too large
    }
  }
  for (const type of ["visibilitychange", "pagehide", "pageshow"]) addEventListener(type, keep);
}

// JupyterLite gives Python no answer when a file operation fails, and Python waits for ever.
export function answerFailures({ prototype }) {
  const process = prototype.processDriveRequest;
  prototype.processDriveRequest = function (request) {
    return process.call(this, request).catch(async (error) => {
      if (error?.name === "QuotaExceededError") return { errno: "ENOSPC" };
      const isThere = await this.contentsManager.get(request.path).catch(() => false);
      return { errno: isThere ? "EIO" : "ENOENT" };
    });
  };
}

export function takeCareOfFiles({ serviceManager: { contents, sessions }, shell }, showErrorMessage) {
  const [get, save, rename] = ["get", "save", "rename"].map((it) => contents[it].bind(contents));
  // JupyterLite would store the file, and never find it again.
  function refuseOdd(path) {
    if (!path.includes("%")) return;
    // Save As asks first whether the name is taken, and gives up in silence on all but a 404.
    throw Object.assign(Error("A name cannot have % in it here."), { response: { status: 404 } });
  }
  contents.get = async (path, options) => {
    if (options?.content === false) refuseOdd(path);
    const file = await get(path, options);
    // JupyterLite would download such a file without decoding it.
    if (file.format === "base64" && file.mimetype === "text/plain") file.mimetype = "application/octet-stream";
    // A widget ends with its Python. Its text then says to run the cell, where it would show an error.
    if (![...sessions.running()].some((session) => session.path === path)) {
      const outputs = (file.content?.cells ?? []).flatMap((cell) => cell.outputs ?? []);
      for (const { data } of outputs) delete data?.["application/vnd.jupyter.widget-view+json"];
    }
    return file;
  };
  contents.rename = async (path, newPath) => {
    refuseOdd(newPath);
    return rename(path, newPath);
  };
  const arrived = {}; // of each notebook that is on its way: a large one comes in chunks
  contents.save = async (path, given) => {
    refuseOdd(path);
    if (given?.format !== "base64") return save(path, given);
    const isWhole = (given.chunk ?? -1) === -1;
    if (path.endsWith(".ipynb")) {
      arrived[path] = (given.chunk === 1 ? "" : (arrived[path] ?? "")) + atob(given.content);
      if (!isWhole) return;
      const bytes = Uint8Array.from(arrived[path], (letter) => letter.charCodeAt(0));
      delete arrived[path];
      try {
        const content = JSON.parse(new TextDecoder().decode(bytes));
        if (!Array.isArray(content?.cells)) throw Error("it has no cells");
        // Left as it came, it would be downloaded as one long text in base64.
        given = { type: "notebook", format: "json", content };
      } catch ({ message }) {
        if (!("chunk" in given)) return save(path, given); // no upload: Python may not be done
        const why = Error(`${path} is damaged or cut short, so it was not stored (${message}).`);
        showErrorMessage("Upload Error", why); // for a file that was dropped, too
        throw why;
      }
    }
    const saved = await save(path, given);
    // An open copy would hide the upload, and then be saved over it.
    for (const { context } of shell.widgets("main")) {
      if (isWhole && context?.path === path) await context.revert();
    }
    return saved;
  };
}
