// Shares the keys and the mouse between the program and the browser, and gives fingers some keys.

/** The browser would scroll, search or move the focus for these. */
const OURS = /^(Arrow|Page|Space$|Home$|Backspace$|Tab$|Slash$|Quote$)/;

function isBrowsers({ code, ctrlKey, metaKey, altKey, shiftKey }) {
  if (/^(Control|Meta|Alt)/.test(code)) return false;
  // Undo, and selecting all of a field, are the page's own everywhere.
  if (ctrlKey || metaKey) return !["KeyZ", "KeyA"].includes(code);
  // Shift Tab leads to the page's buttons.
  return altKey || /^F\d/.test(code) || (code === "Tab" && shiftKey);
}

export function shareInput(canvas, pad) {
  const onKey = (event) => {
    if (event.target !== canvas) return;
    if (isBrowsers(event)) event.stopPropagation();
    else if (OURS.test(event.code) || event.ctrlKey || event.metaKey) event.preventDefault();
  };
  addEventListener("keydown", onKey, { capture: true });
  for (const type of ["wheel", "contextmenu"]) {
    canvas.addEventListener(type, (event) => event.preventDefault(), { passive: false });
  }
  // Nothing else gives the canvas the keys after a drag of a finger.
  canvas.addEventListener("pointerdown", () => canvas.focus());

  for (const button of pad.querySelectorAll("button")) {
    const send = (type) => (event) => {
      event.preventDefault();
      canvas.dispatchEvent(new KeyboardEvent(type, { code: button.dataset.code }));
    };
    button.onpointerdown = send("keydown");
    button.onpointerup = button.onpointerleave = send("keyup");
    button.onmousedown = button.oncontextmenu = (event) => event.preventDefault();
  }
}
