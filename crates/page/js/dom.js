// Creates, finds and updates DOM elements. Strings always become text nodes, never markup.

/** @typedef {Node | string | false | null | undefined} Child `false` and nullish values are omitted. */

/**
 * Creates an element.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} properties A string sets `className`.
 * @param {Child[]} children
 */
export function createElement(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  element.append(
    ...children.filter((child) => child !== false && child !== null && child !== undefined),
  );
  return element;
}

/**
 * Creates a button that calls `onclick`.
 * @param {string} className
 * @param {() => void} onclick
 * @param {Child[]} children
 */
export function createButton(className, onclick, ...children) {
  return createElement("button", { type: "button", className, onclick }, ...children);
}

/**
 * Sets the children of `parent`, keeping each existing node that equals its replacement.
 * Replacing such a node would cancel a click or a text selection in progress.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function updateChildren(parent, ...children) {
  const newNodes = [...createElement("div", {}, ...children).childNodes];
  const oldNodes = [...parent.childNodes];
  newNodes.forEach((node, index) => {
    if (!oldNodes[index]) parent.append(node);
    else if (!oldNodes[index].isEqualNode(node)) oldNodes[index].replaceWith(node);
  });
  oldNodes.slice(newNodes.length).forEach((node) => node.remove());
}

/**
 * Returns the element with this `id`, which must exist.
 * @param {string} id
 */
export function getElement(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no element with the id "${id}"`);
  return element;
}

/**
 * Parses the JSON that `embed_json` put in the element with this `id`.
 * @param {string} id
 */
export function readJson(id) {
  return JSON.parse(getElement(id).textContent);
}

/**
 * Returns whether an input method is handling the key. Safari signals that only by `keyCode`.
 * @param {KeyboardEvent} event
 */
export function isComposing(event) {
  return event.isComposing || event.keyCode === 229;
}
