// Leaving a page, or a part of one: it waits for what is being saved, and asks about what is not.

import { isPreviewed, isWorthKeeping, unsavedBoxes } from "./boxes.js";
import { setTrouble } from "./notices.js";
import { isReachable } from "./refreshing.js";
import { WILL_RETRY, giveUp, isOnItsWay, isRetrying, isWriting } from "./sending.js";

const QUESTION = "What you typed is not saved. Go on without it?";
const WAYS_OUT = 'a[href]:not([href^="#"], [target], [download]), summary[hx-get]';
const isInCampaign = Boolean(document.getElementById("pulse"));
let submitted; // the form that is leaving the page, and taking its typing along
let whenSaved;
let whenReached; // sends the form that is waiting for the network

const leftBehind = (form) => unsavedBoxes(form).filter((box) => !isOnItsWay(box));
const isDraft = (form) => isPreviewed(form) && isWorthKeeping(form) && document.querySelector("[data-unsaved]:not([data-only-asks])");
const unsavedForms = () => [...document.forms].filter((form) => isInCampaign && (leftBehind(form).length || isDraft(form)));

function discard(form) {
  leftBehind(form).forEach(giveUp);
  // Until the reply comes, it would save whatever the boxes have gone back to.
  if (form.elements.overrule) form.elements.overrule.disabled = true;
  if (isDraft(form)) document.querySelectorAll("[data-unsaved]").forEach((part) => part.removeAttribute("data-unsaved"));
}

function hold(event, then) {
  event.preventDefault();
  event.stopPropagation();
  whenSaved = then;
}

document.addEventListener(
  "click",
  (event) => {
    const wayOut = event.target.closest(WAYS_OUT);
    if (!wayOut || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (!wayOut.matches("[hx-get]") && isWriting() && !isRetrying()) {
      return hold(event, () => (wayOut.isConnected ? wayOut.click() : location.assign(wayOut.href)));
    }
    if (wayOut.matches("[data-discards]")) return discard(wayOut.closest("form"));
    const forms = unsavedForms();
    if (forms.length && !confirm(QUESTION)) return hold(event);
    forms.forEach(discard);
  },
  { capture: true },
);

// htmx has taken its own forms by now, so this is one that loads another page.
addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented) return;
  if (isWriting() && !isRetrying()) return hold(event, () => form.requestSubmit(submitter));
  // Or the browser would put its own error page in place of this one.
  if (isInCampaign && !isReachable()) {
    event.preventDefault();
    setTrouble("user", `The site cannot be reached. ${WILL_RETRY}`);
    whenReached = () => form.requestSubmit(submitter);
    return;
  }
  submitted = form;
});

document.addEventListener("editing:reached", () => {
  const send = whenReached;
  whenReached = null;
  if (!send) return;
  setTrouble("user");
  send();
});

// Or the box would lose the focus first, and save the typing that is being given up.
document.addEventListener("mousedown", (event) => event.target.closest("[data-discards]") && event.preventDefault());

document.addEventListener("editing:idle", () => {
  const then = whenSaved;
  whenSaved = null;
  then?.();
});

addEventListener("beforeunload", (event) => {
  const isTakenAlong = (form) => form === submitted;
  if (isWriting() || whenReached || !unsavedForms().every(isTakenAlong)) event.preventDefault();
  submitted = null;
});
