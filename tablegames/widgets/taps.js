// Only a tap is a tap: one finger or the main button, let go without scrolling.
function watchTaps(page) {
  // ipycanvas would report every press to the kernel, and swallow swipes and the wheel.
  const mouse = ["mousedown", "mouseup", "mousemove", "mouseout", "wheel"];
  for (const type of [...mouse, "touchstart", "touchmove", "touchend", "touchcancel"]) {
    page.on(type, (event) => { if (page.boardAt(event.target)) event.stopPropagation(); }, { passive: true });
  }

  let press = null, first = null;
  const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
  const isSecond = (event) => {
    const isFinger = press?.pointerType === "touch"; // not every browser counts a finger's taps
    const isQuick = first && event.timeStamp - first.event.timeStamp < 350 && apart(event, first.event) < 20;
    return event.detail > 1 || (isFinger && event.detail > 0 && isQuick);
  };
  // The second half of a double click would land on whatever has come in place of the first's.
  const isStray = (event) =>
    isSecond(event) &&
    (event.target !== first?.event.target || event.target.textContent !== first.words || event.target.closest(".tg-actions button"));

  page.on("pointerdown", (event) => { press = event; });
  page.on("mousedown", (event) => { if (isStray(event)) event.preventDefault(); }); // a list opens at this
  page.on("click", (event) => {
    // A label passes its click on to its checkbox, and that is no second click.
    if (event.target.closest("label") && event.timeStamp === first?.event.timeStamp) return;
    if (isStray(event)) {
      event.stopPropagation();
      event.preventDefault();
      return;
    }
    const is_second = isSecond(event), board = page.boardAt(event.target);
    first = { event, words: event.target.textContent };
    if (page.widget.querySelector(".tg-menu")?.offsetParent && !event.target.closest(".tg-menu, .tg-toolbar")) {
      event.stopPropagation();
      page.send("away");
    } else if (board && !event.ctrlKey && !(press && apart(event, press) > 12)) {
      const { left, top, width, height } = board.querySelector("canvas").getBoundingClientRect();
      const across = (event.clientX - left) / width, down = (event.clientY - top) / height;
      page.send("tap", { picture: page.placeOf(board), across, down, is_second });
    }
  });
}
