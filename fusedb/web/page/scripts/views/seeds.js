// The seeds, their completion and the method.

import { addSeeds, addTyped, closeCompletions, setMethod, setSeeds, toggleSeed, type } from "../expansion.js";
import { enterList } from "../keys.js";
import { state, update } from "../state.js";
import { html, IconButton } from "./parts.js";

function onKeyDown(event) {
  const { completions, highlighted, seeds, typed } = state;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.isComposing) return;
  if (step && completions.length) {
    update({ highlighted: Math.max(-1, Math.min(completions.length - 1, highlighted + step)) });
  } else if (step === 1) enterList(".facet");
  else if (event.key === "Enter" && highlighted >= 0) addSeeds([completions[highlighted]]);
  else if (event.key === "Escape" && completions.length) closeCompletions();
  else if (event.key === "Backspace" && !typed && seeds.length && !event.repeat) setSeeds(seeds.slice(0, -1));
  else return;
  event.preventDefault();
}

/** A text field would join the lines of a pasted column into one seed. */
function onPaste(event) {
  const text = event.clipboardData.getData("text");
  if (!/[\t\n]/.test(text)) return;
  event.preventDefault();
  addTyped(`${state.typed}\n${text}`);
}

function onSubmit(event) {
  event.preventDefault();
  addTyped();
  if (!state.seeds.length) document.getElementById("seed").focus();
}

function Completions() {
  const pick = (term) => (event) => {
    event.preventDefault(); // The field keeps the focus.
    addSeeds([term]);
  };
  return html`
    <ul id="completions" role="listbox" aria-label="Completions" hidden=${!state.completions.length}>
      ${state.completions.map(
        (term, place) => html`
          <li id="completion-${place}" role="option" aria-selected=${place === state.highlighted} onMouseDown=${pick(term)}>
            <bdi>${term}</bdi>
          </li>`,
      )}
    </ul>`;
}

export function Seeds() {
  const { about, seeds, typed, completions, highlighted, method, failure } = state;
  return html`
    <form class="seeds" onSubmit=${onSubmit}>
      <div class="seed-box">
        <div class="scroll"><div class="chips">
          ${seeds.map(
            (seed) => html`
              <span class="chip ${failure?.term === seed ? "unknown" : ""}" key="seed ${seed}">
                <bdi>${seed}</bdi><${IconButton} icon="cross" label="Remove the seed ${seed}" onClick=${() => toggleSeed(seed)} />
              </span>`,
          )}
          <input id="seed" key="field" type="text" role="combobox" aria-label="Add a seed" aria-controls="completions"
            aria-autocomplete="list" aria-expanded=${completions.length > 0}
            aria-activedescendant=${highlighted >= 0 ? `completion-${highlighted}` : undefined}
            autocomplete="off" autocapitalize="off" spellcheck=${false} maxlength="1000"
            placeholder=${seeds.length ? "Add another" : "Type an example term"} value=${typed}
            onInput=${({ target }) => type(target.value)} onKeyDown=${onKeyDown} onPaste=${onPaste} onBlur=${closeCompletions} />
        </div></div>
        <${Completions} />
      </div>
      <select aria-label="Method" title=${about.methods[method]} value=${method}
        onChange=${({ target }) => setMethod(target.value)}>
        ${Object.entries(about.methods).map(([name, line]) => html`<option value=${name} title=${line}>Method: ${name}</option>`)}
      </select>
      <button class="button primary">Expand</button>
    </form>`;
}
