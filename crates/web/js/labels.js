// Labels and colours of entity types and statuses.

/** @import { ReviewAssessment } from "web/api_types.js" */
import { createElement } from "page/dom.js";
import { translate } from "page/messages.js";
import { PAGE_CONFIG } from "web/page_config.js";
import { state } from "web/state.js";

/** @param {string | null | undefined} type */
export function getTypeDisplayName(type) {
  const entityType = state.entityTypes.find(({ name }) => name === type);
  return entityType?.display ?? (type || translate("no-type"));
}

/**
 * Sets the `--type-colour` property of `element` to the colour of `type`, and returns `element`.
 * @template {HTMLElement} Target
 * @param {Target} element
 * @param {string | null | undefined} type
 */
export function applyTypeColour(element, type) {
  const index = state.entityTypes.findIndex(({ name }) => name === type);
  const variable = index < 0 ? "--muted" : `--series-${index % PAGE_CONFIG.colourCount}`;
  element.style.setProperty("--type-colour", `var(${variable})`);
  return element;
}

/**
 * Returns the label of `type`, or `null` if there is no type.
 * @param {string | null | undefined} type
 */
export function createTypeLabel(type) {
  if (!type) return null;
  return applyTypeColour(createElement("span", "type-label", getTypeDisplayName(type)), type);
}

/** @param {ReviewAssessment} verdict */
export function createAssessmentLabels({ status, type, canonical }) {
  return [
    createElement("span", `chip ${status}`, translate(`status-${status}`)),
    createTypeLabel(type),
    Boolean(canonical) && createElement("span", "muted", `→ ${canonical}`),
  ];
}
