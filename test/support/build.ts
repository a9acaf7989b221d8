import { execFileSync } from "node:child_process";

/** Command tests run the build that users get, so it is rebuilt first. */
export default function build() {
  execFileSync(process.execPath, ["scripts/build.mjs"], { stdio: "inherit" });
}
