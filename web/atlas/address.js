// All of the page's state is in its address, so that Back, Reload and a copied link return to it.
// Only the keyboard's place is kept beside the address, in the history.

export const readState = () => new URLSearchParams(location.hash.slice(1));

/**
 * The address with some keys changed. An empty value removes its key.
 * @param {Record<string, string | number>} changes
 */
function addressWith(changes) {
  const state = readState();
  for (const [key, value] of Object.entries(changes)) {
    if (value === "") state.delete(key);
    else state.set(key, String(value));
  }
  return `#${state}`;
}

/** @param {Record<string, string | number>} changes */
export const amendState = (changes) => history.replaceState(history.state, "", addressWith(changes));

/**
 * The id of the element that had the keyboard in this step of the history.
 * @returns {string}
 */
export const readFocus = () => history.state?.focus ?? "";

/** @param {string} focus */
export const amendFocus = (focus) => history.replaceState({ ...history.state, focus }, "");

/**
 * Changes the address in a step that Back undoes.
 * @param {Record<string, string | number>} changes
 */
export const enterState = (changes) => history.pushState({ isStep: true }, "", addressWith(changes));
