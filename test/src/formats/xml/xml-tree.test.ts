import { expect, test } from "vitest";
import { readXml } from "../../../../src/formats/xml/xml-tree.ts";
import { expectRefusal } from "../../../support/refusal.ts";

const declaring = (subset: string, body: string) => readXml(`<!DOCTYPE a [${subset}]>${body}`);

test("entities nest, hold quotes, and keep their first declaration", () => {
  const subset = `<!-- ]> --><!ENTITY b '"&c;]'><!ENTITY c "&#49;"><!ENTITY c "2">`;
  expect(declaring(subset, '<a v="&b;&amp;b;"/>').root.attributes.v).toBe('"1]&b;');
});

test("an entity may hold elements, and is not expanded in CDATA", () => {
  const { root } = declaring(`<!ENTITY b "<b v='1'/>">`, "<a>&b;<c><![CDATA[&b;]]></c></a>");
  expect(root.children.map(({ name, text }) => name + text)).toEqual(["b", "c&b;"]);
});

test("lines keep their numbers through a declaration and entities", () => {
  const tree = readXml(
    '\n<?xml version="1.0"?>\n<!DOCTYPE a [\n<!ENTITY b "\n">\n]><a>&b;\n<c/></a>',
  );
  expect(tree.lineOf(tree.root.children[0])).toBe("line 7");
});

test("an entity in another file, in itself or nowhere is refused", () => {
  expectRefusal(() => declaring('<!ENTITY b SYSTEM "b.txt">', "<a>&b;</a>"), /never opened/);
  expectRefusal(() => declaring('<!ENTITY b "&c;"><!ENTITY c "&b;">', "<a>&b;</a>"), /itself/);
  expectRefusal(() => readXml("<a>&b;</a>"), /line 1.*&b;/);
});

test("broken XML is refused by line, however long the lines are", () => {
  expectRefusal(() => readXml("<a>\n<b>\n</a>"), /line 3: the XML is broken/);
  expectRefusal(
    () => readXml(`<a>\n${"text ".repeat(500_000)}<b></a>`),
    /line 2: the XML is broken/,
  );
});

test("tags in comments, and a > in a value, are no nesting", () => {
  const { root } = readXml(`<a><!--${"<b>".repeat(300)}-->${'<b v=">"/>'.repeat(300)}</a>`);
  expect(root.children).toHaveLength(300);
});
