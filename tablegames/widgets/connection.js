// Asks the kernel for an echo, and shows the notice while none comes. See connection.py.
const PATIENCE = 5000, STILL_IN_USE = 600000; // after that, let an idle kernel be shut down
const page = Math.random().toString(36).slice(2);
const part = (selector) => widget.querySelector(`:scope > .tg-connection ${selector}`);
let askedAt = null, echoBefore = null, usedAt = widget.matches(".tg-table") ? Date.now() : 0;

const listen = () => {
  if (askedAt === null) return;
  if (part(".tg-echo").textContent !== echoBefore) askedAt = null;
  const isLost = askedAt !== null && Date.now() - askedAt > PATIENCE && usedAt > 0;
  const wasLost = widget.hasAttribute("data-lost");
  widget.toggleAttribute("data-lost", isLost);
  if (wasLost && !isLost) ask();
};
const ask = () => {
  const stamp = part(".tg-stamp input");
  if (askedAt !== null || !stamp || !part(".tg-echo")) return;
  [askedAt, echoBefore] = [Date.now(), part(".tg-echo").textContent];
  stamp.value = `${page} ${askedAt}`;
  stamp.dispatchEvent(new Event("input", { bubbles: true }));
};
for (const type of ["pointerdown", "keydown"]) {
  widget.addEventListener(type, () => { usedAt = Date.now(); listen(); ask(); }, true);
}
let ticks = 0;
const clock = setInterval(() => {
  if (!widget.isConnected && !part(".tg-stamp input")) return clearInterval(clock);
  listen();
  const isInUse = Date.now() - usedAt < STILL_IN_USE && !document.hidden && widget.isConnected;
  if (++ticks === 1 || (isInUse && ticks % 10 === 0)) ask();
}, 500);
