// How htmx requests behave: nothing typed is lost, nothing is done twice, and trouble is said.

// Replies are morphed into the page. They leave alone a box typed in since its form was last sent,
// and an item's row that was refused and is still to be mended.
const unsent = new WeakSet();
let asker, wasAdding;

document.addEventListener("input", ({ target }) => unsent.add(target));
document.addEventListener("htmx:beforeSend", ({ target }) => {
  asker = target;
  wasAdding = Boolean(target.closest("#sheet-new"));
  for (const field of (target.form ?? target).elements ?? []) unsent.delete(field);
});

Idiomorph.defaults.callbacks.beforeNodeMorphed = (node, fresh) => {
  const isRefused = node !== asker && node.matches?.(".stack:has([aria-invalid])");
  return !(node.id === fresh.id && (unsent.has(node) || isRefused));
};

Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, node, change) => {
  // What the reader unfolded stays unfolded. The server alone says which roster row is open.
  if (name === "open" && change === "remove") return node.matches(".entry");
  // A row that saves as it is typed must not have "1." tidied to "1" under the cursor.
  return !(name === "value" && node === document.activeElement && node.closest(".stack"));
};

// Tell the server which parts of the roster are here already, so that it sends only the others.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const parts = [...document.querySelectorAll("[data-digest]")];
  if (detail.verb === "post" && parts.length) detail.parameters.seen = parts.map((part) => part.dataset.digest).join(" ");
});

// The server ignores a repeat of a request's key. On a fast connection, though, the second click of a
// double click lands on the reply, which has a new key.
document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("button:not([data-repeats])");
    if (event.detail > 1 && button?.form?.method === "post") {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

// When a reply takes away the form that asked for it, give the keyboard somewhere to go on from.
document.addEventListener("htmx:afterRequest", () => {
  if (asker.isConnected || document.activeElement !== document.body) return;
  const next = document.querySelector(".entry[open] > summary") ?? document.querySelector(".notice button");
  next?.focus({ preventScroll: !wasAdding });
});

const TROUBLE = {
  0: "The site cannot be reached, so that was not saved. What you typed is still here: try again.",
  401: "Your sign-in has expired, so that was not saved. Sign in again in another tab, then reload this one.",
  403: "That was refused, and not saved. Your sign-in may have expired: reload the page.",
  404: "That is no longer there. Reload the page.",
};

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const { status } = detail.xhr;
  const trouble = document.getElementById("trouble");
  trouble.hidden = status === 200 || status === 422;
  trouble.textContent = trouble.hidden ? "" : (TROUBLE[status] ?? `Something went wrong (error ${status}). Reload the page.`);
});
