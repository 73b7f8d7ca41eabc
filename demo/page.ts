export function element<T extends HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function setStatus(text: string): void {
  const line = element("status");
  if (line.textContent !== text) line.textContent = text;
}

export function setError(error: unknown): void {
  const line = element("error");
  line.hidden = error === undefined;
  line.textContent = messageOf(error);
}

export function messageOf(error: unknown): string {
  if (error instanceof Error) return error.message;
  return typeof error === "string" ? error : "";
}

export function showSceneLinks(names: readonly string[], current: string): void {
  for (const name of names) {
    const link = element("scenes").appendChild(document.createElement("a"));
    link.href = `#${name}`;
    link.textContent = name[0].toUpperCase() + name.slice(1).replaceAll("-", " ");
    if (name !== current) continue;
    link.setAttribute("aria-current", "page");
    link.scrollIntoView({ inline: "center" });
    document.title = `${link.textContent} · bitecs-splines`;
  }
}
