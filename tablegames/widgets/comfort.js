// Animation follows the system's setting, until someone uses the switch.
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const followTheSystem = () => {
  const animation = widget.querySelector(".tg-animation input");
  if (animation && !window.tgChoseAnimation && animation.checked === stillness.matches) animation.click();
};
stillness.addEventListener("change", followTheSystem);
widget.addEventListener("click", (event) => {
  if (event.isTrusted && event.target.closest(".tg-animation")) window.tgChoseAnimation = true;
});

// A table is as tall as the window, and would open half below its edge.
const bringIntoView = () => {
  const cell = widget.closest(".jp-NotebookPanel .jp-CodeCell");
  if (!cell || !widget.matches(".tg-table")) return;
  const wasJustRun = [cell, cell.nextElementSibling].some((each) => each?.matches(".jp-mod-active"));
  if (wasJustRun || cell === cell.parentElement.querySelector(".jp-CodeCell")) widget.scrollIntoView({ block: "start" });
};

// The parts of a widget arrive one by one.
let isWhole = false;
const tidy = () => {
  // ipywidgets leaves a slider's handle without a name for screen readers.
  for (const handle of widget.querySelectorAll(".noUi-handle:not([aria-label])")) {
    handle.ariaLabel = handle.closest(".widget-slider").querySelector("label").textContent;
  }
  widget.querySelector(".tg-story:has(b[role]) > div")?.scrollTo(0, 1e4); // a long story shows its end
  if (isWhole || !widget.querySelector("canvas") || !widget.querySelector(".tg-animation input")) return;
  isWhole = true;
  if (stillness.matches) followTheSystem();
  requestAnimationFrame(bringIntoView);
};
tidy();
new MutationObserver(tidy).observe(widget, { childList: true, subtree: true });
