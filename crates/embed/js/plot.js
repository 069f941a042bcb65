// The SVG scatter plot: points, labels, highlighting, panning and zooming.

import { formatPointTitle, getColourStyle, points } from "embed/data.js";
import { getElement } from "page/dom.js";

/**
 * @import { MapPoint, TypeIndex } from "embed/data.js"
 * @typedef {{point: MapPoint, x: number, y: number}} ProjectedPoint In pixels of the plot.
 */

const MARGIN_PIXELS = 40;
const MAX_ZOOM = 60;
/** The scroll distance that multiplies the zoom by e. */
const ZOOM_SCROLL_PIXELS = 400;
const LABEL_FONT_SIZE = 12;
/** The minimum distance between a label that is not highlighted and any other label. */
const MIN_LABEL_GAP = 14;

export class ScatterPlot {
  #svg = getElement("map");
  #transform = { zoom: 1, x: 0, y: 0 };
  /** @type {Set<TypeIndex>} */
  #hiddenTypes = new Set();
  /** @type {Set<MapPoint>} */
  #highlightedPoints = new Set();
  /** The point from which edges lead to the other highlighted points. @type {MapPoint | undefined} */
  #selectedPoint;
  #circleByPoint;

  /** @param {(point: MapPoint) => void} onPointClick */
  constructor(onPointClick) {
    this.#circleByPoint = new Map(
      points.map((point) => [point, createCircle(point, () => onPointClick(point))]),
    );
    getElement("points").append(...this.#circleByPoint.values());
    this.#svg.addEventListener("wheel", (event) => this.#handleWheel(event), { passive: false });
    this.#svg.addEventListener("pointermove", (event) => this.#handlePointerMove(event));
    addEventListener("resize", () => this.#render());
    this.#render();
  }

  /**
   * Highlights `highlightedPoints`, and clears the selection.
   * @param {MapPoint[]} highlightedPoints
   */
  highlightPoints(highlightedPoints) {
    this.#selectedPoint = undefined;
    this.#highlightedPoints = new Set(highlightedPoints);
    this.#render();
  }

  /**
   * Highlights `point` and its neighbours, and centres `point` if it is outside the viewport.
   * @param {MapPoint} point
   */
  selectPoint(point) {
    this.#selectedPoint = point;
    this.#highlightedPoints = new Set([point, ...point.neighbours.map(([index]) => points[index])]);
    const projected = this.#projectPoint(point);
    if (!this.#isInViewport(projected)) {
      this.#transform.x += this.#svg.clientWidth / 2 - projected.x;
      this.#transform.y += this.#svg.clientHeight / 2 - projected.y;
    }
    this.#render();
  }

  /**
   * Hides or shows the points of an entity type, and returns whether they are now visible.
   * @param {TypeIndex} typeIndex
   */
  toggleType(typeIndex) {
    const isVisible = this.#hiddenTypes.delete(typeIndex);
    if (!isVisible) this.#hiddenTypes.add(typeIndex);
    this.#render();
    return isVisible;
  }

  resetTransform() {
    this.#transform = { zoom: 1, x: 0, y: 0 };
    this.#render();
  }

  /** Zooms around the pointer. @param {WheelEvent} event */
  #handleWheel(event) {
    event.preventDefault();
    const transform = this.#transform;
    const bounds = this.#svg.getBoundingClientRect();
    const [x, y] = [event.clientX - bounds.x, event.clientY - bounds.y];
    const requestedZoom = transform.zoom * Math.exp(-event.deltaY / ZOOM_SCROLL_PIXELS);
    const factor = Math.min(Math.max(requestedZoom, 1), MAX_ZOOM) / transform.zoom;
    transform.zoom *= factor;
    transform.x = x + factor * (transform.x - x);
    transform.y = y + factor * (transform.y - y);
    this.#render();
  }

  /** Pans while the primary button is pressed. @param {PointerEvent} event */
  #handlePointerMove(event) {
    if (event.buttons !== 1) return;
    this.#transform.x += event.movementX;
    this.#transform.y += event.movementY;
    this.#render();
  }

  /**
   * @param {MapPoint} point
   * @returns {ProjectedPoint}
   */
  #projectPoint(point) {
    const { zoom, x, y } = this.#transform;
    // Labels extend to the right, so the right margin is doubled.
    const width = this.#svg.clientWidth - 3 * MARGIN_PIXELS;
    const height = this.#svg.clientHeight - 2 * MARGIN_PIXELS;
    return {
      point,
      x: x + zoom * (MARGIN_PIXELS + point.position[0] * width),
      y: y + zoom * (MARGIN_PIXELS + point.position[1] * height),
    };
  }

  /** @param {ProjectedPoint} projected */
  #isInViewport({ x, y }) {
    return x > 0 && y > 0 && x < this.#svg.clientWidth && y < this.#svg.clientHeight;
  }

  #render() {
    const highlightedPoints = this.#highlightedPoints;
    // Highlighted points come first, which gives their labels priority.
    const visiblePoints = [...new Set([...highlightedPoints, ...points])]
      .filter((point) => highlightedPoints.has(point) || !this.#hiddenTypes.has(point.typeIndex))
      .map((point) => this.#projectPoint(point))
      .filter((projected) => this.#isInViewport(projected));
    const projectionByPoint = new Map(
      visiblePoints.map((projected) => [projected.point, projected]),
    );
    for (const [point, circle] of this.#circleByPoint) {
      const projected = projectionByPoint.get(point);
      circle.toggleAttribute("hidden", !projected);
      circle.classList.toggle("highlighted", highlightedPoints.has(point));
      if (projected) circle.setAttribute("transform", `translate(${projected.x} ${projected.y})`);
    }
    getElement("edges").replaceChildren(...this.#createEdges());
    getElement("labels").replaceChildren(...createLabels(visiblePoints, highlightedPoints));
    this.#svg.classList.toggle("has-highlight", highlightedPoints.size > 0);
  }

  #createEdges() {
    if (!this.#selectedPoint) return [];
    const { x: x1, y: y1 } = this.#projectPoint(this.#selectedPoint);
    return this.#selectedPoint.neighbours.map(([index]) => {
      const { x: x2, y: y2 } = this.#projectPoint(points[index]);
      return createSvgElement("line", { x1, y1, x2, y2 });
    });
  }
}

/**
 * @param {MapPoint} point
 * @param {() => void} onClick
 */
function createCircle(point, onClick) {
  const circle = createSvgElement(
    "circle",
    { style: getColourStyle(point.typeIndex), class: point.isComposed ? "composed" : "", r: 3.5 },
    createSvgElement("title", {}, formatPointTitle(point)),
  );
  circle.addEventListener("click", onClick);
  return circle;
}

/**
 * Creates a label for each of `visiblePoints`, except where it would overlap an earlier label.
 * @param {ProjectedPoint[]} visiblePoints
 * @param {Set<MapPoint>} highlightedPoints
 */
function createLabels(visiblePoints, highlightedPoints) {
  /** @type {{left: number, right: number, y: number}[]} */
  const labelBoxes = [];
  return visiblePoints.flatMap(({ point, x, y }) => {
    const isHighlighted = highlightedPoints.has(point);
    const gap = isHighlighted ? 0 : MIN_LABEL_GAP;
    const [left, right] = [x, x + LABEL_FONT_SIZE * (point.term.length + 0.5)];
    const hasOverlap = labelBoxes.some(
      (box) =>
        Math.abs(box.y - y) < LABEL_FONT_SIZE + gap &&
        box.left < right + gap &&
        left < box.right + gap,
    );
    if (hasOverlap) return [];
    labelBoxes.push({ left, right, y });
    const attributes = { x: x + 7, y: y + 4, class: isHighlighted ? "highlighted" : "" };
    return createSvgElement("text", attributes, point.term);
  });
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(string | Node)[]} children
 */
function createSvgElement(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}
