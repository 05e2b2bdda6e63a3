// Replays an uncompressed dump through the WebAssembly build's player, in Node.
//
// It exits with 0, with 1 if a read did not match, or with 2 after any other fault.

import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";

const USAGE = `usage: node replay.mjs MODULE.wasm DUMP.gxd (--raw - | --bench SECONDS) [--scale N]
  --raw -          writes raw frames to standard output
  --bench SECONDS  prints the best pass's microseconds a frame: geometry, drawing, total`;

// From nitrogx.h, where a pointer and a size_t take four bytes.
const EVENT = { error: 0, end: 1, frame: 2, mismatch: 3 };
const SETTINGS = { scale: 4, alwaysDraw: 14, size: 16 };
const NATIVE_FRAME_SIZE = 256 * 192 * 4;

/**
 * The part of nitrogx.h that this script calls.
 * @typedef {object} Library
 * @property {WebAssembly.Memory} memory
 * @property {(size: number) => number} nitrogx_alloc
 * @property {(bytes: number, size: number) => void} nitrogx_dealloc
 * @property {(settings: number, dump: number, size: number) => number} nitrogx_player_new
 * @property {(player: number) => void} nitrogx_player_rewind
 * @property {(player: number) => number} nitrogx_player_next
 * @property {(player: number) => number} nitrogx_player_picture
 * @property {(player: number) => number} nitrogx_player_message
 */

class Player {
  /** @type {Set<string>} */
  mismatches = new Set();

  /**
   * @param {Library} library
   * @param {string} path
   * @param {{scale: number, alwaysDraw: boolean}} settings
   */
  constructor(library, path, { scale, alwaysDraw }) {
    this.library = library;
    this.path = path;
    this.frameSize = NATIVE_FRAME_SIZE * scale * scale;

    const dump = readFileSync(path);
    const size = SETTINGS.size + dump.length;
    const block = library.nitrogx_alloc(size);
    if (!block) throw new Error(`${path}: the dump does not fit the module's memory`);
    const bytes = this.view(block, size);
    bytes[SETTINGS.scale] = scale;
    bytes[SETTINGS.alwaysDraw] = Number(alwaysDraw);
    bytes.set(dump, SETTINGS.size);
    this.handle = library.nitrogx_player_new(block, block + SETTINGS.size, dump.length);
    library.nitrogx_dealloc(block, size);
  }

  /**
   * Any call can grow the module's memory, which empties older views of it.
   * @param {number} pointer
   * @param {number} [size]
   */
  view(pointer, size) {
    return new Uint8Array(this.library.memory.buffer, pointer >>> 0, size);
  }

  message() {
    const bytes = this.view(this.library.nitrogx_player_message(this.handle));
    return `${this.path}: ${new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)))}`;
  }

  /** Plays up to the next frame, and answers whether there is one. */
  advance() {
    for (;;) {
      const event = this.library.nitrogx_player_next(this.handle);
      if (event === EVENT.error) throw new Error(this.message());
      if (event !== EVENT.mismatch) return event === EVENT.frame;
      this.mismatches.add(this.message());
    }
  }

  draw() {
    return this.view(this.library.nitrogx_player_picture(this.handle), this.frameSize);
  }
}

/**
 * One pass from power-on, in milliseconds.
 * @param {Player} player
 */
function timePass(player) {
  const pass = { frames: 0, rendering: 0, total: 0 };
  player.library.nitrogx_player_rewind(player.handle);
  const start = performance.now();
  for (; player.advance(); pass.frames++) {
    const drawing = performance.now();
    player.draw();
    pass.rendering += performance.now() - drawing;
  }
  pass.total = performance.now() - start;
  return pass;
}

/**
 * @param {Player} player
 * @param {number} seconds
 */
function bench(player, seconds) {
  let best = timePass(player);
  if (best.frames === 0) throw new Error(`${player.path}: the dump has no frame to time`);
  for (const end = performance.now() + 1000 * seconds; performance.now() < end; ) {
    const pass = timePass(player);
    if (pass.total < best.total) best = pass;
  }
  const times = [best.total - best.rendering, best.rendering, best.total];
  console.log(times.map((time) => ((1000 * time) / best.frames).toFixed(1)).join(" "));
}

/**
 * Each frame is out before the next is drawn over it, and before any fault in the dump is reported.
 * @param {Player} player
 */
async function writeFrames(player) {
  process.stdout.on("error", () => {}); // Each write's callback gets the error too.
  while (player.advance()) {
    await new Promise((resolve, reject) => {
      process.stdout.write(player.draw(), (error) => (error ? reject(error) : resolve(undefined)));
    });
  }
}

async function main() {
  const { values, positionals } = parseArgs({
    options: { raw: { type: "string" }, bench: { type: "string" }, scale: { type: "string", default: "1" } },
    allowPositionals: true,
  });
  const [isRaw, seconds] = [values.raw === "-", Number(values.bench)];
  if (positionals.length !== 2 || isRaw === seconds > 0) throw new Error(USAGE);
  if (!/^[1-8]$/.test(values.scale)) throw new Error(`the scale is ${values.scale}, and must be 1 to 8`);

  const { instance } = await WebAssembly.instantiate(readFileSync(positionals[0]));
  const library = /** @type {Library} */ (instance.exports);
  const player = new Player(library, positionals[1], { scale: Number(values.scale), alwaysDraw: !isRaw });
  try {
    if (isRaw) await writeFrames(player);
    else bench(player, seconds);
  } finally {
    for (const mismatch of player.mismatches) console.error(mismatch);
  }
  return player.mismatches.size > 0 ? 1 : 0;
}

process.exitCode = await main().catch((/** @type {Error} */ error) => {
  console.error(error.message);
  return 2;
});
