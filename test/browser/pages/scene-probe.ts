/* Runs before the demo in a browser that can't be driven. It reports on a scene, and goes to the next. */

export interface SceneReport {
  scene: string | undefined;
  hasWebGl: boolean;
  errors: string[];
  /** How many different colours the scene has drawn. */
  colors: number;
}

const errors: string[] = [];
addEventListener("error", ({ message }) => errors.push(message));
addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
console.error = (...parts) => errors.push(parts.join(" "));

const frame = () => new Promise(requestAnimationFrame);
while (!document.body.dataset.ready && errors.length === 0) await frame();
await frame();
// WebGL holds its pixels only until the frame ends, so ask for the next after the demo has.
await new Promise((resolve) => setTimeout(resolve));
await frame();

const canvases = [...document.querySelectorAll<HTMLCanvasElement>("main canvas")];
const copy = new OffscreenCanvas(300, 200).getContext("2d")!;
for (const canvas of canvases) if (canvas.checkVisibility()) copy.drawImage(canvas, 0, 0, 300, 200);
const shown = document.getElementById("error")!.textContent;
const report: SceneReport = {
  scene: document.body.dataset.ready,
  hasWebGl: canvases.every((canvas) => canvas.getContext("webgl2") !== null),
  errors: shown ? [...errors, shown] : errors,
  colors: new Set(new Uint32Array(copy.getImageData(0, 0, 300, 200).data.buffer)).size,
};
const reply = await fetch("/report", { method: "POST", body: JSON.stringify(report) });
const next = await reply.text();
if (next) location.hash = next;
