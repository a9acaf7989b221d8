/** A word as a POSIX shell reads it back. */
export const shellWord = (word: string) => (/^[\w./:=+@,-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** A file's name as a command reads it back, and not as a flag. */
export const fileWord = (file: string) => shellWord(file.startsWith("-") ? `./${file}` : file);
