// The time from an edit to its first answer on the screen, and memory over many edits. It reads /proc, so it needs Linux.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { chromium } from "@playwright/test";
import { deals, launchOptions, serve } from "./harness.js";

const [EDITS, MANY_EDITS] = [20, 500];
const seed = Number(process.argv[2] ?? Math.floor(Math.random() * 1e6));
const folder = mkdtempSync(`${tmpdir()}/landgrab-`);
const browser = await chromium.launch(launchOptions);

/** Changes a price. Gives the milliseconds until the keystroke is drawn, and until the answer is. */
function edit(page, number) {
  return page.evaluate(async (number) => {
    const drawn = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const [inputs, figures] = [document.querySelectorAll(".sites td.cost input"), document.querySelector(".figures")];
    const [input, started] = [inputs[number % inputs.length], performance.now()];
    input.value = String(Number(input.value) + 10);
    input.dispatchEvent(new Event("input"));
    await drawn();
    const keystroke = performance.now() - started;
    while (figures.inert) await new Promise((resolve) => setTimeout(resolve, 5));
    await drawn();
    return [keystroke, performance.now() - started];
  }, number);
}

async function withMarket(sites, measure) {
  writeFileSync(`${folder}/${sites}.json`, deals(sites, seed));
  const [server, page] = [await serve(`${folder}/work`, `${folder}/${sites}.json`), await browser.newPage()];
  await page.setViewportSize({ width: 1440, height: 900 });
  await page.goto(server.url);
  await page.locator(".figures:not([inert]) .figure").first().waitFor();
  await measure(page, server);
  await page.close();
  await server.kill();
}

function spread(times) {
  const sorted = times.toSorted((a, b) => a - b);
  return `${sorted[sorted.length >> 1].toFixed(0)} ms (${sorted.at(-1).toFixed(0)})`;
}

console.log(`Seed ${seed}. The median of ${EDITS} edits, with the worst in brackets. Each cuts a search short.`);
for (const sites of [60, 500, 2000]) {
  await withMarket(sites, async (page) => {
    const times = [];
    for (let number = 0; number < EDITS; number++) times.push(await edit(page, number));
    const [keystroke, answer] = [0, 1].map((part) => spread(times.map((time) => time[part])));
    console.log(`deals-${sites}: the keystroke is drawn in ${keystroke}, and the first answer in ${answer}`);
  });
}
await withMarket(60, async (page, server) => {
  const tools = await page.context().newCDPSession(page);
  let resident = [];
  for (let number = 1; number <= MANY_EDITS; number++) {
    await edit(page, number);
    resident.push(Number(readFileSync(`/proc/${server.pid}/status`, "utf8").match(/VmRSS:\s*(\d+)/)[1]) / 1024);
    if (number % 100 > 0) continue;
    await tools.send("HeapProfiler.collectGarbage");
    const [{ usedSize }, { nodes }] = [
      await tools.send("Runtime.getHeapUsage"),
      await tools.send("Memory.getDOMCounters"),
    ];
    const mean = resident.reduce((sum, size) => sum + size) / resident.length;
    console.log(
      `${number} edits: the server holds ${mean.toFixed(0)} MiB on average, and the page ${(usedSize / 2 ** 20).toFixed(1)} MiB and ${nodes} nodes`,
    );
    resident = [];
  }
});
await browser.close();
rmSync(folder, { recursive: true });
