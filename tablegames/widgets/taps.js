// Only a tap is a tap. ipycanvas would report every press, and swallow swipes and the wheel.
// So it hears none of that, and is told only of the browser's own clicks: one finger or the main
// button, let go without scrolling.
const isMyCanvas = (event) => event.target.tagName === "CANVAS" && event.target.closest(".tg") === widget;
const mouse = ["mousedown", "mouseup", "mousemove", "mouseout", "wheel"];
for (const type of [...mouse, "touchstart", "touchmove", "touchend", "touchcancel"]) {
  widget.addEventListener(type, (event) => {
    if (isMyCanvas(event) && !event.isTap) event.stopPropagation();
  }, { capture: true, passive: true });
}

let press = null, lastClick = null;
const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
widget.addEventListener("pointerdown", (event) => { press = event; }, true);
widget.addEventListener("click", (event) => {
  const isFinger = press?.pointerType === "touch"; // not every browser counts a finger's taps
  const isQuick = lastClick && event.timeStamp - lastClick.timeStamp < 350 && apart(event, lastClick) < 20;
  const isSecond = event.detail > 1 || (isFinger && event.detail > 0 && isQuick);
  lastClick = event;
  // The second half of a double click would land on whatever button has come instead.
  if (isSecond && event.target.closest(".tg-actions button")) event.stopPropagation();
  if (!isMyCanvas(event) || event.ctrlKey || (press && apart(event, press) > 12)) return;
  const canvas = event.target;
  canvas.focus = () => HTMLElement.prototype.focus.call(canvas, { preventScroll: true });
  // To the kernel, "mousedown" is a tap, and "mouseup" the second tap of a double click.
  const { clientX, clientY } = event;
  const tap = new MouseEvent(isSecond ? "mouseup" : "mousedown", { clientX, clientY });
  canvas.dispatchEvent(Object.assign(tap, { isTap: true }));
}, true);
