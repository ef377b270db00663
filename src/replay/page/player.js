// Playback: which agent, level and step are shown, and the controls that change them.

// After a longer gap between frames, as in a hidden tab, it goes on where it was.
const LONGEST_FRAME_MS = 250;

class Player {
  constructor(recording) {
    this.recording = recording;
    this.stage = new Stage(byId("stage"));
    this.map = new StripMap(byId("map"));
    this.address = new Address();
    this.choices = new Choices(
      recording,
      (level) => this.showScene(level),
      (agent) => this.showScene(this.scene.levelIndex, this.step, agent),
    );
    byId("copy").hidden = !this.address.exists;
    this.reserveRoom();
    this.obey(location.href);
    this.listen();
  }

  /** So that no button moves when another level or agent is chosen. */
  reserveRoom() {
    const { recording } = this;
    const { agents, levels } = recording;
    document.body.classList.toggle("ruleless", agents.every(({ rules }) => rules.length === 0));
    reserve(byId("agent"), agents.map(({ name }) => name));
    reserve(byId("facts"), agents.map((_, i) => describeRecord(recording, i)));
    reserve(byId("level-name"), levels.map(describeLevel));
  }

  /** Writes all that holds for a whole episode. */
  setScene(scene) {
    if (scene.agent !== this.scene?.agent) {
      this.panel = new Panel(scene, (number) => this.goToRule(number));
      document.title = joined(scene.agent.name, "marevo replay");
      write(byId("agent"), scene.agent.name);
      write(byId("facts"), describeRecord(this.recording, scene.agentIndex));
    }
    this.scene = scene;
    write(byId("level-name"), describeLevel(scene.level, scene.levelIndex));
    byId("steps").textContent = byId("scrubber").max = scene.length;
    this.panel.showScene(scene);
    this.choices.showScene(scene);
  }

  /** The level and the agent are indices. */
  showScene(level, step = 1, agent = this.scene.agentIndex) {
    const within = (index, list) => clamp(index, 0, list.length - 1);
    const { recording } = this;
    this.setScene(
      new Scene(recording, within(level, recording.levels), within(agent, recording.agents)),
    );
    this.showStep(step);
    this.choices.revealCurrent();
  }

  showText(frame) {
    this.panel.showFrame(frame);
    for (const id of ["x", "y"]) write(byId(id), frame.mario[id].toFixed(1));
    for (const id of ["coins", "kills", "time"]) write(byId(id), frame.mario[id]);
    byId("step").textContent = byId("scrubber").value = frame.sceneStep;
  }

  showStep(step, isPlayback = false) {
    this.step = clamp(step, 1, this.scene.length);
    const frame = this.scene.episode.frame(this.step);
    this.showText(frame);
    this.panel.table.revealFiring(!isPlayback);
    this.map.draw(this.scene, frame, this.stage.draw(this.scene, frame));
    this.address.follow(this.scene, this.step, this.playing);
  }

  /** Pauses at a step. */
  goTo(step) {
    if (this.playing) this.setPlaying(false);
    this.showStep(step);
  }

  /** Goes to where the rule next takes over, on any level, and round to the first. */
  goToRule(number) {
    const starts = () => this.scene.episode.startsOfRule(number);
    const later = starts().find((step) => step > this.step);
    const level = this.scene.nextLevelWith(number);
    if (level === undefined) return;
    if (!later) this.showScene(level);
    this.goTo(later ?? starts()[0]);
  }

  setPlaying(playing) {
    this.playing = playing;
    byId("play").setAttribute("aria-pressed", playing);
    cancelAnimationFrame(this.nextFrame);
    this.address.follow(this.scene, this.step, playing);
    if (!playing) return;
    if (this.step === this.scene.length) this.showStep(1);

    let owed = 0;
    let before;
    const advance = (now) => {
      const elapsed = Math.min(now - (before ?? now), LONGEST_FRAME_MS);
      before = now;
      owed += (elapsed / 1000) * STEPS_PER_SECOND * byId("speed").value;
      if (owed >= 1) this.showStep(this.step + Math.floor(owed), true);
      owed %= 1;
      if (this.step === this.scene.length) this.setPlaying(false);
      else this.nextFrame = requestAnimationFrame(advance);
    };
    this.nextFrame = requestAnimationFrame(advance);
  }

  changeLevel(by) {
    const level = this.scene.levelIndex + by;
    if (level in this.recording.levels) this.showScene(level);
  }

  changeSpeed(by) {
    const speed = byId("speed");
    speed.selectedIndex = clamp(speed.selectedIndex + by, 0, speed.length - 1);
  }

  /** With a step in the address, it waits there. */
  obey(url) {
    const { level, step, agent, waits } = momentOf(url);
    this.showScene(level - 1, step, agent - 1);
    this.setPlaying(!waits && !matchMedia("(prefers-reduced-motion)").matches);
  }

  onKey(event) {
    const stride = event.shiftKey ? STEPS_PER_SECOND : 1;
    const action = {
      " ": () => this.setPlaying(!this.playing),
      ArrowLeft: () => this.goTo(this.step - stride),
      ArrowRight: () => this.goTo(this.step + stride),
      ArrowUp: () => this.changeLevel(-1),
      ArrowDown: () => this.changeLevel(1),
      Home: () => this.goTo(1),
      End: () => this.goTo(this.scene.length),
      "+": () => this.changeSpeed(1),
      "=": () => this.changeSpeed(1),
      "-": () => this.changeSpeed(-1),
    }[event.key];
    const forBrowser = event.ctrlKey || event.metaKey || event.altKey;
    const forMenu = event.target === byId("speed") && /^( |ArrowUp|ArrowDown)$/.test(event.key);
    const forButton = event.target instanceof HTMLButtonElement && event.key === " ";
    // A control keeps its own keys if it was reached by Tab, but not after a click.
    if (event.key === "Tab") this.hasClicked = false;
    if (!action || forBrowser || ((forMenu || forButton) && !this.hasClicked)) return;
    if (forMenu || forButton) event.target.blur();
    event.preventDefault();
    action();
  }

  listen() {
    const video = new VideoButton(byId("save-video"));
    byId("play").onclick = () => this.setPlaying(!this.playing);
    byId("back").onclick = () => this.goTo(this.step - 1);
    byId("forward").onclick = () => this.goTo(this.step + 1);
    byId("scrubber").oninput = (event) => this.goTo(event.target.valueAsNumber);
    byId("map").onpointerdown = byId("map").onpointermove = (event) => {
      if (event.buttons === 1) this.goTo(this.map.stepAt(event.offsetX));
    };
    byId("copy").onclick = () => this.address.copy();
    byId("save-picture").onclick = () => savePicture(this.scene, this.step);
    byId("save-video").onclick = () => video.press(this.scene);
    addEventListener("pointerdown", () => (this.hasClicked = true));
    addEventListener("keydown", (event) => this.onKey(event));
    addEventListener("hashchange", (event) => this.obey(event.newURL));
    new ResizeObserver(() => {
      this.showStep(this.step);
      this.choices.revealCurrent();
    }).observe(byId("screen"));
  }
}

showLegend();
const recorded = JSON.parse(byId("recording").textContent);
ROWS = recorded.rows;
const player = new Player(recorded);
