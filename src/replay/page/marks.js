// What the sensors of a numeric rule measured, as rulers in the picture.

// As in sensor/terrain.c.
const FULL_JUMP_LIFT = 16;
const COLUMNS_BEHIND = 4;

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

/**
 * By name. At the end of its range, a reading tells of no place, and is NaN here. Far out over a
 * pit, though, the sensors take its edge to be where their own view begins.
 */
function placedReadings(sensors, sensed, mario) {
  const entries = sensors.map((sensor, i) => [
    sensor.name,
    isOffScale(sensor, sensed[i]) ? NaN : sensed[i],
  ]);
  const readings = Object.fromEntries(entries);
  if (sensed[sensors.findIndex(({ name }) => name === "pit_distance")] < 0) {
    readings.pit_distance ||= -(mario.x % CELL) - COLUMNS_BEHIND * CELL;
  }
  return readings;
}

/**
 * For the sensors that the obeyed rule asks about, in the level's pixels. A reading that is off
 * its scale has a ruler as long as the scale, with an open end.
 */
function marksOf(scene, { rule, sensed, mario }) {
  const intervals = scene.ruleNumbered(rule)?.intervals ?? [];
  if (intervals.length === 0) return [];
  const sensors = scene.agent.conditions;
  const readings = placedReadings(sensors, sensed, mario);
  return intervals.flatMap(({ sensor }) => {
    const { name } = sensors[sensor];
    if (!Object.hasOwn(MARKS, name) || findsNothing(sensors, sensor, sensed)) return [];
    const offsets = MARKS[name]({ ...readings, [name]: sensed[sensor] });
    if (offsets.length === 0 || !offsets.flat().every(Number.isFinite)) return [];
    const points = offsets.map(([right, up]) => [mario.x + right, mario.y + 1 - up]);
    const text = `${name} ${describeReading(sensors, sensor, sensed).value}`;
    const isOpen = isOffScale(sensors[sensor], sensed[sensor]);
    return [{ name, text, points, isOpen, radius: points.length > 1 ? 2.5 : 10 }];
  });
}

function drawMark(pen, { points, isOpen, radius }) {
  const colour = themeColour("sensed");
  if (points.length > 1) {
    drawEdgedLine(pen, colour, points);
    oval(pen, colour, ...points[0], 1.4);
  }
  const ring = pointsOfStar(...points.at(-1), 8, radius, radius);
  if (!isOpen) drawEdgedLine(pen, colour, [...ring, ring[0]]);
}
