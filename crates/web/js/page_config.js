// The configuration that the server embeds in the page.

import { readJson } from "page/dom.js";

/**
 * @typedef {object} PageConfig
 * @property {string} lexiconName
 * @property {string} lexiconId
 * @property {string | null} reviewer
 * @property {number} colourCount
 */

/** @type {PageConfig} */
export const PAGE_CONFIG = readJson("page-config");
