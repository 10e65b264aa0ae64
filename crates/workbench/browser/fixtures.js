import { readFileSync, writeFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { serve } from "./harness.js";

export { expect };

export const test = base.extend({
  /** Fails the test on any error in a console, and on any request to another address. A test that provokes a refusal allows its line. */
  allow: [
    async ({ context }, use) => {
      const [errors, allowed] = [[], []];
      context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      context.on("weberror", (error) => errors.push(error.error().stack));
      context.on(
        "request",
        (request) => /^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url()) || errors.push(request.url()),
      );
      await use((pattern) => allowed.push(pattern));
      expect(errors.filter((error) => !allowed.some((pattern) => pattern.test(error)))).toEqual([]);
    },
    { auto: true },
  ],

  /** Starts a server on this test's folder, and opens it. */
  open: async ({ page, context }, use, info) => {
    const servers = [];
    await use(async (...args) => {
      const limit = args.includes("--time-limit") ? [] : ["--time-limit", "3"];
      servers.push(await serve(info.outputPath("work"), "--threads", "1", ...limit, ...args));
      await page.goto(servers.at(-1).url);
      return servers.at(-1);
    });
    for (const tab of context.pages()) await tab.close();
    for (const server of servers) await server.kill();
  },

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  file: async ({}, use, info) => {
    await use((name, contents) => {
      writeFileSync(info.outputPath(name), contents);
      return info.outputPath(name);
    });
  },
});

export const field = (page, name) => page.getByRole("textbox", { name, exact: true });
export const list = (page, name) => page.getByRole("combobox", { name, exact: true });
export const press = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" }).click();
export const tab = (page, name) => page.getByRole("tab", { name }).click();
/** The headline figures, while they are about the inputs on the screen. */
export const summary = (page) => page.locator(".summary .figures:not([inert])");
export const saved = (page) => expect(page.locator(".saved")).toHaveText("Saved");
export const finished = (place) => expect(place.getByText("Up to date")).toBeVisible();

export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  const path = test.info().outputPath(download.suggestedFilename());
  await download.saveAs(path);
  return { path, text: readFileSync(path, "utf8") };
}

export async function drop(page, name, contents) {
  const bytes = [...Buffer.from(contents)];
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, bytes],
  );
  await page.locator("main").dispatchEvent("drop", { dataTransfer });
}

export async function paste(page, text) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+v");
}

/** How many searches the server is running. */
export async function searches(server) {
  return (await (await fetch(`${server.url}api/works/${"0".repeat(32)}/status`)).json()).searches;
}
