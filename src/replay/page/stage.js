// The picture of the game at one step.

const TRAIL_STEPS = 30;

function drawTrail(pen, episode, step) {
  const recent = episode.route.slice(Math.max(0, step - TRAIL_STEPS), step).reverse();
  recent.forEach(({ x, y }, age) => {
    oval(pen, `rgb(255 255 255 / ${0.7 * (1 - age / TRAIL_STEPS)})`, x, y - 6, 0.9);
  });
}

function drawGoal(pen, [x, y]) {
  for (const [dx, dy] of [[-1, -1], [1, -1], [1, 1], [-1, 1]]) {
    const corner = [[8, 4], [8, 8], [4, 8]].map(([a, b]) => [x + a * dx, y + b * dy]);
    drawEdgedLine(pen, themeColour("plan"), corner);
  }
}

function drawPath(pen, path) {
  const colour = themeColour("plan");
  drawEdgedLine(pen, colour, path);
  for (const [x, y] of path) oval(pen, colour, x, y, 1.4);
}

function drawGhost(pen, level, { index, mario, isOver }) {
  drawPlayer(pen, mario, agentColour(index));
  if (isOver && level.plays[index].ending !== "won") {
    drawCross(pen, themeColour("lost"), mario.x, mario.y - 8, 4);
  }
}

function drawWorld(pen, episode, { step, actors }, view) {
  const isInPipe = (actor) => actor.kind === PLANT && actor.life !== TUMBLING;
  at(pen, view.left, 0, () => drawBackdrop(pen, THEMES[episode.level.type], view));
  drawTiles(pen, episode, step, view, isHill);
  drawFinish(pen, episode.level.exit);
  for (const actor of actors) if (isInPipe(actor)) drawActor(pen, actor, step);
  drawTiles(pen, episode, step, view, (tile) => !isHill(tile));
  for (const actor of actors) if (!isInPipe(actor)) drawActor(pen, actor, step);
}

function drawAgents(pen, scene, { step, mario, decision }, view) {
  const labels = new Labels(pen, view, mario);
  const ghosts = scene.ghostsAt(step);
  drawTrail(pen, scene.episode, step);
  for (const ghost of ghosts) drawGhost(pen, scene.level, ghost);
  if (decision) drawPath(pen, decision.path);
  const goal = decision?.goal;
  if (goal) drawGoal(pen, goal);
  if (goal && !labels.isInView(...goal)) labels.add("goal", themeColour("plan"), ...goal);
  for (const mark of decision ? marksOf(scene, decision) : []) drawMark(pen, labels, mark);
  for (const { index, mario: ghost } of ghosts) {
    const top = ghost.y - (labels.isInView(ghost.x, ghost.y) ? 2 * CELL : 0);
    labels.add(nicknameOf(scene.recording, index), agentColour(index), ghost.x, top);
  }
  drawPlayer(pen, mario);
}

class Stage {
  constructor(canvas) {
    this.canvas = canvas;
  }

  cameraFor(episode, size = sizeOnScreen(this.canvas)) {
    if (episode !== this.episode || size.some((side, i) => side !== this.size[i])) {
      Object.assign(this, { episode, size, camera: new Camera(episode, ...size) });
    }
    return this.camera;
  }

  /** Returns the view. */
  draw(scene, frame, size = sizeOnScreen(this.canvas)) {
    const view = this.cameraFor(scene.episode, size).viewAt(frame.step);
    const pen = penFor(this.canvas, size);
    pen.scale(view.scale, view.scale);
    pen.translate(-view.left, -view.top);
    drawWorld(pen, scene.episode, frame, view);
    drawAgents(pen, scene, frame, view);
    return view;
  }
}
