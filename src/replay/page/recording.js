// Unpacks what recorder.c wrote. Nothing on this page simulates the game.

const CELL = 16;
const ROWS = 15;
const NO_RULE = -1;
const DONT_CARE = -1;
const MARIO_UNITS = 100;
const ACTOR_UNITS = 4;
const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/** Reads rows from the tracks in a text. The format is that of track.h. */
class TrackReader {
  constructor(text) {
    this.text = text;
    this.at = 0;
  }

  get done() {
    return this.at >= this.text.length;
  }

  number() {
    let bits = 0;
    for (let weight = 1, digit = 32; digit >= 32; weight *= 32) {
      digit = DIGITS.indexOf(this.text[this.at++]);
      bits += (digit % 32) * weight;
    }
    return bits % 2 ? -(bits + 1) / 2 : bits / 2;
  }

  rowAfter(previous = []) {
    const row = [];
    for (const length = this.number(); row.length < length; ) {
      const difference = this.number();
      for (let run = difference === 0 ? this.number() : 0; run >= 0; run--) {
        row.push((previous[row.length] ?? 0) + difference);
      }
    }
    return row;
  }
}

function inGroups(values, size) {
  return Array.from({ length: values.length / size }, (_, i) =>
    values.slice(i * size, (i + 1) * size),
  );
}

function readMario([x, y, facing, onGround, ducking, mode, shielded, time, coins, kills]) {
  const place = { x: x / MARIO_UNITS, y: y / MARIO_UNITS };
  return { ...place, facing, onGround, ducking, mode, shielded, time, coins, kills };
}

function readActor([look, x, y]) {
  return {
    x: x / ACTOR_UNITS,
    y: y / ACTOR_UNITS,
    kind: look >> 4,
    life: (look >> 2) & 3,
    winged: look & 2,
    facing: look & 1 ? -1 : 1,
  };
}

function readDecision([keys, rule, hasGoal, ...sensed], plan) {
  const path = inGroups(plan, 2);
  return { keys, rule, sensed, goal: hasGoal ? path.shift() : null, path };
}

/** One level as it was played. Steps count from 1, as in `marevo trace`. */
class Episode {
  constructor(level) {
    this.level = level;
    this.columns = [];
    for (const reader = new TrackReader(level.terrain); !reader.done; ) {
      this.columns.push(reader.rowAfter(this.columns.at(-1)));
    }

    this.rows = [];
    this.route = [];
    this.changes = new Map();
    this.firings = new Map();
    let rows = [[], [], [], [], []];
    for (const reader = new TrackReader(level.steps); !reader.done; ) {
      rows = rows.map((previous) => reader.rowAfter(previous));
      this.addStep(rows);
    }
    this.length = this.rows.length;
    this.hasPlans = this.rows.some(({ plan }) => plan.length > 0);
  }

  addStep([mario, actors, changes, decision, plan]) {
    const step = this.rows.push({ actors, decision, plan });
    this.route.push(readMario(mario));
    for (const [x, row, tile] of inGroups(changes, 3)) {
      this.changes.set(x * ROWS + row, { step, tile, before: this.changes.get(x * ROWS + row) });
    }
    const [, rule] = decision;
    if (!this.firings.has(rule)) this.firings.set(rule, []);
    this.firings.get(rule).push(step);
  }

  /** The world after a step, and what the agent decided there: null after the last. */
  frame(step) {
    const { actors, decision, plan } = this.rows[step - 1];
    return {
      step,
      mario: this.route[step - 1],
      actors: inGroups(actors, 3).map(readActor),
      decision: decision.length > 0 ? readDecision(decision, plan) : null,
    };
  }

  /** Outside the level, the nearest tile. */
  tile(x, row, step) {
    x = clamp(x, 0, this.columns.length - 1);
    row = clamp(row, 0, ROWS - 1);
    let change = this.changes.get(x * ROWS + row);
    while (change && change.step > step) change = change.before;
    return change ? change.tile : this.columns[x][row];
  }

  stepsOfRule(number) {
    return this.firings.get(number) ?? [];
  }
}
