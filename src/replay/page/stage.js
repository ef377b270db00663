// The picture of the game at one step.

const NARROWEST_VIEW = 20 * CELL;
const WIDEST_VIEW = 36 * CELL;
const TRAIL_STEPS = 30;

/** The view is as high as the level, unless the canvas is too narrow or too wide for that. */
function aimCamera(canvas, episode, mario) {
  const height = ROWS * CELL;
  const width = clamp((height * canvas.width) / canvas.height, NARROWEST_VIEW, WIDEST_VIEW);
  const scale = canvas.width / width;
  const left = clamp(mario.x - 0.4 * width, 0, episode.columns.length * CELL - width);
  return { scale, width, left, above: canvas.height / scale - height };
}

function drawTrail(pen, episode, step) {
  const recent = episode.route.slice(Math.max(0, step - TRAIL_STEPS), step).reverse();
  recent.forEach(({ x, y }, age) => {
    oval(pen, `rgb(255 255 255 / ${0.7 * (1 - age / TRAIL_STEPS)})`, x, y - 6, 0.9);
  });
}

function drawPlan(pen, { goal, path }) {
  const colour = themeColour("plan");
  line(pen, `${INK}88`, 2.8, path);
  line(pen, colour, 1.4, path);
  for (const [x, y] of path) oval(pen, colour, x, y, 1.4);
  if (!goal) return;
  [`${INK}88`, colour, INK, colour].forEach((ring, i) => {
    oval(pen, ring, ...goal, [6.7, 6, 4.2, 2.2][i]);
  });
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
  if (decision) drawPlan(pen, decision);
  for (const actor of actors) if (!isInPipe(actor)) drawActor(pen, actor, step);
  drawPlayer(pen, mario);
  if (mario.y < -camera.above) drawPointer(pen, mario.x, -camera.above);
  return camera;
}
