// The command and the browser, for the tests and the benchmark. LANDGRAB and CHROMIUM name other binaries.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

const binary = process.env.LANDGRAB ?? `${import.meta.dirname}/../../../target/debug/landgrab`;

export const launchOptions = {
  executablePath:
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
};

export function landgrab(...args) {
  return execFileSync(binary, args, { encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
}

export async function serve(folder, ...args) {
  const port = args.includes("--port") ? [] : ["--port", "0"];
  const server = spawn(binary, ["serve", "--no-open", "--folder", folder, ...port, ...args]);
  const ended = once(server, "exit");
  let said = "";
  server.stderr.on("data", (text) => {
    said += text;
  });
  const [line] = await Promise.race([once(createInterface(server.stdout), "line"), ended]);
  const url = String(line).match(/http\S+/)?.[0];
  if (!url) throw new Error(`the server did not start: ${said}`);
  return { url, port: new URL(url).port, pid: server.pid, kill: () => server.kill("SIGKILL") && ended };
}

/** A seeded market under deal terms, with a place for each site. */
export function deals(sites, seed) {
  const market = JSON.parse(landgrab("generate", "deals", "--sites", String(sites), "--seed", String(seed)));
  for (const [at, site] of market.site.entries()) {
    Object.assign(site, { lat: 30 + ((at * 37) % 150) / 10, lon: -120 + ((at * 101) % 400) / 10 });
  }
  return JSON.stringify(market);
}
