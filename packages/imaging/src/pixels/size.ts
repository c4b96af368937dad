export interface Size {
  width: number;
  height: number;
}

export interface Region extends Size {
  left: number;
  top: number;
}

export function area({ width, height }: Size): number {
  return width * height;
}

export function scaleBy({ width, height }: Size, scale: number): Size {
  return { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
}

/** The scale at which `size` just fits inside `box`. */
export function scaleToFit(size: Size, box: Size): number {
  return Math.min(box.width / size.width, box.height / size.height);
}

/** The scale at which `size` just covers `box`. */
export function scaleToCover(size: Size, box: Size): number {
  return Math.max(box.width / size.width, box.height / size.height);
}

export function overlap(a: Size, b: Size): Size {
  return { width: Math.min(a.width, b.width), height: Math.min(a.height, b.height) };
}

export function enclose(sizes: Size[]): Size {
  return {
    width: Math.max(...sizes.map(({ width }) => width)),
    height: Math.max(...sizes.map(({ height }) => height)),
  };
}

export function inset({ width, height }: Size, margin: number): Size {
  return { width: width - 2 * margin, height: height - 2 * margin };
}

export function sameSize(a: Size, b: Size): boolean {
  return a.width === b.width && a.height === b.height;
}
