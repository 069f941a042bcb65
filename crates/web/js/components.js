// Buttons, key labels and number formatting for all panels.

/** @import { Child } from "page/dom.js" */
import { createButton, createElement } from "page/dom.js";

/**
 * Creates a button that does not take focus when clicked, because Enter would activate it again.
 * @param {string} className
 * @param {() => void} onclick
 * @param {Child[]} children
 */
export function createActionButton(className, onclick, ...children) {
  const button = createButton(className, onclick, ...children);
  button.addEventListener("mousedown", (event) => {
    event.preventDefault();
    blurActiveElement();
  });
  return button;
}

/** @param {string} keyName */
export function createKeyLabel(keyName) {
  return createElement("kbd", {}, keyName);
}

/** Removes focus from an input field, so that keyboard shortcuts apply again. */
export function blurActiveElement() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/**
 * Formats `count` with thousands separators.
 * @param {number} count
 */
export function formatCount(count) {
  return count.toLocaleString("en");
}
