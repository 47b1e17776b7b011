// Step 5: the user's category, which is a saved set, and the decisions that fill it.

import { download, get, within } from "./api.js";
import { expand, regrow } from "./expansion.js";
import { refresh } from "./refresh.js";
import { discard, save, settled, standingTerms, write } from "./saving.js";
import { complain, PAGE_OF_TERMS, state, tell, update } from "./state.js";
import { select } from "./vocabulary.js";
import { quoted } from "./words.js";

const LISTS = ["seeds", "accepted", "rejected"];
let known = { decisions: new Map() };

/** For each spelling that the set has decided on: the `verdict`, and the text that is `held` for it. */
function savedDecisions() {
  const { saved, spellings } = state.category;
  if (known.saved !== saved || known.spellings !== spellings) {
    const all = LISTS.flatMap((list) =>
      (saved?.[list] ?? []).map((held) => ({ held, verdict: list === "seeds" ? "accepted" : list })),
    );
    const others = all.flatMap((decision) => (spellings?.get(decision.held) ?? []).map((text) => [text, decision]));
    // A text's own decision comes last, and so overrules one that only reaches it.
    known = { saved, spellings, decisions: new Map([...others, ...all.map((decision) => [decision.held, decision])]) };
  }
  return known.decisions;
}

const pendingOn = (texts, verdicts) =>
  state.pending.findLast(
    (change) =>
      change.category === state.category &&
      verdicts.includes(change.verdict) &&
      standingTerms(change).some((text) => texts.includes(text)),
  );

/** Where a term stands: its `verdict` if it has one, the spelling that is `held` in the set, and if a save `failed`. */
export function standing({ term, variants = [] }) {
  const decisions = savedDecisions();
  const { held = term, verdict = null } = [term, ...variants].map((text) => decisions.get(text)).find(Boolean) ?? {};
  const change = pendingOn([term, held], ["accepted", "rejected", null]);
  const failed = Boolean(change?.error);
  return { verdict: change && !failed ? change.verdict : verdict, held, failed };
}

export function isExcluded(variant) {
  const change = pendingOn([variant], ["excluded", "included"]);
  if (change && !change.error) return change.verdict === "excluded";
  return state.category.saved?.excluded_variants.includes(variant) ?? false;
}

/** Nobody has to think of a name before deciding: a category starts with its list's label. */
function ensureName(label = "untitled") {
  let name = label;
  for (let copy = 2; state.categories.names.includes(name); copy++) name = `${label} ${copy}`;
  state.category.name ||= name;
}

/** The step that makes the category if need be, and records the seeds that led to its terms. */
function seeding() {
  const terms = state.result?.grown === false ? state.result.seeds.filter((term) => !standing({ term }).verdict) : [];
  return terms.length || !state.category.saved ? [["add", { terms, seeds: true }]] : [];
}

export async function accept(terms, label) {
  ensureName(label);
  const { category } = state;
  if (!(await save("accepted", terms, [...seeding(), ["add", { terms }]])) || category !== state.category) return;
  if (terms.length === 1 && !state.pending.length && !savedDecisions().has(terms[0])) {
    tell(`“${category.name}” holds ${quoted(terms)} under another spelling.`);
  }
}

export function reject(terms, label) {
  ensureName(label);
  save("rejected", terms, [...(state.category.saved ? [] : seeding()), ["reject", { terms }]]);
}

export const forget = (term) => save(null, [term], [["remove", { terms: [term] }]]);

/** With `toggle`, giving a term the verdict that it has takes the verdict back. */
export function decide(entry, verdict, { facet = null, toggle = false } = {}) {
  const now = standing(entry);
  if (now.verdict !== verdict) {
    const label = state.result?.facets[facet]?.label;
    // Once rejected, a kept `ruby` would no longer mean the list's `Ruby`.
    if (verdict === "rejected") reject([entry.term], label);
    else accept([now.held], label);
  } else if (toggle) {
    forget(now.held);
  }
}

/** Show the term that a text of the category stands for there: among languages, `python` is not the snake. */
export async function inspect(text) {
  const { category } = state;
  if (!category.spellings?.has(text)) await refresh().catch(() => {});
  if (category === state.category) select(category.spellings?.get(text)?.[0] ?? text);
}

export function toggleVariant(variant) {
  ensureName(state.result?.facets[0]?.label);
  const terms = [variant];
  if (isExcluded(variant)) save("included", terms, [["include-variants", { terms }]]);
  else save("excluded", terms, [...(state.category.saved ? [] : seeding()), ["exclude-variants", { terms }]]);
}

export function undo() {
  const last = state.pending.at(-1);
  if (last?.error && last.category === state.category) return discard([last]);
  if (!state.category.name) return tell("There is nothing to undo.");
  write(state, "undo").then(([before, after]) => {
    const lists = [...LISTS, "excluded_variants"];
    const only = (one, other) => lists.flatMap((list) => one[list].filter((term) => !other[list].includes(term)));
    const terms = [...new Set(before ? [...only(before, after), ...only(after, before)] : [])];
    tell(terms.length ? `Undid the change to ${quoted(terms)}.` : "Undid the last change.");
  }, complain);
}

export function nameCategory(typed) {
  const name = typed.trim();
  if (!name || name === state.category.name) return update();
  if (state.category.saved || state.pending.some((change) => change.category === state.category)) {
    return write(state, "rename", { new_name: name }).then(() => tell(`Renamed to “${name}”.`), complain);
  }
  if (state.categories.names.includes(name)) return openCategory(name);
  state.category.name = name;
  save(null, [], seeding());
}

export async function openCategory(name) {
  const { index } = state;
  try {
    await settled();
    const saved = await get(within(index, "sets/show"), { name });
    if (index !== state.index) return;
    // Seeds that were chosen for no category yet are meant for this one, so their lists stay.
    const seeds = state.category.name ? [] : state.seeds;
    update({ category: { name, saved }, seeds });
    if (!seeds.length) regrow();
    await refresh();
  } catch (error) {
    complain(error);
  }
}

export function newCategory() {
  expand({ category: { name: "", saved: null }, seeds: [], grown: false, top: PAGE_OF_TERMS, pane: "lists" });
  document.getElementById("seed").focus();
}

export async function exportAs(format) {
  const { index, category } = state;
  await settled();
  await download(within(index, "sets/export"), { name: category.name, format }).catch(complain);
}
