// Words in the picture. They stay inside it, and off each other and what they are told to avoid.

const LABEL_SIZE = 6; // in the level's pixels
const SMALLEST_LABEL = 10; // in the screen's
const LABEL_GRID = 4; // between the places that are tried
const BODY_HEIGHT = 29; // of the tallest

function overlap(a, b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** Every place on a grid through `usual`, from `least` to `most`. */
function placesAlong(usual, least, most) {
  const places = [];
  for (let at = least + ((usual - least) % LABEL_GRID); at <= most; at += LABEL_GRID) {
    places.push(at);
  }
  return places;
}

class Labels {
  constructor(pen, view) {
    Object.assign(this, { pen, view, taken: [], placed: [] });
    const density = pen.canvas.isConnected ? devicePixelRatio : 1;
    this.size = Math.max(LABEL_SIZE, (SMALLEST_LABEL * density) / view.scale);
  }

  /** Of Mario or an actor, by the middle of its feet. */
  avoidBody({ x, y }) {
    this.taken.push({ x: x - 9, y: y - BODY_HEIGHT + 1, width: 18, height: BODY_HEIGHT + 1 });
  }

  avoidLine(points, margin) {
    points.forEach((to, i) => {
      const from = points[i - 1] ?? to;
      const [x, y] = [0, 1].map((axis) => Math.min(from[axis], to[axis]) - margin);
      const [width, height] = [0, 1].map((axis) => Math.abs(to[axis] - from[axis]) + 2 * margin);
      this.taken.push({ x, y, width, height });
    });
  }

  /** The free place that is nearest to standing on a point, or else undefined. */
  findRoom(pointX, pointY, width, height) {
    const { view } = this;
    const across = [view.left + 1, view.left + view.width - width - 1];
    const down = [view.top + 1, view.top + view.height - height - 1];
    const usualX = clamp(pointX - width / 2, ...across);
    const usualY = clamp(pointY - height, ...down);
    let [room, least] = [undefined, Infinity];
    const tryAt = (x, y) => {
      // A label is read as that of what is under it, so it would rather rise than move aside.
      const cost = 2 * Math.abs(x - usualX) + (y > usualY ? 2 * (y - usualY) : usualY - y);
      if (cost >= least) return;
      const place = { x, y, width, height };
      if (!this.taken.some((other) => overlap(place, other))) [room, least] = [place, cost];
    };
    const rows = placesAlong(usualY, ...down);
    for (const x of [usualX, ...placesAlong(usualX, ...across)]) for (const y of rows) tryAt(x, y);
    return room;
  }

  isInView(x, y) {
    const { left, top, width, height } = this.view;
    return left <= x && x <= left + width && top <= y && y <= top + height;
  }

  /** Places a label near a point; the first get the best places. A filled one stands out. */
  add(fullText, colour, x, y, isFilled = false) {
    const { pen, size } = this;
    pen.font = fontOf(size);
    const text = shortened(pen, fullText, 0.6 * this.view.width);
    const arrowRoom = this.isInView(x, y) ? 0 : 1.2 * size;
    const room = this.findRoom(x, y, pen.measureText(text).width + size + arrowRoom, 1.5 * size);
    if (!room) return;
    this.taken.push(room);
    this.placed.push({ text, colour, x, y, isFilled, room, arrowRoom });
  }

  /** A line joins each label to its point. If that is out of view, an arrow points to it. */
  draw() {
    for (const { colour, x, y, room, arrowRoom } of this.placed) {
      const startX = clamp(x, room.x + this.size, room.x + room.width - this.size);
      if (!arrowRoom) line(this.pen, colour, 0.5, [[startX, room.y + room.height / 2], [x, y]]);
    }
    for (const label of this.placed) this.write(label);
  }

  write({ text, colour, x, y, isFilled, room, arrowRoom }) {
    const { pen, size } = this;
    const [paper, ink] = isFilled ? [colour, INK] : [`${INK}e8`, colour];
    const middle = room.y + room.height / 2;
    const pointsLeft = x < room.x;
    box(pen, paper, room.x, room.y, room.width, room.height, 0.4 * size);
    pen.fillStyle = ink;
    pen.textBaseline = "middle";
    pen.fillText(text, room.x + size / 2 + (pointsLeft ? arrowRoom : 0), middle);
    if (!arrowRoom) return;
    const arrowX = room.x + (pointsLeft ? 0.8 * size : room.width - 0.8 * size);
    at(pen, arrowX, middle, () => {
      pen.rotate(Math.atan2(y - middle, x - arrowX));
      pen.scale(size, size);
      polygon(pen, ink, [0.5, 0], [-0.4, -0.4], [-0.2, 0], [-0.4, 0.4]);
    });
  }
}
