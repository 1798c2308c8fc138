import { execSync } from "node:child_process";
import process from "node:process";
import { defineConfig } from "@playwright/test";

const found = (...names) =>
  execSync(names.map((name) => `command -v ${name}`).join(" || "), { encoding: "utf8" }).trim();

const chromium = process.env.CHROMIUM ?? found("chromium", "chromium-browser", "google-chrome");
const firefox = process.env.FIREFOX ?? found("firefox-esr", "firefox");

export default defineConfig({
  testDir: "tests",
  outputDir: "../build/web-tests",
  reporter: "list",
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    locale: "en-GB",
    viewport: { width: 1200, height: 800 },
  },
  projects: [
    {
      name: "chromium",
      use: {
        launchOptions: { executablePath: chromium, args: ["--disable-quic", "--disable-sync"] },
      },
    },
    {
      // An ordinary Firefox is driven through WebDriver BiDi, which lacks what these tags need.
      // From 1.65 on, Playwright sends a command that Firefox 157 does not know, so it is pinned.
      name: "firefox",
      testMatch: /(form|match|truth)\.spec/,
      grepInvert: /@download|@emulation/,
      use: {
        browserName: "firefox",
        channel: "moz-firefox",
        launchOptions: { executablePath: firefox },
      },
    },
  ],
});
