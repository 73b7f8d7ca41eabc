import { test } from "vitest";
import { readPaths } from "../../../../src/formats/index.ts";
import { expectRefusal } from "../../../support/refusal.ts";

test.each([
  ["a missing comma", '{"a":1,\n// note\n"b":2\n"c":3}', /line 4: the JSON is broken at "\\"c/],
  ["a bare key", '{"a":1,\nb:2}', /line 2: .* at "b:2}"/],
  ["a bad escape", '{"a":\n"\\q"}', /line 2/],
  ["an early end", '{"a":[1,\n2', /line 2: .* its early end/],
  ["text after the end", '{"a":1}\n\n}', /line 3/],
  ["brackets that hide their depth", `{"a":\n${"[}".repeat(100_000)}`, /line 2/],
])("broken JSON is refused at its place: %s", (_, text, message) => {
  expectRefusal(() => readPaths(text), message);
});
