/** Takes the undo and redo keys before the editors do, since each of those knows only its own path. */
export function takeUndoKeys(canvas: HTMLElement, undo: () => void, redo: () => void): void {
  let isPressed = false;
  canvas.addEventListener("pointerdown", () => (isPressed = true));
  for (const type of ["pointerup", "pointercancel", "blur"]) {
    addEventListener(type, () => (isPressed = false));
  }
  const onKey = (event: KeyboardEvent): void => {
    const key = event.key.toLowerCase();
    // In mid-drag, the editor drops the drag.
    if (isPressed || !(event.ctrlKey || event.metaKey) || event.altKey) return;
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    if (key === "z" && !event.shiftKey) undo();
    else redo();
  };
  addEventListener("keydown", onKey, { capture: true });
}
