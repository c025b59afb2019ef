// What forms do between requests. Every form also works without this.

document.documentElement.classList.add("scripted");

// Show only the fields that apply. `data-when` maps other fields' names to the values wanted.
function showWhatApplies(form) {
  const values = new FormData(form);
  for (const field of form.querySelectorAll("[data-when]")) {
    const wanted = Object.entries(JSON.parse(field.dataset.when));
    field.hidden = !wanted.every(([name, allowed]) => allowed.includes(values.getAll(name).at(-1)));
  }
}

// A box left empty takes the catalogue's figure, so its placeholder follows the thing chosen.
function showFigures(chooser) {
  const table = (chooser.list ?? chooser).dataset.figures;
  if (!table) return;
  const figures = Object.entries(JSON.parse(table));
  const chosen = figures.find(([name]) => name.toLowerCase() === chooser.value.trim().toLowerCase());
  const prefix = chooser.name.replace(/[^-]*$/, "");
  for (const name of Object.keys(figures[0][1])) {
    chooser.form.elements[prefix + name].placeholder = chosen?.[1][name] ?? "";
  }
}

document.addEventListener("input", ({ target }) => {
  if (!target.form) return;
  showWhatApplies(target.form);
  showFigures(target);
});

// A live reply holds only the result, with any messages by field id. Put them beside their fields.
document.addEventListener("htmx:afterSettle", () => {
  // The reply knows nothing of a choice that has been made since, and is still in its box.
  for (const form of document.forms) if (form.querySelector("[data-when]")) showWhatApplies(form);
  const result = document.querySelector("[data-faults]");
  if (!result) return;
  const faults = JSON.parse(result.dataset.faults);
  for (const slot of document.querySelectorAll(".workbench .field > .fault")) {
    const field = document.getElementById(slot.id.replace(/_error$/, ""));
    slot.textContent = faults[field.id] ?? "";
    field.ariaInvalid = slot.textContent ? "true" : null;
    field.setAttribute("aria-describedby", [...slot.parentNode.querySelectorAll("small")].map((note) => note.id).join(" "));
    // To open one of a set would close the one that is being typed in.
    if (slot.textContent) field.closest("details:not([name])")?.setAttribute("open", "");
  }
  // It may also hold the captions of rows that sum up a part of the form, by id.
  for (const [id, text] of Object.entries(JSON.parse(result.dataset.captions ?? "{}"))) {
    const caption = document.getElementById(id);
    if (caption && caption.textContent !== text) caption.textContent = text;
  }
});

document.addEventListener("click", ({ target }) => {
  target.closest("[data-dismiss]")?.closest(".notice").remove();
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(target) || target.closest("a, button")) menu.open = false;
  }
  if (target.closest("[data-print]")) print();
  if (target.matches("[data-select]")) target.select();
});

document.addEventListener("keydown", ({ key, target }) => {
  const menu = key === "Escape" && target.closest(".menu[open]");
  if (!menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

document.addEventListener(
  "submit",
  (event) => {
    const question = event.submitter?.dataset.confirm;
    if (!question || confirm(question)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
