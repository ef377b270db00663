// What the sensors of a numeric rule measured, as rulers in the picture.

const FULL_JUMP_LIFT = 16; // as in sensor/terrain.c

function across(from, length, height = 0) {
  return [[from, height], [from + length, height]];
}

function upright(where, from, length) {
  return [[where, from], [where, from + length]];
}

/** His arc as the sensors take it, up to where it meets the enemy. */
function arcToEnemy(r) {
  const lift = r.on_ground ? FULL_JUMP_LIFT : r.speed_y;
  const steps = Array.from({ length: r.arc_enemy + 1 }, (_, step) => step);
  return steps.map((step) => [step * r.speed_x, step * (lift - step)]);
}

/** If he lands too far off to tell where, it is that of the only pit in view. */
function edgeBeforeLanding(r) {
  const isOnlyPit = Number.isNaN(r.pit_end_room);
  if (Number.isNaN(r.landing_distance)) return isOnlyPit ? r.pit_end : NaN;
  return r.landing_distance - r.landing_past_pit;
}

// From the readings to points, in pixels rightward and upward from his feet. One point is a ring.
const MARKS = {
  speed_x: (r) => across(-r.speed_x, r.speed_x),
  speed_y: (r) => upright(0, -r.speed_y, r.speed_y),
  altitude: (r) => upright(0, 0, -r.altitude),
  pit_distance: (r) => across(0, r.pit_distance),
  pit_width: (r) => across(r.pit_distance, r.pit_width * CELL),
  pit_end: (r) => across(0, r.pit_end),
  pit_end_height: (r) => upright(r.pit_end, 0, r.pit_end_height),
  pit_end_room: (r) => across(r.pit_end, r.pit_end_room * CELL, r.pit_end_height),
  wall_distance: (r) => across(0, r.wall_distance, 6),
  wall_height: (r) => upright(r.wall_distance, 0, r.wall_height),
  wall_behind: (r) => across(0, -r.wall_behind, 6),
  ground_below: (r) => upright(0, 0, -r.ground_below),
  edge_distance: (r) => across(0, r.edge_distance, -r.ground_below || 0),
  headroom: (r) => upright(0, 0, r.headroom),
  landing_distance: (r) => across(0, r.landing_distance),
  landing_to_pit: (r) => across(r.landing_distance, r.landing_to_pit),
  landing_past_pit: (r) => across(edgeBeforeLanding(r), r.landing_past_pit),
  reach_past_pit: (r) => across(r.pit_end, r.reach_past_pit),
  brake_before_pit: (r) => across(r.pit_distance - r.brake_before_pit, r.brake_before_pit),
  landing_enemy: (r) => across(r.landing_distance, r.landing_enemy),
  landing_spiky: (r) => [[r.landing_distance + r.landing_enemy, 0]],
  arc_enemy: arcToEnemy,
  arc_enemy_dy: (r) => upright(...(arcToEnemy(r).at(-1) ?? []), r.arc_enemy_dy),
  enemy_ahead: (r) => across(0, r.enemy_ahead, r.enemy_ahead_dy),
  enemy_ahead_dy: (r) => upright(r.enemy_ahead, 0, r.enemy_ahead_dy),
  enemy_ahead_fireproof: (r) => [[r.enemy_ahead, r.enemy_ahead_dy + 6]],
  enemy_dx: (r) => across(0, r.enemy_dx, r.enemy_dy),
  enemy_dy: (r) => upright(r.enemy_dx, 0, r.enemy_dy),
  enemy_speed_x: (r) => across(r.enemy_dx - r.enemy_speed_x, r.enemy_speed_x, r.enemy_dy),
  enemy_speed_y: (r) => upright(r.enemy_dx, r.enemy_dy - r.enemy_speed_y, r.enemy_speed_y),
  enemy_spiky: (r) => [[r.enemy_dx, r.enemy_dy + 6]],
};

/** By name. At the end of its range, a reading tells of no place, and is NaN here. */
function placedReadings(sensors, sensed) {
  const entries = sensors.map(({ name, unit, least, most }, i) => {
    const isAtEnd = sensed[i] === most || (least < 0 && sensed[i] === least);
    return [name, unit && isAtEnd ? NaN : sensed[i]];
  });
  return Object.fromEntries(entries);
}

/** For the sensors that the obeyed rule asks about, in the level's pixels. */
function marksOf(scene, { rule, sensed, mario }) {
  const intervals = scene.ruleNumbered(rule)?.intervals ?? [];
  if (intervals.length === 0) return [];
  const sensors = scene.agent.conditions;
  const readings = placedReadings(sensors, sensed);
  return intervals.flatMap(({ sensor }) => {
    const { name } = sensors[sensor];
    const offsets = Object.hasOwn(MARKS, name) ? MARKS[name](readings) : [];
    if (offsets.length === 0 || !offsets.flat().every(Number.isFinite)) return [];
    const points = offsets.map(([right, up]) => [mario.x + right, mario.y + 1 - up]);
    return [{ name, reading: sensed[sensor], points }];
  });
}

function drawMark(pen, labels, { name, reading, points }) {
  const colour = themeColour("sensed");
  const [[fromX, fromY], [x, y]] = [points[0], points.at(-1)];
  if (points.length > 1) {
    drawEdgedLine(pen, colour, points);
    oval(pen, colour, fromX, fromY, 1.4);
  }
  const radius = points.length > 1 ? 2.5 : 10;
  const ring = pointsOfStar(x, y, 8, radius, radius);
  drawEdgedLine(pen, colour, [...ring, ring[0]]);
  labels.add(`${name} ${reading}`, colour, x, Math.min(y, fromY) - CELL);
}
