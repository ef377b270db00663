// Playback: which level and step are shown, and the controls that change them.

const STEPS_PER_SECOND = 24;
// After a longer gap between frames, as in a hidden tab, it goes on where it was.
const LONGEST_FRAME_MS = 250;
const ENDINGS = { won: "Won", time: "Out of time", pit: "Fell into a pit" };

function describeLevel(level) {
  return `difficulty ${level.difficulty}, ${THEMES[level.type].name}`;
}

function describeFitness(fitness) {
  return `fitness ${Math.round(fitness).toLocaleString("en")}`;
}

function describeEnding(level) {
  const ending = ENDINGS[level.ending] ?? `Hit by a ${level.ending}`;
  return `${ending} \u00b7 ${describeFitness(level.fitness)}`;
}

function outcomeClass(level) {
  return level.ending === "won" ? "won" : "lost";
}

function showHeader({ agent, kind, generation, levelSeed, edition, levels }) {
  document.title = `${agent} \u00b7 marevo replay`;
  Object.assign(byId("agent"), { textContent: agent, title: agent });
  byId("facts").textContent = [
    generation < 0 ? kind : `${kind}, generation ${generation}`,
    `edition ${edition}`,
    `level seed ${levelSeed}`,
    `won ${levels.filter((level) => level.ending === "won").length} of ${levels.length}`,
    describeFitness(levels.reduce((sum, level) => sum + level.fitness, 0)),
  ].join(" \u00b7 ");
}

class Player {
  constructor(recording) {
    this.levels = recording.levels;
    this.panel = new Panel(recording, (number) => this.goToRule(number));
    this.map = new StripMap(byId("map"));
    this.playing = false;
    byId("levels").append(...this.levels.map((level, i) => this.makeLevelButton(level, i + 1)));
    this.followAddress();
    this.listen();
  }

  makeLevelButton(level, number) {
    const properties = {
      className: outcomeClass(level),
      title: `Level ${number}: ${describeLevel(level)}\n${describeEnding(level)}`,
      onclick: () => this.showLevel(number),
    };
    const type = element("small", {}, THEMES[level.type].short);
    const button = element("button", properties, element("b", {}, `d${level.difficulty}`), type);
    button.style.setProperty("--reached", `${(100 * level.distance) / (level.exit[0] * CELL)}%`);
    return button;
  }

  showLevel(number, step = 1) {
    this.number = clamp(number, 1, this.levels.length);
    const level = this.levels[this.number - 1];
    this.episode = new Episode(level);
    [...byId("levels").children].forEach((button, i) => {
      button.setAttribute("aria-current", i + 1 === this.number);
    });
    byId("level-name").textContent = `Level ${this.number}: ${describeLevel(level)}`;
    byId("ending").textContent = describeEnding(level);
    byId("ending").className = outcomeClass(level);
    byId("steps").textContent = byId("scrubber").max = this.episode.length;
    this.panel.showEpisode(this.episode);
    this.showStep(step);
  }

  showStep(step) {
    this.step = clamp(step, 1, this.episode.length);
    const frame = this.episode.frame(this.step);
    this.map.draw(this.episode, frame, drawStage(byId("stage"), this.episode, frame));
    this.panel.showDecision(frame.decision);
    for (const id of ["x", "y"]) byId(id).textContent = frame.mario[id].toFixed(1);
    for (const id of ["coins", "kills", "time"]) byId(id).textContent = frame.mario[id];
    byId("step").textContent = byId("scrubber").value = this.step;
    byId("ending").hidden = frame.decision !== null;
  }

  /** Pauses at a step. */
  goTo(step) {
    this.setPlaying(false);
    this.showStep(step);
  }

  /** Goes to where the rule next takes over, round to the start if need be. */
  goToRule(number) {
    const steps = this.episode.stepsOfRule(number);
    const starts = steps.filter((step, i) => steps[i - 1] !== step - 1);
    if (starts.length > 0) this.goTo(starts.find((step) => step > this.step) ?? starts[0]);
  }

  setPlaying(playing) {
    this.playing = playing;
    byId("play").setAttribute("aria-pressed", playing);
    cancelAnimationFrame(this.nextFrame);
    if (!playing) return;
    if (this.step === this.episode.length) this.showStep(1);

    let owed = 0;
    let before;
    const advance = (now) => {
      const elapsed = Math.min(now - (before ?? now), LONGEST_FRAME_MS);
      before = now;
      owed += (elapsed / 1000) * STEPS_PER_SECOND * byId("speed").value;
      if (owed >= 1) this.showStep(this.step + Math.floor(owed));
      owed %= 1;
      if (this.step === this.episode.length) this.setPlaying(false);
      else this.nextFrame = requestAnimationFrame(advance);
    };
    this.nextFrame = requestAnimationFrame(advance);
  }

  changeSpeed(by) {
    const speed = byId("speed");
    speed.selectedIndex = clamp(speed.selectedIndex + by, 0, speed.length - 1);
  }

  /** Obeys an address that ends in #level=3&step=120. With a step, it waits there. */
  followAddress() {
    const asked = new URLSearchParams(location.hash.slice(1));
    const number = (name) => Number.parseInt(asked.get(name), 10) || 1;
    this.showLevel(number("level"), number("step"));
    this.setPlaying(!asked.has("step") && !matchMedia("(prefers-reduced-motion)").matches);
  }

  onKey(event) {
    const stride = event.shiftKey ? STEPS_PER_SECOND : 1;
    const action = {
      " ": () => this.setPlaying(!this.playing),
      ArrowLeft: () => this.goTo(this.step - stride),
      ArrowRight: () => this.goTo(this.step + stride),
      ArrowUp: () => this.showLevel(this.number - 1),
      ArrowDown: () => this.showLevel(this.number + 1),
      Home: () => this.goTo(1),
      End: () => this.goTo(this.episode.length),
      "+": () => this.changeSpeed(1),
      "=": () => this.changeSpeed(1),
      "-": () => this.changeSpeed(-1),
    }[event.key];
    const forBrowser = event.ctrlKey || event.metaKey || event.altKey;
    const forMenu = event.target === byId("speed") && /^Arrow(Up|Down)$/.test(event.key);
    if (!action || forBrowser || forMenu) return;
    event.preventDefault();
    action();
  }

  listen() {
    byId("play").onclick = () => this.setPlaying(!this.playing);
    byId("back").onclick = () => this.goTo(this.step - 1);
    byId("forward").onclick = () => this.goTo(this.step + 1);
    byId("scrubber").oninput = (event) => this.goTo(event.target.valueAsNumber);
    byId("map").onpointerdown = byId("map").onpointermove = (event) => {
      if (event.buttons === 1) this.goTo(this.map.stepAt(event.offsetX));
    };
    addEventListener("keydown", (event) => this.onKey(event));
    addEventListener("hashchange", () => this.followAddress());
    new ResizeObserver(() => this.showStep(this.step)).observe(byId("screen"));
  }
}

const recording = JSON.parse(byId("recording").textContent);
showHeader(recording);
new Player(recording);
