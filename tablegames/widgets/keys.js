function watchKeys(page) {
  const { widget } = page;
  page.on("keydown", (event) => {
    const board = page.boardAt(event.target), cell = widget.closest(".jp-Cell");
    const isRun = event.shiftKey && event.key === "Enter";
    if (event.key === "Escape" && widget.querySelector(".tg-menu")?.offsetParent) {
      page.send("away");
    } else if (event.key === "Escape") {
      return cell?.focus({ preventScroll: true });
    } else if (isRun && board) {
      // Shift+Enter brought the keyboard here, and would otherwise run this cell for ever.
      event.preventDefault();
      cell?.nextElementSibling?.focus();
    } else if (isRun || event.ctrlKey || event.metaKey || event.altKey) {
      return; // saving and running cells are JupyterLab's
    } else if (event.target === board && /^(Arrow.*|Enter| )$/.test(event.key)) {
      event.preventDefault();
      const isHeldDown = event.repeat && !event.key.startsWith("Arrow");
      if (!isHeldDown && !widget.hasAttribute("data-lost")) page.send("key", { picture: page.placeOf(board), key: event.key });
    }
    // JupyterLab would take the arrow keys from lists and sliders, and "x" would cut the cell.
    event.stopPropagation();
  }, { last: true });

  // The board shows its ring only to someone who uses the keyboard.
  page.on("pointerdown", () => widget.toggleAttribute("data-by-keys", false));
  page.on("keyup", (event) => { if (event.key === "Tab") widget.toggleAttribute("data-by-keys", true); });
}

// A control that is hidden or disabled drops the focus, and the next key would go to the notebook.
function keepFocus(page) {
  let focused = null;
  const isUsable = (control) => !control.disabled && control.offsetParent !== null;
  const refocus = () => {
    const controls = [".tg-tappable", "button"].flatMap((kind) => [...page.widget.querySelectorAll(kind)]);
    controls.find(isUsable)?.focus({ preventScroll: true });
  };
  page.on("focusin", (event) => { focused = event.target; });
  page.on("focusout", (event) => { if (isUsable(event.target)) focused = null; });
  page.onChange(() => { if (focused && !isUsable(focused)) refocus(); });
  // After a button under the board, the arrow keys are wanted on the board.
  page.on("click", (event) => { if (event.target.closest(".tg-actions button")) refocus(); }, { last: true });
}
