// What the page says of levels, agents and decisions.

const KEY_NAMES = ["left", "right", "down", "jump", "speed"];
const ENDINGS = { won: "Won", time: "Out of time", pit: "Fell into a pit" };

// By mv_conduct: what the planner made of the action, if not just what the rule says.
const CONDUCTS = [
  null,
  { word: "Seen through", deed: "he keeps to the goal that this rule set" },
  { word: "Seen through", deed: "he heads right to finish a jump over a pit" },
  { word: "Fallen back", deed: "the action finds nothing to do, so he heads right" },
  { word: "Fallen back", deed: "over a pit he heads right, whatever the action" },
  { word: "Fallen back", deed: "he tries to get out of a pit, whatever the action" },
];

function capitalised(text) {
  return text[0].toUpperCase() + text.slice(1);
}

function joined(...parts) {
  return parts.filter(Boolean).join(" \u00b7 ");
}

function describeLevel(level, index) {
  if (level.name !== undefined) return `Level ${index + 1}: ${level.name}`;
  return `Level ${index + 1}: difficulty ${level.difficulty}, ${THEMES[level.type].name}`;
}

function describeFitness(fitness) {
  return `fitness ${Math.round(fitness).toLocaleString("en")}`;
}

function describeEnding({ ending, fitness }) {
  return joined(ENDINGS[ending] ?? `Hit by a ${ending}`, describeFitness(fitness));
}

function describeEnd(play, step) {
  return `Ends at step ${step}: ${describeEnding(play)}`;
}

function outcomeOf({ ending }) {
  return ending === "won" ? "won" : "lost";
}

function describeAgent({ name, generation }) {
  return generation < 0 ? name : `${name}, generation ${generation}`;
}

/** Champions of the page's only run go by their generation. */
function nicknameOf({ agents }, index) {
  const agent = agents[index];
  const ofRuns = agents.filter(({ generation }) => generation >= 0);
  const areKin = ofRuns.length > 1 && ofRuns.every(({ name }) => name === agent.name);
  return areKin ? `generation ${agent.generation}` : describeAgent(agent);
}

function describeRecord(recording, agentIndex) {
  const agent = recording.agents[agentIndex];
  const plays = recording.levels.map((level) => level.plays[agentIndex]);
  return joined(
    agent.generation < 0 ? agent.kind : `${agent.kind}, generation ${agent.generation}`,
    `edition ${recording.edition}`,
    recording.levelSeed !== undefined && `level seed ${recording.levelSeed}`,
    `won ${plays.filter(({ ending }) => ending === "won").length} of ${plays.length}`,
    describeFitness(plays.reduce((sum, { fitness }) => sum + fitness, 0)),
  );
}

function nameRule({ noun }, number) {
  return number === NO_RULE ? "no rule" : `${noun} ${number}`;
}

/** Why the keys that are held may not be those that a numeric rule names. */
function describeKeys(action, keys) {
  const named = action.split(" ");
  const isJumpDropped = named.includes("jump") && !(keys & (1 << KEY_NAMES.indexOf("jump")));
  const notes = [
    isJumpDropped && "Jump is let go, since he is not rising and cannot take off.",
    named.includes("shoot") && "Shoot taps speed at every other step.",
  ];
  return notes.filter(Boolean).join(" ");
}

function describeConduct(agent, { rule, matched, conduct }) {
  if (!CONDUCTS[conduct]) return "";
  const { word, deed } = CONDUCTS[conduct];
  const budget = agent.isNumeric ? " and sets the budget" : "";
  const other = matched === rule ? "" : `, though ${nameRule(agent, matched)} matches now${budget}`;
  return `${word}: ${deed}${other}.`;
}

/** The name and the sentence of the rule that he obeys, and what the planner made of it. */
function describeDecision(scene, decision) {
  const { agent } = scene;
  if (!decision) return { name: "No rule", words: "It ended before any decision.", conduct: "" };
  if (agent.rules.length === 0) {
    const words = scene.hasPlans ? "searches for its keys" : "chooses its keys in its own way";
    return { name: "No rules", words: `This agent ${words}.`, conduct: "" };
  }
  const { words, action } = scene.ruleNumbered(decision.rule);
  return {
    name: capitalised(nameRule(agent, decision.rule)),
    words,
    conduct:
      describeConduct(agent, decision) ||
      (agent.isNumeric ? describeKeys(action, decision.keys) : ""),
  };
}

function describePlan(decision) {
  const parts = [];
  if (decision?.goal) parts.push(`goal at x ${decision.goal[0]}, y ${decision.goal[1]}`);
  if (decision?.path.length) parts.push(`${decision.path.length}-point path`);
  return capitalised(parts.join("; ") || "nothing");
}
