import { defineConfig } from "@playwright/test";
import { launchOptions } from "./browser/harness.js";

export default defineConfig({
  testDir: "browser",
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  // These only end a test that hangs. No test is about speed.
  timeout: 120_000,
  expect: { timeout: 40_000 },
  use: { launchOptions, viewport: { width: 1440, height: 900 } },
});
