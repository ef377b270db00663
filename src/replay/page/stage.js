// The picture of the game at one step.

const FEWEST_COLUMNS = 19;
const MOST_COLUMNS = 36;
const TRAIL_STEPS = 30;

/**
 * The view is as high as the level, unless the canvas is too narrow or too wide for that.
 * Cells fall on whole pixels of the screen, so that no seams show between them.
 */
function aimCamera(canvas, episode, mario) {
  const columns = clamp((ROWS * canvas.width) / canvas.height, FEWEST_COLUMNS, MOST_COLUMNS);
  const scale = Math.max(1, Math.floor(canvas.width / columns)) / CELL;
  const width = canvas.width / scale;
  const left = clamp(mario.x - 0.4 * width, 0, episode.columns.length * CELL - width);
  const above = canvas.height / scale - ROWS * CELL;
  return { scale, width, left: Math.round(left * scale) / scale, above };
}

function drawTrail(pen, episode, step) {
  const recent = episode.route.slice(Math.max(0, step - TRAIL_STEPS), step).reverse();
  recent.forEach(({ x, y }, age) => {
    oval(pen, `rgb(255 255 255 / ${0.7 * (1 - age / TRAIL_STEPS)})`, x, y - 6, 0.9);
  });
}

function drawPlanLine(pen, points) {
  line(pen, `${INK}88`, 2.8, points);
  line(pen, themeColour("plan"), 1.4, points);
}

function drawGoal(pen, [x, y]) {
  for (const [dx, dy] of [[-1, -1], [1, -1], [1, 1], [-1, 1]]) {
    drawPlanLine(pen, [[8, 4], [8, 8], [4, 8]].map(([a, b]) => [x + a * dx, y + b * dy]));
  }
}

function drawPath(pen, path) {
  drawPlanLine(pen, path);
  const colour = themeColour("plan");
  for (const [x, y] of path) oval(pen, colour, x, y, 1.4);
}

/** Shows where he is while a jump takes him off the top of the picture. */
function drawPointer(pen, x, top) {
  polygon(pen, "#fff", [x, top + 14], [x + 4, top + 20], [x - 4, top + 20]);
}

function drawStage(canvas, episode, { step, mario, actors, decision }) {
  const pen = penFor(canvas);
  const camera = aimCamera(canvas, episode, mario);
  const theme = THEMES[episode.level.type];
  pen.scale(camera.scale, camera.scale);
  pen.translate(0, camera.above);
  drawBackdrop(pen, theme, camera);
  pen.translate(-camera.left, 0);

  const isInPipe = (actor) => actor.kind === PLANT && actor.life !== TUMBLING;
  drawTiles(pen, episode, step, camera, isHill);
  drawFinish(pen, episode.level.exit);
  for (const actor of actors) if (isInPipe(actor)) drawActor(pen, actor, step);
  drawTiles(pen, episode, step, camera, (tile) => !isHill(tile));
  drawTrail(pen, episode, step);
  if (decision) drawPath(pen, decision.path);
  for (const actor of actors) if (!isInPipe(actor)) drawActor(pen, actor, step);
  drawPlayer(pen, mario);
  if (decision?.goal) drawGoal(pen, decision.goal);
  if (mario.y < -camera.above) drawPointer(pen, mario.x, -camera.above);
  return camera;
}
