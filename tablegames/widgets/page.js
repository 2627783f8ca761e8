// What only the page can know, told to page.py in typed messages. page.py joins the scripts.
export default {
  initialize: ({ model }) => mendWhatCameTooLate(model),
  render({ model, el }) {
    const closing = new AbortController();
    // The element may not be in its widget yet, nor the widget in the page.
    const waiting = setInterval(() => {
      const widget = el.isConnected && el.closest(".tg");
      if (!widget) return;
      clearInterval(waiting);
      wire(widget, model, closing.signal);
    }, 15);
    return () => { clearInterval(waiting); closing.abort(); };
  },
};

function wire(widget, model, signal) {
  const page = {
    widget,
    model,
    send: (type, facts = {}) => model.send({ type, ...facts }),
    // The widget hears an event before its parts do, unless it asks to hear it last.
    on: (type, listener, { last = false, passive = false } = {}) =>
      widget.addEventListener(type, listener, { capture: !last, passive, signal }),
    onChange(listener) {
      const observer = new MutationObserver(listener);
      observer.observe(widget, { attributeFilter: ["disabled", "class"], childList: true, subtree: true });
      page.onClose(() => observer.disconnect());
      listener();
    },
    onClose: (listener) => signal.addEventListener("abort", listener),
    // The picture that takes taps, if the element is in it.
    boardAt: (element) => (element.closest(".tg") === widget ? element.closest(".tg-tappable") : null),
    placeOf: (board) => [...widget.querySelectorAll(".tg-tappable")].indexOf(board),
  };
  for (const part of [watchConnection, watchTaps, watchKeys, keepFocus, keepInView, watchMotion, finishParts]) part(page);
  widget.toggleAttribute("data-wired", true);
  widget.closest(".jp-OutputArea-output")?.classList.remove("jupyter-widgets"); // see late.js
}

function watchMotion(page) {
  const stillness = matchMedia("(prefers-reduced-motion: reduce)");
  const tell = () => page.send("motion", { is_reduced: stillness.matches });
  stillness.addEventListener("change", tell);
  page.onClose(() => stillness.removeEventListener("change", tell));
  tell();
}

// A page such as New game is not as tall as the game, so the change could leave it out of view.
function keepInView({ widget, onChange }) {
  let showedAPage = false;
  onChange(() => {
    const showsAPage = !!widget.querySelector(":scope > .tg-game.tg-hidden");
    if (showsAPage !== showedAPage) widget.scrollIntoView({ block: "start" });
    showedAPage = showsAPage;
  });
}

// The parts of a widget arrive one by one, and lack what ipywidgets has no trait for.
function finishParts(page) {
  page.onChange(() => {
    for (const handle of page.widget.querySelectorAll(".noUi-handle:not([aria-label])")) {
      handle.ariaLabel = handle.closest(".widget-slider").querySelector("label").textContent;
    }
    // A canvas would swallow every key, so the box round it takes the focus.
    for (const canvas of page.widget.querySelectorAll("canvas[tabindex]")) canvas.removeAttribute("tabindex");
    for (const board of page.widget.querySelectorAll(".tg-tappable:not([role]):has(canvas)")) {
      board.tabIndex = 0;
      board.setAttribute("role", "application");
      board.ariaLabel = "The picture. The arrow keys choose, Enter taps and Tab moves on.";
      if (board.closest(".tg-board")) requestAnimationFrame(() => welcome(page.widget, board));
    }
  });
}

// A table is as tall as the window, and would open half below its edge.
function welcome(widget, board) {
  const cell = widget.closest(".jp-NotebookPanel .jp-CodeCell");
  if (cell) {
    const wasJustRun = [cell, cell.nextElementSibling].some((each) => each?.matches(".jp-mod-active"));
    if (!wasJustRun && cell !== cell.parentElement.querySelector(".jp-CodeCell")) return;
    widget.scrollIntoView({ block: "start" });
  }
  const editor = document.activeElement.closest(".cm-content, input");
  const isTyping = editor && !cell?.contains(editor) && (editor.value ?? editor.textContent);
  if (!isTyping) board.focus({ preventScroll: true });
}
