// Unpacks what recorder.c wrote. Nothing on this page simulates the game.

const CELL = 16;
let ROWS = 15; // more, if the recording has a taller level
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

/** `rule` is the one that he obeys, and `matched` the one that fits what he senses now. */
function readDecision([keys, rule, matched, conduct, hasGoal, ...sensed], plan) {
  const path = inGroups(plan, 2);
  return { keys, rule, matched, conduct, sensed, goal: hasGoal ? path.shift() : null, path };
}

/** One level as one agent played it. Steps count from 1, as in `marevo trace`. */
class Episode {
  constructor(level, agentIndex) {
    this.level = level;
    this.play = level.plays[agentIndex];
    this.columns = [];
    for (const reader = new TrackReader(level.terrain); !reader.done; ) {
      this.columns.push(reader.rowAfter(this.columns.at(-1)));
    }

    this.actors = [];
    this.route = [];
    this.decisions = [];
    this.changes = new Map();
    this.firings = new Map();
    let rows = [[], [], [], [], []];
    for (const reader = new TrackReader(this.play.steps); !reader.done; ) {
      rows = rows.map((previous) => reader.rowAfter(previous));
      this.addStep(rows);
    }
    this.length = this.route.length;
  }

  addStep([mario, actors, changes, decision, plan]) {
    const step = this.route.push(readMario(mario));
    this.actors.push(actors);
    for (const [x, row, tile] of inGroups(changes, 3)) {
      this.changes.set(x * ROWS + row, { step, tile, before: this.changes.get(x * ROWS + row) });
    }
    if (decision.length === 0) return;
    const made = { ...readDecision(decision, plan), mario: this.route.at(-1) };
    this.decisions.push(made);
    if (!this.firings.has(made.rule)) this.firings.set(made.rule, []);
    this.firings.get(made.rule).push(step);
  }

  /** The last step has no decision of its own, and keeps the one that led to it. */
  decisionAt(step) {
    return this.decisions[step - 1] ?? this.decisions.at(-1);
  }

  /** The world after a step, and what the agent decided there. It stands still after its end. */
  frame(sceneStep) {
    const step = Math.min(sceneStep, this.length);
    return {
      step,
      sceneStep,
      isLast: step === this.length,
      mario: this.route[step - 1],
      actors: inGroups(this.actors[step - 1], 3).map(readActor),
      decision: this.decisionAt(step),
    };
  }

  /** Above the level there is nothing. Beside it and below it, the nearest tile. */
  tile(x, row, step) {
    if (row < 0) return 0;
    x = clamp(x, 0, this.columns.length - 1);
    row = Math.min(row, ROWS - 1);
    let change = this.changes.get(x * ROWS + row);
    while (change && change.step > step) change = change.before;
    return change ? change.tile : this.columns[x][row];
  }

  stepsOfRule(number) {
    return this.firings.get(number) ?? [];
  }

  /** The steps at which a rule takes over from another. */
  startsOfRule(number) {
    return this.stepsOfRule(number).filter((step, i, steps) => steps[i - 1] !== step - 1);
  }
}

/** One level with all who played it: the agent that is followed, and the others as ghosts. */
class Scene {
  constructor(recording, levelIndex, agentIndex) {
    Object.assign(this, { recording, levelIndex, agentIndex });
    this.level = recording.levels[levelIndex];
    this.agent = recording.agents[agentIndex];
    this.episode = new Episode(this.level, agentIndex);
    this.plays = recording.levels.map(({ plays }) => plays[agentIndex]);
    this.hasPlans = this.plays.some(({ hasPlans }) => hasPlans);
    this.ghosts = [...recording.agents.keys()]
      .filter((index) => index !== agentIndex)
      .map((index) => ({ index, route: new Episode(this.level, index).route }));
    this.length = Math.max(this.episode.length, ...this.ghosts.map(({ route }) => route.length));
  }

  /** A ghost stays where its episode ended. */
  ghostsAt(step) {
    return this.ghosts.map(({ index, route }) => ({
      index,
      mario: route[step - 1] ?? route.at(-1),
      isOver: step >= route.length,
    }));
  }

  ruleNumbered(number) {
    return this.agent.rules.find((rule) => rule.number === number);
  }

  /** The index of the next level where a rule is obeyed, round to this one; or else undefined. */
  nextLevelWith(number) {
    return this.plays
      .map((_, i) => (this.levelIndex + 1 + i) % this.plays.length)
      .find((index) => this.plays[index].obeyed.includes(number));
  }
}
