// Small drawing tools, for the stage and the map.

function clamp(value, least, most) {
  return Math.max(least, Math.min(value, most));
}

const THEME_STYLE = getComputedStyle(document.documentElement);

function themeColour(name) {
  return THEME_STYLE.getPropertyValue(`--${name}`);
}

/** Hues a golden angle apart, so that any few agents are told apart. */
function agentColour(index) {
  return `hsl(${(45 + 137.5 * index) % 360} 85% 70%)`;
}

function fontOf(pixels, weight = 700) {
  return `${weight} ${pixels}px ${THEME_STYLE.fontFamily}`;
}

/** Cuts the middle out of a text that is too wide, since names tend to differ at their ends. */
function shortened(pen, text, width) {
  const letters = [...text];
  for (let kept = letters.length >> 1; kept > 1 && pen.measureText(text).width > width; ) {
    kept--;
    text = [...letters.slice(0, kept), "\u2026", ...letters.slice(-kept)].join("");
  }
  return text;
}

/** A pixel for each of the screen's. */
function sizeOnScreen({ clientWidth, clientHeight }) {
  const pixels = (side) => Math.max(1, Math.round(side * devicePixelRatio));
  return [pixels(clientWidth), pixels(clientHeight)];
}

/** Sizes and clears the canvas, and returns a fresh pen. */
function penFor(canvas, size = sizeOnScreen(canvas)) {
  [canvas.width, canvas.height] = size;
  const pen = canvas.getContext("2d");
  pen.lineCap = pen.lineJoin = "round";
  return pen;
}

function box(pen, colour, x, y, width, height, radii = 0) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.roundRect(x, y, width, height, radii);
  pen.fill();
}

function oval(pen, colour, x, y, radius, upright = radius) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.ellipse(x, y, radius, upright, 0, 0, 2 * Math.PI);
  pen.fill();
}

function trace(pen, points) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
}

function polygon(pen, colour, ...points) {
  pen.fillStyle = colour;
  trace(pen, points);
  pen.fill();
}

function line(pen, colour, width, points) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  trace(pen, points);
  pen.stroke();
}

function drawCross(pen, colour, x, y, size) {
  for (const slope of [-size, size]) {
    line(pen, colour, 0.6 * size, [[x - size, y - slope], [x + size, y + slope]]);
  }
}

function pointsOfStar(x, y, count, outer, inner, turn = 0) {
  return Array.from({ length: 2 * count }, (_, i) => {
    const angle = turn + (i * Math.PI) / count;
    const radius = i % 2 ? inner : outer;
    return [x + radius * Math.sin(angle), y - radius * Math.cos(angle)];
  });
}

/** Draws with the origin moved, and puts the pen back as it was. */
function at(pen, x, y, draw) {
  pen.save();
  pen.translate(x, y);
  draw();
  pen.restore();
}

/** A fixed number from 0 to 1 for each pair of integers. */
function scatter(a, b) {
  const noise = Math.sin(a * 127.1 + b * 311.7) * 43758.5453;
  return noise - Math.floor(noise);
}
