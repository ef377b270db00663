// The buttons that choose the level, and the agent that is followed. Each shows a result.

const LONGEST_NAME_ON_ONE_LINE = 40;

/** A bar along its foot shows how far the agent got. A list's buttons are equally wide. */
function showOutcome(button, level, play, isCurrent) {
  const share = Math.min(1, play.distance / (level.exit[0] * CELL));
  button.className = outcomeOf(play);
  button.style.setProperty("--reached", `${100 * share}%`);
  button.setAttribute("aria-current", isCurrent);
}

function makeRoomForNames(list, names) {
  const longest = Math.max(...names.map(({ length }) => length));
  list.style.setProperty("--name", `${Math.min(longest, LONGEST_NAME_ON_ONE_LINE)}ch`);
}

class Choices {
  /** The two functions are called with an index. */
  constructor(recording, chooseLevel, chooseAgent) {
    const notes = recording.levels.map(
      ({ name, difficulty, type }) =>
        name?.replace(/\.txt$/i, "") ?? `d${difficulty} ${THEMES[type].short}`,
    );
    this.levels = notes.map((note, i) => {
      const words = [element("b", {}, i + 1), element("small", {}, note)];
      return element("button", { onclick: () => chooseLevel(i) }, ...words);
    });
    byId("levels").append(...this.levels);
    makeRoomForNames(byId("levels"), notes.flatMap((note) => note.split(" ")));

    const names = recording.agents.map((_, i) => nicknameOf(recording, i));
    this.results = names.map(() => element("span", { className: "result" }));
    this.agents = names.map((name, i) => {
      const swatch = element("i", { className: "swatch" });
      swatch.style.background = agentColour(i);
      const result = element("small", { className: "stack" }, this.results[i]);
      reserve(this.results[i], recording.levels.map(({ plays }) => describeEnding(plays[i])));
      const title = `Follow ${describeAgent(recording.agents[i])}`;
      const properties = { title, onclick: () => chooseAgent(i) };
      return element("button", properties, element("b", {}, swatch, name), result);
    });
    byId("agents").append(...this.agents);
    byId("agents").hidden = this.agents.length === 1;
    makeRoomForNames(byId("agents"), names);
  }

  showScene({ recording, level, levelIndex, agentIndex }) {
    recording.levels.forEach((each, i) => {
      const play = each.plays[agentIndex];
      showOutcome(this.levels[i], each, play, i === levelIndex);
      this.levels[i].title = `${describeLevel(each, i)}\n${describeEnding(play)}`;
    });
    level.plays.forEach((play, i) => {
      showOutcome(this.agents[i], level, play, i === agentIndex);
      write(this.results[i], describeEnding(play));
    });
    this.current = [this.levels[levelIndex], this.agents[agentIndex]];
  }

  revealCurrent() {
    for (const button of this.current) reveal(button, button.parentElement);
  }
}
