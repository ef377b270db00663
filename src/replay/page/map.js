// The strip map: the whole level, the route through it, and where that ended.

class StripMap {
  constructor(canvas) {
    this.canvas = canvas;
    this.background = document.createElement("canvas");
  }

  /** Where a point of the level is on the canvas. Jumps and falls stay within it. */
  place({ x, y }) {
    const { width, height } = this.canvas;
    const down = clamp((y - 6) / (ROWS * CELL), 0.08, 0.9);
    return [(x * width) / (this.episode.columns.length * CELL), down * height];
  }

  drawRoute(pen, steps, colour, width) {
    const points = this.episode.route.slice(0, steps).map((point) => this.place(point));
    line(pen, colour, width * devicePixelRatio, points);
  }

  drawBackground() {
    const { width, height } = this.canvas;
    const { columns, level } = this.episode;
    const theme = THEMES[level.type];
    const pen = Object.assign(this.background, { width, height }).getContext("2d");
    const across = (x) => Math.round((x * width) / columns.length);
    const down = (row) => Math.round((row * height) / ROWS);
    const fill = (colour, x, row) => {
      pen.fillStyle = colour;
      pen.fillRect(across(x), down(row), across(x + 1) - across(x), down(row + 1) - down(row));
    };
    box(pen, themeColour("card"), 0, 0, width, height);
    columns.forEach((column, x) => {
      column.forEach((tile, row) => {
        if (isEarth(tile)) fill("#56628a", x, row);
        else if (isHill(tile)) fill("#303a55", x, row);
        else if (tile !== 0 && tile !== COIN) fill("#8591b0", x, row);
      });
    });
    line(pen, theme.crust, devicePixelRatio, [0, height].map((y) => [across(level.exit[0]), y]));
    this.drawRoute(pen, this.episode.length, "#ffffff70", 1);
  }

  drawEnd(pen, play, mario, ghostColour) {
    const [x, y] = this.place(mario);
    const size = (ghostColour ? 3 : 4) * devicePixelRatio;
    const colour = ghostColour ?? themeColour(outcomeOf(play));
    if (play.ending === "won") {
      polygon(pen, colour, ...pointsOfStar(x, y, 5, 2 * size, 0.9 * size));
    } else {
      drawCross(pen, colour, x, y, size);
    }
  }

  draw(scene, { step, sceneStep, mario }, camera) {
    const { episode } = scene;
    const pen = penFor(this.canvas);
    const { width, height } = this.canvas;
    const resized = this.background.width !== width || this.background.height !== height;
    if (episode !== this.episode || resized) {
      this.episode = episode;
      this.drawBackground();
    }
    pen.drawImage(this.background, 0, 0);
    const [left, right] = [0, camera.width].map((x) => this.place({ x: camera.left + x, y: 0 })[0]);
    box(pen, "#ffffff1c", left, 0, right - left, height);
    this.drawRoute(pen, step, themeColour("lit"), 1.5);
    for (const { index, mario: ghost, isOver } of scene.ghostsAt(sceneStep)) {
      if (isOver) this.drawEnd(pen, scene.level.plays[index], ghost, agentColour(index));
      else oval(pen, agentColour(index), ...this.place(ghost), 3 * devicePixelRatio);
    }
    this.drawEnd(pen, episode.play, episode.route.at(-1));
    oval(pen, "#fff", ...this.place(mario), 3 * devicePixelRatio);
  }

  /** The first step at which he got as far as a place on the canvas, or else the last. */
  stepAt(offsetX) {
    const x = (offsetX / this.canvas.clientWidth) * this.episode.columns.length * CELL;
    return this.episode.route.findIndex((point) => point.x >= x) + 1 || this.episode.length;
  }
}
