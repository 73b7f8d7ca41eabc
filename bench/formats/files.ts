/* Made-up files of every format: past a limit, right at one, and ordinary. */

export const MEGABYTE: number = 1024 * 1024;

const svg = (body: string): string => `<svg xmlns="http://www.w3.org/2000/svg">${body}</svg>`;
const tmx = (body: string): string => `<map><objectgroup>${body}</objectgroup></map>`;
const tmj = (objects: string): string => `{"layers":[{"objects":[${objects}]}]}`;
const ours = (splines: string): string => `{"version":1,"splines":[${splines}]}`;
const ldtk = (entities: string): string =>
  `{"layerInstances":[{"__gridSize":16,"entityInstances":[${entities}]}]}`;
const entity = (fields: string): string => `{"__grid":[0,0],"fieldInstances":[${fields}]}`;
const pointField = (points: number): string =>
  `{"__identifier":"a","__type":"Array<Point>","__value":[${repeated(points, () => '{"cx":1,"cy":2}', ",")}]}`;
/** Objects that each chain the same vertices. */
const objChains = (objects: number, points: number): string =>
  repeated(points, (at) => `v ${at} 0.5 0.5\n`) +
  `o a\nl${repeated(points, (at) => ` ${at + 1}`)}\n`.repeat(objects);
/** Its edges all meet at the same two vertices, so each is a path. */
const objEdges = (edges: number): string => `v 0 0 0\nv 1 0 0\n${"l 1 2\n".repeat(edges)}`;
const wideTable = (rows: number, columns: number): string =>
  `x,y${repeated(columns, (at) => `,c${at}`)}\n${repeated(rows, (at) => `${at},0${",1.5".repeat(columns)}\n`)}`;
const repeated = (count: number, item: (index: number) => string, separator = ""): string =>
  Array.from({ length: count }, (_, index) => item(index)).join(separator);

/** Forty levels, each of which uses the one below twice. */
function doublingUses(
  leaf: string,
  use: (href: string, side: number, level: number) => string,
): string {
  const level = (index: number): string =>
    `<symbol id="n${index + 1}">${use(`#n${index}`, 0, index)}${use(`#n${index}`, 1, index)}</symbol>`;
  return svg(`<symbol id="n0">${leaf}</symbol>${repeated(40, level)}<use href="#n40"/>`);
}

function doublingEntities(): string {
  const level = (index: number): string => `<!ENTITY e${index + 1} "&e${index};&e${index};">`;
  return `<!DOCTYPE svg [<!ENTITY e0 "h1">${repeated(40, level)}]>${svg('<path d="M0 0&e40;"/>')}`;
}

export const TOO_MUCH: readonly (readonly [name: string, names: RegExp, make: () => string])[] = [
  ["65 MB", /64 MB/, () => "1,2\n".repeat((65 * MEGABYTE) / 4)],
  ["CSV, 15,000,000 rows", /250,000/, () => "1,2\n3,4\n".repeat(7_500_000)],
  ["CSV, a coordinate of 2e12", /1e12/, () => `${"1,2\n".repeat(200_000)}2e12,0`],
  ["SVG, one path of 60 MB", /250,000/, () => svg(`<path d="M0 0${"h1".repeat(30e6)}"/>`)],
  [
    "SVG, 21 paths of 240,000",
    /5,000,000/,
    () => svg(`<path d="M0 0${"h1".repeat(240_000)}"/>`.repeat(21)),
  ],
  ["SVG, 2,600,000 subpaths", /5,000,000/, () => svg(`<path d="${"M0 0h1".repeat(2_600_000)}"/>`)],
  [
    "SVG, 430,000 arcs",
    /5,000,000/,
    () => svg(`<path d="M0 0${"a9 9 0 1 1 1 0".repeat(10_000)}"/>`.repeat(43)),
  ],
  ["SVG, 420,000 circles", /5,000,000/, () => svg('<circle r="1"/>'.repeat(420_000))],
  ["SVG, 2,600,000 lines", /5,000,000/, () => svg('<line x2="1"/>'.repeat(2_600_000))],
  [
    "SVG, use that doubles",
    /5,000,000/,
    () => doublingUses('<line x2="1"/>', (href) => `<use href="${href}"/>`),
  ],
  [
    "SVG, use that doubles in new sizes",
    /limit/,
    () =>
      doublingUses(
        '<line x2="1%"/>',
        (href, side, level) =>
          `<use href="${href}" width="${100 + side * Math.sqrt(level + 2)}%"/>`,
      ),
  ],
  ["SVG, use of itself", /itself/, () => svg('<g id="a"><line x2="1"/><use href="#a"/></g>')],
  ["SVG, entities that double", /64 MB/, doublingEntities],
  ["SVG, 5,000,000 levels", /256/, () => svg("<g>".repeat(5e6) + "</g>".repeat(5e6))],
  [
    "TMX, 21 polylines of 240,000",
    /5,000,000/,
    () => tmx(`<object><polyline points="${"0,0 1,1 ".repeat(120_000)}"/></object>`.repeat(21)),
  ],
  [
    "TMJ, a polyline of 1,000,000",
    /250,000/,
    () => tmj(`{"polyline":[${repeated(1e6, () => '{"x":0,"y":1}', ",")}]}`),
  ],
  [
    "JSON, a spline of 1,000,000",
    /250,000/,
    () => ours(`{"points":[${repeated(1e6, () => "[0,0,0,0,0,0,0,0,0,0]", ",")}]}`),
  ],
  ["CSV, 6,000,000 attribute values", /5,000,000/, () => wideTable(200_000, 30)],
  ["OBJ, a chain of 1,000,000", /250,000/, () => objChains(1, 1e6)],
  ["OBJ, 21 chains of 240,000", /5,000,000/, () => objChains(21, 240_000)],
  ["OBJ, 2,600,000 edges", /5,000,000/, () => objEdges(2_600_000)],
  ["OBJ, one line of 60 MB", /5,000,000/, () => `${objEdges(0)}l${" 1 2".repeat(15e6)}`],
  ["LDtk, a field of 1,000,000", /250,000/, () => ldtk(entity(pointField(1e6)))],
  [
    "LDtk, 100,000 fields on one entity",
    /5,000,000/,
    () => ldtk(entity(repeated(1e5, () => pointField(1), ","))),
  ],
  ["JSON, 30,000,000 levels", /256/, () => "[".repeat(30e6) + "]".repeat(30e6)],
];

/** The most that each limit lets through. */
export const AT_LIMIT: readonly (readonly [name: string, make: () => string])[] = [
  ["CSV, 250,000 points", () => wideTable(250_000, 0)],
  ["SVG, 250,000 points", () => svg(`<path d="M0 0${"h1".repeat(249_999)}"/>`)],
  ["OBJ, 250,000 points", () => objChains(1, 250_000)],
  ["LDtk, 250,000 points", () => ldtk(entity(pointField(249_999)))],
  ["CSV, 5,000,000 attribute values", () => wideTable(250_000, 20)],
  ["SVG, 2,490,000 empty groups", () => svg(`${"<g/>".repeat(2_490_000)}<line x2="1"/>`)],
  [
    "SVG, 2,490,000 groups with ids",
    () => svg(`${repeated(2_490_000, (at) => `<g id="g${at}"/>`)}<line x2="1"/>`),
  ],
  [
    "SVG, 5,000,000 properties",
    () =>
      svg(`<g${repeated(100, (at) => ` data-p${at}="1"`)}>${'<line x2="1"/>'.repeat(50_000)}</g>`),
  ],
  [
    "LDtk, 5,000,000 properties",
    () => ldtk(entity(repeated(1100, (at) => pointField(1).replace('"a"', `"a${at}"`), ","))),
  ],
  ["OBJ, 64 MB of mesh", () => objEdges(1) + "v 0 0 0\n".repeat(8e6)],
  ["LDtk, 64 MB of points", () => ldtk(repeated(16, () => entity(pointField(249_999)), ","))],
  [
    "SVG, 5,000,000 points in 20 paths",
    () => svg(`<path d="M0 0${"h1".repeat(249_999)}"/>`.repeat(20)),
  ],
  ["OBJ, 5,000,000 points in 20 paths", () => objChains(20, 250_000)],
  ["SVG, 2,490,000 paths of two points", () => svg('<line x2="1"/>'.repeat(2_490_000))],
  ["OBJ, 2,500,000 paths of two points", () => objEdges(2_500_000)],
];

const x = (index: number): string => (1000 * Math.cos(index)).toFixed(6);
const y = (index: number): string => (1000 * Math.sin(index)).toFixed(6);

/** Each makes a file of the given number of points. */
export const ORDINARY: readonly (readonly [name: string, make: (points: number) => string])[] = [
  [
    "CSV",
    (points) =>
      `x,y,left,right\n${repeated(points, (at) => `${x(at)},${y(at)},${x(at)},${y(at)}\n`)}`,
  ],
  [
    "SVG, one path",
    (points) => svg(`<path d="M0 0C${repeated(points, (at) => `${x(at)},${y(at)} `.repeat(3))}"/>`),
  ],
  [
    "SVG, many shapes",
    (points) =>
      svg(
        repeated(
          points / 4,
          (at) =>
            `<g transform="rotate(${at})"><rect id="r${at}" x="${x(at)}" width="5" height="2"/></g>\r\n`,
        ),
      ),
  ],
  [
    "TMX",
    (points) =>
      tmx(
        `<object x="1"><polyline points="${repeated(20, (at) => `${x(at)},${y(at)} `)}"/></object>\n`.repeat(
          points / 20,
        ),
      ),
  ],
  [
    "TMJ",
    (points) =>
      tmj(
        repeated(
          points / 20,
          () => `{"polyline":[${repeated(20, (at) => `{"x":${x(at)},"y":${y(at)}}`, ",")}]}`,
          ",",
        ),
      ),
  ],
  [
    "CSV, quoted",
    (points) =>
      `"x","y"\n${repeated(points, (at) => `"${x(at)}${at}00000000","${y(at)}${at}00000000"\n`)}`,
  ],
  [
    "OBJ",
    (points) =>
      repeated(
        points / 20,
        () =>
          `o a\n${repeated(20, (at) => `v ${x(at)} 0 ${y(at)}\n`)}${repeated(19, (at) => `l ${at - 20} ${at - 19}\n`)}`,
      ),
  ],
  ["LDtk", (points) => ldtk(repeated(points / 20, () => entity(pointField(19)), ","))],
  [
    "Our JSON",
    (points) =>
      ours(
        repeated(
          points / 20,
          () =>
            `{"points":[${repeated(20, (at) => `[${x(at)},${y(at)},0,1,2,0,-1,-2,0,0]`, ",")}]}`,
          ",",
        ),
      ),
  ],
];
