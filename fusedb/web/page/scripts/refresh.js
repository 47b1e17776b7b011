// Taking in what another tab or the shell has saved.

import { get, within } from "./api.js";
import { expand } from "./expansion.js";
import { settled, writesSoFar } from "./saving.js";
import { PAGE_OF_TERMS, state, tell, update } from "./state.js";

/** An answer that a write here has overtaken is dropped. */
export async function refresh() {
  const { index, category } = state;
  const seen = writesSoFar();
  await settled();
  const categories = await get(within(index, "sets"));
  const exists = categories.names.includes(category.name);
  const saved = exists ? await get(within(index, "sets/show"), { name: category.name }) : null;
  if (seen !== writesSoFar() || category !== state.category) return;
  const expected = category.saved || (state.grown && !state.pending.length);
  if (expected && !exists && !categories.problems.length) return leaveLost(categories);
  category.saved = saved;
  update({ categories });
  if (saved) await learnSpellings(index, category);
}

/** A list that grew from the category goes with it. */
function leaveLost(categories) {
  const { name } = state.category;
  const changes = { categories, category: { name: "", saved: null } };
  if (state.grown) expand({ ...changes, grown: false, result: null, top: PAGE_OF_TERMS });
  else update(changes);
  tell(`“${name}” was renamed or deleted elsewhere.`, { bad: true });
}

/** This reads every member's vectors, so it is asked only when the set has changed. */
async function learnSpellings(index, category) {
  const contents = JSON.stringify(category.saved);
  if (category.spelt === contents) return;
  const found = await get(within(index, "sets/spellings"), { name: category.name });
  Object.assign(category, { spelt: contents, spellings: new Map(Object.entries(found)) });
  update();
}
