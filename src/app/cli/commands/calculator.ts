import { fileURLToPath } from "node:url";
import { addExamples, type DefineCommand } from "../command.js";
import { calculatorFile } from "../file-kinds.js";
import { readText } from "../files.js";
import { addOverwriteOption, OutputFiles } from "../output-files.js";
import { print } from "../standard-output.js";

/** The build writes the page beside the file that holds this code. */
const PAGE = new URL("./calculator.html", import.meta.url);

const define: DefineCommand = (command) => {
  command.option("--out <file.html>", "where to save it", "calculator.html");
  addOverwriteOption(command).action(({ out, overwrite }: { out: string; overwrite?: boolean }) => {
    const files = new OutputFiles({ out, overwrite }, { out: calculatorFile });
    files.save({ out: readText(fileURLToPath(PAGE)) }, { quietly: true });
    print(`Wrote ${out}. Open it in a browser; it needs no network.\n`);
  });
  addExamples(command, "calculator --out calculator.html");
};

export default define;
