/* Drawings of one shape, `#a`, that both the Node tests and Chromium judge. */

const box = (attributes = "") =>
  `<rect id="a" x="10" y="20" width="30" height="10" ${attributes}/>`;
const styled = (css: string, body = box()) => `<style><![CDATA[${css}]]></style>${body}`;
const attribute = (list: string) => box(`transform="${list}"`);
const inline = (css: string) => box(`style="${css}"`);
const ems = (attributes = "") => `<rect id="a" width="2em" height="10" ${attributes}/>`;

/** A browser ignores these, so the shape stays at (10, 20), and there is a warning. */
export const IGNORED: string[] = [
  ...[
    "rotate(30deg)",
    "translate(5px,6px)",
    "translate(5%)",
    "scale(2) skewX(1rad)",
    "translateX(5)",
    "TRANSLATE(5)",
    "skewx(5)",
    "skew(5)",
    "scale(200%)",
    "translate(5.)",
    "translate(5,6),",
    "translate(5,)",
    "translate(5,,6)",
    "translate(,5)",
    "scale(2),,translate(3)",
    "translate(5\u00a06)",
  ].map(attribute),
  ...[
    "transform:translate(10 20)",
    "transform:translate(5px 6px)",
    "transform:translate(5,6)",
    "transform:translate (5px)",
    "transform:translate(5px-6px)",
    "transform:scale(2 3)",
    "transform:scale(2.)",
    "transform:scale(2),translate(3px)",
    "transform:rotate(30)",
    "transform:rotate(30deg,5px,5px)",
    "transform:matrix(1 0 0 1 5 5)",
    "transform:matrix(200%,0,0,1,5,5)",
    "transform:skewX(1e1)",
    "rotate:30",
    "translate:5 6",
    "translate:5px,6px",
    "scale:2,3",
    "width:-5px",
  ].map(inline),
  styled("rect{transform:translate(5,6)}"),
];

/** These draw as in a browser, and get a warning for the part that both ignore. */
export const PARTLY_IGNORED: string[] = [
  inline("transform:scale(2);transform:scale(3 3)"),
  inline("scale:2;transform-origin:5 6"),
  inline("scale:2;transform-origin:top 5px"),
  styled("rect{transform:scale(2)}", inline("transform:rotate(30)")),
  box('transform="scale(2)" style="transform:translate(5px 6px)"'),
  box('transform="rotate(30deg)" style="scale:2"'),
];

/** These may draw otherwise than in a browser, so each gets a warning that matches. */
export const UNAPPLIED: [body: string, warning: RegExp][] = [
  [styled("rect{x:1px} @layer a{#a{x:5px}}"), /@layer/],
  [styled("@layer a{#a{display:none}} rect{display:inline}"), /@layer/],
  [styled("@supports (nonsense:1){rect{display:none}}"), /@supports/],
  [styled("@supports not (nonsense:1){rect{display:none}}"), /at-rule/],
  [styled("@media (min-width:1px){rect{translate:5px}}"), /@media/],
  [styled("@scope (svg){rect{width:5px}}"), /at-rule/],
  [`<style media="(min-width:1px)">rect{x:5px}</style>${box()}`, /@media/],
  [styled("svg{fill:red; rect{fill:blue; display:none;}}"), /nested/],
  [styled("svg{& > rect{x:5px}}"), /nested/],
  [styled("rect{&#a{scale:2}}"), /nested/],
  [styled("rect{@media screen{scale:2}}"), /nested/],
  [styled(":root{--d:none} rect{display:var(--d)}"), /variable/],
  [inline("--t:scale(2);transform:var(--t)"), /variable/],
  [inline("--w:5px;width:var(--w)"), /variable/],
  [`<circle id="a" style="--r:5px;r:var(--r)"/>`, /variable/],
  [inline("offset-path:path('M50 50h9')"), /offset-path/],
  [`<g style="offset:path('M50 50h9')">${box()}</g>`, /offset/],
  [styled("svg{font-size:20px}", '<rect id="a" width="2rem" height="5"/>'), /rem/],
  [styled(":root{font:20px serif}", `<g font-size="1rem">${ems()}</g>`), /rem/],
  [ems('style="font:20px serif"'), /font: 20px/],
  [`<g style="font:20px serif"><g font-size="50%">${ems()}</g></g>`, /font: 20px/],
  [ems('font-size="xx-large"'), /xx-large/],
  [styled("rect{font-size:20}", ems()), /unit/],
  ['<rect id="a" width="9ex" height="5"/>', /unit ex/],
  [inline("-webkit-transform:scale(2)"), /-webkit-transform/],
  [inline("all:initial"), /all: initial/],
  [inline("display:contents"), /contents/],
  [box('display="none" style="display:nonsense"'), /nonsense/],
  [inline("transform:rotateX(40deg) rotateY(40deg)"), /approximated/],
  [box('stroke="red" stroke-width="8" style="scale:2;transform-box:stroke-box"'), /stroke-box/],
  [styled("rect{width:5}"), /unit/],
  [styled("rect:is(#a){translate:5px}"), /selector/],
  [styled("@keyframes k{from,to{translate:5px}} rect{animation:k 9s infinite}"), /at rest/],
  [styled("@import url('data:text/css,rect{x:5px}');"), /another file/],
];

/** These draw as in a browser, with no warning. */
export const QUIET: string[] = [
  ...[
    "translate (5)",
    " scale(2)translate(3) ",
    "scale(2) , translate(3)",
    "translate(5-6)",
    "translate(.5.5)",
    "translate(+1E+1 , 1e-1)",
    "rotate(90,1 2)\n\tskewY(10)",
    "none",
  ].map(attribute),
  ...[
    "transform:scale(2)translate(3px)",
    "transform:SCALE(200%) Rotate(0) translate(0 , 1e1px)",
    "transform:matrix(1,0,0,1,5,5) skew(10deg,0) translateY(1em)",
    "transform:translate3d(1px,2px,0) rotateX(60deg)",
    "translate:5px 10%;rotate:.25turn;scale:2 3",
    "transform:rotate(30);transform:scale(2)",
    "-webkit-transform:scale(2);-moz-transform:scale(3);transform:scale(2)",
    "transform:scale(2);-webkit-transform:scale(2)",
    "x:5;width:5",
    "offset:none 0px auto 0deg;animation:none 0s ease 0s 1 normal;content-visibility:visible",
    "fill:var(--ink);stroke-width:var(--w);font:12px serif;offset-path:none",
    "font-size:medium;display:inline;overflow:visible;visibility:visible;marker:none",
    "-inkscape-font-specification:'Sans Bold';enable-background:accumulate;font-size:larger",
  ].map(inline),
  '<rect id="a" width="2rem" height="1em"/>',
  ems('style="font:20px serif;font-size:10px"'),
  `<g style="font:20px serif">${ems('font-size="10"')}</g>`,
  styled("@font-face{font-family:a;src:local(a)} text{font:bold 2rem a;transform:rotate(3)}"),
  styled("@media (prefers-color-scheme:dark){rect{fill:#fff}} @media print{rect{display:none}}"),
  styled("@media (min-width:1px){rect{display:block} .other{display:none}}"),
  styled("@layer a{rect{fill:red}} @supports (color:red){text{display:none}}"),
  styled("rect{fill:red; &:hover{scale:2} .other{display:none;}}"),
  styled("@keyframes k{to{stroke-dashoffset:0}} @keyframes m{to{scale:2}} rect{animation:k 1s}"),
  styled(".label:is(p){width:5px} svg{width:100%;height:auto}"),
  styled("rect{fill:red; a{x:9px} y:1px; @media print{x:9px} width:5px"),
  styled('[id="A" i]{x:5px}'),
  `<g style="transform:var(--t)"><text>Hi</text></g>${box()}`,
];
