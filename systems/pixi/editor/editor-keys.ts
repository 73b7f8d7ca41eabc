/** What a key asks of an editor. A nudge is in steps on screen. */
export type KeyCommand =
  | "undo"
  | "redo"
  | "selectAll"
  | "selectNext"
  | "selectPrevious"
  | "escape"
  | "delete"
  | "insert"
  | "toggleClosed"
  | "smooth"
  | "snap"
  | { readonly x: number; readonly y: number };

const PLAIN_KEYS: Readonly<Record<string, KeyCommand | undefined>> = {
  escape: "escape",
  delete: "delete",
  backspace: "delete",
  insert: "insert",
  i: "insert",
  c: "toggleClosed",
  s: "smooth",
  g: "snap",
  ".": "selectNext",
  ",": "selectPrevious",
  arrowleft: { x: -1, y: 0 },
  arrowright: { x: 1, y: 0 },
  arrowup: { x: 0, y: -1 },
  arrowdown: { x: 0, y: 1 },
};

const INPUTS_WITHOUT_TEXT = ["button", "checkbox", "color", "file", "image", "reset", "submit"];

/** The command for a key press, unless the press is meant for something else on the page. */
export function commandFor(event: KeyboardEvent): KeyCommand | undefined {
  // The path's first entry is the true target, even inside a shadow root.
  const isTyping = takesKeys(event.composedPath()[0]) || takesKeys(document.activeElement);
  if (isTyping || event.defaultPrevented || event.altKey) return undefined;
  const key = event.key.toLowerCase();
  if (!event.ctrlKey && !event.metaKey) return PLAIN_KEYS[key];
  if (key === "z") return event.shiftKey ? "redo" : "undo";
  if (key === "y") return "redo";
  return key === "a" ? "selectAll" : undefined;
}

function takesKeys(target: EventTarget | null): boolean {
  if (target instanceof HTMLInputElement) return !INPUTS_WITHOUT_TEXT.includes(target.type);
  return (
    target instanceof HTMLElement &&
    (target.isContentEditable || target.matches("textarea, select"))
  );
}
