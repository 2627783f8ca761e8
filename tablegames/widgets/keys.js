// JupyterLab would take the arrow keys from lists and sliders, and "x" would cut the cell.
// Saving, running cells and Escape still reach it.
const isForJupyter = (event) =>
  event.ctrlKey || event.metaKey || event.altKey || event.key === "Escape" || (event.shiftKey && event.key === "Enter");
widget.addEventListener("keydown", (event) => {
  if (!isForJupyter(event)) event.stopPropagation();
  if (event.key === "Escape") widget.closest(".jp-Cell")?.focus({ preventScroll: true });
});
// A canvas swallows every key that reaches it, so it gets only those that it needs.
widget.addEventListener("keydown", (event) => {
  if (event.target.tagName !== "CANVAS") return;
  if (!isForJupyter(event) && /^(Arrow.*|Enter| )$/.test(event.key) && !(event.repeat && !event.key.startsWith("Arrow"))) return;
  event.stopPropagation();
  if (event.key === " ") event.preventDefault();
  if (isForJupyter(event) && !widget.dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
}, true);

// A control that is hidden or disabled drops the focus, and the next key would go to the notebook.
let focused = null;
const isUsable = (control) => !control.disabled && control.offsetParent !== null;
const keepFocus = () => {
  if (!focused || isUsable(focused)) return;
  const controls = [".tg-surface:not(.tg-display-only) canvas", "button"].flatMap((kind) => [...widget.querySelectorAll(kind)]);
  controls.find(isUsable)?.focus({ preventScroll: true });
};
widget.addEventListener("focusin", (event) => { focused = event.target; });
widget.addEventListener("focusout", (event) => { if (isUsable(event.target)) focused = null; });
new MutationObserver(keepFocus).observe(widget, { attributeFilter: ["disabled", "style"], childList: true, subtree: true });
// After a button under the board, the arrow keys are wanted on the board.
widget.addEventListener("click", (event) => {
  event.target.closest(".tg-actions button")?.closest(".tg-board").querySelector("canvas").focus({ preventScroll: true });
});

// A canvas that is focused by script would show a ring even to a mouse.
widget.addEventListener("pointerdown", () => widget.toggleAttribute("data-by-mouse", true), true);
widget.addEventListener("keydown", () => widget.toggleAttribute("data-by-mouse", false), true);
