import type { Page } from "playwright-core";
import { frames } from "./harness.ts";

/** Real touch events, each with the places of all the fingers that are down. */
export async function touchesOn(page: Page) {
  const session = await page.context().newCDPSession(page);
  return async (
    type: "touchStart" | "touchMove" | "touchEnd" | "touchCancel",
    ...at: (readonly number[])[]
  ) => {
    await session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: at.map(([x, y], id) => ({ x, y, id })),
    });
    await frames(page);
  };
}
