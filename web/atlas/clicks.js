// Tells the clicks that a user means from those that only end a double click or a drag.

/** Makes the second click of a double click count only on the element that got the first, and never on a button. */
export function ignoreStrayClicks() {
  /** @type {EventTarget | null} */
  let firstTarget = null;
  /** @param {MouseEvent} event */
  const filter = (event) => {
    if (event.detail < 2) {
      firstTarget = event.target;
    } else if (event.target !== firstTarget || /** @type {Element} */ (event.target).closest("button[name]")) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener("mousedown", filter, { capture: true });
  addEventListener("click", filter, { capture: true });
}

/**
 * Closes a dialog on a click that both begins and ends beside it.
 * @param {HTMLDialogElement} dialog
 */
export function closeOnClickBeside(dialog) {
  /** @param {MouseEvent} event */
  const isBeside = ({ target, clientX, clientY }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    return target === dialog && (clientX < left || clientX > right || clientY < top || clientY > bottom);
  };
  let beganBeside = false;
  dialog.addEventListener("pointerdown", (event) => (beganBeside = isBeside(event)));
  dialog.addEventListener("click", (event) => beganBeside && isBeside(event) && dialog.close());
}
