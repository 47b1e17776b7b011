// The address holds the index, the seeds, the method and the category, so a reload or a second tab shows the same.

import { get, within } from "./api.js";
import { expand, leaveExpansion } from "./expansion.js";
import { showLibrary } from "./library.js";
import { refresh } from "./refresh.js";
import { blankWorkbench, complain, state, update } from "./state.js";
import { filter, leaveVocabulary } from "./vocabulary.js";
import { indexTitle } from "./words.js";

export const LIBRARY = "#indexes";

export const linkTo = (index) => `#${new URLSearchParams({ index })}`;

let recorded = null;

export async function follow() {
  recorded = location.hash;
  const asked = new URLSearchParams(location.hash.slice(1));
  const index = location.hash ? asked.get("index") : state.about.index;
  const method = Object.hasOwn(state.about.methods, asked.get("method")) && asked.get("method");
  const category = { name: asked.get("set") ?? "", saved: null };
  const query = { seeds: asked.getAll("seed"), grown: asked.has("grown") && asked.has("set") };
  leaveExpansion();
  leaveVocabulary();
  update({ ...blankWorkbench(), ...query, index, category, method: method || state.about.default_method });
  document.title = index ? `${indexTitle(index)} · fusedb` : "fusedb";
  if (!index) return showLibrary();
  try {
    const overview = await get(within(index));
    if (state.index !== index) return;
    update({ overview });
    filter(state.vocabulary.filter);
    expand();
    refresh().catch(complain);
  } catch (error) {
    complain(error);
    location.replace(LIBRARY);
  }
}

export function record() {
  // An address that the user has just changed is about to be followed.
  if (!state.index || location.hash !== recorded) return;
  const parts = new URLSearchParams([["index", state.index], ...state.seeds.map((seed) => ["seed", seed])]);
  if (state.method !== state.about.default_method) parts.set("method", state.method);
  if (state.category.name) parts.set("set", state.category.name);
  if (state.grown) parts.set("grown", "1");
  if (recorded !== `#${parts}`) history.replaceState(null, "", `#${parts}`);
  recorded = location.hash;
}
