// The buttons that choose the level, and the agent that is followed.

/** A bar along its foot shows how far the agent got. */
function showOutcome(button, level, play, isCurrent) {
  button.className = outcomeOf(play);
  button.style.setProperty("--reached", `${(100 * play.distance) / (level.exit[0] * CELL)}%`);
  button.setAttribute("aria-current", isCurrent);
}

class Choices {
  /** The two functions are called with an index. */
  constructor(recording, chooseLevel, chooseAgent) {
    this.levels = recording.levels.map((level, i) => {
      const [heading, note] =
        level.name === undefined
          ? [`d${level.difficulty}`, THEMES[level.type].short]
          : [`${i + 1}`, level.name.replace(/\.txt$/i, "")];
      const words = [element("b", {}, heading), element("small", {}, note)];
      return element("button", { onclick: () => chooseLevel(i) }, ...words);
    });
    this.agents = recording.agents.map((_, i) => {
      const swatch = element("i", { className: "swatch" });
      swatch.style.background = agentColour(i);
      return element("button", { onclick: () => chooseAgent(i) }, swatch, nicknameOf(recording, i));
    });
    byId("levels").append(...this.levels);
    byId("levels").classList.toggle("named", recording.levels[0].name !== undefined);
    byId("agents").append(...this.agents);
    byId("agents").hidden = this.agents.length === 1;
  }

  showScene({ recording, level, levelIndex, agentIndex }) {
    recording.levels.forEach((each, i) => {
      const play = each.plays[agentIndex];
      showOutcome(this.levels[i], each, play, i === levelIndex);
      this.levels[i].title = `${describeLevel(each, i)}\n${describeEnding(play)}`;
    });
    level.plays.forEach((play, i) => {
      showOutcome(this.agents[i], level, play, i === agentIndex);
      this.agents[i].title =
        `Follow ${describeAgent(recording.agents[i])}\n${describeEnding(play)}`;
    });
    this.current = this.levels[levelIndex];
  }

  revealCurrent() {
    reveal(this.current, byId("levels"));
  }
}
