export interface Size {
  width: number;
  height: number;
}

const MOST_TIMES_ACTUAL = 4;
const clamp = (value: number, limit: number) => Math.min(Math.max(value, -limit), limit);

/** The size at which a photo is whole in a frame. A small one is enlarged, but only so far. */
export function fitted(photo: Size, frame: Size): Size {
  const scale = Math.min(frame.width / photo.width, frame.height / photo.height, 2);
  return { width: photo.width * scale, height: photo.height * scale };
}

/** How far a photo is zoomed and panned in its frame. Points are in pixels from the frame's centre. */
export class Zoom {
  /** Times the fitted size. */
  scale = $state(1);
  x = $state(0);
  y = $state(0);
  readonly #sizes: () => { photo: Size; frame: Size };

  constructor(sizes: () => { photo: Size; frame: Size }) {
    this.#sizes = sizes;
  }

  /** The scale at which a pixel of the photo is one of the screen. */
  get actual(): number {
    const { photo, frame } = this.#sizes();
    return photo.width / devicePixelRatio / fitted(photo, frame).width;
  }

  /** What is at the point stays there. */
  by(factor: number, point = { x: 0, y: 0 }): void {
    const scale = Math.min(Math.max(this.scale * factor, 1), MOST_TIMES_ACTUAL * Math.max(this.actual, 1));
    const growth = scale / this.scale;
    this.scale = scale;
    this.pan((point.x - this.x) * (1 - growth), (point.y - this.y) * (1 - growth));
  }

  /** Between whole and actual pixels, or twice the size where those are much the same. */
  toggle(point?: { x: number; y: number }): void {
    this.by(this.scale > 1 ? 0 : this.actual > 1.2 ? this.actual : 2, point);
  }

  /** No further than brings the photo's edge to the frame's. */
  pan(right: number, down: number): void {
    const { photo, frame } = this.#sizes();
    const { width, height } = fitted(photo, frame);
    this.x = clamp(this.x + right, Math.max(0, width * this.scale - frame.width) / 2);
    this.y = clamp(this.y + down, Math.max(0, height * this.scale - frame.height) / 2);
  }
}
