/** @import { Point } from "./level.js" */

/** @type {(a: Point, b: Point) => Point} */
export const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
/** @type {(a: Point, b: Point) => Point} */
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
/** @type {(a: Point, factor: number) => Point} */
export const times = (a, factor) => [a[0] * factor, a[1] * factor];
/** @type {(a: Point, b: Point) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1];
/** @type {(a: Point) => number} */
export const length = (a) => Math.hypot(...a);
/** @type {(a: Point, otherwise?: Point) => Point} */
export const unit = (a, otherwise = [0, 0]) => (length(a) > 0 ? times(a, 1 / length(a)) : otherwise);
/** @type {(a: Point, most: number) => Point} */
export const capped = (a, most) => times(unit(a), Math.min(length(a), most));
/** @type {(degrees: number) => number} */
export const radians = (degrees) => (degrees * Math.PI) / 180;

/**
 * Clockwise on screen.
 * @type {(a: Point, degrees: number) => Point}
 */
export const turned = ([x, y], degrees) => {
  const [cos, sin] = [Math.cos(radians(degrees)), Math.sin(radians(degrees))];
  return [x * cos - y * sin, x * sin + y * cos];
};
