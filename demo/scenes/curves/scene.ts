import type { Scene } from "../../scene.ts";
import { BezierExhibit } from "./bezier-exhibit.ts";
import { CreatureExhibit } from "./creature-exhibit.ts";
import { SIDE } from "./exhibit.ts";
import { StrokeExhibit } from "./stroke-exhibit.ts";

const GAP = 12;

export const scene: Scene = {
  description:
    "Shape a Bézier of any degree, draw a stroke and see it fitted with few points, and lead " +
    "a creature whose spine keeps its length.",

  start({ viewport, gui }) {
    const plot = new BezierExhibit();
    const stroke = new StrokeExhibit();
    const creature = new CreatureExhibit();
    const exhibits = [plot, stroke, creature];
    viewport.addChild(...exhibits);
    viewport.movable = false;

    const plotFolder = gui.addFolder("Bézier").onChange(() => plot.redraw());
    plotFolder.add(plot.settings, "sharpness", 1, 200, 1).name("Sharpness");
    plotFolder.add(plot, "removeLast").name("Remove the last focus");
    plotFolder.add(plot, "reset").name("Start again");
    const strokeFolder = gui.addFolder("Stroke").onChange(() => stroke.redraw());
    strokeFolder.add(stroke.settings, "tolerance", 0.5, 30, 0.5).name("Tolerance");
    strokeFolder.add(stroke.settings, "closed").name("Closed");
    const creatureFolder = gui.addFolder("Creature");
    creatureFolder.add(creature.settings, "length", 60, 260, 1).name("Length");
    creatureFolder.add(creature.settings, "end", ["pinned", "toward"]).name("End");

    return {
      update: (dt) => creature.update(dt),
      resize(width, height) {
        const rowsFor = (columns: number): number => Math.ceil(exhibits.length / columns);
        const cellFor = (columns: number): number =>
          Math.min(width / columns, height / rowsFor(columns));
        const [columns] = [1, 2, 3].sort((a, b) => cellFor(b) - cellFor(a));
        const pitch = SIDE + GAP;
        exhibits.forEach((exhibit, index) => {
          const row = Math.floor(index / columns);
          const inRow = Math.min(columns, exhibits.length - row * columns);
          exhibit.position.set(((index % columns) + (columns - inRow) / 2) * pitch, row * pitch);
        });
        viewport.fit(
          {
            min: { x: 0, y: 0 },
            max: { x: columns * pitch - GAP, y: rowsFor(columns) * pitch - GAP },
          },
          GAP,
        );
      },
    };
  },
};
