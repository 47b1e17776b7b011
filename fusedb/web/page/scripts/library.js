// Steps 1 and 2: the indexes in the served folder, and building another.

import { get, newest, post, upload } from "./api.js";
import { complain, patch, state, update } from "./state.js";
import { bytes, stem } from "./words.js";

const POLL_MS = 300;
const listing = newest();
const watching = newest();

export function showLibrary() {
  get("indexes").then((indexes) => update({ indexes }), complain);
  browse(state.files.path);
  watch(get("build"));
}

export function browse(path) {
  listing(get("files", { path }), (found) => update({ files: { path, ...found } }), complain);
}

/** Until the user names the index, it takes its name from the first file. */
export function choose(path, chosen) {
  const paths = [...state.form.paths.filter((each) => each !== path), ...(chosen ? [path] : [])];
  const name = state.form.named ? state.form.name : stem(paths[0] ?? "");
  patch("form", { paths, name, force: state.form.force && name === state.form.name, error: null });
}

export async function uploadFiles(files) {
  if (state.upload) return;
  const stop = new AbortController();
  const limit = state.about.largest_upload;
  try {
    for (const file of files) {
      if (file.size > limit) {
        throw new Error(`“${file.name}” is over ${bytes(limit)}. Copy it into the served folder instead.`);
      }
      update({ upload: { name: file.name, done: 0, total: file.size, cancel: () => stop.abort() } });
      const { path } = await upload(file, (done) => patch("upload", { done }), stop.signal);
      choose(path, true);
    }
  } catch (error) {
    patch("form", { error: error.message });
  }
  update({ upload: null });
  browse(state.files.path);
}

export function startBuild() {
  const { name, paths, force, field, language, encoding } = state.form;
  const options = {
    text_fields: field.trim() ? [field.trim()] : [],
    language: language.trim() || null,
    encoding: encoding.trim() || null,
  };
  patch("form", { error: null });
  watch(post("build", { name: name.trim(), paths, force, ...options }));
}

export const cancelBuild = () => watch(post("build", undefined, "DELETE"));

function watch(question) {
  watching(
    question,
    (build) => {
      const finished = state.build.state === "running" && build.state === "done";
      update({ build });
      if (build.state === "running") setTimeout(() => watch(get("build")), POLL_MS);
      if (finished) {
        patch("form", { paths: [], name: "", named: false, force: false });
        showLibrary();
      }
    },
    (error) => {
      update({ build: { state: "idle" } });
      patch("form", { error: error.message });
    },
  );
}
