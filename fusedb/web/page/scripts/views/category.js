// The user's category: its name, what is in it, and what can be done with it.

import { exportAs, forget, inspect, nameCategory, newCategory, openCategory, undo } from "../category.js";
import { regrow } from "../expansion.js";
import { failed } from "../saving.js";
import { state, update } from "../state.js";
import { number } from "../words.js";
import { html, Icon, IconButton, Problem } from "./parts.js";

// The newest are shown, since a set may hold tens of thousands.
const SHOWN = 200;
const FORMATS = { txt: "Text", csv: "CSV", json: "JSON", spacy: "spaCy", solr: "Solr", skos: "SKOS" };

let draft = null;

function Name() {
  const edit = ({ target }) => {
    draft = target.value;
  };
  const commit = () => {
    const typed = draft;
    draft = null;
    if (typed !== null) nameCategory(typed);
  };
  const onKeyDown = (event) => {
    if (event.key === "Enter" && !event.isComposing) commit();
    if (event.key === "Escape") {
      draft = null;
      update();
    }
  };
  return html`
    <input class="name" type="text" aria-label="Name of the category" placeholder="Name this category" maxlength="300" dir="auto"
      autocomplete="off" value=${draft ?? state.category.name} onInput=${edit} onBlur=${commit} onKeyDown=${onKeyDown} />`;
}

function Status() {
  if (failed().length) return html`<span class="status bad"><${Icon} name="alert" />Not saved</span>`;
  if (state.pending.length) return html`<span class="status">Saving…</span>`;
  return state.category.saved && html`<span class="status good"><${Icon} name="check" />Saved</span>`;
}

const Chips = ({ terms, label }) => html`
  <ul class="chips" aria-label=${label}>
    ${terms
      .slice(-SHOWN)
      .reverse()
      .map(
        (term) => html`
        <li class="chip" key=${term}>
          <button type="button" tabindex="-1" onClick=${() => inspect(term)}><bdi>${term}</bdi></button>
          <${IconButton} icon="cross" label="Take back ${term}" onClick=${() => forget(term)} />
        </li>`,
      )}
    ${terms.length > SHOWN && html`<li><small>and ${number(terms.length - SHOWN)} more</small></li>`}
  </ul>`;

const Menu = ({ id, title, choices }) => html`
  <div id=${id} class="popover menu" popover="auto">
    <h2>${title}</h2>
    ${choices.map(
      ([name, note, action]) => html`
        <button type="button" popovertarget=${id} popovertargetaction="hide" onClick=${action}>
          <bdi>${name}</bdi>${note && html`<small>${note}</small>`}
        </button>`,
    )}
  </div>`;

function Contents() {
  const { saved } = state.category;
  if (!saved) return html`<p class="hint">Terms that you accept gather here. Each decision is saved at once.</p>`;
  const kept = [...saved.seeds, ...saved.accepted];
  return html`
    <details class="kept" open><summary>${number(kept.length)} kept</summary><${Chips} terms=${kept} label="Kept" /></details>
    ${
      saved.rejected.length > 0 &&
      html`<details><summary>${number(saved.rejected.length)} rejected</summary><${Chips} terms=${saved.rejected} label="Rejected" /></details>`
    }`;
}

export function Category() {
  const { about, category, categories } = state;
  const empty = !category.saved?.seeds.length && !category.saved?.accepted.length;
  const others = categories.names.filter((name) => name !== category.name);
  const formats = Object.entries(about.formats).map(([format, note]) => [
    FORMATS[format] ?? format,
    note,
    () => exportAs(format),
  ]);
  return html`
    <section class="category" aria-label="Category">
      <header>
        <h2>Category</h2>
        <${Status} />
        <button type="button" class="button quiet" popovertarget="saved" disabled=${!others.length}>Open</button>
        <${Menu} id="saved" title="Open a saved category" choices=${others.map((name) => [name, "", () => openCategory(name)])} />
        <button type="button" class="button quiet" disabled=${!category.name} onClick=${newCategory}>New</button>
      </header>
      <${Name} />
      <div class="actions">
        <button type="button" class="button primary" disabled=${empty} onClick=${regrow}
          title="Find more terms like the kept ones, and unlike the rejected">Re-expand</button>
        <button type="button" class="button" disabled=${empty} popovertarget="formats"><${Icon} name="download" />Export</button>
        <${Menu} id="formats" title="Download the kept terms" choices=${formats} />
        <button type="button" class="button quiet" disabled=${!category.saved} onClick=${undo}><${Icon} name="undo" />Undo</button>
      </div>
      <div class="scroll"><${Contents} />${categories.problems.map((text) => html`<${Problem} text=${text} />`)}</div>
    </section>`;
}
