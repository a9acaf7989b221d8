// On early releases of Node 20, TypeScript's compiler fails with a stack trace that does not name the cause.
// Their npm is too old to read `devEngines`.
const [major, minor] = process.versions.node.split(".").map(Number);

if (major < 20 || (major === 20 && minor < 12)) {
  console.error(
    `Building ritzbound needs Node 20.12 or later, and this is ${process.versions.node}. ` +
      "A tarball that was built elsewhere runs on Node 20 or later.",
  );
  process.exitCode = 1;
}
