// The panel beside the game: keys, senses, the plan and the rules.

function byId(id) {
  return document.getElementById(id);
}

/** Strings among the children stay text, whatever they hold. */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function capitalised(text) {
  return text[0].toUpperCase() + text.slice(1);
}

function percentage(share) {
  if (share === 0) return "";
  return share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`;
}

class Panel {
  /** `goToRule` is called with the number of a rule that is clicked. */
  constructor(recording, goToRule) {
    this.recording = recording;
    this.goToRule = goToRule;
    this.hasRules = recording.rules.length > 0;
    for (const id of ["senses", "rules"]) byId(id).hidden = !this.hasRules;
    document.body.classList.toggle("ruleless", !this.hasRules);

    const heading = (...children) => element("th", { scope: "col" }, ...children);
    this.isNumeric = ["reflex", "hybrid"].includes(recording.kind);
    const columns = this.isNumeric ? [{ name: "conditions", phrases: [] }] : recording.conditions;
    document.body.classList.toggle("numeric", this.isNumeric);
    const names = columns.map(({ name, phrases }) => {
      const title = phrases.map((phrase, value) => `${value}: ${phrase}`).join("\n");
      return heading(element("span", { title }, name));
    });
    this.sensedCells = names.map(() => element("td"));
    const blank = () => element("td");
    document.querySelector("thead").append(
      element("tr", {}, heading(recording.noun), ...names, heading("action"), heading("fires")),
      element("tr", { id: "now" }, element("td", {}, "now"), ...this.sensedCells, blank(), blank()),
    );
  }

  makeRow(rule, share) {
    const chips = (rule.intervals ?? []).map(({ text }) => element("span", {}, text));
    const values = this.isNumeric
      ? [element("div", { className: "intervals" }, ...chips)]
      : this.recording.conditions.map((_, i) =>
          rule.values[i] === DONT_CARE ? "\u00b7" : (rule.values[i] ?? ""),
        );
    const number = rule.number === NO_RULE ? "none" : rule.number;
    const texts = [number, ...values, rule.action, percentage(share)];
    const properties = {
      title: rule.words,
      className: share > 0 ? "" : "idle",
      onclick: () => this.goToRule(rule.number),
    };
    return element("tr", properties, ...texts.map((text) => element("td", {}, text)));
  }

  /** A table's entries, and the row for no rule, are listed only if this episode uses them. */
  showEpisode(episode) {
    this.rows = [];
    for (const rule of this.recording.rules) {
      const share = episode.stepsOfRule(rule.number).length / Math.max(1, episode.length - 1);
      if (share > 0 || (this.recording.kind !== "table" && rule.number !== NO_RULE)) {
        this.rows.push({ rule, row: this.makeRow(rule, share) });
      }
    }
    document.querySelector("tbody").replaceChildren(...this.rows.map(({ row }) => row));
    byId("plan").hidden = !episode.hasPlans;
  }

  showDecision(decision) {
    [...byId("keys").children].forEach((key, bit) => {
      key.classList.toggle("held", Boolean(decision?.keys & (1 << bit)));
    });
    if (this.isNumeric) this.showReadings(decision);
    else this.showSenses(decision?.sensed ?? []);
    this.showPlan(decision);
    this.showRule(decision);
  }

  /** In words, it leaves out the yes-or-no conditions that are 0. */
  showSenses(sensed) {
    this.sensedCells.forEach((cell, i) => (cell.textContent = sensed[i] ?? "\u00a0"));
    const phrases = sensed.flatMap((value, i) => {
      const { phrases } = this.recording.conditions[i];
      return value > 0 || phrases.length > 2 ? [phrases[value]] : [];
    });
    byId("sensed").replaceChildren(...phrases.map((phrase) => element("li", {}, phrase)));
  }

  /** Those that the rule asks about, or with no rule those that see something. */
  showReadings(decision) {
    const sensors = this.recording.conditions;
    const asked = this.recording.rules.find(({ number }) => number === decision?.rule)?.intervals;
    const items = (decision?.sensed ?? []).flatMap((value, i) => {
      const { name, unit, sentence, most } = sensors[i];
      const shown = asked?.length ? asked.some(({ sensor }) => sensor === i) : value && value < most;
      return shown ? [element("li", { title: sentence }, `${name} ${value} ${unit}`.trim())] : [];
    });
    byId("sensed").replaceChildren(...items);
  }

  showPlan(decision) {
    const parts = [];
    if (decision?.goal) parts.push(`goal at x ${decision.goal[0]}, y ${decision.goal[1]}`);
    if (decision?.path.length) parts.push(`${decision.path.length}-point path`);
    byId("plan-words").textContent = capitalised(parts.join("; ") || "nothing");
  }

  showRule(decision) {
    let [name, words] = ["No rules", "This agent searches for its keys."];
    if (!decision) [name, words] = ["The end", "The episode is over."];
    for (const { rule, row } of this.rows) {
      const firing = rule.number === decision?.rule;
      row.classList.toggle("firing", firing);
      rule.values.forEach((value, i) => {
        row.cells[i + 1].classList.toggle("met", value === decision?.sensed[i]);
      });
      rule.intervals?.forEach(({ sensor, least, most }, i) => {
        const value = decision?.sensed[sensor];
        row.cells[1].firstChild.children[i].classList.toggle("met", least <= value && value <= most);
      });
      if (!firing) continue;
      const { noun } = this.recording;
      name = rule.number === NO_RULE ? "No rule" : `${capitalised(noun)} ${rule.number}`;
      words = rule.words;
      this.reveal(row);
    }
    byId("rule-name").textContent = name;
    byId("rule-words").textContent = words;
  }

  /** Scrolls the table alone: scrollIntoView() would also scroll a notebook round the page. */
  reveal(row) {
    const frame = byId("rules");
    const underHeadings = row.offsetTop - document.querySelector("thead").offsetHeight;
    const atFoot = row.offsetTop + row.offsetHeight - frame.clientHeight;
    frame.scrollTop = clamp(frame.scrollTop, atFoot, underHeadings);
  }
}
