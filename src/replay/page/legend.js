// The key to the art, under the game's own names. It is drawn by the code that draws the game.

const ICON_SIZE = 32; // in the level's pixels
const ICON_SHARPNESS = 3;

const actorIcon = (kind, winged) => (pen) =>
  drawActor(pen, { x: 0, y: -1, kind, winged, facing: 1 }, 0);
const marioIcon = (mode) => (pen) => drawPlayer(pen, { x: 0, y: -1, mode });
const pathIcon = (pen) => drawPath(pen, [[-9, -6], [0, -17], [9, -12]]);
const goalIcon = (pen) => drawGoal(pen, [0, -12]);
const tileIcon = (tile) => (pen) => at(pen, -CELL / 2, -CELL - 4, () => TILE_ART[tile](pen, 0));

function pipeIcon(pen) {
  pen.scale(0.75, 0.75);
  [10, 11, 26, 27].forEach((tile, i) => {
    at(pen, ((i % 2) - 1) * CELL, ((i >> 1) - 2) * CELL, () => TILE_ART[tile](pen));
  });
}

// The names of those that can end an episode are the endings' own.
const LEGEND = new Map([
  ["Mario: small, large, fire", [0, 1, 2].map(marioIcon)],
  ["goomba", [actorIcon(2)]],
  ["koopa", [actorIcon(4), actorIcon(6)]],
  ["shell", [actorIcon(13)]],
  ["spiky", [actorIcon(9)]],
  ["wings", [actorIcon(3, true)]],
  ["plant", [actorIcon(PLANT)]],
  ["pipe", [pipeIcon]],
  ["bullet", [actorIcon(8)]],
  ["cannon", [tileIcon(14)]],
  ["brick", [tileIcon(16)]],
  ["question block", [tileIcon(21)]],
  ["used block, rock", [tileIcon(4), tileIcon(9)]],
  ["coin", [tileIcon(COIN)]],
  ["mushroom", [actorIcon(14)]],
  ["flower", [actorIcon(15)]],
  ["fireball", [actorIcon(25)]],
  ["planned path, goal", [pathIcon, goalIcon]],
]);

function iconsNamed(name) {
  return (LEGEND.get(name) ?? []).map((draw) => {
    const canvas = element("canvas", { className: "icon" });
    const pen = penFor(canvas, [ICON_SIZE * ICON_SHARPNESS, ICON_SIZE * ICON_SHARPNESS]);
    pen.scale(ICON_SHARPNESS, ICON_SHARPNESS);
    at(pen, ICON_SIZE / 2, ICON_SIZE - 2, () => draw(pen));
    return canvas;
  });
}

function showLegend() {
  const items = [...LEGEND.keys()].map((name) => element("li", {}, ...iconsNamed(name), name));
  byId("legend").append(...items);
}
