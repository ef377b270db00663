// Runs inside a replay page, in any browser, and returns what is wrong with its layout.

const TEXT_BOXES =
  "header, #readings, #controls, #sharing, #ending, kbd, section, .gauge, .phrase, nav button, #legend";

/** The boxes whose text does not fit in them. Only the two lists may scroll, and only down. */
function clipped() {
  const name = (box) => box.id || `${box.tagName} ${box.textContent.slice(0, 40)}`;
  const isTooNarrow = (box) => box.scrollWidth > box.clientWidth + 1;
  const isTooLow = (box) => box.scrollHeight > box.clientHeight + 1;
  const faults = [...document.querySelectorAll(TEXT_BOXES)].filter(
    (box) => isTooNarrow(box) || isTooLow(box),
  );
  faults.push(...[document.documentElement, byId("rules"), byId("levels")].filter(isTooNarrow));
  const firing = document.querySelector("tr.firing");
  if (firing) {
    const [row, list, head] = [firing, byId("rules"), document.querySelector("thead")].map((each) =>
      each.getBoundingClientRect(),
    );
    if (row.top < head.bottom - 1 || row.bottom > list.bottom + 1) faults.push(firing);
  }
  return faults.map(name);
}

/** The elements that lie over the picture. */
function covering() {
  const picture = byId("stage").getBoundingClientRect();
  const covers = (each) => {
    const { left, right, top, bottom } = each.getBoundingClientRect();
    return (
      left < picture.right - 1 &&
      right > picture.left + 1 &&
      top < picture.bottom - 1 &&
      bottom > picture.top + 1
    );
  };
  const others = [...document.querySelectorAll("body [id]")].filter(
    (each) => !each.contains(byId("stage")),
  );
  return others.filter(covers).map(({ id }) => id);
}

/** Whether the canvas really has the white of his head, where the camera says that it is. */
function showsHisHead(step) {
  player.showStep(step);
  const { episode } = player.scene;
  const { scale, left, top } = player.stage.cameraFor(episode).viewAt(step);
  const { x, y } = episode.route[step - 1];
  const area = [x - 7 - left, y - 24 - top, 14, 22].map((length) => Math.round(length * scale));
  const { data } = byId("stage")
    .getContext("2d")
    .getImageData(...area);
  return data.some(
    (red, i) => i % 4 === 0 && red === 0xf5 && data[i + 1] === 0xf7 && data[i + 2] === 0xfc,
  );
}

/** For each box, a key that is the same at two steps only if its texts differ by no more than digits. */
function shapesOfText({ mario, decision, isLast }, asked) {
  const lengths = (numbers) => numbers.map((n) => String(n).length);
  const { agent } = player.scene;
  const { rule, matched, conduct, sensed, goal, path } = decision;
  return [
    `readings ${lengths([mario.x, mario.y, mario.coins, mario.kills, mario.time].map(Math.trunc))}`,
    `reason ${rule} ${matched} ${conduct} ${isLast && player.scene.levelIndex}`,
    `plan ${lengths([...(goal ?? []), path.length])}`,
    ...(agent.isNumeric
      ? asked.map((i) => `gauge ${rule} ${i} ${lengths([sensed[i]])}`)
      : [`senses ${sensed}`]),
  ];
}

/** Goes through every step of the given levels. It lays out again wherever a text has a new shape. */
function audit(levels) {
  const faults = [];
  const shapes = new Set();
  const asked = player.scene.agent.rules
    .flatMap(({ intervals }) => intervals ?? [])
    .map(({ sensor }) => sensor);
  let [steps, stepsOnRoof] = [0, 0];
  for (const level of levels) {
    player.setScene(new Scene(player.recording, level - 1, 0));
    const { episode } = player.scene;
    const camera = player.stage.cameraFor(episode);
    const report = (step, found) =>
      faults.push(...found.map((what) => `level ${level}, step ${step}: ${what}`));
    for (let step = 1; step <= episode.length; step++, steps++) {
      const frame = episode.frame(step);
      const { x, y } = frame.mario;
      const { left, top, width, height } = camera.viewAt(step);
      const isOut = ([x, y]) => !(x >= left && x <= left + width && y >= top && y <= top + height);
      if (isOut([x - 8, y - 29]) || isOut([x + 8, y + 1])) report(step, ["Mario is out"]);
      if (frame.decision.path.some(isOut)) report(step, ["his path is out"]);
      stepsOnRoof += y < 0;

      const known = shapes.size;
      for (const shape of shapesOfText(frame, asked)) shapes.add(shape);
      if (shapes.size === known) continue;
      player.showText(frame);
      player.panel.table.revealFiring();
      report(step, clipped());
    }
    report(episode.length, covering());
  }
  return { faults: faults.slice(0, 20), steps, stepsOnRoof };
}
