// Numbers and messages as a person reads them.

const compact = new Intl.NumberFormat("en", { notation: "compact" });

export const number = (value) => value.toLocaleString("en");

export const short = (value) => compact.format(value);

export const counted = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

export function bytes(value) {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(value, 1)) / 3));
  return `${Number((value / 1000 ** power).toPrecision(3))} ${["bytes", "kB", "MB", "GB"][power]}`;
}

export const baseName = (path) => path.split("/").at(-1);

/** A file's name without its endings. Other dots stay, as in `notes v1.2.jsonl.gz`. */
export const stem = (path) => baseName(path).replace(/(\.[a-z][a-z\d]*)?(\.(gz|bz2|xz|zst|zip))?$/i, "");

export const indexTitle = (name) => name.replace(/\.duckdb$/, "");

export const quoted = (terms) => (terms.length === 1 ? `“${terms[0]}”` : counted(terms.length, "term"));

/** The library writes its messages for a terminal. A file name at the start keeps its case. */
export const sentence = (text) =>
  text.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase()).replace(/(?<![.?!])$/, ".");
