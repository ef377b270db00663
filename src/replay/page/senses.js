// What the agent senses: conditions in words, and numeric readings against a rule's bounds.

/** A sensor's whole range as a bar, with a band for the bounds and a needle for the reading. */
class Gauge {
  constructor(sensors, interval) {
    this.interval = interval;
    this.sensor = sensors[interval.sensor];
    const { unit, sentence, least, most } = this.sensor;
    this.bar = element("i", { className: "bar" });
    this.bar.style.setProperty("--from", this.placeOf(interval.least));
    this.bar.style.setProperty("--to", this.placeOf(interval.most + 1));
    this.reading = element("b");
    this.element = element(
      "div",
      { className: "gauge", title: `${capitalised(sentence)} (${least} to ${most})` },
      element("span", {}, interval.text),
      this.bar,
      this.reading,
      element("small", {}, unit),
    );
  }

  placeOf(value) {
    const { least, most } = this.sensor;
    return `${(100 * (value - least)) / (most + 1 - least)}%`;
  }

  show(sensed) {
    const { sensor, least, most } = this.interval;
    const value = sensed[sensor];
    if (value === this.value) return;
    this.value = value;
    this.reading.textContent = value ?? "";
    this.bar.style.setProperty("--at", this.placeOf(value + 0.5));
    this.element.classList.toggle("met", least <= value && value <= most);
  }
}

function gaugesOf(agent, rule) {
  return (rule?.intervals ?? []).map((interval) => new Gauge(agent.conditions, interval));
}

/** Every condition is said, whatever its value. Those that the rule asks about stand out. */
class WordedSenses {
  constructor({ conditions }) {
    this.conditions = conditions;
    this.phrases = conditions.map(() => element("span", { className: "phrase" }));
    const items = this.phrases.map((phrase) => element("li", { className: "stack" }, phrase));
    conditions.forEach(({ phrases }, i) => reserve(this.phrases[i], phrases));
    byId("sensed").replaceChildren(element("ul", {}, ...items));
  }

  show(decision, rule) {
    this.phrases.forEach((phrase, i) => {
      const value = decision?.sensed[i];
      write(phrase, this.conditions[i].phrases[value] ?? "");
      phrase.classList.toggle("met", value !== undefined && value === rule?.values[i]);
    });
  }
}

/** There are too many sensors to show all, so these are the ones that the rule asks about. */
class NumericSenses {
  constructor(agent) {
    this.agent = agent;
    this.footing = element("p", { className: "phrase" });
    this.list = element("div");
    byId("sensed").replaceChildren(this.footing, element("div", { className: "stack" }, this.list));
    const listOf = (rule) => element("div", {}, ...gaugesOf(agent, rule).map((g) => g.element));
    reserve(this.list, agent.rules.map(listOf));
  }

  show(decision, rule) {
    const footing = decision?.mario.onGround ? "he is on the ground" : "he is in the air";
    write(this.footing, decision ? footing : "");
    if (!this.gauges || rule !== this.rule) {
      this.rule = rule;
      this.gauges = gaugesOf(this.agent, rule);
      const why =
        rule?.number === NO_RULE ? "no rule has all its bounds met" : "the rule has no bounds";
      this.list.replaceChildren(...this.gauges.map((gauge) => gauge.element));
      if (rule && this.gauges.length === 0) this.list.append(why);
    }
    for (const gauge of this.gauges) gauge.show(decision.sensed);
  }
}
