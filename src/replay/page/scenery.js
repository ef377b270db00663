// The backdrop and the tiles. Tile ids are those of game/tile.h.

const THEMES = [
  {
    name: "overground",
    short: "over",
    sky: ["#3d6fb4", "#8fc1e3", "#fbe3c0"],
    ridges: ["#a3b8d6", "#86a3c7"],
    earth: "#3f3d5c",
    speck: "#504e72",
    crust: "#58c9a4",
    hill: "#6b7ba3",
  },
  {
    name: "underground",
    short: "under",
    sky: ["#0f1430", "#1b2850", "#24446a"],
    ridges: ["#1e3159", "#182647"],
    earth: "#3b4a78",
    speck: "#4b5c90",
    crust: "#8fa6ee",
    hill: "#2b3860",
  },
  {
    name: "castle",
    short: "castle",
    sky: ["#1c1224", "#3a1d35", "#74353a"],
    ridges: ["#43233a", "#311a2f"],
    earth: "#5c5266",
    speck: "#6d627a",
    crust: "#c9b3a8",
    hill: "#453c4f",
  },
];

const LEDGES = new Set([132, 133, 134, 180, 182]);
const HILLSIDES = new Set([148, 149, 150]);
const COIN = 34;

function isHill(tile) {
  return LEDGES.has(tile) || HILLSIDES.has(tile);
}

function isEarth(tile) {
  return tile >= 128 && !isHill(tile);
}

function drawBackdrop(pen, theme, camera) {
  const bottom = camera.top + camera.height;
  const sky = pen.createLinearGradient(0, 0, 0, ROWS * CELL);
  theme.sky.forEach((colour, i) => sky.addColorStop(i / 2, colour));
  box(pen, sky, 0, camera.top, camera.width, camera.height);

  for (let i = 0; i < 14; i++) {
    const x = ((((scatter(i, 1) * 900 - camera.left * 0.08) % 900) + 900) % 900) - 80;
    const y = 10 + scatter(i, 2) * 90;
    if (theme === THEMES[0]) box(pen, "#ffffff30", x, y, 30 + scatter(i, 3) * 45, 5, 3);
    else oval(pen, "#ffffff30", x, y * 1.5, 0.9);
  }

  theme.ridges.forEach((colour, layer) => {
    const span = 46 - 12 * layer;
    const shift = camera.left * (0.15 + 0.2 * layer);
    const peaks = [];
    for (let i = Math.floor(shift / span); (i - 1) * span < shift + camera.width; i++) {
      peaks.push([i * span - shift, 150 + 38 * layer - (i % 2) * 22 - scatter(i, layer) * 34]);
    }
    polygon(pen, colour, ...peaks, [camera.width + span, bottom], [-span, bottom]);
  });
}

function drawEarth(pen, theme, x, row, neighbour) {
  const [up, down] = [-1, 1].map((dy) => !isEarth(neighbour(0, dy)));
  const [left, right] = [-1, 1].map((dx) => !isEarth(neighbour(dx, 0)));
  const radii = [up && left, up && right, down && right, down && left].map((open) => open * 3);
  box(pen, theme.earth, 0, 0, CELL, CELL, radii);
  box(pen, theme.speck, 2 + scatter(x, row) * 8, 6 + scatter(row, x) * 6, 4, 1.6, 1);
  if (up) box(pen, theme.crust, 0, 0, CELL, 3.5, [radii[0], radii[1], 0, 0]);
}

function drawHill(pen, theme, tile) {
  box(pen, theme.hill, 0, 0, CELL, CELL);
  if ([132, 148, 180].includes(tile)) box(pen, "#ffffff22", 0, 0, 1.5, CELL);
  if ([134, 150, 182].includes(tile)) box(pen, "#00000022", CELL - 1.5, 0, 1.5, CELL);
  if (LEDGES.has(tile)) box(pen, theme.crust, 0, 0, CELL, 2.5);
}

function drawBlock(pen, edge, face) {
  box(pen, edge, 0.3, 0.3, 15.4, 15.4, 2);
  box(pen, face, 1.8, 1.8, 12.4, 12.4, 1);
}

function drawCrate(pen) {
  drawBlock(pen, "#8a5a3c", "#c18a58");
  line(pen, "#8a5a3c", 1.4, [[2, 2], [14, 14]]);
  line(pen, "#8a5a3c", 1.4, [[14, 2], [2, 14]]);
}

function drawCache(pen, step) {
  drawBlock(pen, "#1f7f9c", "#35b6d4");
  polygon(pen, "#eafcff", ...pointsOfStar(8, 8, 4, 5 + Math.sin(step / 4) * 0.6, 1.8));
}

function drawGem(pen, step) {
  const half = 2.6 + 1.4 * Math.abs(Math.cos(step / 7));
  polygon(pen, "#ffd866", [8, 2.5], [8 + half, 8], [8, 13.5], [8 - half, 8]);
  polygon(pen, "#e8a52e", [8, 2.5], [8 + half, 8], [8, 13.5]);
}

/** Half of a steel vent, which stands for a pipe. */
function drawVent(pen, isRight, isTop) {
  box(pen, isRight ? "#76849c" : "#93a1b8", 0, 0, CELL, CELL);
  for (const y of isTop ? [9, 13] : [1, 5, 9, 13]) {
    box(pen, "#525e75", isRight ? 0 : 5, y, 11, 1.4);
  }
  if (!isTop) return;
  box(pen, "#2b3245", 0, 0, CELL, 5);
  for (const x of [0, 8]) polygon(pen, "#f2b84b", [x + 3, 0], [x + 7, 0], [x + 5, 5], [x + 1, 5]);
}

function drawLauncher(pen) {
  box(pen, "#c7cfdf", 0, 2, CELL, 14, 3);
  box(pen, "#525e75", 0, 6, CELL, 5);
  oval(pen, "#ff6a5c", 8, 8.5, 2.2);
}

function drawMast(pen) {
  box(pen, "#525e75", 1, 0, 14, CELL);
  line(pen, "#aab4c8", 1.1, [[3, 0], [13, 8], [3, 16]]);
}

// A crate that hides something looks like any other, as it does to the agent.
const TILE_ART = {
  4: (pen) => drawBlock(pen, "#4c566d", "#68738c"),
  9: (pen) => drawBlock(pen, "#6c7391", "#989fba"),
  10: (pen) => drawVent(pen, false, true),
  11: (pen) => drawVent(pen, true, true),
  14: drawLauncher,
  16: drawCrate,
  17: drawCrate,
  18: drawCrate,
  21: drawCache,
  22: drawCache,
  26: (pen) => drawVent(pen, false, false),
  27: (pen) => drawVent(pen, true, false),
  30: drawMast,
  [COIN]: drawGem,
  46: drawMast,
};

/** Draws the tiles in view that `wanted` picks. */
function drawTiles(pen, episode, step, camera, wanted) {
  const theme = THEMES[episode.level.type];
  for (let x = Math.floor(camera.left / CELL); x * CELL < camera.left + camera.width; x++) {
    for (let row = 0; row * CELL < camera.top + camera.height; row++) {
      const neighbour = (dx, dy) => episode.tile(x + dx, row + dy, step);
      const tile = neighbour(0, 0);
      if (tile === 0 || !wanted(tile)) continue;
      at(pen, x * CELL, row * CELL, () => {
        if (isEarth(tile)) drawEarth(pen, theme, x, row, neighbour);
        else if (isHill(tile)) drawHill(pen, theme, tile);
        else TILE_ART[tile]?.(pen, step);
      });
    }
  }
}

function drawFinish(pen, [x, row]) {
  at(pen, x * CELL, row * CELL, () => {
    line(pen, "#e8ecf5", 1.6, [[0, 0], [0, -64]]);
    for (let i = 0; i < 15; i++) {
      box(pen, i % 2 ? "#f5f7fc" : "#1b2130", 1 + (i % 5) * 5, -64 + Math.floor(i / 5) * 5, 5, 5);
    }
  });
}
