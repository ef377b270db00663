// Saving a step as a picture, and an episode as a video.

const PICTURE_SIZE = [1920, 1080];
const VIDEO_SIZE = [1280, 720];
const VIDEO_CODEC = "vp09.00.31.08"; // VP8 cannot say what its colours mean, and players guess
const VIDEO_BITS_PER_SECOND = 4e6;
const STEPS_PER_SECOND = 24;
const MOST_FRAMES_QUEUED = 4;
const DOWNLOAD_GRACE_MS = 60000;

/** A step on a canvas of its own: a heading, the game, and what the agent decided. */
class Slide {
  constructor(scene, size) {
    Object.assign(this, {
      scene,
      size,
      canvas: element("canvas"),
      stage: new Stage(element("canvas")),
    });
    this.lineHeight = size[1] / 24;
    this.pen = penFor(this.canvas, size);
    this.pen.font = fontOf(0.62 * this.lineHeight, 400);
    this.pen.textBaseline = "middle";
    this.textWidth = size[0] - this.lineHeight;
    // The game keeps one size throughout, above the longest caption.
    this.wrapped = new Map();
    const counts = scene.episode.route.map((_, i) => this.captionAt(i + 1).length);
    this.captionLines = counts.reduce((most, count) => Math.max(most, count));
  }

  wrap(text) {
    if (this.wrapped.has(text)) return this.wrapped.get(text);
    const lines = [];
    for (const word of text.match(/\S+/g) ?? []) {
      const longer = `${lines.at(-1)} ${word}`;
      if (lines.length > 0 && this.pen.measureText(longer).width <= this.textWidth) {
        lines[lines.length - 1] = longer;
      } else {
        lines.push(word);
      }
    }
    this.wrapped.set(text, lines);
    return lines;
  }

  captionAt(step) {
    const { episode } = this.scene;
    const { name, words, conduct } = describeDecision(this.scene, episode.decisionAt(step));
    const parts = [
      [joined(name, words), "text"],
      [conduct, "plan"],
      [step >= episode.length ? describeEnding(episode.play) : "", outcomeOf(episode.play)],
    ];
    return parts.flatMap(([text, colour]) => this.wrap(text).map((line) => [line, colour]));
  }

  writeLine(text, colour, y) {
    this.pen.fillStyle = themeColour(colour);
    this.pen.fillText(shortened(this.pen, text, this.textWidth), this.lineHeight / 2, y);
  }

  /** Returns the width that they take. */
  drawKeys(keys, y) {
    const { pen, lineHeight } = this;
    const width = 2.6 * lineHeight;
    KEY_NAMES.forEach((name, bit) => {
      const isHeld = keys & (1 << bit);
      at(pen, this.size[0] - (KEY_NAMES.length - bit) * width + lineHeight, y, () => {
        const face = [-1.2, -0.45, 2.4, 0.9, 0.2].map((share) => share * lineHeight);
        box(pen, themeColour(isHeld ? "lit" : "card"), ...face);
        Object.assign(pen, {
          fillStyle: themeColour(isHeld ? "page" : "quiet"),
          textAlign: "center",
        });
        pen.fillText(name, 0, 0);
      });
    });
    return KEY_NAMES.length * width;
  }

  draw(step) {
    const {
      scene,
      lineHeight,
      size: [width, height],
    } = this;
    const frame = scene.episode.frame(step);
    const top = Math.round(1.4 * lineHeight);
    const bottom = Math.round(height - (this.captionLines + 0.4) * lineHeight);
    box(this.pen, themeColour("page"), 0, 0, width, height);
    this.stage.draw(scene, frame, [width, bottom - top]);
    this.pen.drawImage(this.stage.canvas, 0, top);
    const room = this.textWidth - this.drawKeys(frame.decision?.keys, top / 2);
    const level = shortened(this.pen, describeLevel(scene.level, scene.levelIndex), room / 2);
    const agent = shortened(this.pen, describeAgent(scene.agent), room / 3);
    this.writeLine(joined(agent, level, `step ${step}`), "text", top / 2);
    this.captionAt(step).forEach(([line, colour], i) => {
      this.writeLine(line, colour, bottom + (i + 0.7) * lineHeight);
    });
    return this.canvas;
  }
}

function download(blob, { agent, levelIndex }, ending) {
  const stem = describeAgent(agent).replace(/[^\p{L}\p{N}]+/gu, "-");
  const link = element("a", { download: `${stem}-level-${levelIndex + 1}${ending}` });
  link.href = URL.createObjectURL(blob);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_GRACE_MS);
  write(byId("status"), `Saved ${link.download}`);
}

function savePicture(scene, step) {
  const canvas = new Slide(scene, PICTURE_SIZE).draw(step);
  canvas.toBlob((blob) => download(blob, scene, `-step-${step}.png`));
}

/**
 * A frame for each step, however slow the machine, and then the last for a second more. A
 * MediaRecorder would drop frames. `goesOn` hears the share done, and may end it with false.
 */
async function encodeVideo(scene, goesOn) {
  const [width, height] = VIDEO_SIZE;
  const file = new WebmFile(width, height, STEPS_PER_SECOND);
  const slide = new Slide(scene, VIDEO_SIZE);
  const frames = scene.length + STEPS_PER_SECOND;
  const microseconds = 1e6 / STEPS_PER_SECOND;
  let wake, failure;
  const encoder = new VideoEncoder({
    output: (chunk) => file.add(chunk),
    error: (error) => wake?.((failure = error)),
  });
  encoder.ondequeue = () => wake?.();
  encoder.configure({
    codec: VIDEO_CODEC,
    width,
    height,
    bitrate: VIDEO_BITS_PER_SECOND,
    framerate: STEPS_PER_SECOND,
  });
  try {
    for (let i = 0; i < frames; i++) {
      if (!goesOn(i / frames)) return null;
      const times = { timestamp: Math.round(i * microseconds), duration: Math.round(microseconds) };
      if (i < scene.length) slide.draw(i + 1);
      const frame = new VideoFrame(slide.canvas, times);
      encoder.encode(frame, { keyFrame: i % (2 * STEPS_PER_SECOND) === 0 });
      frame.close();
      if (encoder.encodeQueueSize > MOST_FRAMES_QUEUED)
        await new Promise((resolve) => (wake = resolve));
      if (failure) throw failure;
    }
    await encoder.flush();
    return file.toBlob();
  } finally {
    if (encoder.state !== "closed") encoder.close();
  }
}

/** Its button starts a video, and while that is being made, gives it up. */
class VideoButton {
  constructor(button) {
    Object.assign(this, { button, label: button.textContent });
  }

  async press(scene) {
    this.isWanted = !this.isBusy;
    if (this.isBusy) return;
    if (!window.VideoEncoder) {
      write(
        byId("status"),
        "This browser encodes no video here. Open the page as a file, or over https.",
      );
      return;
    }
    this.isBusy = true;
    write(this.button, "Stop");
    try {
      const blob = await encodeVideo(scene, (share) => {
        write(byId("status"), `Making the video: ${Math.floor(10 * share) * 10}%`);
        return this.isWanted;
      });
      if (blob) download(blob, scene, ".webm");
      else write(byId("status"), "No video was saved.");
    } catch (error) {
      write(byId("status"), `The video failed: ${error.message}`);
    }
    this.isBusy = false;
    write(this.button, this.label);
  }
}
