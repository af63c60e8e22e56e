export const byId = <Kind extends HTMLElement>(id: string) => document.getElementById(id) as Kind;

/** Setting a canvas's size clears it and takes time, so this only does so if the size has changed. */
export function sizedContext(canvas: HTMLCanvasElement, width: number, height: number): CanvasRenderingContext2D {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  return canvas.getContext("2d") as CanvasRenderingContext2D;
}
