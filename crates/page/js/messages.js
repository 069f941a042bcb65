// Formats the catalog messages that are embedded in the page.

import { readJson } from "page/dom.js";

/**
 * @typedef {string | {variable: string} | Selector} MessagePart
 * @typedef {{variable: string, variants: Record<string, MessagePart[]>, default: string}} Selector
 * @typedef {Record<string, string | number | boolean>} Variables
 */

/** Messages by language tag, then by key. @type {Record<string, Record<string, MessagePart[]>>} */
const catalogs = readJson("messages");

/**
 * Formats a message in the language of `<html lang>`.
 * @param {string} key The message's code without the page's `message_prefix`.
 * @param {Variables} variables
 */
export function translate(key, variables = {}) {
  const language = document.documentElement.lang;
  const parts = catalogs[language][key];
  if (!parts) throw new Error(`the ${language} catalog has no message "${key}"`);
  return formatParts(parts, variables, language);
}

/**
 * @param {MessagePart[]} parts
 * @param {Variables} variables
 * @param {string} language
 * @returns {string}
 */
function formatParts(parts, variables, language) {
  const texts = parts.map((part) => {
    if (typeof part === "string") return part;
    const value = variables[part.variable];
    if (value === undefined) throw new Error(`the message variable "${part.variable}" is missing`);
    if (!("variants" in part)) return String(value);
    const pluralCategory =
      typeof value === "number" && new Intl.PluralRules(language).select(value);
    const key = [value, pluralCategory || part.default]
      .map(String)
      .find((key) => Object.hasOwn(part.variants, key));
    return formatParts(part.variants[key ?? part.default], variables, language);
  });
  return texts.join("");
}
