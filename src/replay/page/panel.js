// The panel beside the game: the keys, the rule and why, the plan, and the table of rules.

class Panel {
  constructor(agent, goToRule) {
    const hasRules = agent.rules.length > 0;
    for (const id of ["senses", "rules"]) byId(id).hidden = !hasRules;
    document.body.classList.toggle("ruleless", !hasRules);
    document.body.classList.toggle("numeric", agent.isNumeric);
    this.keys = KEY_NAMES.map((name) => element("kbd", {}, name));
    byId("keys").replaceChildren(...this.keys);
    this.senses = agent.isNumeric ? new NumericSenses(agent) : new WordedSenses(agent);
    this.table = new RuleTable(agent, goToRule);
  }

  showScene(scene) {
    this.scene = scene;
    const { play, decisions, hasPlans } = scene.episode;
    const told = decisions.map((decision) => describeDecision(scene, decision));
    reserve(
      byId("rule-words"),
      told.map(({ words }) => words),
    );
    reserve(
      byId("conduct"),
      told.map(({ conduct }) => conduct),
    );
    reserve(byId("plan-words"), decisions.map(describePlan));
    byId("plan").hidden = !hasPlans;
    byId("ending").className = outcomeOf(play);
    byId("ending").replaceChildren(...iconsNamed(play.ending), describeEnding(play));
    this.table.showScene(scene);
  }

  showFrame({ decision, isLast }) {
    const { name, words, conduct } = describeDecision(this.scene, decision);
    this.keys.forEach((key, bit) =>
      key.classList.toggle("held", Boolean(decision?.keys & (1 << bit))),
    );
    byId("ending").hidden = byId("last").hidden = !isLast;
    write(byId("rule-name"), name);
    write(byId("rule-words"), words);
    write(byId("conduct"), conduct);
    write(byId("plan-words"), describePlan(decision));
    this.senses.show(decision, this.scene.ruleNumbered(decision?.rule));
    this.table.showDecision(decision);
  }
}
