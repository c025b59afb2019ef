// Putting a reply into the page, around what is being typed. A reply updates every clean box. It takes over a
// dirty one only if that box was sent as it now stands, and was accepted.

import { described, dirtyBoxes, drawn, held, isBox, isDirty, redraw, revert, startsOf, unsavedBoxes } from "./boxes.js";
import { sayGone } from "./notices.js";

const MESSAGES = ".fault, .problems";
const FAULT_MARKS = ["aria-invalid", "aria-describedby"];

// The reply that is being morphed in: the form that asked, what its boxes held, and what came of it.
let reply = {};

const isAccepted = (box) => !reply.wasRefused && reply.sent?.get(box) === held(box);
const wasTypedInSince = (box) => reply.sent?.has(box) && reply.sent.get(box) !== held(box);

// Call this just before a reply goes in. Call what it returns just after.
export function beforeMorph(arriving) {
  reply = arriving;
  const starts = new Map([...document.forms].filter((form) => form.elements.opened).map((form) => [form, startsOf(form)]));
  const typing = [...document.forms].flatMap(unsavedBoxes).filter((box) => !isAccepted(box));
  const before = typing.map((box) => ({ box, name: box.name, text: described(box) }));
  const sentDirty = new Set([...(reply.sent ?? [])].filter(([box, value]) => value !== drawn(box)).map(([box]) => box));
  const focused = document.activeElement;
  const wasSelected = focused.value && focused.selectionEnd - focused.selectionStart === focused.value.length;
  // htmx would give the focus to it again.
  if (reply.isRefresh) document.querySelector("[autofocus]")?.removeAttribute("autofocus");

  return () => {
    if (reply.wasDoneBefore) takeAsSaved();
    for (const [form, earlier] of starts) keepStarts(form, earlier, sentDirty);
    // Or the next key would add to the new value, where it was about to replace the old.
    if (wasSelected && focused === document.activeElement) focused.select();
    const lost = before.filter(({ box, name }) => !box.isConnected || box.name !== name);
    sayGone(lost.map(({ text }) => text));
    reply = {};
  };
}

// A repeat is answered with a notice alone, so its boxes wait, clean, for the refresh that follows.
function takeAsSaved() {
  reply.form?.removeAttribute("data-unsaved");
  // A conflict's button would otherwise save what the boxes go back to.
  reply.form?.querySelector(".problems")?.replaceChildren();
  for (const [box, value] of reply.sent ?? []) {
    if (value === held(box)) revert(box);
    else redraw(box, value);
  }
}

// A box that is still dirty goes on from where its typist started, and not from what has been stored since.
function keepStarts(form, earlier, sentDirty) {
  if (!form.elements.opened) return;
  const starts = startsOf(form);
  for (const box of dirtyBoxes(form).filter(({ name }) => name in earlier)) {
    const wasLeftAlone = !sentDirty.has(box) || reply.sent.get(box) === earlier[box.name];
    if (wasLeftAlone) starts[box.name] = earlier[box.name];
    else if (reply.wasSaved) starts[box.name] = box.type === "radio" ? sentChoice(box) : reply.sent.get(box);
  }
  form.elements.opened.value = JSON.stringify(starts);
}

const sentChoice = (radio) => [...reply.sent].find(([box, value]) => box.name === radio.name && value)?.[1] ?? "";

// Whether a box holds typing that the reply must leave alone.
function holdsTyping(box, fresh) {
  if (box.name !== fresh.name || isAccepted(box)) return false;
  // A refusal draws a box with what was sent, which is not to say that it is stored.
  if (held(box) === drawn(fresh) && !reply.wasRefused) return false;
  // A radio button that the reply ticks would untick the one that was chosen.
  const fellows = box.type === "radio" ? [...document.getElementsByName(box.name)] : [box];
  return fellows.some((fellow) => isDirty(fellow) || wasTypedInSince(fellow));
}

// The one that is chosen stays, so that the server can say why it will not do.
function dropChoicesThatAreGone(select, fresh) {
  const offered = new Set([...fresh.options].map((option) => option.value));
  for (const option of [...select.options]) if (!offered.has(option.value) && !option.selected) option.remove();
}

function copyAttribute(name, from, to) {
  if (from.hasAttribute(name)) to.setAttribute(name, from.getAttribute(name));
  else to.removeAttribute(name);
}

// A form's messages stay until it is sent again or its typing is given up.
function isAboutTyping(message) {
  const form = message.closest("form");
  return form && form !== reply.form && dirtyBoxes(form).length > 0;
}

// Idiomorph uses this where it exists, and Chromium 156 then crashes on a form's moved boxes. It does well without.
delete Element.prototype.moveBefore;

const { callbacks } = Idiomorph.defaults;

callbacks.beforeNodeMorphed = (node, fresh) => {
  if (!node.matches) return true;
  if (isBox(node) && isBox(fresh) && holdsTyping(node, fresh)) {
    if (node.options) dropChoicesThatAreGone(node, fresh);
    if (node.form === reply.form) {
      if (!reply.wasRefused) redraw(node, drawn(fresh));
      for (const mark of FAULT_MARKS) copyAttribute(mark, fresh, node);
    }
    return false;
  }
  // The server does not know which of such a set the reader has open, so that stays unless it opens another.
  if (node.matches("[data-stays-open][open]") && !fresh.getRootNode().querySelector("[data-stays-open][open]")) fresh.open = true;
  if (node.matches(MESSAGES) && node.className === fresh.className) return !isAboutTyping(node);
  // What is kept is drawn again only when the server gives its mark another value.
  return !node.matches("[data-kept]") || node.dataset.kept !== (fresh.dataset.kept ?? node.dataset.kept);
};

callbacks.beforeAttributeUpdated = (name, node, change) => {
  if (reply.isRefresh) return !["open", "autofocus"].includes(name);
  // What the reader unfolded stays unfolded. Of a set in which one is open at a time, the server says which.
  return !(name === "open" && change === "remove" && !node.name);
};
