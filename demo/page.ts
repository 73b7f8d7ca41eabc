export function element<T extends HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** Adds an element at the end of another. `text` is never read as markup. */
export function append<Tag extends keyof HTMLElementTagNameMap>(
  parent: HTMLElement,
  tag: Tag,
  text = "",
): HTMLElementTagNameMap[Tag] {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text }));
}

export function setStatus(text: string): void {
  const line = element("status");
  if (line.textContent !== text) line.textContent = text;
}

export function setError(error: unknown): void {
  const line = element("error");
  const message = messageOf(error);
  if (line.textContent === message) return;
  line.hidden = element("alert").hidden = message === "";
  line.textContent = message;
  if (message !== "") element("alert").scrollIntoView({ block: "nearest" });
}

/**
 * A control that was clicked would keep the focus, and with it every key that is meant for the
 * scene. One that was reached by keyboard keeps it.
 */
export function returnKeysAfterClicks(controls: HTMLElement): void {
  let isByPointer = false;
  addEventListener("pointerdown", () => (isByPointer = true), true);
  addEventListener("keydown", () => (isByPointer = false), true);
  const blurAfter = (type: string, selector: string): void => {
    controls.addEventListener(type, () => {
      if (isByPointer) controls.querySelector<HTMLElement>(`:is(${selector}):focus`)?.blur();
    });
  };
  blurAfter("click", "button, [type=checkbox]");
  blurAfter("change", "select");
}

export function messageOf(error: unknown): string {
  if (error instanceof Error) return error.message;
  return typeof error === "string" ? error : "";
}

export function showSceneLinks(names: readonly string[], current: string): void {
  for (const name of names) {
    const link = append(element("scenes"), "a");
    link.href = `#${name}`;
    link.textContent = name[0].toUpperCase() + name.slice(1).replaceAll("-", " ");
    if (name !== current) continue;
    link.setAttribute("aria-current", "page");
    document.title = `${link.textContent} · bitecs-splines`;
  }
}
