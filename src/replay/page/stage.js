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

/** The followed agent is named first, so that the label over his head is always his own. */
function labelAgents(labels, { recording, agentIndex }, mario, ghosts) {
  if (ghosts.length === 0) return;
  for (const { index, mario: { x, y } } of [{ index: agentIndex, mario }, ...ghosts]) {
    const top = y - (labels.isInView(x, y) ? BODY_HEIGHT : 0);
    labels.add(nicknameOf(recording, index), agentColour(index), x, top, index === agentIndex);
  }
}

function labelsFor(pen, view, scene, { mario, actors, decision }, ghosts, marks) {
  const labels = new Labels(pen, view);
  labels.avoidBody(mario);
  for (const mark of marks) labels.avoidLine(mark.points, mark.radius + 1);
  for (const actor of marks.length > 0 ? actors : []) labels.avoidBody(actor);
  labelAgents(labels, scene, mario, ghosts);
  for (const { text, points } of marks) labels.add(text, themeColour("sensed"), ...points.at(-1));
  const goal = decision?.goal;
  if (goal && !labels.isInView(...goal)) labels.add("goal", themeColour("plan"), ...goal);
  return labels;
}

function drawAgents(pen, scene, frame, view) {
  const { step, mario, decision } = frame;
  const ghosts = scene.ghostsAt(frame.sceneStep);
  const marks = decision ? marksOf(scene, decision) : [];
  drawTrail(pen, scene.episode, step);
  for (const ghost of ghosts) drawGhost(pen, scene.level, ghost);
  if (decision) drawPath(pen, decision.path);
  if (decision?.goal) drawGoal(pen, decision.goal);
  for (const mark of marks) drawMark(pen, mark);
  labelsFor(pen, view, scene, frame, ghosts, marks).draw();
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
