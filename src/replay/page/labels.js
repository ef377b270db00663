// Words in the picture. They stay inside it, and off Mario and each other.

const LABEL_SIZE = 6; // in the level's pixels
const SMALLEST_LABEL = 10; // in the screen's

function overlap(a, b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

class Labels {
  constructor(pen, view, mario) {
    Object.assign(this, { pen, view });
    const density = pen.canvas.isConnected ? devicePixelRatio : 1;
    this.size = Math.max(LABEL_SIZE, (SMALLEST_LABEL * density) / view.scale);
    this.taken = [{ x: mario.x - 9, y: mario.y - 30, width: 18, height: 32 }];
  }

  /** The free place that is nearest to standing on a point, or else undefined. */
  findRoom(x, y, width, height) {
    const { view } = this;
    x = clamp(x - width / 2, view.left + 1, view.left + view.width - width - 1);
    const [top, bottom] = [view.top + 1, view.top + view.height - height - 1];
    y = clamp(y - height, top, bottom);
    for (let shift = 0; shift < view.height; shift += height + 1) {
      const room = [y - shift, y + shift]
        .filter((tried) => top <= tried && tried <= bottom)
        .map((tried) => ({ x, y: tried, width, height }))
        .find((place) => !this.taken.some((other) => overlap(place, other)));
      if (room) return room;
    }
  }

  isInView(x, y) {
    const { left, top, width, height } = this.view;
    return left <= x && x <= left + width && top <= y && y <= top + height;
  }

  /** Writes over a point. If that is out of view, the label is at the edge and points to it. */
  add(text, colour, x, y) {
    const { pen, size } = this;
    pen.font = fontOf(size);
    const arrowRoom = this.isInView(x, y) ? 0 : 1.2 * size;
    const textWidth = Math.min(pen.measureText(text).width, this.view.width / 2);
    const room = this.findRoom(x, y, textWidth + size + arrowRoom, 1.5 * size);
    if (!room) return;
    this.taken.push(room);
    const middle = room.y + room.height / 2;
    const pointsLeft = x < room.x;
    box(pen, `${INK}d0`, room.x, room.y, room.width, room.height, 0.4 * size);
    pen.fillStyle = colour;
    pen.textBaseline = "middle";
    pen.fillText(text, room.x + size / 2 + (pointsLeft ? arrowRoom : 0), middle, textWidth);
    if (!arrowRoom) return;
    const arrowX = room.x + (pointsLeft ? 0.8 * size : room.width - 0.8 * size);
    at(pen, arrowX, middle, () => {
      pen.rotate(Math.atan2(y - middle, x - arrowX));
      pen.scale(size, size);
      polygon(pen, colour, [0.5, 0], [-0.4, -0.4], [-0.2, 0], [-0.4, 0.4]);
    });
  }
}
