// Telling the reader of trouble with the site, and of typing that could not be kept in its box.

const CARRIED_OVER = "notice";
const trouble = document.getElementById("trouble");

// Show a notice that stays until it is dismissed.
export function say(text) {
  if ([...document.querySelectorAll(".notice.lasting > span")].some((said) => said.textContent === text)) return;
  const notice = document.getElementById("lasting-notice").content.firstElementChild.cloneNode(true);
  notice.firstElementChild.textContent = text;
  trouble.before(notice);
}

export const sayOnNextPage = (text) => sessionStorage.setItem(CARRIED_OVER, text);
export const notSaved = (typing) => `This was not saved: ${typing.join("; ")}`;

export function sayGone(typing) {
  if (typing.length) say(`What you were typing in is no longer here. ${notSaved(typing)}`);
}

// Show what is wrong with the user's request or with the page's own, or with no text, that it has passed.
export function setTrouble(source, text = "") {
  // A request that nobody asked for must not clear, or talk over, word of one that failed.
  if (source !== "user" && !trouble.hidden && trouble.dataset.source === "user") return;
  trouble.dataset.source = source;
  trouble.hidden = !text;
  if (trouble.textContent !== text) trouble.textContent = text;
}

// Bring a form's conflict into view, unless that would take its typist away from another form.
export function pointOutConflict(form) {
  const conflict = form.querySelector(".conflict");
  const isBusyElsewhere = ![undefined, null, form].includes(document.activeElement.form);
  if (conflict && isBusyElsewhere) say("One of your changes is not saved, because someone else changed the same thing.");
  else conflict?.scrollIntoView({ block: "center" });
}

for (const form of document.forms) pointOutConflict(form);

// Why a request failed. The server explains trouble with its database, or a request too large, in plain text.
export function reasonFor(xhr, reasons) {
  const isExplained = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain") && xhr.responseText;
  return reasons[xhr.status] ?? (isExplained || `Something went wrong (error ${xhr.status}). Reload the page.`);
}

if (sessionStorage.getItem(CARRIED_OVER)) {
  say(sessionStorage.getItem(CARRIED_OVER));
  sessionStorage.removeItem(CARRIED_OVER);
}
