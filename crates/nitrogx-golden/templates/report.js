// The report's zoom. The template engine reads this file too, so it must hold none of that engine's tags.

const BLINK_MILLISECONDS = 400;
const SCALE = Number(document.body.dataset.scale);

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @template T
 * @param {T | null | undefined} part
 * @returns {T}
 */
function required(part) {
  if (part === null || part === undefined) throw new Error("a part of the page is missing");
  return part;
}

const probe = required(new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true }));

/**
 * One pixel's red, green and blue, at eight bits.
 * @param {HTMLImageElement} image
 * @param {number} x
 * @param {number} y
 */
function channelsAt(image, x, y) {
  probe.drawImage(image, x, y, 1, 1, 0, 0, 1, 1);
  return [...probe.getImageData(0, 0, 1, 1).data.subarray(0, 3)];
}

/** The pictures of one failed frame, and the chosen pixel. */
class Viewer {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.images = new Map([...root.querySelectorAll("img")].map((image) => [image.className, image]));
    this.actual = required(this.images.get("actual"));
    this.canvas = required(root.querySelector("canvas"));
    this.form = required(root.querySelector("form"));
    this.output = required(root.querySelector("output"));
    this.command = root.parentElement?.querySelector("code");
    this.x = Number(root.dataset.x);
    this.y = Number(root.dataset.y);
    /** The picture's pixel at the zoom's top left corner. */
    this.corner = { x: 0, y: 0 };
    this.blinkShows = "actual";

    for (const image of this.images.values()) {
      image.addEventListener("click", (event) => this.choose(...this.pixelOf(event, image, image.naturalWidth)));
    }
    this.canvas.addEventListener("click", (event) => {
      const [x, y] = this.pixelOf(event, this.canvas, this.canvas.width / this.settings.zoom);
      this.choose(this.corner.x + x, this.corner.y + y);
    });
    this.canvas.addEventListener("keydown", (event) => {
      const step = ARROWS[event.key];
      if (!step) return;
      event.preventDefault();
      this.choose(this.x + step[0], this.y + step[1]);
    });
    this.form.addEventListener("input", () => this.draw());
    this.draw();
  }

  get settings() {
    const form = new FormData(this.form);
    return {
      mode: String(form.get("mode") ?? "actual"),
      zoom: 2 ** Number(form.get("zoom")),
      alpha: form.has("alpha"),
    };
  }

  /**
   * The pixel under the pointer, in an element that is `columns` pixels wide.
   * @param {MouseEvent} event
   * @param {HTMLElement} element
   * @param {number} columns
   * @returns {[number, number]}
   */
  pixelOf(event, element, columns) {
    const ratio = columns / element.clientWidth;
    return [Math.floor(event.offsetX * ratio), Math.floor(event.offsetY * ratio)];
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  choose(x, y) {
    this.x = Math.max(0, Math.min(x, this.actual.naturalWidth - 1));
    this.y = Math.max(0, Math.min(y, this.actual.naturalHeight - 1));
    if (this.command) {
      const pixel = `--pixel ${Math.floor(this.x / SCALE)},${Math.floor(this.y / SCALE)}`;
      this.command.textContent = this.command.textContent.replace(/--\w+ \S+$/, pixel);
    }
    this.draw();
  }

  blink() {
    if (this.settings.mode !== "blink") return;
    this.blinkShows = this.blinkShows === "actual" ? "expected" : "actual";
    this.drawZoom();
  }

  draw() {
    this.drawZoom();
    const values = ["expected", "actual"].flatMap((name) => this.describe(name));
    this.output.textContent = [`pixel    ${this.x},${this.y}`, ...values].join("\n");
  }

  /**
   * The chosen pixel at the hardware's precision, if there is such a picture.
   * @param {string} name
   */
  describe(name) {
    const [color, alpha] = [this.images.get(name), this.images.get(`${name}-alpha`)];
    if (!color) return [];
    const channels = channelsAt(color, this.x, this.y).map((channel) => channel >> 2);
    if (alpha) channels.push(required(channelsAt(alpha, this.x, this.y)[0]) >> 3);
    return [`${name.padEnd(8)} ${alpha ? "rgba" : "rgb"}(${channels.join(", ")})`];
  }

  drawZoom() {
    const { mode, zoom, alpha } = this.settings;
    const name = mode === "blink" ? this.blinkShows : mode;
    const image = required((alpha && this.images.get(`${name}-alpha`)) || this.images.get(name));
    const { width, height } = this.canvas;
    this.corner = {
      x: firstInView(this.x, width / zoom, image.naturalWidth),
      y: firstInView(this.y, height / zoom, image.naturalHeight),
    };

    const context = required(this.canvas.getContext("2d"));
    context.reset();
    context.imageSmoothingEnabled = false;
    context.translate(-this.corner.x * zoom, -this.corner.y * zoom);
    context.drawImage(image, 0, 0, image.naturalWidth * zoom, image.naturalHeight * zoom);
    for (const [ring, color] of ["white", "black"].entries()) {
      const margin = ring + 0.5;
      context.strokeStyle = color;
      context.strokeRect(this.x * zoom - margin, this.y * zoom - margin, zoom + 2 * margin, zoom + 2 * margin);
    }
    context.resetTransform();
    drawLabel(context, image.alt);
  }
}

/**
 * Where a view of `shown` pixels starts, so as to centre `chosen` and stay within the `total`.
 * @param {number} chosen
 * @param {number} shown
 * @param {number} total
 */
function firstInView(chosen, shown, total) {
  return Math.max(0, Math.min(chosen - Math.floor(shown / 2), total - shown));
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 */
function drawLabel(context, text) {
  context.font = "13px sans-serif";
  context.fillStyle = "#000a";
  const bottom = context.canvas.height;
  context.fillRect(0, bottom - 19, context.measureText(text).width + 10, 19);
  context.fillStyle = "white";
  context.fillText(text, 5, bottom - 5);
}

addEventListener("load", () => {
  const roots = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".viewer"));
  const viewers = [...roots].map((root) => new Viewer(root));
  setInterval(() => {
    for (const viewer of viewers) viewer.blink();
  }, BLINK_MILLISECONDS);
});
