import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const BROWSERS = {
  chrome: {
    variable: "CHROME_BIN",
    commands: ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"],
    macPaths: [
      "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
      "/Applications/Chromium.app/Contents/MacOS/Chromium",
    ],
  },
  firefox: {
    variable: "FIREFOX_BIN",
    commands: ["firefox", "firefox-esr"],
    macPaths: ["/Applications/Firefox.app/Contents/MacOS/firefox"],
  },
};

export function findBrowser(name) {
  const { variable, commands, macPaths } = BROWSERS[name];
  if (process.env[variable]) return process.env[variable];
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = commands.flatMap((command) => folders.map((folder) => join(folder, command)));
  const found = [...onPath, ...macPaths].find((path) => existsSync(path));
  if (!found) throw new Error(`Cannot find ${name}. Install it, or set ${variable} to its executable.`);
  return found;
}
