import type { GUI } from "lil-gui";
import { element, messageOf, setError } from "../page.ts";
import type { RunningScene } from "../scene.ts";
import type { FileCard } from "./file-card.ts";

/** Files are read on the page's own thread, which a larger one would freeze. */
const MOST_MEGABYTES = 30;

/** Opens any file that is dropped on the page or picked. */
export function offerFileOpening(scene: RunningScene, gui: GUI): void {
  const open = fileOpener(scene);
  const picker = element<HTMLInputElement>("picker");
  picker.addEventListener("change", () => {
    void open([...(picker.files ?? [])]);
    // Otherwise picking the same file again would fire nothing.
    picker.value = "";
  });
  if (scene.open) gui.add({ open: () => picker.click() }, "open").name("Open a file…");

  const highlight = (on: boolean): boolean => document.body.classList.toggle("dropping", on);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    highlight(scene.open !== undefined);
  });
  addEventListener("dragleave", () => highlight(false));
  addEventListener("drop", (event) => {
    event.preventDefault();
    highlight(false);
    void open([...(event.dataTransfer?.files ?? [])]);
  });
}

/** Of several files it opens the first. A Tiled map's templates may come with it, or after it. */
function fileOpener(scene: RunningScene): (files: readonly File[]) => Promise<void> {
  const templates = new Map<string, Uint8Array>();
  const isTemplate = ({ name }: File): boolean => /\.t[xj]$/i.test(name);
  let card: FileCard | undefined;

  return async (files) => {
    if (files.length === 0) return;
    if (!scene.open) return setError("This scene opens no files. Try Circuit or Road editor.");
    const file = files.find((each) => !isTemplate(each));
    try {
      for (const each of files.filter(isTemplate)) templates.set(each.name, await bytesOf(each));
      if (file) {
        // The readers are loaded only now.
        const { FileCard } = await import("./file-card.ts");
        card = new FileCard(scene, file.name, await bytesOf(file), templates);
      }
      if (!card) throw new Error("it is a template; now open the map that uses it.");
      card.read();
    } catch (error) {
      setError(`${(file ?? files[0]).name}: ${messageOf(error)}`);
    }
  };
}

async function bytesOf(file: File): Promise<Uint8Array> {
  if (file.size > MOST_MEGABYTES * 1e6) {
    throw new Error(`it is larger than ${MOST_MEGABYTES} MB; open a part of it.`);
  }
  return new Uint8Array(await file.arrayBuffer());
}
