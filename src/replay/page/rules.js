// The table of an agent's rules.

function percentage(share) {
  return share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`;
}

class RuleRow {
  constructor(agent, rule, goToRule) {
    this.rule = rule;
    this.gauges = gaugesOf(agent, rule);
    const cell = (...children) => element("td", {}, ...children);
    const values = agent.isNumeric
      ? [element("div", { className: "gauges" }, ...this.gauges.map((gauge) => gauge.element))]
      : agent.conditions.map((_, i) =>
          rule.values[i] === DONT_CARE ? "\u00b7" : (rule.values[i] ?? ""),
        );
    this.valueCells = values.map((value) => cell(value));
    this.button = element("button", {}, rule.number === NO_RULE ? "none" : rule.number);
    this.button.setAttribute(
      "aria-label",
      `${capitalised(nameRule(agent, rule.number))}: ${rule.words}`,
    );
    this.share = cell();
    const properties = { title: rule.words, onclick: () => goToRule(rule.number) };
    const cells = [cell(this.button), ...this.valueCells, cell(rule.action), this.share];
    this.element = element("tr", properties, ...cells);
  }

  /** Its share of this episode, or else the next level on which it fires. */
  showScene(scene) {
    const { number } = this.rule;
    const share = scene.episode.stepsOfRule(number).length / scene.episode.decisions.length;
    const level = scene.nextLevelWith(number);
    const firesNowhere = level === undefined;
    write(
      this.share,
      share > 0 ? percentage(share) : firesNowhere ? "never" : `level ${level + 1}`,
    );
    this.element.classList.toggle("idle", !(share > 0));
    this.element.hidden = firesNowhere && number === NO_RULE;
    this.button.disabled = firesNowhere;
  }

  showDecision(decision) {
    const { number, values } = this.rule;
    const sensed = decision?.sensed ?? [];
    this.element.classList.toggle("firing", number === decision?.rule);
    this.element.classList.toggle("matching", number === decision?.matched);
    values.forEach((value, i) => this.valueCells[i].classList.toggle("met", value === sensed[i]));
    for (const gauge of this.gauges) gauge.show(sensed);
  }
}

class RuleTable {
  /** `goToRule` is called with the number of a rule that is chosen. */
  constructor(agent, goToRule) {
    const heading = (...children) => element("th", { scope: "col" }, ...children);
    const columns = agent.isNumeric ? [] : agent.conditions;
    const names = columns.map(({ name, phrases }) => {
      const title = phrases.map((phrase, value) => `${value}: ${phrase}`).join("\n");
      return heading(element("span", { title }, name));
    });
    if (agent.isNumeric) names.push(heading("bounds and readings"));
    this.sensedCells = columns.map(() => element("td"));
    const now = [element("td", {}, "now"), ...this.sensedCells, element("td"), element("td")];
    this.head = element(
      "thead",
      {},
      element("tr", {}, heading(agent.noun), ...names, heading("action"), heading("fires")),
      element("tr", { id: "now", hidden: agent.isNumeric }, ...now),
    );
    this.rows = agent.rules.map((rule) => new RuleRow(agent, rule, goToRule));
    const body = element("tbody", {}, ...this.rows.map((row) => row.element));
    byId("rules").replaceChildren(element("table", {}, this.head, body));
  }

  showScene(scene) {
    for (const row of this.rows) row.showScene(scene);
  }

  showDecision(decision) {
    this.sensedCells.forEach((cell, i) => write(cell, decision?.sensed[i] ?? "\u00a0"));
    for (const row of this.rows) row.showDecision(decision);
    this.firing = this.rows.find(({ rule }) => rule.number === decision?.rule);
  }

  /** Once the user has scrolled the list, it stays there until `insists` is true. */
  revealFiring(insists) {
    const list = byId("rules");
    if (!this.firing || (!insists && list.scrollTop !== this.scrolledTo)) return;
    reveal(this.firing.element, list, this.head.offsetHeight);
    this.scrolledTo = list.scrollTop;
  }
}
