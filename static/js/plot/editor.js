// What the tools do on one plot, whether a pointer or the keyboard drives them.
import { batch, signal } from "@preact/signals";
import { addPoint, erasePoints, movePoint, placeOf, pointsOf } from "../state/points.js";
import { UNIT_VIEW } from "../state/workspace.js";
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
  /** The plot as `measure` last found it. */
  scale = scaleOf(UNIT_VIEW, { width: 1, height: 1 });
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

  /** Called at each event, and again once the view has moved. @param {Size} size */
  measure(size = this.scale) {
    this.scale = scaleOf(this.props.scene.view, size);
  }

  /** @param {number[]} pixel */
  #placeAt(pixel) {
    return snap(this.scale.view, this.scale.toData(pixel));
  }

  /**
   * @param {number[]} pixel
   * @param {number} reach in pixels
   * @returns {PointRef[]} the nearest last; of points that coincide, the one drawn on top
   */
  pointsNear(pixel, reach) {
    const { data, scale } = this;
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

  /** The point that a press picks up, if points may be moved. @type {(pixel: number[], reach: number) => PointRef | undefined} */
  grab(pixel, reach) {
    return this.props.onEdit && this.pointsNear(pixel, reach).at(-1);
  }

  /** @type {(pixel: number[], reach: number) => void} */
  pointAt(pixel, reach) {
    const near = this.pointsNear(pixel, reach).at(-1);
    if (near && !near.isTest) this.#point(near.row, placeOf(this.data, this.data, near.row));
    else this.#point(null, this.#placeAt(pixel));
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

  /** @type {(pixel: number[]) => PointRef} */
  addAt(pixel) {
    const { ink = 1, inksTestPoints: isTest = false, onEdit } = this.props;
    const row = pointsOf(this.data, isTest).y.length;
    const place = this.#placeAt(pixel);
    onEdit?.((data) => addPoint(data, isTest, place, ink));
    return { isTest, row };
  }

  /**
   * A click beside a point adds another, but not an invisible twin on top of it.
   * @type {(pixel: number[]) => void}
   */
  addUnlessTwin(pixel) {
    const { ink = 1, inksTestPoints = false } = this.props;
    const under = this.pointsNear(pixel, 2).at(-1);
    const isSameKind =
      under?.isTest === inksTestPoints &&
      (this.data.task === "regression" || pointsOf(this.data, under.isTest).y[under.row] === ink);
    if (!isSameKind) this.addAt(pixel);
  }

  /** Adds a point somewhere under the brush. @type {(pixel: number[]) => void} */
  sprayAt([across, down]) {
    const [angle, reach] = [2 * Math.PI * Math.random(), BRUSH_RADIUS * Math.sqrt(Math.random())];
    this.addAt([across + reach * Math.cos(angle), down + reach * Math.sin(angle)]);
  }

  /** @type {(pixel: number[]) => void} */
  eraseAt(pixel) {
    if (!this.grab(pixel, ERASER_RADIUS)) return;
    const { toPixel } = this.scale;
    /** @param {number[]} place */
    const isHit = (place) => distance(toPixel(place), pixel) <= ERASER_RADIUS;
    batch(() => {
      this.pointing.pointed.value = null;
      this.props.onEdit?.((data) => erasePoints(data, isHit));
    });
  }

  /**
   * In a crowd, rescoring every point would cost frames, so only the dragged mark keeps up with the pointer.
   * @type {(ref: PointRef, pixel: number[]) => void}
   */
  moveTo(ref, pixel) {
    batch(() => {
      this.pointing.dragged.value = ref.isTest ? null : ref.row;
      this.heldMove.value = { ref, place: this.#placeAt(pixel) };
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
