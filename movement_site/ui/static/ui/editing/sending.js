// Sending the user's requests: one at a time and in order, each once, and a write until it is answered.

import { boxesOf, described, dirtyBoxes, held, isDirty, isPreviewed, isTick, revert, startsOf, unsavedBoxes } from "./boxes.js";
import { beforeMorph } from "./morphing.js";
import { pointOutConflict, reasonFor, sayGone, setTrouble } from "./notices.js";

const RETRY_AFTER = 2000;
const UNANSWERED = [0, 502, 503, 504];
const ALREADY_DONE = 208;
const GONE = 404;
const REFUSED = 422;
const ANSWERED = [200, ALREADY_DONE, REFUSED];
const REASONS = {
  0: "The site cannot be reached.",
  502: "The site cannot be reached.",
  504: "The site cannot be reached.",
  401: "Your sign-in has expired, so that was not saved. Sign in again in another tab, then reload this one.",
  403: "That was not saved. It is no longer yours to change, or else your sign-in has expired: reload the page.",
  404: "That is no longer there, so nothing was done.",
};
export const WILL_RETRY = "Keep this page open, and your change will be sent again until it is saved.";

const line = []; // the first is on its way, and the rest wait for it
let retrying;

export const isIdle = () => line.length === 0;
export const isWriting = () => line.some((request) => request.isWrite);
export const isRetrying = () => retrying !== undefined;
export const isOnItsWay = (box) => line.some((request) => request.isWrite && request.pressed?.get(box) === held(box));

// Give up a box's typing. What has been sent from it cannot be called back, so it returns to the last of that.
// Any other value would look like newer typing when the reply came, and be saved by the form's next request.
export function giveUp(box) {
  const last = line.findLast(({ isWrite, wereDirty, untouched }) => isWrite && wereDirty.includes(box) && !untouched.has(box));
  if (!last) revert(box);
  else if (isTick(box)) box.checked = Boolean(last.pressed.get(box));
  else box.value = last.pressed.get(box);
}

const announce = (name) => document.dispatchEvent(new Event(name));
const isUsers = (element) => !element.closest("[data-background]");
const heldIn = (form) => new Map(boxesOf(form).map((box) => [box, held(box)]));

// Whether a box holds what it started from, and no request that is still in line has said otherwise.
function isUntouched(box) {
  const hasSaidOtherwise = ({ pressed }) => pressed?.has(box) && pressed.get(box) !== box.value;
  return !isTick(box) && startsOf(box.form)[box.name] === box.value && !line.some(hasSaidOtherwise);
}

// What one request has saved, the next from that form must not save again, over whatever has come since.
function passOnSaved({ form, pressed }) {
  const next = line.slice(1).find((waiting) => waiting.form === form && waiting.pressed);
  for (const [box, value] of next?.pressed ?? []) {
    if (!isTick(box) && box.name in startsOf(form) && pressed.get(box) === value) next.untouched.add(box);
  }
  // Nor is there a conflict left to overrule, and what it showed is no longer where the boxes start from.
  for (const waiting of line.slice(1)) if (waiting.form === form && waiting.button?.name === "overrule") waiting.button = null;
}

document.addEventListener("htmx:confirm", (event) => {
  const { elt, verb, path, triggeringEvent, issueRequest } = event.detail;
  if (!isUsers(elt)) return;
  event.preventDefault();
  const form = elt.matches("form") ? elt : elt.form;
  const button = triggeringEvent?.submitter ?? (elt.type === "submit" ? elt : null);
  const isTyping = form === elt && isPreviewed(form) && triggeringEvent?.type !== "submit";
  const request = { elt, form, path, button: button?.name ? { name: button.name, value: button.value } : null, issueRequest };
  if (isTyping) {
    // It will send the form as it is when its turn comes.
    if (line.slice(1).some((waiting) => waiting.elt === elt && !waiting.pressed)) return;
  } else if (form) {
    request.isWrite = verb === "post";
    request.pressed = heldIn(form);
    request.wereDirty = dirtyBoxes(form);
    request.untouched = new Set(boxesOf(form).filter(isUntouched));
    request.likeness = JSON.stringify([path, request.button, [...new FormData(form)]]);
    const previous = line.findLast((waiting) => waiting.form === form);
    if (request.likeness === previous?.likeness && !button?.matches("[data-repeats]")) return retryNow();
  }
  line.push(request);
  if (line.length > 1) return retryNow();
  announce("editing:busy");
  sendFirst();
});

function sendFirst() {
  // An earlier reply may have taken away what asked. Any typing in it has been reported by now.
  while (line.length && !line[0].elt.isConnected) line.shift();
  if (isIdle()) return announce("editing:idle");
  const [request] = line;
  request.xhr = null;
  request.hadFocus = request.elt === document.activeElement;
  request.issueRequest(true);
  if (request.xhr) {
    request.xhr.addEventListener("loadend", () => finish(request));
  } else {
    line.shift();
    sendFirst();
  }
}

function retryNow() {
  if (!isRetrying()) return;
  clearTimeout(retrying);
  retrying = undefined;
  sendFirst();
}

addEventListener("online", retryNow);

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (!isUsers(detail.elt)) return;
  const [request] = line;
  detail.path = request.path;
  // htmx takes the method of a form's last-clicked button, even for a request that typing made.
  if (!request.pressed && detail.elt.matches("form[hx-get]")) Object.assign(detail, { verb: "get", useUrlParams: true });
  if (request.values) {
    // The server knows a repeat by all that it sends.
    for (const name of [...detail.formData.keys()]) detail.formData.delete(name);
    for (const [name, value] of request.values) detail.formData.append(name, value);
    detail.headers["Is-Retry"] = "yes";
    return;
  }
  if (request.form) fillIn(detail.formData, request);
  request.values = [...detail.formData];
});

// A button sends what was typed when it was pressed, however long it has waited. The rest is as last drawn.
function fillIn(values, request) {
  const { form, button, pressed, wereDirty, untouched } = request;
  request.sent = heldIn(form);
  for (const [box, whenPressed] of pressed ?? []) {
    const value = untouched.has(box) ? (startsOf(form)[box.name] ?? whenPressed) : whenPressed;
    const isTyped = isDirty(box) || (wereDirty.includes(box) && !untouched.has(box));
    if (value === held(box) || !isTyped) continue;
    request.sent.set(box, value);
    if (value || !isTick(box)) values.set(box.name, value);
    else if (values.getAll(box.name).includes(box.value)) values.delete(box.name);
  }
  // htmx sends a form's last-clicked button with every request, so typing could press it again.
  const names = new Set([...form.elements].filter(({ type }) => type === "submit").map(({ name }) => name));
  for (const name of names) values.delete(name);
  // A hidden input that shares their name says what to do when none of them is pressed.
  for (const { type, name, value } of form.elements) if (type === "hidden" && names.has(name)) values.append(name, value);
  if (button) values.set(button.name, button.value);
}

document.addEventListener("htmx:beforeSend", ({ detail }) => {
  if (isUsers(detail.requestConfig.elt)) line[0].xhr = detail.xhr;
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { xhr, requestConfig } = detail;
  if (!isUsers(requestConfig.elt) || !detail.shouldSwap) return;
  const [request] = line;
  const wasDoneBefore = xhr.status === ALREADY_DONE;
  const wasSaved = wasDoneBefore || Boolean(xhr.getResponseHeader("Campaign-Revision"));
  const { form, sent } = request;
  request.afterMorph = beforeMorph({ form, sent, wasSaved, wasDoneBefore, wasRefused: xhr.status === REFUSED });
});

function finish(request) {
  const { xhr, elt } = request;
  if (request.isWrite && UNANSWERED.includes(xhr.status)) {
    setTrouble("user", `${reasonFor(xhr, REASONS)} ${WILL_RETRY}`);
    retrying = setTimeout(retryNow, RETRY_AFTER);
    return;
  }
  request.afterMorph?.();
  if (request.isWrite && xhr.status === REFUSED) pointOutConflict(request.form);
  else if (request.isWrite && ANSWERED.includes(xhr.status) && !isPreviewed(request.form)) passOnSaved(request);
  // The word of trouble lasts only until the next reply, and the boxes may be given up before a refresh takes them.
  if (request.isWrite && xhr.status === GONE) sayGone(unsavedBoxes(request.form).map(described));
  // What only asked for something is out of date until the next refresh, which clears the word of it.
  const source = UNANSWERED.includes(xhr.status) ? "page" : "user";
  setTrouble(source, ANSWERED.includes(xhr.status) ? "" : reasonFor(xhr, REASONS));
  if (request.hadFocus && document.activeElement === document.body) elt.focus();
  line.shift();
  document.dispatchEvent(new CustomEvent("editing:answered", { detail: request }));
  sendFirst();
}

// A box in a form that saves itself is saved when it is finished: on Enter, or on leaving it.
document.addEventListener("change", ({ target: { form } }) => {
  if (!form?.isConnected || !form.matches("[data-saves-itself]")) return;
  const wanted = boxesOf(form).find((box) => box.required && !box.value && !box.closest("[hidden]"));
  if (wanted) wanted.focus();
  else form.requestSubmit();
});
