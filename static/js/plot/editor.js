// What the tools do on one plot, whether a pointer or the keyboard drives them.
import { batch, signal } from "@preact/signals";
import { addPoint, erasePoints, movePoint, placeOf, pointsOf } from "../state/points.js";
import { scaleOf, snap } from "./frame.js";
import { CROWD } from "./paint-points.js";

/** @typedef {import("../state/points.js").PointRef} PointRef */
/** @typedef {ReturnType<typeof newPointing>} Pointing */

export const ERASER_RADIUS = 14;
export const BRUSH_RADIUS = 22;
const CATCH_UP_MS = 200;

/**
 * @param {number[]} a
 * @param {number[]} b
 */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** What the user points at. Figures that share these signals mark the same point. */
const newPointing = () => ({
  /** The place, in data units. */
  probe: signal(/** @type {number[] | null} */ (null)),
  /** The row of X at that place. */
  pointed: signal(/** @type {number | null} */ (null)),
  /** The row of X that is being dragged. */
  dragged: signal(/** @type {number | null} */ (null)),
});

export class Editor {
  /** Where the dragged point is drawn, while the scene has yet to catch up. */
  heldMove = signal(/** @type {{ref: PointRef, place: number[]} | null} */ (null));
  /** Where the brush or the eraser is, in pixels. */
  toolPixel = signal(/** @type {number[] | null} */ (null));
  /** The cursor's place, while the keyboard is in use. */
  cursor = signal(/** @type {number[] | null} */ (null));
  #catchUpTimer = 0;

  /** @param {import("./plot.js").PlotProps} props the plot keeps them up to date */
  constructor(props) {
    this.props = props;
    this.pointing = props.pointing ?? newPointing();
  }

  get data() {
    return this.props.scene.data;
  }

  get tool() {
    return this.props.onEdit ? (this.props.tool ?? "add") : "move";
  }

  /** @param {Size} size */
  scaleIn(size) {
    return scaleOf(this.props.scene.view, size);
  }

  /**
   * @param {Scale} scale
   * @param {number[]} pixel
   * @param {number} reach in pixels
   * @returns {PointRef[]} the nearest last; of points that coincide, the one drawn on top
   */
  pointsNear(scale, pixel, reach) {
    const { data } = this;
    const near = [];
    for (const isTest of [true, false]) {
      const points = pointsOf(data, isTest);
      for (let row = 0; row < points.y.length; row++) {
        const gap = distance(pixel, scale.toPixel(placeOf(data, points, row)));
        if (gap <= reach) near.push({ isTest, row, gap });
      }
    }
    return near.sort((a, b) => b.gap - a.gap);
  }

  /** @type {(scale: Scale, pixel: number[], reach: number) => PointRef | null} */
  nearestPoint(scale, pixel, reach) {
    return this.pointsNear(scale, pixel, reach).at(-1) ?? null;
  }

  /** The point that a press picks up, if points may be moved. @type {Editor["nearestPoint"]} */
  grab(scale, pixel, reach) {
    return this.props.onEdit ? this.nearestPoint(scale, pixel, reach) : null;
  }

  /** @type {(scale: Scale, pixel: number[], reach: number) => void} */
  pointAt(scale, pixel, reach) {
    const near = this.nearestPoint(scale, pixel, reach);
    if (near && !near.isTest) this.#point(near.row, placeOf(this.data, this.data, near.row));
    else this.#point(null, snap(scale.view, scale.toData(pixel)));
  }

  stopPointing() {
    this.#point(null, null);
  }

  /** @type {(row: number | null, place: number[] | null) => void} */
  #point(row, place) {
    batch(() => {
      this.pointing.pointed.value = row;
      this.pointing.probe.value = place;
    });
  }

  /** @type {(scale: Scale, pixel: number[]) => PointRef} */
  addAt(scale, pixel) {
    const { ink = 1, inksTestPoints: isTest = false, onEdit } = this.props;
    const row = pointsOf(this.data, isTest).y.length;
    onEdit?.((data) => addPoint(data, isTest, snap(scale.view, scale.toData(pixel)), ink));
    return { isTest, row };
  }

  /**
   * A click beside a point adds another, but not an invisible twin on top of it.
   * @type {(scale: Scale, pixel: number[]) => void}
   */
  addUnlessTwin(scale, pixel) {
    const { ink = 1, inksTestPoints = false } = this.props;
    const under = this.nearestPoint(scale, pixel, 2);
    const isSameKind =
      under?.isTest === inksTestPoints &&
      (this.data.task === "regression" || pointsOf(this.data, under.isTest).y[under.row] === ink);
    if (!isSameKind) this.addAt(scale, pixel);
  }

  /** Adds a point somewhere under the brush. @type {(scale: Scale, pixel: number[]) => void} */
  sprayAt(scale, [across, down]) {
    const [angle, reach] = [2 * Math.PI * Math.random(), BRUSH_RADIUS * Math.sqrt(Math.random())];
    this.addAt(scale, [across + reach * Math.cos(angle), down + reach * Math.sin(angle)]);
  }

  /** @type {(scale: Scale, pixel: number[]) => void} */
  eraseAt(scale, pixel) {
    if (!this.grab(scale, pixel, ERASER_RADIUS)) return;
    /** @param {number[]} place */
    const isHit = (place) => distance(scale.toPixel(place), pixel) <= ERASER_RADIUS;
    batch(() => {
      this.pointing.pointed.value = null;
      this.props.onEdit?.((data) => erasePoints(data, isHit));
    });
  }

  /**
   * In a crowd, rescoring every point would cost frames, so only the dragged mark keeps up with the pointer.
   * @type {(scale: Scale, ref: PointRef, pixel: number[]) => void}
   */
  moveTo(scale, ref, pixel) {
    batch(() => {
      this.pointing.dragged.value = ref.isTest ? null : ref.row;
      this.heldMove.value = { ref, place: snap(scale.view, scale.toData(pixel)) };
      if (this.data.y.length <= CROWD) this.#catchUp();
      else this.#catchUpTimer ||= setTimeout(() => this.#catchUp(), CATCH_UP_MS);
    });
  }

  drop() {
    batch(() => {
      this.#catchUp();
      this.pointing.dragged.value = null;
    });
  }

  #catchUp() {
    const move = this.heldMove.peek();
    clearTimeout(this.#catchUpTimer);
    this.#catchUpTimer = 0;
    if (!move) return;
    batch(() => {
      this.heldMove.value = null;
      this.props.onEdit?.((data) => movePoint(data, move.ref, move.place));
    });
  }
}
