// What the site adds to JupyterLite's page. It is an extension that needs no build step.
(() => {
  const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const channel = new BroadcastChannel(config.baseUrl); // to other tabs, and from python.js
  const first = new URLSearchParams(location.search).get("path") ?? config.startNotebook;
  let packages;
  const shared = async (name) => (await Object.values(packages[name])[0].get())();
  const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

  (window._JUPYTERLAB ??= {}).tablegames = {
    init: (scope) => (packages = scope),
    // JupyterLite waits for this before it opens any file.
    async get() {
      await beTheOnlyTab();
      navigator.storage?.persist?.();
      const services = await shared("@jupyterlite/services");
      answerFailures(services.DriveContentsProcessor);
      bundlePrints(services.BaseKernel, services.LiteKernelClient);
      const { SessionContext, showErrorMessage } = await shared("@jupyterlab/apputils");
      const { NotebookActions } = await shared("@jupyterlab/notebook");
      const { IServiceWorkerManager } = await shared("@jupyterlite/apputils");
      const activate = (app, storage) => {
        const opened = keepThePlace(app);
        startPythonEarly(app, storage, SessionContext);
        runWhenInFront(app, opened, NotebookActions, SessionContext);
        explainTheStopButton(app);
        takeCareOfFiles(app, showErrorMessage);
      };
      const requires = [IServiceWorkerManager];
      return () => ({ id: "tablegames:site", autoStart: true, requires, activate });
    },
  };

  const notice = document.body.appendChild(document.createElement("div"));
  notice.role = "status";
  notice.style = `position: fixed; z-index: 9999; top: 0; left: 50%; translate: -50%;
    background: #ffe680; color: #2b2118; font: 16px Arial, sans-serif; padding: 6px 20px`;
  function say(words) {
    notice.textContent = words;
    notice.hidden = !words;
  }
  say("");

  // Two tabs would each save their own copy of a notebook over the other's.
  async function beTheOnlyTab() {
    const leave = () => location.reload();
    const take = (options) =>
      new Promise((done) => {
        let isHeld = false;
        const hold = (lock) => (lock ? new Promise(() => done((isHeld = true))) : done());
        const lose = () => (isHeld ? leave() : done());
        navigator.locks.request(config.baseUrl, options, hold).catch(lose);
      });
    const free = { ifAvailable: true };
    // The second try is for a page that is being reloaded.
    if (navigator.locks && !(await take(free)) && !(await pause(1000).then(() => take(free)))) {
      const cover = document.body.appendChild(document.createElement("div"));
      cover.style = `position: fixed; inset: 0; z-index: 9999; padding: 25vh 2em;
        text-align: center; background: #fbf5e9; color: #2b2118; font: 20px Arial, sans-serif`;
      cover.innerHTML = `<h1>Your work is open in another tab</h1>
        <p>Go back to that tab, or move your work to this one.</p>
        <button style="font: inherit; padding: 12px 24px">Work in this tab</button>`;
      await new Promise((done) => (cover.querySelector("button").onclick = done));
      cover.textContent = "The other tab is saving your work…";
      channel.postMessage("hand over");
      // A tab that the browser has put to sleep does not answer.
      (await take({ signal: AbortSignal.timeout(10_000) })) || (await take({ steal: true }));
      cover.remove();
    }
    channel.addEventListener("message", async ({ data }) => {
      if (data !== "hand over") return;
      document.body.inert = true;
      // Only what has changed: a saved copy hides that of the teacher's next build.
      for (const { context } of window.jupyterapp?.shell.widgets("main") ?? []) {
        if (context?.model.dirty) await context.save();
      }
      leave();
    });
  }

  // JupyterLite gives Python no answer when a file operation fails, and Python waits for ever.
  function answerFailures({ prototype }) {
    const process = prototype.processDriveRequest;
    prototype.processDriveRequest = function (request) {
      return process.call(this, request).catch(async (error) => {
        if (error?.name === "QuotaExceededError") return { errno: "ENOSPC" };
        const isThere = await this.contentsManager.get(request.path).catch(() => false);
        return { errno: isThere ? "EIO" : "ENOENT" };
      });
    };
  }

  // Each write is a message, and the page can draw only so many. They are joined here, because a
  // busy Python has no timer to send the last ones by.
  function bundlePrints({ prototype: kernels }, { prototype: client }) {
    const { stream } = kernels, { handleStdin } = client;
    kernels.stream = function (...first) {
      const send = this._sendMessage;
      let held;
      const flush = () => {
        if (held && !this.isDisposed) send(held);
        held = null;
      };
      this._sendMessage = (message) => {
        const { header, content } = message;
        if (header.msg_type !== "stream" || content.name !== held?.content.name) flush();
        if (header.msg_type !== "stream") return send(message);
        if (held) return void (held.content.text += content.text);
        held = message;
        setTimeout(flush, 50);
      };
      (this.stream = stream).apply(this, first);
    };
    // The prompt of input() comes by another road, and must not overtake what was printed.
    client.handleStdin = async function (request) {
      await pause(100);
      return handleStdin.call(this, request);
    };
  }

  function takeCareOfFiles({ serviceManager: { contents }, shell }, showErrorMessage) {
    const [get, save, rename] = ["get", "save", "rename"].map((it) => contents[it].bind(contents));
    // JupyterLite would store the file, and never find it again.
    function refuseOdd(path) {
      if (!path.includes("%")) return;
      // Save As asks first whether the name is taken, and gives up in silence on all but a 404.
      throw Object.assign(Error("A name cannot have % in it here."), { response: { status: 404 } });
    }
    contents.get = async (path, options) => {
      if (options?.content === false) refuseOdd(path);
      return get(path, options);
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

  // The address names the file in front, so that a reload comes back to it. Opens that file.
  async function keepThePlace({ restored, commands, shell }) {
    const name = (path) =>
      history.replaceState(null, "", path ? `?path=${encodeURIComponent(path)}` : "?");
    shell.currentPathChanged.connect((_, { newValue }) => name(newValue));
    const push = history.pushState.bind(history);
    history.pushState = (...entry) => {
      push(...entry); // JupyterLite takes the path out when it has opened the file
      if (!location.search) name(shell.currentPath || first);
    };
    await restored;
    if (first) return commands.execute("docmanager:open", { path: first }).catch(console.warn);
  }

  // One Python starts with the page, and goes to the first notebook that needs it.
  function startPythonEarly(app, storage, { prototype }) {
    channel.addEventListener("message", ({ data }) => {
      if (data === "starting") say("Python is starting. This takes a few seconds…");
      if (data === "ready") say("");
      if (data === "failed") say("Python could not start. Please reload the page.");
    });
    const isAtTheTop = (path) => !path?.includes("/"); // which is that Python's folder
    const canSave = serviceWorkerInCharge(storage).catch(console.warn);
    async function start() {
      await app.activatePlugin("@jupyterlite/pyodide-kernel-extension:kernel");
      return app.serviceManager.kernels.startNew({ name: "python" }, { handleComms: false });
    }
    const spare = isAtTheTop(first) ? [canSave.then(start)] : [];
    const startAnother = prototype.startKernel;
    prototype.startKernel = async function () {
      await canSave;
      if (!spare.length || !isAtTheTop(this.path)) return startAnother.call(this);
      await this.changeKernel({ id: (await spare.pop()).id });
      return false; // there is no need to ask which kernel
    };
  }

  // Python reaches the files through it. In WebKit, a Python that starts sooner never does.
  async function serviceWorkerInCharge(storage) {
    const { serviceWorker } = navigator;
    if (!serviceWorker) return;
    await storage.ready;
    await serviceWorker.ready;
    if (serviceWorker.controller) return;
    await new Promise((done) => {
      serviceWorker.addEventListener("controllerchange", done);
      setTimeout(done, 5000); // after a forced reload it does not take charge of the page
    });
  }

  // A notebook gets its Python when it comes to the front, and the start notebook, which is
  // mostly read, when a cell is run.
  async function runWhenInFront({ shell }, opened, actions, { prototype }) {
    // ipywidgets gives up on a notebook that is ready and has no kernel.
    const isOpen = Object.getOwnPropertyDescriptor(prototype, "ready").get;
    Object.defineProperty(prototype, "ready", {
      get() {
        if (this.type !== "notebook" || this.session) return isOpen.call(this);
        return new Promise((done) => this.kernelChanged.connect(() => this.session && done()));
      },
    });
    const seen = new WeakSet();
    async function run(widget) {
      const { content: notebook, sessionContext: session } = widget ?? {};
      if (session?.type !== "notebook" || seen.has(session)) return;
      seen.add(session);
      await isOpen.call(session);
      if (!session.hasNoKernel || session.path === config.startNotebook) return;
      const [sources] = await Promise.all([cellsToRun(session.path), session.startKernel()]);
      const isToRun = ({ model }) => sources.includes(model.sharedModel.source);
      const cells = notebook.widgets.filter(isToRun);
      if (cells.length) await actions.runCells(notebook, cells, session);
    }
    // Until the link's file has opened, the notebook of the last visit is in front.
    run((await opened) ?? shell.currentWidget);
    shell.currentChanged.connect((_, { newValue }) => run(newValue));
  }

  function explainTheStopButton({ commands, shell }) {
    const message = "■ cannot stop a cell here. If it never ends, choose Kernel ▸ Restart Kernel.";
    commands.commandExecuted.connect((_, { id }) => {
      if (!["notebook:interrupt-kernel", "kernelmenu:interrupt"].includes(id)) return;
      if (shell.currentWidget?.sessionContext?.session?.kernel?.status !== "busy") return;
      commands.execute("apputils:notify", { message, options: { autoClose: 15_000 } });
    });
  }

  // Only code that the teacher published runs by itself: none that was changed or uploaded.
  async function cellsToRun(path) {
    const address = `${config.baseUrl}files/${path.split("/").map(encodeURIComponent).join("/")}`;
    const { cells } = await fetch(address).then((file) => file.json()).catch(() => ({ cells: [] }));
    const tagged = cells.filter(({ metadata }) => metadata.tags?.includes("run-on-open"));
    return tagged.map(({ source }) => [source].flat().join(""));
  }
})();
