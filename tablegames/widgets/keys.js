// Runs once, when a widget's style sheet loads, with `this` as that <style> element.
const widget = this.closest(".tg");
// Or JupyterLab would take the arrow keys from lists and sliders, and "x" would cut the cell.
// Saving, running cells and Escape still reach it.
widget.addEventListener("keydown", (event) => {
  const isForJupyter = event.ctrlKey || event.metaKey || event.altKey || event.key === "Escape";
  if (!isForJupyter && !(event.shiftKey && event.key === "Enter")) event.stopPropagation();
});
// A canvas swallows every key and the wheel, and reports each movement of the mouse to the
// kernel. It gets only what it needs, so Tab and scrolling work even while the kernel is busy.
for (const type of ["keydown", "wheel", "mousemove", "mouseup", "mouseout"]) {
  widget.addEventListener(type, (event) => {
    const isWanted = type === "keydown" && /^(Arrow.*|Enter| )$/.test(event.key);
    if (event.target.tagName === "CANVAS" && !isWanted) event.stopPropagation();
  }, { capture: true, passive: true });
}
// A click focuses the canvas by script, which the browser takes for a reason to show a ring.
widget.addEventListener("mousedown", () => widget.toggleAttribute("data-by-mouse", true), true);
widget.addEventListener("keydown", () => widget.toggleAttribute("data-by-mouse", false), true);
// ipywidgets leaves a slider's handle without a name for screen readers.
const nameSliders = () => {
  for (const handle of widget.querySelectorAll(".noUi-handle:not([aria-label])")) {
    handle.ariaLabel = handle.closest(".widget-slider").querySelector("label").textContent;
  }
};
nameSliders();
new MutationObserver(nameSliders).observe(widget, { childList: true, subtree: true });
