/* One snapshot, kept as Base64 in the browser's storage so that it outlives the page. */

const KEY = "bitecs-splines/tower-defence";

export function writeSlot(snapshot: ArrayBuffer): void {
  const letters = Array.from(new Uint8Array(snapshot), (byte) => String.fromCharCode(byte));
  localStorage.setItem(KEY, btoa(letters.join("")));
}

export function readSlot(): ArrayBuffer {
  const text = localStorage.getItem(KEY);
  if (text === null) throw new Error("nothing has been saved yet.");
  return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)).buffer;
}
