// Which part of the level is pictured at each step. Mario and his planned path are always in it.

const FEWEST_COLUMNS = 19;
const FEWEST_ROWS = ROWS + 2;
const ROOM_ROUND_MARIO = { beside: 14, above: 44, below: 6 };
const ROOM_ROUND_PATH = 4;
const DRIFT = 2; // pixels a step, by which the view leaves its usual place and returns

function spanOfStep(episode, step) {
  const { x, y } = episode.route[step - 1];
  const { beside, above, below } = ROOM_ROUND_MARIO;
  const path = episode.decisionAt(step)?.path ?? [];
  const span = (axis, from, to) => [
    Math.min(from, ...path.map((point) => point[axis] - ROOM_ROUND_PATH)),
    Math.max(to, ...path.map((point) => point[axis] + ROOM_ROUND_PATH)),
  ];
  return [span(0, x - beside, x + beside), span(1, y - above, y + below)];
}

/** The least values, none below its own, that change by no more than DRIFT from step to step. */
function eased(values) {
  const result = [...values];
  for (let i = 1; i < result.length; i++) result[i] = Math.max(result[i], result[i - 1] - DRIFT);
  for (let i = result.length - 1; i-- > 0;) result[i] = Math.max(result[i], result[i + 1] - DRIFT);
  return result;
}

/** Where a view of that extent starts at each step: near the usual place, and round the span. */
function pan(spans, usual, extent) {
  const onward = eased(spans.map(([, to], i) => to - extent - usual[i]));
  const back = eased(spans.map(([from], i) => usual[i] - from));
  return spans.map(([from, to], i) => {
    const shift = Math.max(0, onward[i]) - Math.max(0, back[i]);
    return clamp(usual[i] + shift, to - extent, from);
  });
}

/** It knows the whole episode, so it moves ahead of time, and a step always looks the same. */
class Camera {
  constructor(episode, width, height) {
    const spans = episode.route.map((_, i) => spanOfStep(episode, i + 1));
    const [across, down] = [0, 1].map((axis) => spans.map((span) => span[axis]));
    const cellsFor = (sides, fewest) =>
      sides.reduce((most, [from, to]) => Math.max(most, (to - from) / CELL), fewest);
    const cell = Math.min(
      width / cellsFor(across, FEWEST_COLUMNS),
      height / cellsFor(down, FEWEST_ROWS),
    );
    // Cells fall on whole pixels of the screen, so that no seams show between them.
    this.scale = Math.max(1, Math.floor(cell)) / CELL;
    this.width = width / this.scale;
    this.height = height / this.scale;

    const lastLeft = episode.columns.length * CELL - this.width;
    const lefts = episode.route.map(({ x }) => clamp(x - 0.4 * this.width, 0, lastLeft));
    this.lefts = pan(across, lefts, this.width);
    this.tops = pan(
      down,
      lefts.map(() => ROWS * CELL - this.height),
      this.height,
    );
  }

  /** In the level's pixels. */
  viewAt(step) {
    const { scale, width, height } = this;
    const [left, top] = [this.lefts, this.tops].map(
      (all) => Math.round(all[step - 1] * scale) / scale,
    );
    return { scale, width, height, left, top };
  }
}
