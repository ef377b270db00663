// What the agent senses: conditions in words, and numeric readings against a rule's bounds.

// With nothing to measure, these sensors read their most. So do they when the thing is too far
// off for their scale; some have another sensor, with a longer scale, that tells which it is.
const WITNESSES = new Map([
  ...[
    "pit_distance", "pit_end", "pit_end_room", "wall_distance", "wall_behind", "ground_below",
    "edge_distance", "headroom", "landing_to_pit", "landing_past_pit", "landing_enemy",
    "arc_enemy", "arc_enemy_dy", "enemy_ahead", "enemy_ahead_dy",
  ].map((name) => [name, name]),
  ["pit_end_height", "pit_end"],
  ["reach_past_pit", "pit_distance"],
  ["brake_before_pit", "pit_distance"],
  ["enemy_dx", "enemy_dy"],
  ["enemy_dy", "enemy_dx"],
]);

function isOffScale({ unit, least, most }, value) {
  return Boolean(unit) && (value === most || (least < 0 && value === least));
}

function findsNothing(sensors, index, sensed) {
  const witness = sensors.findIndex(({ name }) => name === WITNESSES.get(sensors[index].name));
  return witness >= 0 && [index, witness].every((i) => sensed[i] === sensors[i].most);
}

function describeReading(sensors, index, sensed) {
  const { unit, most } = sensors[index];
  const value = sensed[index] ?? "";
  if (findsNothing(sensors, index, sensed)) return { value: "none", unit: "nearby" };
  const sign = !isOffScale(sensors[index], value) ? "" : value === most ? "\u2265" : "\u2264";
  return { value: `${sign}${value}`, unit };
}

/** A sensor's whole range as a bar, with a band for the bounds and a needle for the reading. */
class Gauge {
  constructor(sensors, interval) {
    Object.assign(this, { sensors, interval });
    this.sensor = sensors[interval.sensor];
    const { sentence, least, most } = this.sensor;
    this.bar = element("i", { className: "bar" });
    this.bar.style.setProperty("--from", this.placeOf(interval.least));
    this.bar.style.setProperty("--to", this.placeOf(interval.most + 1));
    this.reading = element("b");
    this.unit = element("small");
    this.element = element(
      "div",
      { className: "gauge", title: `${capitalised(sentence)} (${least} to ${most})` },
      element("span", {}, interval.text),
      this.bar,
      this.reading,
      this.unit,
    );
  }

  placeOf(value) {
    const { least, most } = this.sensor;
    return `${(100 * (value - least)) / (most + 1 - least)}%`;
  }

  show(sensed) {
    const { sensor, least, most } = this.interval;
    const value = sensed[sensor];
    const described = describeReading(this.sensors, sensor, sensed);
    write(this.reading, described.value);
    write(this.unit, described.unit);
    if (value === this.value) return;
    this.value = value;
    this.reading.title = `The rule reads ${value}`;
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
