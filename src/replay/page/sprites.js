// The player and the actors. Each is drawn facing right, with the middle of its feet at the origin.

const INK = "#1a1f33";
const SQUASHED = 1;
const TUMBLING = 2;
const SPENT = 3;
const PLANT = 12;
const FIRE_MODE = 2;

function drawEye(pen, x, y, radius) {
  oval(pen, "#fff", x, y, radius);
  oval(pen, INK, x + radius * 0.35, y, radius * 0.5);
}

/** A robot: a head on legs when small, with a body when large, and orange when it has fire. */
function drawRobot(pen, mario, tint) {
  const tall = mario.mode > 0 && !mario.ducking;
  const trim = tint ?? (mario.mode === FIRE_MODE ? "#ff8a3d" : "#3f8cff");
  const stride = mario.onGround ? 2.6 * Math.sin(mario.x / 5) : 2.8;
  const top = tall ? -24 : -13;
  for (const side of [-1, 1]) {
    line(pen, INK, 3.4, [[side * 1.5, -5], [side * stride, -1.6]]);
    line(pen, "#dfe6f5", 1.8, [[side * 1.5, -5], [side * stride, -1.6]]);
  }
  if (tall) {
    box(pen, INK, -5.2, -15, 10.4, 11.2, 3.5);
    box(pen, trim, -4.4, -14.2, 8.8, 9.6, 2.8);
    line(pen, "#f5f7fc", 2, [[-0.5, -11.5], [-stride, mario.onGround ? -7.5 : -9.5]]);
  }
  line(pen, INK, 1, [[-2, top], [-3.5, top - 3]]);
  oval(pen, trim, -3.6, top - 3.4, 1.6);
  box(pen, INK, -6.6, top - 0.6, 13.2, 10.6, 4.6);
  box(pen, tint ?? "#f5f7fc", -5.8, top + 0.2, 11.6, 9, 3.8);
  box(pen, INK, -2.2, top + 2.2, 7.4, 4.8, 2.2);
  for (const x of [0.6, 3.2]) oval(pen, "#7df3ff", x, top + 4.6, 0.8, 1.3);
}

function drawJelly(pen, step) {
  const wobble = Math.sin(step / 2) * 0.7;
  box(pen, "#b565e0", -7 - wobble / 2, -12 + wobble, 14 + wobble, 12 - wobble, [7, 7, 2, 2]);
  oval(pen, "#ffffff55", -3.2, -8.5 + wobble, 1.3);
  drawEye(pen, 2, -6.2, 2.9);
}

function drawWheel(pen, turn) {
  oval(pen, INK, 0, -6, 6);
  oval(pen, "#d7deee", 0, -6, 4.3);
  polygon(pen, "#59647f", ...pointsOfStar(0, -6, 3, 4.3, 1.2, turn));
}

/** A rider on one wheel, which is left over as the shell. */
function drawRider(pen, colour, turn) {
  drawWheel(pen, turn);
  line(pen, colour, 2.2, [[0, -6], [-1, -16]]);
  polygon(pen, colour, [-6, -14], [-4.5, -24], [4, -24], [7.5, -14]);
  drawEye(pen, 1.6, -19.2, 2.6);
}

function drawUrchin(pen, turn) {
  polygon(pen, "#ff5c8a", ...pointsOfStar(0, -7, 10, 8, 4.6, turn));
  oval(pen, "#6e1d46", 0, -7, 4.6);
  drawEye(pen, 1, -7, 2.3);
}

function drawRocket(pen, step) {
  polygon(pen, "#ffc94d", [-2.5, -1], [0, 4 + (step % 3)], [2.5, -1]);
  polygon(pen, "#c73f45", [-7.5, 1], [-4, -7], [4, -7], [7.5, 1], [0, -2]);
  box(pen, "#ff6a5c", -4.5, -12, 9, 11, [0, 0, 3, 3]);
  polygon(pen, "#e8ecf5", [-4.5, -12], [0, -19], [4.5, -12]);
  drawEye(pen, 0, -7.5, 2.6);
}

function drawDart(pen) {
  polygon(pen, "#ff6a5c", [9, -6], [-8, -12], [-4, -6]);
  polygon(pen, "#c73f45", [9, -6], [-8, 0], [-4, -6]);
}

function drawBattery(pen, colour) {
  box(pen, "#e8ecf5", -2, -14, 4, 3, 1);
  box(pen, colour, -5, -12, 10, 12, 2);
  polygon(pen, "#fff", [1.5, -11], [-3, -5], [-0.4, -5], [-1.5, -1], [3, -7], [0.4, -7]);
}

function drawSpark(pen, step) {
  oval(pen, "#ff8a3d66", 0, -4, 5);
  polygon(pen, "#fff0b3", ...pointsOfStar(0, -4, 4, 4.5, 1.7, step / 2));
}

function drawRotor(pen, height, step) {
  line(pen, "#e8ecf5", 1, [[0, -height], [0, -height - 3.5]]);
  oval(pen, "#f5f7fc", 0, -height - 3.5, 3 + 5 * Math.abs(Math.sin(step * 1.3)), 1);
}

// By the codes of mv_kind. `turn` is the angle that a wheel has rolled through.
const jelly = { height: 12, draw: drawJelly };
const urchin = { height: 14, draw: (pen, _, turn) => drawUrchin(pen, turn) };
const rider = (colour) => ({ height: 24, draw: (pen, _, turn) => drawRider(pen, colour, turn) });
const ACTOR_ART = {
  2: jelly,
  3: jelly,
  4: rider("#f0564a"),
  5: rider("#f0564a"),
  6: rider("#a6d84a"),
  7: rider("#a6d84a"),
  8: { height: 12, draw: drawDart },
  9: urchin,
  10: urchin,
  [PLANT]: { height: 16, draw: drawRocket },
  13: { height: 12, draw: (pen, _, turn) => drawWheel(pen, turn) },
  14: { height: 12, draw: (pen) => drawBattery(pen, "#3f8cff") },
  15: { height: 12, draw: (pen) => drawBattery(pen, "#ff8a3d") },
  17: { height: 12, draw: (pen) => drawBattery(pen, "#46c46e") },
  25: { height: 8, draw: drawSpark },
};

function drawActor(pen, actor, step) {
  const art = ACTOR_ART[actor.kind];
  // Feet rest one pixel above the cell that they stand on.
  at(pen, actor.x, actor.y + 1, () => {
    if (actor.life >= SQUASHED) pen.globalAlpha = actor.life === SPENT ? 0.3 : 0.6;
    if (actor.life === TUMBLING) pen.transform(1, 0, 0, -1, 0, -art.height);
    pen.scale(actor.facing, actor.life === SQUASHED ? 0.35 : 1);
    if (actor.winged) drawRotor(pen, art.height, step);
    art.draw(pen, step, (actor.x * actor.facing) / 6);
  });
}

/** With a tint, it is a ghost. */
function drawPlayer(pen, mario, tint) {
  at(pen, mario.x, mario.y + 1, () => {
    pen.scale(mario.facing < 0 ? -1 : 1, 1);
    if (tint) pen.globalAlpha = 0.55;
    else if (mario.shielded) oval(pen, "#7df3ff44", 0, mario.mode > 0 ? -13 : -8, 12, 16);
    drawRobot(pen, mario, tint);
  });
}

/** A line that shows on any background. */
function drawEdgedLine(pen, colour, points) {
  line(pen, `${INK}88`, 2.8, points);
  line(pen, colour, 1.4, points);
}
