export const EXIT_MISSED_TARGET = 1;
/** Also for a file or an output that cannot be written. */
export const EXIT_BAD_INPUT = 2;
export const EXIT_OUR_FAULT = 70;
