// What the site adds to JupyterLite's page. It is an extension that needs no build step.
(() => {
  const settings = document.getElementById("jupyter-config-data"), here = document.currentScript.src;
  const config = JSON.parse(settings.textContent);
  const channel = new BroadcastChannel(config.baseUrl); // to other tabs, and from python.js
  const first = new URLSearchParams(location.search).get("path") ?? config.startNotebook;
  let packages;
  const shared = async (name) => (await Object.values(packages[name])[0].get())();
  const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
  const add = (tag, facts) => document.body.appendChild(Object.assign(document.createElement(tag), facts));

  const python = startPythonEarly();
  add("link", { rel: "stylesheet", href: new URL("page.css", here) });
  const isPhone = matchMedia("(max-width: 760px), (max-height: 500px)").matches; // as in page.css
  if (isPhone) settings.textContent = JSON.stringify({ ...config, mode: "single-document" });
  addEventListener("pointerup", letAFingerChooseFromAMenu, { capture: true });
  const mayBegin = warnIfNothingIsKept().then(beTheOnlyTab);

  (window._JUPYTERLAB ??= {}).tablegames = {
    init: (scope) => (packages = scope),
    // JupyterLite waits for this before it opens any file.
    async get() {
      await mayBegin;
      navigator.storage?.persist?.();
      const [files, { bringUpToDate }] = await Promise.all([import("./files.js"), import("./corrections.js")]);
      const services = await shared("@jupyterlite/services");
      files.answerFailures(services.DriveContentsProcessor);
      files.serveBytes(services.BrowserStorageDrive, config);
      files.saveOneAtATime((await shared("@jupyterlab/docregistry")).Context);
      bundlePrints(services.BaseKernel, services.LiteKernelClient);
      trustTheDefaults((await shared("@jupyterlab/settingregistry")).DefaultSchemaValidator);
      spareMathJax((await shared("@jupyterlab/mathjax-extension")).MathJaxTypesetter);
      const utilities = await shared("@jupyterlab/apputils");
      const { NotebookActions } = await shared("@jupyterlab/notebook");
      const { IServiceWorkerManager } = await shared("@jupyterlite/apputils");
      const activate = (app, storage) => {
        async function update(context) {
          const published = await files.published(context.path, config);
          if (published) await bringUpToDate(context, published, app.serviceManager.contents, utilities);
          return published?.cells ?? [];
        }
        waitForPython(storage, utilities.SessionContext);
        runWhenInFront(app, keepThePlace(app), update, NotebookActions, utilities.SessionContext);
        mendTheKernelButtons(app);
        files.takeCareOfFiles(app, utilities.showErrorMessage);
        return files.keepWhatWasJustTyped(app, config);
      };
      const requires = [IServiceWorkerManager];
      return () => ({ id: "tablegames:site", autoStart: true, requires, activate });
    },
  };

  // A menu knows its chosen item only from a pointer that has moved over it.
  function letAFingerChooseFromAMenu(event) {
    const menu = event.target.closest?.(".lm-Menu");
    if (!menu || event.pointerType === "mouse") return;
    menu.dispatchEvent(new PointerEvent("pointermove", event));
    event.target.ontouchend = () => false; // or the tap would also press what lay under the menu
  }

  // Covers the page until its one button is pressed.
  function ask(heading, words, button) {
    const innerHTML = `<h1>${heading}</h1><p>${words}</p><button>${button}</button>`;
    const cover = add("div", { className: "tg-cover", role: "alert", innerHTML });
    return new Promise((done) => (cover.querySelector("button").onclick = () => done(cover)));
  }

  async function warnIfNothingIsKept() {
    if (navigator.serviceWorker) return;
    const cure = isSecureContext
      ? "Open the link in an ordinary window of your browser, not a private one or another app."
      : "This link begins with <b>http://</b>. Ask your teacher for one that begins with <b>https://</b>.";
    const loss = "Games will not be saved, and Python cannot read or write your files.";
    (await ask("Work can be lost here", `${loss} ${cure}`, "Go on anyway")).remove();
  }

  // Two tabs would each save their own copy of a notebook over the other's.
  async function beTheOnlyTab() {
    const leave = () => {
      document.body.inert = true; // files.js then keeps nothing more
      location.reload();
    };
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
      const words = "Go back to that tab, or move your work to this one.";
      const cover = await ask("Your work is open in another tab", words, "Work in this tab");
      cover.textContent = "The other tab is saving your work…";
      channel.postMessage("hand over");
      // A tab that the browser has put to sleep does not answer.
      (await take({ signal: AbortSignal.timeout(10_000) })) || (await take({ steal: true }));
      cover.remove();
    }
    // files.js keeps what is unsaved as the page closes, and the other tab finds it.
    channel.addEventListener("message", ({ data }) => data === "hand over" && location.reload());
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

  // JupyterLab would spend a tenth of its start on checking settings that nobody has changed.
  function trustTheDefaults({ prototype }) {
    const { validateData } = prototype;
    prototype.validateData = function (plugin, isToFill = true) {
      if (plugin.raw !== "{}" || !isToFill) return validateData.call(this, plugin, isToFill);
      function filled(value, { $ref, items, allOf, oneOf, properties = {} } = {}) {
        for (const kind of allOf ?? oneOf ?? []) filled(value, kind);
        if ($ref) filled(value, plugin.schema.definitions[$ref.split("/").at(-1)]);
        if (Array.isArray(value)) return value.forEach((item) => filled(item, items));
        for (const [name, part] of Object.entries(value instanceof Object ? properties : {})) {
          if (!(name in value) && "default" in part) value[name] = structuredClone(part.default);
          filled(value[name], part);
        }
        return value;
      }
      plugin.data = { composite: filled({}, plugin.schema), user: {} };
      return null;
    };
  }

  // It is a megabyte of program, and most notebooks have no formula.
  function spareMathJax({ prototype }) {
    const { typeset } = prototype;
    prototype.typeset = async function (node) {
      if (/[$\\]/.test(node.textContent)) return typeset.call(this, node);
    };
  }

  // The address names the file in front, so that a reload comes back to it. Opens that file.
  async function keepThePlace({ restored, commands, shell }) {
    shell.currentPathChanged.connect((_, { newValue: path }) =>
      history.replaceState(null, "", path ? `?path=${encodeURIComponent(path)}` : "?"),
    );
    await restored;
    if (isPhone) {
      shell.collapseLeft(); // the list of files would fill the screen
      shell.currentPathChanged.connect(() => shell.collapseLeft());
      addEventListener("resize", () => shell.fit()); // page.css hides the menus when it is turned
    }
    return commands.execute("docmanager:open", { path: first }).catch(console.warn);
  }

  // One Python starts while JupyterLab loads, and goes to the first notebook that needs one.
  async function startPythonEarly() {
    const words = {
      starting: "Python is starting. This takes a few seconds…",
      failed: "Python could not start. Please reload the page.",
    };
    const notice = add("div", { className: "tg-starting", role: "status", textContent: words.starting });
    document.getElementById("jupyterlite-loading-indicator")?.remove(); // its moons slow the start
    channel.addEventListener("message", ({ data }) => (notice.textContent = words[data] ?? ""));
    await serviceWorkerInCharge().catch(console.warn);
    if (crossOriginIsolated) return; // the kernel then has another kind of worker
    const Plain = Worker, spare = [new Worker(new URL("worker.js", here), { type: "module" })];
    window.Worker = function (script, options) {
      return (String(script).includes("/comlink.worker.") && spare.pop()) || new Plain(script, options);
    };
  }

  // Python reaches the files through it. In WebKit, a Python that starts sooner never does.
  async function serviceWorkerInCharge() {
    const { serviceWorker } = navigator;
    const script = new URL(`${config.baseUrl}service-worker.js?enableCache=false`, location);
    localStorage[`${script}-version`] = config.appVersion; // or JupyterLite would begin it again
    if (serviceWorker.controller) return;
    const { active } = await serviceWorker.register(script);
    if (serviceWorker.controller || active?.state === "activated") return; // as after a forced reload
    await Promise.race([new Promise((done) => (serviceWorker.oncontrollerchange = done)), pause(5000)]);
  }

  function waitForPython(storage, { prototype }) {
    const { startKernel } = prototype;
    prototype.startKernel = async function () {
      await Promise.allSettled([python, navigator.serviceWorker && storage.ready]);
      return startKernel.call(this);
    };
  }

  // A notebook gets its Python when it comes to the front, and the start notebook, which is
  // mostly read, when a cell is run.
  async function runWhenInFront({ shell }, opened, update, actions, { prototype }) {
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
      await Promise.all([widget.context.ready, isOpen.call(session)]);
      const isToStart = session.hasNoKernel && session.path !== config.startNotebook;
      const [published] = await Promise.all([update(widget.context), isToStart && session.startKernel()]);
      // Only code that the teacher published runs by itself: none that was changed or uploaded.
      const tagged = published.filter(({ metadata }) => isToStart && metadata.tags?.includes("run-on-open"));
      const sources = tagged.map(({ source }) => [source].flat().join(""));
      const isToRun = ({ model }) => sources.includes(model.sharedModel.source);
      const cells = notebook.widgets.filter(isToRun);
      if (cells.length) await actions.runCells(notebook, cells, session);
    }
    // Until the link's file has opened, the notebook of the last visit is in front.
    run((await opened) ?? shell.currentWidget).then(() => setTimeout(keepWhatIsCompiled, 500));
    shell.currentChanged.connect((_, { newValue }) => run(newValue));
  }

  // Chromium stores a script's compiled code only as it runs it a second time. An empty frame runs
  // each chunk that has just been downloaded, to no other effect, so the next visit need not compile.
  function keepWhatIsCompiled() {
    const { head } = add("iframe", { hidden: true }).contentDocument;
    for (const { name, transferSize } of performance.getEntriesByType("resource")) {
      if (transferSize > 1000 && /\/\w+\.[\da-f]{7,}\.js/.test(name)) head.appendChild(document.createElement("script")).src = name;
    }
  }

  function mendTheKernelButtons({ commands, shell }) {
    const message = "■ cannot stop a cell here. If it never ends, choose Kernel ▸ Restart Kernel.";
    commands.commandExecuted.connect((_, { id }) => {
      const hasNone = shell.currentWidget?.sessionContext?.hasNoKernel; // as the start notebook
      if (/restart-(and-)?run-all/.test(id) && hasNone) commands.execute("notebook:run-all-cells");
      if (!["notebook:interrupt-kernel", "kernelmenu:interrupt"].includes(id)) return;
      if (shell.currentWidget?.sessionContext?.session?.kernel?.status !== "busy") return;
      commands.execute("apputils:notify", { message, options: { autoClose: 15_000 } });
    });
  }
})();
