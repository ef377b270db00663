// Puts encoded VP9 frames into a WebM file, which browsers can play but have no call to write.

const WEBM_IDS = {
  header: 0x1a45dfa3,
  docType: 0x4282,
  docTypeVersion: 0x4287,
  docTypeReadVersion: 0x4285,
  segment: 0x18538067,
  info: 0x1549a966,
  timestampScale: 0x2ad7b1,
  duration: 0x4489,
  muxingApp: 0x4d80,
  writingApp: 0x5741,
  tracks: 0x1654ae6b,
  track: 0xae,
  trackNumber: 0xd7,
  trackUid: 0x73c5,
  trackType: 0x83,
  codec: 0x86,
  frameDuration: 0x23e383,
  video: 0xe0,
  width: 0xb0,
  height: 0xba,
  cues: 0x1c53bb6b,
  cue: 0xbb,
  cueTime: 0xb3,
  cuePlace: 0xb7,
  cueTrack: 0xf7,
  cueCluster: 0xf1,
  cluster: 0x1f43b675,
  timestamp: 0xe7,
  block: 0xa3,
};

function bigEndian(value, length) {
  return Uint8Array.from({ length }, (_, i) => Math.floor(value / 256 ** (length - 1 - i)) % 256);
}

function sizeOfParts(parts) {
  return parts.reduce((sum, part) => sum + part.length, 0);
}

/** An element, as a list of byte arrays. All numbers take the same room. */
function ebml(name, ...contents) {
  const parts = contents.flat().map((content) => {
    if (typeof content === "string") return new TextEncoder().encode(content);
    return typeof content === "number" ? bigEndian(content, 6) : content;
  });
  const id = bigEndian(WEBM_IDS[name], WEBM_IDS[name].toString(16).length / 2);
  return [id, Uint8Array.of(1), bigEndian(sizeOfParts(parts), 7), ...parts];
}

class WebmFile {
  constructor(width, height, framesPerSecond) {
    Object.assign(this, { width, height, framesPerSecond, clusters: [], frames: 0 });
  }

  /** Takes an EncodedVideoChunk. Each key frame starts a cluster. */
  add(chunk) {
    const time = Math.round(chunk.timestamp / 1000);
    const isKey = chunk.type === "key";
    if (isKey) this.clusters.push({ time, blocks: [] });
    const cluster = this.clusters.at(-1);
    const data = new Uint8Array(chunk.byteLength);
    chunk.copyTo(data);
    const [onTrack1, flags] = [0x81, isKey ? 0x80 : 0];
    const head = Uint8Array.of(onTrack1, ...bigEndian(time - cluster.time, 2), flags);
    cluster.blocks.push(...ebml("block", head, data));
    this.frames++;
  }

  describe() {
    const milliseconds = new Uint8Array(8);
    new DataView(milliseconds.buffer).setFloat64(0, (1000 * this.frames) / this.framesPerSecond);
    const apps = [ebml("muxingApp", "marevo"), ebml("writingApp", "marevo")];
    const track = [
      ...["trackNumber", "trackUid", "trackType"].map((name) => ebml(name, 1)),
      ebml("codec", "V_VP9"),
      ebml("frameDuration", Math.round(1e9 / this.framesPerSecond)),
      ebml("video", ebml("width", this.width), ebml("height", this.height)),
    ];
    return [
      ...ebml("info", ebml("timestampScale", 1e6), ebml("duration", milliseconds), ...apps),
      ...ebml("tracks", ebml("track", ...track)),
    ];
  }

  /** The index by which players seek. It comes before the clusters, which start at `offset`. */
  index(clusters, offset) {
    const cues = this.clusters.map(({ time }, i) => {
      const place = ebml("cuePlace", ebml("cueTrack", 1), ebml("cueCluster", offset));
      offset += sizeOfParts(clusters[i]);
      return ebml("cue", ebml("cueTime", time), place);
    });
    return ebml("cues", cues.flat());
  }

  toBlob() {
    const clusters = this.clusters.map(({ time, blocks }) =>
      ebml("cluster", ebml("timestamp", time), blocks),
    );
    const head = this.describe();
    const index = this.index(clusters, sizeOfParts([...head, ...this.index(clusters, 0)]));
    const versions = [ebml("docTypeVersion", 2), ebml("docTypeReadVersion", 2)];
    const header = ebml("header", ebml("docType", "webm"), ...versions);
    return new Blob([...header, ...ebml("segment", head, index, clusters.flat())], {
      type: "video/webm",
    });
  }
}
