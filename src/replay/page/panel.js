// The panel beside the game: the keys, the rule and why, the plan, and the table of rules.

class Panel {
  constructor(scene, goToRule) {
    const { agent } = scene;
    for (const id of ["senses", "rules"]) byId(id).hidden = agent.rules.length === 0;
    byId("plan").hidden = !scene.hasPlans;
    document.body.classList.toggle("numeric", agent.isNumeric);
    this.keys = KEY_NAMES.map((name) => element("kbd", {}, name));
    byId("keys").replaceChildren(...this.keys);
    this.senses = agent.isNumeric ? new NumericSenses(agent) : new WordedSenses(agent);
    this.table = new RuleTable(agent, goToRule);
    this.reserveRoom(scene);
  }

  /** For all that it may say on any level, so that the rules below it never move. */
  reserveRoom(scene) {
    const obeyed = [...new Set(scene.plays.flatMap((play) => play.obeyed))];
    const conducts = scene.hasPlans ? [...CONDUCTS.keys()] : [0];
    const told = obeyed.flatMap((rule) =>
      conducts.map((conduct) =>
        describeDecision(scene, { rule, matched: NO_RULE, conduct, keys: 0 }),
      ),
    );
    reserve(byId("rule-words"), told.map(({ words }) => words));
    reserve(byId("conduct"), told.map(({ conduct }) => conduct));
    reserve(byId("plan-words"), [describePlan({ goal: [10000, -100], path: Array(64) })]);
    reserve(byId("ending-words"), scene.plays.map((play) => describeEnd(play, 10000)));
  }

  showScene(scene) {
    this.scene = scene;
    const { play, length } = scene.episode;
    byId("ending").className = outcomeOf(play);
    byId("ending-icons").replaceChildren(...iconsNamed(play.ending).slice(0, 1));
    write(byId("ending-words"), describeEnd(play, length));
    this.table.showScene(scene);
  }

  showFrame({ decision, isLast }) {
    const { name, words, conduct } = describeDecision(this.scene, decision);
    this.keys.forEach((key, bit) =>
      key.classList.toggle("held", Boolean(decision?.keys & (1 << bit))),
    );
    byId("ending").classList.toggle("ahead", !isLast);
    byId("last").hidden = !isLast;
    write(byId("rule-name"), name);
    write(byId("rule-words"), words);
    write(byId("conduct"), conduct);
    write(byId("plan-words"), describePlan(decision));
    this.senses.show(decision, this.scene.ruleNumbered(decision?.rule));
    this.table.showDecision(decision);
  }
}
