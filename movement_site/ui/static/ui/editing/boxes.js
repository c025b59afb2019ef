// What the page says about its own forms. Nothing is kept here: all of it is read from the elements.

const BOXES = "input[name]:not([type=hidden], [type=submit]), select[name], textarea[name]";

export const isBox = (node) => node.matches?.(BOXES);
export const isTick = (box) => ["checkbox", "radio"].includes(box.type);
export const boxesOf = (form) => [...form.elements].filter(isBox);

// What a box holds now. An unticked one holds nothing.
export const held = (box) => (isTick(box) && !box.checked ? "" : box.value);

// What the server drew it with.
export function drawn(box) {
  if (isTick(box)) return box.defaultChecked ? box.value : "";
  if (!box.options) return box.defaultValue;
  const options = [...box.options];
  return (options.findLast((option) => option.defaultSelected) ?? options[0])?.value ?? "";
}

export const isDirty = (box) => held(box) !== drawn(box);
export const dirtyBoxes = (form) => boxesOf(form).filter(isDirty);

// Put a box back as it was drawn.
export function revert(box) {
  if (isTick(box)) box.checked = box.defaultChecked;
  else box.value = drawn(box);
}

// Take a box as having been drawn with another value, and leave what it holds.
export function redraw(box, value) {
  const { value: typed, checked } = box;
  if (isTick(box)) {
    box.defaultChecked = Boolean(value);
    box.checked = checked;
  } else {
    if (box.options) for (const option of box.options) option.defaultSelected = option.value === value;
    else box.defaultValue = value;
    if (box.value !== typed) box.value = typed;
  }
}

// Whether a form's result follows its typing.
export const isPreviewed = (form) => form.matches('[hx-trigger*="input"]');

// Whether a form's typing is meant to be stored, and is not only a question, such as where one could go.
export const isWorthKeeping = (form) => form.getAttribute("method") === "post" && !form.matches("[data-only-asks]");

// The dirty boxes whose typing is meant to be stored. Those in a part that a script keeps are only its tools.
export function unsavedBoxes(form) {
  return isWorthKeeping(form) ? dirtyBoxes(form).filter((box) => !box.closest("[data-kept]")) : [];
}

// The value that each box started from, by name, which the server checks against what is stored.
export const startsOf = (form) => JSON.parse(form.elements.opened?.value || "{}");

// The boxes that a refusal drew with what was sent, and not with what is stored.
export function refusedBoxes(form) {
  if (!form.querySelector(".conflict, [aria-invalid]")) return [];
  const starts = startsOf(form);
  return boxesOf(form).filter((box) => !isTick(box) && box.value && box.value !== starts[box.name]);
}

// A box and what it holds, in words.
export function described(box) {
  const label = (box.ariaLabel ?? box.labels[0]?.textContent ?? "").trim().replace(/\s+/g, " ");
  if (isTick(box)) return `${label}: ${box.checked ? "yes" : "no"}`;
  return `${label}: ${box.selectedOptions?.[0]?.textContent ?? box.value}`;
}
