// Asks the kernel for an echo before each tap and now and then, and shows the notice while none comes.
function watchConnection(page) {
  const PATIENCE = 5000, STILL_IN_USE = 600000; // after that, let an idle kernel be shut down
  const { widget, model } = page, name = Math.random().toString(36).slice(2);
  let askedAt = null, usedAt = widget.matches(".tg-table") ? Date.now() : 0;

  const ask = () => {
    askedAt ??= Date.now();
    page.send("ping", { page: name, seconds: Date.now() / 1000 });
  };
  const hear = (message) => {
    if (message.type !== "echo" || message.page !== name) return;
    askedAt = null;
    widget.toggleAttribute("data-lost", false);
    if (message.is_late) ask(); // so that the kernel takes taps again
  };
  model.on("msg:custom", hear);
  model.on("listening", ask);
  for (const type of ["pointerdown", "keydown"]) {
    page.on(type, () => { usedAt = Date.now(); if (askedAt === null) ask(); });
  }
  let ticks = 0;
  const clock = setInterval(() => {
    const isLost = askedAt !== null && Date.now() - askedAt > PATIENCE && usedAt > 0;
    widget.toggleAttribute("data-lost", isLost);
    const isInUse = Date.now() - usedAt < STILL_IN_USE && !document.hidden && widget.isConnected;
    // It asks again while lost, since a message can vanish on a connection that is half open.
    if (++ticks % 10 === 0 && isInUse && (askedAt === null || isLost)) ask();
  }, 500);
  page.onClose(() => { clearInterval(clock); model.off("msg:custom", hear); });
  ask();
}
