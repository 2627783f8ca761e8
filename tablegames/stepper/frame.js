// Shows the table, and scrolls it, but never the page, so that the cell in hand is in view.
function render({ model, el }) {
  function follow() {
    const cell = el.querySelector(".tg-focus")?.getBoundingClientRect();
    if (!cell) return;
    const frame = el.getBoundingClientRect();
    if (cell.left < frame.left + 3 * cell.width || cell.right > frame.right - cell.width) {
      el.scrollLeft += cell.right - frame.left - Math.min(frame.width - 8, frame.width / 2 + cell.width);
    }
    if (cell.top < frame.top + 3 * cell.height || cell.bottom > frame.bottom - cell.height) {
      el.scrollTop += cell.top - frame.top - frame.height / 2;
    }
  }
  function show() {
    el.innerHTML = model.get("value");
    follow();
  }
  el.tabIndex = 0; // so that the keyboard can scroll it
  model.on("change:value", show);
  const sizes = new ResizeObserver(follow); // it may not be in the page yet
  sizes.observe(el);
  show();
  return () => sizes.disconnect();
}

export default { render };
